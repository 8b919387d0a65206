/* What pupils may do in classwork, and what an assignment sends to it and asks of it. */
#include "engine/base/text.h"
#include "server/games/crossword/classwork/classwork.h"

bool classwork_allows(const struct room *room, const struct command *cmd, struct error *err)
{
    const struct classwork *work = ((const struct sheet *)room->state)->classwork;
    if (!classwork_binds(room, &cmd->actor))
        return true;
    if (!classwork_pupil(work, cmd->actor.id))
        return error_set(err, ERR_FORBIDDEN, "not_a_pupil", "only its pupils work in this grid");
    if (json_is_false(json_object_get(work->rules, cmd->name)))
        return error_set(err, ERR_FORBIDDEN, "help_forbidden", "the teacher does not allow %s",
                         cmd->name);
    if (field_boolean(work->rules, "closed", false))
        return error_set(err, ERR_CONFLICT, "assignment_closed",
                         "the teacher has closed this assignment");
    return !work->is_shared || json_array_size(work->arcs) ||
           error_set(err, ERR_CONFLICT, "not_dealt", "the teacher has not dealt the arcs yet");
}

bool classwork_gives_cell(const struct room *room, const struct player *player, int cell)
{
    const struct classwork *work = ((const struct sheet *)room->state)->classwork;
    if (!classwork_binds(room, player) || !work->is_shared)
        return true;
    int arc = work->arc_of_cell[cell];
    return arc == field_integer(classwork_pupil(work, player->id), "arc", NO_ARC) ||
           arcs_is_open(work, arc);
}

const struct field classwork_pupil_fields[] = {{"player", FIELD_OBJECT, .required = true}, {0}};

bool classwork_decide_enrol(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    (void)err;
    const struct sheet *sheet = room->state;
    struct player player = player_from_json(json_object_get(cmd->args, "player"));
    const json_t *known = sheet->classwork ? classwork_pupil(sheet->classwork, player.id) : NULL;
    int64_t arc = field_integer(known, "arc", sheet->classwork ? arcs_neediest(sheet) : NO_ARC);
    if (access_role(&room->common, &player) < ROLE_EDITOR)
        common_decide_grant(&player, ROLE_EDITOR, out);
    events_add(&out->events, "placed",
               json_pack("{s:o, s:o*}", "player", player_to_json(&player), "arc",
                         arc == NO_ARC ? NULL : json_integer(arc)),
               NULL);
    return true;
}

void classwork_decide_departure(const struct room *room, const struct command *cmd,
                                const char *player, struct decision *out)
{
    (void)cmd;
    const struct classwork *work = ((const struct sheet *)room->state)->classwork;
    if (work && work->is_shared && classwork_pupil(work, player))
        events_add(&out->events, "left", json_pack("{s:s}", "pupil", player), NULL);
}

bool classwork_decide_dismiss(const struct room *room, const struct command *cmd,
                              struct decision *out, struct error *err)
{
    (void)err;
    struct player player = player_from_json(json_object_get(cmd->args, "player"));
    classwork_decide_departure(room, cmd, player.id, out);
    if (access_role(&room->common, &player) == ROLE_EDITOR)
        common_decide_grant(&player, ROLE_NONE, out);
    return true;
}

const struct field classwork_rules_fields[] = {
    {"check", FIELD_BOOLEAN}, {"reveal", FIELD_BOOLEAN}, {"closed", FIELD_BOOLEAN}, {0}};

bool classwork_decide_rules(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    (void)err;
    const struct sheet *sheet = room->state;
    events_add(&out->events, "rules_changed", json_deep_copy(cmd->args), NULL);
    if (field_boolean(cmd->args, "closed", false) && sheet->stopwatch.running)
        events_add(&out->events, "paused", json_object(), NULL);
    return true;
}

static const struct field creation_fields[] = {{"composition", FIELD_OBJECT, .required = true},
                                               {"terms", FIELD_OBJECT, .required = true},
                                               {"player", FIELD_OBJECT},
                                               {0}};

static bool decide_creation(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    events_add(&out->events, "composed", NULL,
               json_deep_copy(json_object_get(cmd->args, "composition")));
    events_add(&out->events, "assigned", NULL, json_deep_copy(json_object_get(cmd->args, "terms")));
    /* The teacher finds it in the assignment, and not thirty times among their own puzzles. */
    common_decide_unlisting(out);
    return !field_is_given(cmd->args, "player") || classwork_decide_enrol(room, cmd, out, err);
}

const struct command_spec classwork_creations[] = {
    {"classwork", ACCESS_SERVER, creation_fields, decide_creation},
    {0},
};

void classwork_answer_source(struct room *room, struct command *cmd)
{
    const struct sheet *sheet = room->state;
    struct error err;
    if (!sheet_may_copy(room, cmd, &err) || !sheet_has_solution(sheet, &err)) {
        command_fail(cmd, &err);
        return;
    }
    bool has_other_solvers = false;
    for (size_t i = 0; i < json_array_size(sheet->solvers); i++)
        has_other_solvers |=
            !text_equal(field_text(json_array_get(sheet->solvers, i), "id", NULL), cmd->actor.id);
    command_answer(cmd, json_pack("{s:o, s:b, s:b, s:b}", "composition", sheet_composition(sheet),
                                  "is_own", access_role(&room->common, &cmd->actor) == ROLE_OWNER,
                                  "is_private", room->common.visibility == VISIBILITY_PRIVATE,
                                  "has_other_solvers", has_other_solvers));
}

void classwork_answer_enrolment(struct room *room, struct command *cmd)
{
    const struct classwork *work = ((const struct sheet *)room->state)->classwork;
    const json_t *pupil = work ? classwork_pupil(work, cmd->actor.id) : NULL;
    bool is_enrolled =
        access_role(&room->common, &cmd->actor) >= ROLE_EDITOR &&
        text_equal(field_text(json_object_get(pupil, "player"), "name", NULL), cmd->actor.name);
    command_answer(cmd, json_pack("{s:b}", "is_enrolled", is_enrolled));
}
