/* What watchers and lists see of a sheet. It is built field by field, and never from the answers.
 */
#include "engine/base/text.h"
#include "server/games/crossword/classwork/classwork.h"

static json_t *neighbours_to_json(struct strip strip)
{
    json_t *rows = json_array(), *row = NULL;
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        if (strip_x(strip, cell) == 0)
            json_array_append_new(rows, row = json_array());
        json_array_append_new(
            row, json_pack("{s:o, s:o, s:o, s:o}", "left",
                           crossword_place_to_json(strip, strip_left(strip, cell)), "right",
                           crossword_place_to_json(strip, strip_right(strip, cell)), "up",
                           crossword_place_to_json(strip, strip_up(strip, cell)), "down",
                           crossword_place_to_json(strip, strip_down(strip, cell))));
    }
    return rows;
}

static json_t *solvers_to_json(const struct sheet *sheet)
{
    int letters[UINT8_MAX + 1] = {0};
    for (int cell = 0; cell < strip_cells(sheet->puzzle.strip); cell++)
        letters[sheet->writers[cell]]++;
    json_t *solvers = json_deep_copy(sheet->solvers);
    for (size_t i = 0; i < json_array_size(solvers); i++)
        json_object_set_new(json_array_get(solvers, i), "letters", json_integer(letters[i + 1]));
    return solvers;
}

void sheet_summarise(const struct room *room, json_t *summary)
{
    const struct sheet *sheet = room->state;
    const struct stopwatch *watch = &sheet->stopwatch;
    struct strip strip = sheet->puzzle.strip;
    json_object_update_new(
        summary,
        json_pack("{s:i, s:i, s:s, s:b, s:{s:I, s:o, s:i}}", "length", strip.length, "width",
                  strip.width, "topology", strip_topology_names[strip.topology], "solved",
                  sheet->solved, "timer", "elapsed_ms", (json_int_t)watch->elapsed_ms, "since_ms",
                  watch->running ? json_integer(watch->since_ms) : json_null(), "idle_ms",
                  STOPWATCH_IDLE_MS));
    crossword_add_letters(summary, strip, sheet->letters, &sheet->rebuses);
    json_object_update_new(summary,
                           json_pack("{s:s*, s:s?, s:s, s:O?, s:O?, s:s?}", "byline",
                                     field_text(sheet->about, "byline", NULL), "title",
                                     field_text(sheet->about, "title", NULL), "language",
                                     field_text(sheet->about, "language", "en"), "difficulty",
                                     json_object_get(sheet->about, "difficulty"), "author",
                                     json_object_get(sheet->about, "author"), "daily",
                                     field_text(sheet->about, "daily", NULL)));
}

const char *sheet_status(const struct room *room)
{
    return ((const struct sheet *)room->state)->solved ? "solved" : "solving";
}

void sheet_view(const struct room *room, const struct player *viewer, json_t *view)
{
    const struct sheet *sheet = room->state;
    sheet_summarise(room, view);
    json_object_set_new(view, "entries", crossword_entries_to_json(&sheet->puzzle, false));
    json_object_set_new(view, "neighbours", neighbours_to_json(sheet->puzzle.strip));
    json_object_set_new(
        view, "marks", crossword_bits_to_json(sheet->puzzle.strip, sheet->marks, sheet_mark_names));
    json_object_set_new(view, "solvers", solvers_to_json(sheet));
    crossword_add_layout(view, &sheet->puzzle);
    bool shows_solution = sheet_shows_solution(sheet, viewer);
    json_object_update_new(view,
                           json_pack("{s:b, s:b, s:O?}", "has_solution", sheet->has_solution,
                                     "shows_solution", shows_solution, "sequel", sheet->sequel));
    json_object_update(view, sheet->preface);
    /* To someone who knows the list, they would tell which words are answers. */
    if (viewer && text_equal(field_text(sheet->about, "maker", NULL), viewer->id) &&
        field_is_given(sheet->about, "unplaced"))
        json_object_set(view, "unplaced", json_object_get(sheet->about, "unplaced"));
    /* A setter's notes may explain the answers. In a file that was made for solvers, they are as
     * likely to be the rules. */
    if (!shows_solution && !field_is_given(sheet->about, "byline"))
        json_object_del(view, "notes");
    classwork_view(sheet, view);
    if (access_role(&room->common, viewer) >= ROLE_EDITOR && !sheet->classwork) {
        char invite[DIGEST_SIZE];
        sheet_copy_invite(room, invite);
        json_object_set_new(view, "copy_invite", json_string(invite));
    }
}
