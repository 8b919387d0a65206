#include "server/games/gomoku/tactics/workbook.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/games.h"

json_t *workbook_find_problem(const struct room *room, const char *id)
{
    json_t *problem;
    size_t index;
    json_array_foreach (workbook_part(room, "problems"), index, problem)
        if (text_equal(field_text(problem, "id", ""), id))
            return problem;
    return NULL;
}

static json_t *book_of(const struct room *room)
{
    return ((const struct workbook *)room->state)->book;
}

static void open_workbook(struct room *room)
{
    struct workbook workbook = {
        json_pack("{s:{}, s:[], s:i, s:[]}", "tried", "games", "skipped", 0, "problems")};
    room->state = xmemdup(&workbook, sizeof workbook);
}

static void close_workbook(struct room *room)
{
    searching_stop(room);
    json_decref(book_of(room));
    free(room->state);
}

static json_t *save(const struct room *room)
{
    return json_incref(book_of(room));
}

static bool load(struct room *room, const json_t *snapshot)
{
    return json_object_update_new(book_of(room), json_deep_copy(snapshot)) == 0;
}

/* The first game may be being searched, so it is the second that gives way. */
static void add_game(struct room *room, const json_t *game, int64_t serial)
{
    json_t *games = workbook_part(room, "games"), *skipped = workbook_part(room, "skipped");
    json_t *queued = json_deep_copy(game);
    json_object_set_new(queued, "serial", json_integer(serial));
    json_array_append_new(games, queued);
    if (json_array_size(games) > WORKBOOK_MAX_GAMES) {
        json_array_remove(games, 1);
        json_integer_set(skipped, json_integer_value(skipped) + 1);
    }
}

/* The oldest that is solved gives way, or else the oldest. */
static void add_problems(struct room *room, const json_t *found)
{
    json_t *problems = workbook_part(room, "problems"), *problem;
    size_t index;
    json_array_foreach (found, index, problem) {
        if (!workbook_find_problem(room, field_text(problem, "id", "")))
            json_array_append_new(problems, json_deep_copy(problem));
        if (json_array_size(problems) <= WORKBOOK_MAX_PROBLEMS)
            continue;
        size_t oldest = 0;
        while (oldest < WORKBOOK_MAX_PROBLEMS &&
               !field_boolean(json_array_get(problems, oldest), "solved", false))
            oldest++;
        json_array_remove(problems, oldest % WORKBOOK_MAX_PROBLEMS);
    }
}

static void note_progress(struct room *room, const json_t *progress)
{
    json_object_update_new(book_of(room), json_deep_copy(progress));
    const json_t *current = workbook_part(room, "current");
    const json_t *problem = json_object_get(current, "problem");
    const char *id = field_text(problem, "id", ""), *outcome = field_text(current, "outcome", NULL);
    if (outcome && field_is_given(problem, "rating"))
        json_object_set_new(workbook_part(room, "tried"), id, json_true());
    else if (text_equal(outcome, "solved"))
        json_object_set_new(workbook_find_problem(room, id), "solved", json_true());
}

static void note_check(struct room *room, const json_t *check)
{
    json_t *problem = workbook_find_problem(room, field_text(check, "id", NULL));
    if (workbook_is_held(check))
        json_object_set(problem, "held_until_ms", json_object_get(check, "held_until_ms"));
    else
        json_object_del(problem, "held_until_ms");
}

/* A guest's rating counts only for an account that has none. */
static void absorb(struct room *room, const json_t *book, int64_t serial)
{
    json_t *game;
    size_t index;
    if (!workbook_part(room, "rating") && field_is_given(book, "rating"))
        json_object_set_new(book_of(room), "rating",
                            json_deep_copy(json_object_get(book, "rating")));
    json_object_update(workbook_part(room, "tried"), json_object_get(book, "tried"));
    add_problems(room, json_object_get(book, "problems"));
    json_array_foreach (json_object_get(book, "games"), index, game)
        add_game(room, game, serial + (int64_t)index);

    /* The guest may have seen the solution of the problem that is open here. */
    json_t *current = workbook_part(room, "current");
    if (!field_is_given(current, "outcome") &&
        json_object_get(workbook_part(room, "tried"),
                        field_text(json_object_get(current, "problem"), "id", "")))
        json_object_set_new(current, "is_rated", json_false());
}

static bool apply(struct room *room, const struct event *event)
{
    int64_t serial = event->seq * WORKBOOK_MAX_GAMES;
    if (text_equal(event->type, "posed") || text_equal(event->type, "answered")) {
        note_progress(room, event->secret);
    } else if (text_equal(event->type, "game_added")) {
        add_game(room, event->secret, serial);
    } else if (text_equal(event->type, "game_searched")) {
        json_array_remove(workbook_part(room, "games"), 0);
        add_problems(room, json_object_get(event->secret, "problems"));
    } else if (text_equal(event->type, "problem_checked")) {
        note_check(room, event->secret);
    } else if (text_equal(event->type, "absorbed")) {
        absorb(room, event->secret, serial);
    } else {
        return text_equal(event->type, "opened");
    }
    return true;
}

static json_t *describe_problem(const json_t *problem, bool tells_answers)
{
    json_t *described = json_deep_copy(problem);
    if (!tells_answers)
        json_object_del(described, "answers");
    return described;
}

static void view(const struct room *room, const struct player *viewer, json_t *json)
{
    (void)viewer;
    json_t *current = json_deep_copy(workbook_part(room, "current")), *own = json_array(), *problem;
    size_t index;
    if (current)
        json_object_set_new(current, "problem",
                            describe_problem(json_object_get(current, "problem"),
                                             field_boolean(current, "is_over", false)));
    json_array_foreach (workbook_part(room, "problems"), index, problem)
        if (!workbook_is_held(problem))
            json_array_insert_new(own, 0, describe_problem(problem, false));
    json_object_update_new(
        json,
        json_pack("{s:o, s:I, s:o?, s:o, s:I, s:I}", "rating", solving_describe_rating(room),
                  "trainer_problems", (json_int_t)trainer_count(), "current", current, "problems",
                  own, "waiting_games", (json_int_t)json_array_size(workbook_part(room, "games")),
                  "skipped_games", json_integer_value(workbook_part(room, "skipped"))));
}

static void summarise(const struct room *room, json_t *summary)
{
    json_object_set_new(summary, "rating", solving_describe_rating(room));
}

static const char *status(const struct room *room)
{
    (void)room;
    return "open";
}

/* When a guest signs in, their workbook goes to the account, which has another by its own id. */
static bool is_misplaced(const struct room *room)
{
    char id[ID_SIZE];
    hall_personal_room(room->hall, room->game, room->common.owner.id, id);
    return !text_equal(id, room->id);
}

static struct plan plan(struct room *room)
{
    return is_misplaced(room) ? (struct plan){"hand_over"} : searching_plan(room);
}

static bool decide_creation(const struct room *room, const struct command *cmd,
                            struct decision *out, struct error *err)
{
    (void)room, (void)cmd, (void)err;
    events_add(&out->events, "opened", NULL, NULL);
    return true;
}

static bool decide_handing_over(const struct room *room, const struct command *cmd,
                                struct decision *out, struct error *err)
{
    (void)cmd, (void)err;
    decision_send_personal(out, room, room->game, &room->common.owner, "absorb",
                           json_pack("{s:o}", "book", json_deep_copy(book_of(room))));
    events_add(&out->events, "deleted", json_object(), NULL);
    return true;
}

static bool decide_absorbing(const struct room *room, const struct command *cmd,
                             struct decision *out, struct error *err)
{
    (void)room, (void)err;
    events_add(&out->events, "absorbed", NULL, json_deep_copy(json_object_get(cmd->args, "book")));
    return true;
}

static bool refuse_sharing(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    (void)room, (void)cmd, (void)out;
    return error_set(err, ERR_FORBIDDEN, "forbidden",
                     "a workbook holds positions from private games, and is its owner's alone");
}

static const struct field game_fields[] = {{"game", FIELD_OBJECT, .required = true}, {0}};
static const struct field book_fields[] = {{"book", FIELD_OBJECT, .required = true}, {0}};

static const struct command_spec commands[] = {
    {"next", ACCESS_OWNER, api_take_problem, solving_decide_next},
    {"answer", ACCESS_OWNER, api_answer_problem, solving_decide_answer, solving_prepare_answer,
     solving_release},
    {"give_up", ACCESS_OWNER, api_give_up_problem, solving_decide_giving_up,
     solving_prepare_giving_up, solving_release},
    {"enter", ACCESS_OWNER, api_enter_room, refuse_sharing},
    {"grant", ACCESS_OWNER, api_grant_room_role, refuse_sharing},
    {"share", ACCESS_OWNER, api_share_room, refuse_sharing},
    {"add_game", ACCESS_SERVER, game_fields, searching_decide_game},
    {"record_findings", ACCESS_SERVER, NULL, searching_decide_findings},
    {"clear_problem", ACCESS_SERVER, NULL, searching_decide_clearance, searching_prepare_clearance,
     solving_release},
    {"hand_over", ACCESS_SERVER, NULL, decide_handing_over},
    {"absorb", ACCESS_SERVER, book_fields, decide_absorbing},
    {0},
};

const struct game workbook_game = {
    .kind = "workbook",
    .collection = "workbooks",
    .create = {"create", ACCESS_WATCHER, api_open_workbook, decide_creation},
    .commands = commands,
    .open = open_workbook,
    .close = close_workbook,
    .apply = apply,
    .view = view,
    .summarise = summarise,
    .status = status,
    .plan = plan,
    .save = save,
    .load = load,
    .log_retention_kb = 256,
    .is_personal = true,
    .stop = searching_stop,
};
