#include "server/games/crossword/daily/records.h"

#include "engine/base/text.h"
#include "server/games/crossword/daily/days.h"
#include "server/games/crossword/solve/sheet.h"
#include "server/store/dailies.h"

/* `also` is {language, day, opened_ms, aids, aids_if_known, players}. `players` has by id
 * {solved_ms, elapsed_ms, revealed_columns}, or {} for one who has not solved it. */
static bool write_records(struct db *db, int64_t room_number, int64_t last_seq, void *also,
                          struct error *err)
{
    (void)room_number, (void)last_seq;
    const char *player;
    json_t *solve;
    json_object_foreach (json_object_get(also, "players"), player, solve) {
        struct daily_record record = {.player = player,
                                      .language = field_text(also, "language", ""),
                                      .day = field_integer(also, "day", 0),
                                      .opened_ms = field_integer(also, "opened_ms", 0),
                                      .aids = field_integer(also, "aids", 0),
                                      .solved_ms = field_integer(solve, "solved_ms", 0),
                                      .elapsed_ms = field_integer(solve, "elapsed_ms", 0),
                                      .revealed_columns =
                                          field_integer(solve, "revealed_columns", 0)};
        if (!db_note_daily(db, &record, field_integer(also, "aids_if_known", 0), err))
            return false;
    }
    return true;
}

/* Returns its `players`, to be filled in. */
static json_t *decide_records(const json_t *about, int64_t opened_ms, int aids, int aids_if_known,
                              struct decision *out)
{
    int64_t day = 0;
    day_parse(field_text(about, "daily", ""), &day);
    out->also_write = write_records;
    out->also =
        json_pack("{s:s, s:I, s:I, s:i, s:i, s:{}}", "language",
                  field_text(about, "language", "en"), "day", (json_int_t)day, "opened_ms",
                  (json_int_t)opened_ms, "aids", aids, "aids_if_known", aids_if_known, "players");
    return json_object_get(out->also, "players");
}

void daily_note_copy(const struct room *room, const json_t *composition, bool shows_answers,
                     const struct command *cmd, struct decision *out)
{
    if (!field_is_given(composition, "daily"))
        return;
    /* Not from the request's arrival, since the puzzle may have had to be made. */
    json_t *players =
        decide_records(composition, hall_now_ms(room->hall),
                       shows_answers ? DAILY_AID_SECOND_COPY : 0, DAILY_AID_SECOND_COPY, out);
    json_object_set_new(players, cmd->actor.id, json_object());
}

static const json_t *find_event(const struct decision *out, const char *type)
{
    for (size_t i = 0; i < out->events.count; i++)
        if (text_equal(out->events.items[i].type, type))
            return out->events.items[i].data;
    return NULL;
}

/* Bit x is set if a letter of column x has been revealed, or is by the event `revealed`. */
static int64_t revealed_columns(const struct sheet *sheet, const json_t *revealed)
{
    const json_t *cells = json_object_get(revealed, "cells");
    int64_t columns = 0;
    for (int cell = 0; cell < strip_cells(sheet->puzzle.strip); cell++)
        if (sheet->marks[cell] & MARK_REVEALED)
            columns |= INT64_C(1) << strip_x(sheet->puzzle.strip, cell);
    for (size_t i = 0; i < json_array_size(cells); i++)
        columns |= INT64_C(1) << field_integer(json_array_get(cells, i), "x", 0);
    return columns;
}

static const char *solver_id(const struct sheet *sheet, size_t place)
{
    return field_text(json_array_get(sheet->solvers, place), "id", "");
}

void daily_note_turn(const struct room *room, const struct command *cmd, struct decision *out)
{
    const struct sheet *sheet = room->state;
    const char *owner = room->common.owner.id, *actor = cmd->actor.id;
    if (!field_is_given(sheet->about, "daily") || !out->events.count)
        return;
    bool has_company = !text_equal(actor, owner), is_newcomer = has_company;
    for (size_t i = 0; i < json_array_size(sheet->solvers); i++) {
        has_company |= !text_equal(solver_id(sheet, i), owner);
        is_newcomer &= !text_equal(solver_id(sheet, i), actor);
    }
    const json_t *checked = find_event(out, "checked"), *revealed = find_event(out, "revealed"),
                 *solved = find_event(out, "solved");
    if (!checked && !revealed && !solved && !is_newcomer)
        return;

    int64_t columns = revealed_columns(sheet, revealed);
    /* A reveal that changes no letter has checked some. */
    int aids = (checked || (revealed && !columns) ? DAILY_AID_CHECK : 0) |
               (columns ? DAILY_AID_REVEAL : 0) | (has_company ? DAILY_AID_COMPANY : 0);
    json_t *players = decide_records(sheet->about, room->common.created_ms, aids, 0, out);
    json_t *solve =
        !solved ? json_object()
                : json_pack("{s:I, s:I, s:I}", "solved_ms", (json_int_t)cmd->received_at_ms,
                            "elapsed_ms", (json_int_t)field_integer(solved, "elapsed_ms", 0),
                            "revealed_columns", (json_int_t)columns);
    json_object_set(players, owner, solve);
    json_object_set(players, actor, solve);
    /* A friend who wrote a few letters shares the solve, but must not lose a streak to a reveal
     * that others chose. They can still solve their own copy. */
    for (size_t i = 0; solved && !columns && i < json_array_size(sheet->solvers); i++)
        json_object_set(players, solver_id(sheet, i), solve);
    json_decref(solve);
}
