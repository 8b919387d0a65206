/* What the teacher reads, worked out from the latest report of each grid. */
#include "engine/base/text.h"
#include "server/games/crossword/assignment/assignment.h"
#include "server/games/crossword/classwork/report.h"

#include <stdlib.h>

enum { SHOWN_GUESSES = 3 };

static int count_cells(const struct crossword *puzzle)
{
    int count = 0;
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        count += puzzle->cells[cell] != CROSSWORD_BLOCK && !(puzzle->styles[cell] & CELL_GIVEN);
    return count;
}

static json_t *result_of_pupil(const struct assignment *assignment, const json_t *pupil, int cells)
{
    const char *id = field_text(json_object_get(pupil, "player"), "id", NULL);
    const json_t *report = json_object_get(assignment->reports, field_text(pupil, "crossword", ""));
    const json_t *rows = json_object_get(report, "pupils");
    json_t *result =
        json_pack("{s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:n}", "cells", cells, "filled", 0, "right",
                  0, "revealed", 0, "checks", 0, "reveals", 0, "typed", 0, "typed_ms");
    /* A pupil's own grid has one row, which may still bear the id that they had as a guest. */
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (!assignment_is_shared(assignment) ||
            text_equal(field_text(json_array_get(rows, i), "player", NULL), id))
            json_object_update(result, json_array_get(rows, i));
    json_object_update(result, (json_t *)pupil);
    int64_t active_ms = field_integer(report, "active_ms", 0);
    json_object_update_new(
        result, json_pack("{s:b, s:I, s:o?}", "solved", field_boolean(report, "solved", false),
                          "elapsed_ms", (json_int_t)field_integer(report, "elapsed_ms", 0),
                          "active_ms", active_ms ? json_integer(active_ms) : NULL));
    return result;
}

json_t *results_of_pupils(const struct assignment *assignment)
{
    json_t *results = json_array();
    int cells = count_cells(&assignment->puzzle);
    for (size_t i = 0; i < json_array_size(assignment->pupils); i++)
        json_array_append_new(
            results, result_of_pupil(assignment, json_array_get(assignment->pupils, i), cells));
    return results;
}

/* How the grids that have been started stand with one entry. */
struct word_tally {
    size_t entry;
    int right, wrong, open, revealed;
    int timed;
    int64_t total_ms;
    json_t *guesses; /* a wrong word to how many grids have it */
};

static void tally_report(struct word_tally *tally, const json_t *report)
{
    const json_t *words = json_object_get(report, "words");
    if (!field_integer(report, "active_ms", 0) || tally->entry >= json_string_length(words))
        return;
    int state = (unsigned char)json_string_value(words)[tally->entry];
    tally->right += state == WORD_RIGHT;
    tally->wrong += state == WORD_WRONG;
    tally->open += state == WORD_OPEN;
    tally->revealed += state == WORD_REVEALED;
    const json_t *taken = json_array_get(json_object_get(report, "word_ms"), tally->entry);
    tally->timed += json_is_integer(taken);
    tally->total_ms += json_integer_value(taken);
    const char *guess =
        json_string_value(json_array_get(json_object_get(report, "guesses"), tally->entry));
    if (guess)
        json_object_set_new(tally->guesses, guess,
                            json_integer(field_integer(tally->guesses, guess, 0) + 1));
}

static int64_t mean_ms(const struct word_tally *tally)
{
    return tally->timed ? tally->total_ms / tally->timed : 0;
}

/* A word that was tried in vain, or given up, says more than one that is not reached yet. */
static int compare_trouble(const void *left, const void *right)
{
    const struct word_tally *a = left, *b = right;
    if (a->right != b->right)
        return a->right - b->right;
    if (a->open != b->open)
        return a->open - b->open;
    if (mean_ms(a) != mean_ms(b))
        return mean_ms(a) > mean_ms(b) ? -1 : 1;
    return (int)a->entry - (int)b->entry;
}

/* Takes them out of `counts`. */
static json_t *commonest_guesses(json_t *counts)
{
    json_t *guesses = json_array(), *count;
    while (json_object_size(counts) && json_array_size(guesses) < SHOWN_GUESSES) {
        const char *word, *commonest = NULL;
        json_int_t most = 0;
        json_object_foreach (counts, word, count) {
            if (json_integer_value(count) > most) {
                most = json_integer_value(count);
                commonest = word;
            }
        }
        json_array_append_new(guesses, json_pack("{s:s, s:I}", "word", commonest, "count", most));
        json_object_del(counts, commonest);
    }
    return guesses;
}

static json_t *result_of_word(const struct crossword *puzzle, const struct word_tally *tally)
{
    const struct crossword_entry *entry = &puzzle->entries[tally->entry];
    return json_pack("{s:i, s:s, s:s*, s:s*, s:s, s:o, s:i, s:i, s:i, s:i, s:o?, s:o}", "number",
                     entry->number, "direction", crossword_direction_names[entry->direction],
                     "label", crossword_is_variety(puzzle) ? entry->label : NULL, "list",
                     entry->list[0] ? entry->list : NULL, "clue", entry->clue ? entry->clue : "",
                     "answer", report_spelling(entry, puzzle->cells, &puzzle->rebuses), "right",
                     tally->right, "wrong", tally->wrong, "open", tally->open, "revealed",
                     tally->revealed, "mean_ms", tally->timed ? json_integer(mean_ms(tally)) : NULL,
                     "guesses", commonest_guesses(tally->guesses));
}

json_t *results_of_words(const struct assignment *assignment)
{
    size_t count = assignment->puzzle.entry_count;
    struct word_tally *tallies = xcalloc(count, sizeof *tallies);
    for (size_t i = 0; i < count; i++) {
        tallies[i] = (struct word_tally){.entry = i, .guesses = json_object()};
        const char *grid;
        json_t *report;
        json_object_foreach (assignment->reports, grid, report)
            tally_report(&tallies[i], report);
    }
    qsort(tallies, count, sizeof *tallies, compare_trouble);
    json_t *results = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(results, result_of_word(&assignment->puzzle, &tallies[i]));
        json_decref(tallies[i].guesses);
    }
    free(tallies);
    return results;
}
