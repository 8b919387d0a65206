/* Where an assignment's puzzle comes from, and how it has grids made of it. */
#include "server/games/crossword/assignment/assignment.h"
#include "server/games/crossword/daily/records.h"
#include "server/games/games.h"

enum { USUAL_AWAY_S = 120 };

struct crossword_question {
    struct room *room;
    struct command *cmd;
    bool may_be_gone;
};

static void answer_arrived(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct crossword_question question = *(struct crossword_question *)context;
    free(context);
    bool is_gone = question.may_be_gone && reply->error && reply->error->kind == ERR_NOT_FOUND;
    question.cmd->prepared = json_deep_copy(reply->body);
    room_prepared(question.room, is_gone ? NULL : reply->error);
}

void assignment_ask(struct room *room, struct command *cmd, const char *crossword,
                    const char *query, bool may_be_gone)
{
    struct crossword_question question = {room, cmd, may_be_gone};
    hall_ask(cmd, &crossword_game, crossword, query, NULL, answer_arrived,
             xmemdup(&question, sizeof question));
}

void assignment_release_answer(struct room *room, struct command *cmd, bool committed)
{
    (void)room, (void)committed;
    json_decref(cmd->prepared);
}

void assignment_prepare_creation(struct room *room, struct command *cmd)
{
    assignment_ask(room, cmd, field_text(cmd->args, "source", ""), "source", false);
}

void assignment_lay_grid(const struct room *room, const struct player *teacher, json_t *setting,
                         json_t *rules, const struct player *pupil, struct decision *out,
                         char id[ID_SIZE])
{
    json_t *args = json_pack(
        "{s:s, s:O, s:{s:s, s:O, s:O, s:O}, s:o*}", "visibility", "private", "composition",
        json_object_get(setting, "composition"), "terms", "assignment", room->id, "rules", rules,
        "shared", json_object_get(setting, "shared"), "away_ms",
        json_object_get(setting, "away_ms"), "player", pupil ? player_to_json(pupil) : NULL);
    /* The store's thread reads it, so it shares nothing with the room. */
    decision_create(out, &crossword_game, "classwork", teacher, json_deep_copy(args), id);
    json_decref(args);
}

/* The teacher stands as its maker, and so can print the solution. No pupil's solve is a daily's. */
static json_t *compose_for_class(const struct command *cmd)
{
    json_t *composition = json_deep_copy(json_object_get(cmd->prepared, "composition"));
    const char *title = field_text(cmd->args, "title", "");
    json_object_del(composition, "daily");
    json_object_del(composition, "unplaced");
    json_object_set_new(composition, "maker", json_string(cmd->actor.id));
    if (*title)
        json_object_set_new(composition, "title", json_string(title));
    return composition;
}

/* Whoever can open the source can copy and reveal it. */
static void hide_source(const struct command *cmd, bool reveals, struct decision *out)
{
    const json_t *source = cmd->prepared;
    bool is_open = !field_boolean(source, "is_private", false);
    bool wrongs_nobody = !field_boolean(source, "has_other_solvers", true);
    if (is_open && field_boolean(source, "is_own", false) &&
        field_boolean(cmd->args, "hide_source", !reveals && wrongs_nobody))
        decision_send(out, field_text(cmd->args, "source", ""), "share",
                      json_pack("{s:s}", "visibility", "private"));
}

bool assignment_decide_creation(const struct room *room, const struct command *cmd,
                                struct decision *out, struct error *err)
{
    if (field_boolean(cmd->args, "hide_source", false) &&
        !field_boolean(cmd->prepared, "is_own", false))
        return error_field(err, "hide_source", "only its owner can make the source private");
    bool reveals = field_boolean(cmd->args, "reveal", false);
    bool is_shared = field_boolean(cmd->args, "shared", false);
    json_t *setting =
        json_pack("{s:o, s:s, s:b, s:I}", "composition", compose_for_class(cmd), "source",
                  field_text(cmd->args, "source", ""), "shared", is_shared, "away_ms",
                  (json_int_t)field_integer(cmd->args, "away_s", USUAL_AWAY_S) * 1000);
    /* Enough checks spell out any answer, so neither help is given unasked. */
    json_t *rules =
        json_pack("{s:b, s:b, s:b}", "check", field_boolean(cmd->args, "check", reveals), "reveal",
                  reveals, "closed", false);
    events_add(&out->events, "set", NULL, setting);
    events_add(&out->events, "rules_changed", rules, NULL);
    hide_source(cmd, reveals, out);
    daily_note_copy(room, json_object_get(cmd->prepared, "composition"), true, cmd, out);
    if (is_shared) {
        char strip[ID_SIZE];
        assignment_lay_grid(room, &cmd->actor, setting, rules, NULL, out, strip);
        events_add(&out->events, "laid", NULL, json_pack("{s:s}", "crossword", strip));
    }
    return true;
}
