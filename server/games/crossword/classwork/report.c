/* A report is {crossword, solved, elapsed_ms, active_ms, words, word_ms, guesses, pupils}.
 * It says which letters are right, so it is for the teacher alone. */
#include "server/games/crossword/classwork/report.h"

#include "engine/base/text.h"
#include "server/games/crossword/classwork/classwork.h"

/* Typing is reported this much later, so that a key costs one write and waits for no other room. */
enum { REPORT_DELAY_MS = 1500 };

struct verdicts {
    bool is_right[STRIP_MAX_CELLS], is_filled[STRIP_MAX_CELLS], is_unrevealed[STRIP_MAX_CELLS];
};

static enum word_state state_of(const struct crossword_entry *entry, const struct verdicts *cells)
{
    if (!sheet_entry_is_all(entry, cells->is_filled))
        return WORD_OPEN;
    if (!sheet_entry_is_all(entry, cells->is_right))
        return WORD_WRONG;
    /* One revealed letter may be a crossing's, and does not give the word away. */
    int revealed = 0;
    for (int i = 0; i < entry->count; i++)
        revealed += !cells->is_unrevealed[entry->cells[i]];
    return 2 * revealed > entry->count ? WORD_REVEALED : WORD_RIGHT;
}

json_t *report_spelling(const struct crossword_entry *entry, const uint32_t *letters,
                        const struct rebuses *rebuses)
{
    struct buffer word = {0};
    char text[CROSSWORD_CELL_SIZE];
    for (int i = 0; i < entry->count; i++)
        buffer_append_text(&word, crossword_cell_text(rebuses, letters[entry->cells[i]], text));
    json_t *spelling = json_string(word.data);
    buffer_free(&word);
    return spelling;
}

static void add_words(const struct sheet *sheet, const struct verdicts *cells, json_t *report)
{
    struct buffer states = {0};
    json_t *guesses = json_array();
    for (size_t i = 0; i < sheet->puzzle.entry_count; i++) {
        const struct crossword_entry *entry = &sheet->puzzle.entries[i];
        enum word_state state = state_of(entry, cells);
        buffer_append_byte(&states, (int)state);
        json_array_append_new(guesses, state == WORD_WRONG
                                           ? report_spelling(entry, sheet->letters, &sheet->rebuses)
                                           : json_null());
    }
    json_object_update_new(report, json_pack("{s:s, s:o, s:o}", "words", states.data, "word_ms",
                                             json_deep_copy(sheet->classwork->word_ms), "guesses",
                                             guesses));
    buffer_free(&states);
}

/* Counts the cells of an arc, or with NO_ARC all, but not those that were given. */
static json_t *count_cells(const struct sheet *sheet, const struct verdicts *cells, int64_t arc)
{
    int all = 0, filled = 0, right = 0, revealed = 0;
    for (int cell = 0; cell < strip_cells(sheet->puzzle.strip); cell++) {
        if (sheet->letters[cell] == CROSSWORD_BLOCK || sheet->puzzle.styles[cell] & CELL_GIVEN ||
            (arc != NO_ARC && sheet->classwork->arc_of_cell[cell] != arc))
            continue;
        all++;
        filled += cells->is_filled[cell];
        right += cells->is_right[cell];
        revealed += !cells->is_unrevealed[cell];
    }
    return json_pack("{s:i, s:i, s:i, s:i}", "cells", all, "filled", filled, "right", right,
                     "revealed", revealed);
}

static void send_report(const struct sheet *sheet, const char *id, struct decision *out)
{
    struct verdicts cells = {0};
    sheet_judge_letters(sheet, cells.is_right);
    for (int cell = 0; cell < strip_cells(sheet->puzzle.strip); cell++) {
        cells.is_filled[cell] = sheet->letters[cell] != CROSSWORD_OPEN;
        cells.is_unrevealed[cell] = !(sheet->marks[cell] & MARK_REVEALED);
    }
    /* By id alone: a name that waits in a letter could outlive its player. */
    json_t *pupils = json_array(), *pupil;
    size_t i;
    json_array_foreach (sheet->classwork->pupils, i, pupil) {
        json_t *row = count_cells(sheet, &cells, field_integer(pupil, "arc", NO_ARC));
        json_object_update_new(row, json_deep_copy(pupil));
        json_object_set_new(row, "player",
                            json_copy(json_object_get(json_object_get(pupil, "player"), "id")));
        json_object_del(row, "joined_ms");
        json_array_append_new(pupils, row);
    }
    json_t *report =
        json_pack("{s:s, s:b, s:I, s:I, s:o}", "crossword", id, "solved", sheet->solved,
                  "elapsed_ms", (json_int_t)sheet->stopwatch.elapsed_ms, "active_ms",
                  (json_int_t)sheet->stopwatch.since_ms, "pupils", pupils);
    add_words(sheet, &cells, report);
    events_add(&out->events, "reported", NULL, NULL);
    decision_send(out, sheet->classwork->assignment, "report",
                  json_pack("{s:o}", "report", report));
}

bool report_decide(const struct room *room, const struct command *cmd, struct decision *out,
                   struct error *err)
{
    (void)cmd, (void)err;
    send_report(room->state, room->id, out);
    return true;
}

void report_at_once(const struct room *room, const struct command *cmd, struct decision *out)
{
    if (!((const struct sheet *)room->state)->classwork)
        return;
    struct room future = {.game = room->game};
    json_t *snapshot = sheet_save(room);
    future.game->open(&future);
    sheet_load(&future, snapshot);
    for (size_t i = 0; i < out->events.count; i++) {
        struct event event = out->events.items[i];
        event.at_ms = cmd->received_at_ms;
        sheet_apply(&future, &event);
    }
    send_report(future.state, room->id, out);
    future.game->close(&future);
    json_decref(snapshot);
}

struct plan classwork_plan(struct room *room)
{
    struct classwork *work = ((struct sheet *)room->state)->classwork;
    if (!work)
        return (struct plan){0};
    if (!work->loaded_ms)
        work->loaded_ms = hall_now_ms(room->hall);
    struct plan review = arcs_plan(room),
                report = {"report", work->unreported_ms + REPORT_DELAY_MS};
    return !work->unreported_ms || (review.command && review.due_ms < report.due_ms) ? review
                                                                                     : report;
}
