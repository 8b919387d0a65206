/* What watchers and lists see of a sheet. It is built field by field, and never from the answers.
 */
#include "server/games/crossword/solve/sheet.h"

json_t *sheet_place_to_json(struct strip strip, int cell)
{
    return cell == STRIP_NOWHERE ? json_null()
                                 : json_pack("[i, i]", strip_x(strip, cell), strip_y(strip, cell));
}

static json_t *neighbours_to_json(struct strip strip)
{
    json_t *rows = json_array(), *row = NULL;
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        if (strip_x(strip, cell) == 0)
            json_array_append_new(rows, row = json_array());
        json_array_append_new(
            row, json_pack("{s:o, s:o, s:o, s:o}", "left",
                           sheet_place_to_json(strip, strip_left(strip, cell)), "right",
                           sheet_place_to_json(strip, strip_right(strip, cell)), "up",
                           sheet_place_to_json(strip, strip_up(strip, cell)), "down",
                           sheet_place_to_json(strip, strip_down(strip, cell))));
    }
    return rows;
}

static json_t *marks_to_json(const struct sheet *sheet)
{
    struct strip strip = sheet->puzzle.strip;
    json_t *marks = json_object();
    for (unsigned bit = 0; sheet_mark_names[bit]; bit++) {
        json_t *places = json_array();
        for (int cell = 0; cell < strip_cells(strip); cell++)
            if (sheet->marks[cell] >> bit & 1)
                json_array_append_new(places, sheet_place_to_json(strip, cell));
        json_object_set_new(marks, sheet_mark_names[bit], places);
    }
    return marks;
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
        json_pack("{s:i, s:i, s:o, s:b, s:{s:I, s:o, s:i}}", "length", strip.length, "width",
                  strip.width, "rows", crossword_rows_to_json(strip, sheet->letters), "solved",
                  sheet->solved, "timer", "elapsed_ms", (json_int_t)watch->elapsed_ms, "since_ms",
                  watch->running ? json_integer(watch->since_ms) : json_null(), "idle_ms",
                  STOPWATCH_IDLE_MS));
    json_object_update_new(summary,
                           json_pack("{s:s?, s:s, s:O?, s:O?, s:s?}", "title",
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
    (void)viewer;
    const struct sheet *sheet = room->state;
    sheet_summarise(room, view);
    json_object_set_new(view, "entries", crossword_entries_to_json(&sheet->puzzle, false));
    json_object_set_new(view, "neighbours", neighbours_to_json(sheet->puzzle.strip));
    json_object_set_new(view, "marks", marks_to_json(sheet));
    json_object_set_new(view, "solvers", solvers_to_json(sheet));
}
