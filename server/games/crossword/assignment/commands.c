/* What a teacher and pupils may do with an assignment. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/crossword/assignment/assignment.h"

/* NULL if one is yet to be made for the player. */
static const char *grid_of(const struct assignment *assignment, const char *player)
{
    return assignment->strip[0]
               ? assignment->strip
               : field_text(assignment_pupil(assignment, player), "crossword", NULL);
}

static bool may_join(const struct room *room, const struct command *cmd, struct error *err)
{
    const struct assignment *assignment = room->state;
    if (assignment_pupil(assignment, cmd->actor.id))
        return true;
    if (access_role(&room->common, &cmd->actor) == ROLE_OWNER)
        return error_set(err, ERR_CONFLICT, "is_teacher", "the teacher cannot join as a pupil");
    if (!secret_matches(field_text(cmd->args, "invite", ""), room->common.invite))
        return error_set(err, ERR_FORBIDDEN, "bad_invite", "the invite is wrong or was replaced");
    if (field_boolean(assignment->rules, "closed", false))
        return error_set(err, ERR_CONFLICT, "assignment_closed",
                         "the teacher has closed this assignment");
    return json_array_size(assignment->pupils) < CLASS_MAX_PUPILS ||
           error_set(err, ERR_CONFLICT, "class_full", "an assignment has at most %d pupils",
                     CLASS_MAX_PUPILS);
}

/* The grid may have been deleted, or its making refused. Joining again mends that. */
static void prepare_join(struct room *room, struct command *cmd)
{
    const char *grid = grid_of(room->state, cmd->actor.id);
    struct error err;
    if (!may_join(room, cmd, &err))
        room_prepared(room, &err);
    else if (grid)
        assignment_ask(room, cmd, grid, "enrolment", true);
    else
        room_prepared(room, NULL);
}

static bool decide_join(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err)
{
    const struct assignment *assignment = room->state;
    const struct player *player = &cmd->actor;
    if (room->common.visibility == VISIBILITY_PRIVATE &&
        access_role(&room->common, player) == ROLE_NONE)
        common_decide_grant(player, ROLE_VIEWER, out);
    if (field_boolean(cmd->prepared, "is_enrolled", false) &&
        assignment_pupil(assignment, player->id))
        return true;
    char grid[ID_SIZE];
    if (cmd->prepared) {
        TEXT_COPY(grid, grid_of(assignment, player->id));
        decision_send(out, grid, "enrol", json_pack("{s:o}", "player", player_to_json(player)));
    } else {
        if (!hall_spend(room->hall, cmd, "new rooms", room->hall->limits.rooms_per_minute, 1, err))
            return false;
        assignment_lay_grid(room, &room->common.owner, assignment->setting, assignment->rules,
                            player, out, grid);
        if (assignment_is_shared(assignment))
            events_add(&out->events, "laid", NULL, json_pack("{s:s}", "crossword", grid));
    }
    events_add(&out->events, "joined", NULL,
               json_pack("{s:o, s:s}", "player", player_to_json(player), "crossword", grid));
    return true;
}

/* Elsewhere the invite makes an editor. Here every pupil has it, and an editor sees the answers. */
static bool decide_enter(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    if (!secret_matches(field_text(cmd->args, "invite", ""), room->common.watch_invite))
        return error_set(err, ERR_FORBIDDEN, "bad_invite",
                         "the invite is wrong or was replaced; a pupil sends it to join");
    const struct command_spec *usual = common_commands;
    while (!text_equal(usual->name, cmd->name))
        usual++;
    return usual->decide(room, cmd, out, err);
}

/* To the grids of `player`, or with NULL to all. Copies `args`. */
static void send_to_grids(const struct assignment *assignment, const char *player,
                          const char *command, const json_t *args, struct decision *out)
{
    if (assignment->strip[0]) {
        decision_send(out, assignment->strip, command, args ? json_deep_copy(args) : json_object());
        return;
    }
    for (size_t i = 0; i < json_array_size(assignment->pupils); i++) {
        const json_t *pupil = json_array_get(assignment->pupils, i);
        if (!player || text_equal(field_text(json_object_get(pupil, "player"), "id", NULL), player))
            decision_send(out, field_text(pupil, "crossword", ""), command,
                          args ? json_deep_copy(args) : json_object());
    }
}

static bool decide_rules(const struct room *room, const struct command *cmd, struct decision *out,
                         struct error *err)
{
    (void)err;
    const struct assignment *assignment = room->state;
    json_t *rules = json_object(), *value;
    const char *name;
    json_object_foreach (assignment->rules, name, value)
        json_object_set_new(rules, name,
                            json_boolean(field_boolean(cmd->args, name, json_is_true(value))));
    if (!json_equal(rules, assignment->rules)) {
        events_add(&out->events, "rules_changed", json_incref(rules), NULL);
        send_to_grids(assignment, NULL, "rules", rules, out);
    }
    json_decref(rules);
    out->ignores_quota = true;
    return true;
}

static bool decide_remove(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    const struct assignment *assignment = room->state;
    json_t *pupil = assignment_pupil(assignment, field_text(cmd->args, "player", ""));
    if (!pupil)
        return error_field(err, "player", "no pupil here has that id");
    struct player player = player_from_json(json_object_get(pupil, "player"));
    events_add(&out->events, "removed", NULL, json_pack("{s:s}", "player", player.id));
    if (access_role(&room->common, &player) == ROLE_VIEWER)
        common_decide_grant(&player, ROLE_NONE, out);
    if (assignment->strip[0])
        decision_send(out, assignment->strip, "dismiss",
                      json_pack("{s:o}", "player", player_to_json(&player)));
    else
        send_to_grids(assignment, player.id, "delete", NULL, out);
    out->ignores_quota = true;
    return true;
}

static bool decide_delete(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    (void)cmd, (void)err;
    events_add(&out->events, "deleted", json_object(), NULL);
    send_to_grids(room->state, NULL, "delete", NULL, out);
    return true;
}

static const struct field report_fields[] = {{"report", FIELD_OBJECT, .required = true}, {0}};

static bool decide_report(const struct room *room, const struct command *cmd, struct decision *out,
                          struct error *err)
{
    (void)err;
    const struct assignment *assignment = room->state;
    const json_t *report = json_object_get(cmd->args, "report");
    const char *grid = field_text(report, "crossword", NULL);
    bool is_known = text_equal(grid, assignment->strip);
    for (size_t i = 0; !assignment->strip[0] && i < json_array_size(assignment->pupils); i++)
        is_known |=
            text_equal(grid, field_text(json_array_get(assignment->pupils, i), "crossword", NULL));
    if (is_known)
        events_add(&out->events, "reported", NULL, json_deep_copy(report));
    return true;
}

const struct command_spec assignment_commands[] = {
    {"join", ACCESS_INVITED, api_join_assignment, decide_join, prepare_join,
     assignment_release_answer},
    {"enter", ACCESS_INVITED, api_enter_room, decide_enter},
    {"rules", ACCESS_OWNER, api_change_assignment_rules, decide_rules},
    {"remove", ACCESS_OWNER, api_remove_pupil, decide_remove},
    {"delete", ACCESS_OWNER, NULL, decide_delete},
    {"report", ACCESS_SERVER, report_fields, decide_report},
    {0},
};
