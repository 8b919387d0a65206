/* How events change a sheet, and the snapshots that stand in for them. */
#include "engine/base/text.h"
#include "server/games/crossword/classwork/classwork.h"
#include "server/games/crossword/ipuz/extras.h"

enum { SNAPSHOT_VERSION = 1, MAX_SOLVERS = 100 };

static void lay_out_letters(struct sheet *sheet)
{
    const struct crossword *puzzle = &sheet->puzzle;
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++) {
        char text[CROSSWORD_CELL_SIZE] = "";
        uint32_t code = puzzle->cells[cell];
        bool is_given = puzzle->styles[cell] & CELL_GIVEN && crossword_is_filled(code);
        if (is_given || code == CROSSWORD_BLOCK)
            crossword_cell_text(&puzzle->rebuses, code, text);
        crossword_put_cell(sheet->letters, &sheet->rebuses, cell, text);
        sheet->marks[cell] = is_given ? MARK_RIGHT : 0;
    }
}

static bool compose(struct sheet *sheet, json_t *composition)
{
    if (sheet->puzzle.strip.length ||
        !crossword_from_json(json_object_get(composition, "puzzle"), &sheet->puzzle))
        return false;
    json_object_update(sheet->about, composition);
    json_object_del(sheet->about, "puzzle");
    const json_t *extras = json_object_get(composition, "extras");
    sheet->preface = json_pack("{s:o*, s:o*, s:o*}", "intro", extras_plain_field(extras, "intro"),
                               "copyright", extras_plain_field(extras, "copyright"), "notes",
                               extras_plain_field(extras, "notes"));
    sheet->has_solution = crossword_is_whole(&sheet->puzzle);
    lay_out_letters(sheet);
    return true;
}

static int open_cell(const struct sheet *sheet, const json_t *place)
{
    int cell = crossword_place_from_json(sheet->puzzle.strip, place);
    return cell == STRIP_NOWHERE || sheet->letters[cell] == CROSSWORD_BLOCK ? STRIP_NOWHERE : cell;
}

/* The value of `writers` for `player`, who is added to the solvers if there is room. */
static uint8_t enrol(struct sheet *sheet, const json_t *player)
{
    const char *id = field_text(player, "id", NULL);
    size_t place = 0, count = json_array_size(sheet->solvers);
    while (place < count &&
           !text_equal(field_text(json_array_get(sheet->solvers, place), "id", NULL), id))
        place++;
    if (!id || place == MAX_SOLVERS)
        return 0;
    if (place == count)
        json_array_append_new(sheet->solvers, json_deep_copy(player));
    else
        json_array_set_new(sheet->solvers, place, json_deep_copy(player));
    return (uint8_t)(place + 1);
}

/* `cells` is [{x, y, letter, pencil?}]. Each also gains `marks`. */
static bool put_letters(struct sheet *sheet, const json_t *cells, uint8_t writer, unsigned marks)
{
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *item = json_array_get(cells, i);
        int cell = open_cell(sheet, item);
        if (cell == STRIP_NOWHERE)
            return false;
        const char *logged = field_text(item, "letter", "");
        char text[CROSSWORD_CELL_SIZE] = "";
        if (logged[0] && !crossword_normalise_cell(sheet->puzzle.strip, logged, text))
            return false;
        uint32_t before = sheet->letters[cell];
        crossword_put_cell(sheet->letters, &sheet->rebuses, cell, text);
        if (sheet->letters[cell] != before) {
            sheet->marks[cell] &= MARK_REVEALED;
            sheet->writers[cell] = text[0] ? writer : 0;
        }
        sheet->marks[cell] &= ~MARK_PENCILLED;
        sheet->marks[cell] |= marks | (field_boolean(item, "pencil", false) ? MARK_PENCILLED : 0);
    }
    return true;
}

/* `places` is [[x, y]]. A letter that is known to be right is no longer a guess in pencil. */
static bool put_verdicts(struct sheet *sheet, const json_t *places, enum mark verdict)
{
    for (size_t i = 0; i < json_array_size(places); i++) {
        int cell = open_cell(sheet, json_array_get(places, i));
        if (cell == STRIP_NOWHERE)
            return false;
        if (verdict == MARK_RIGHT)
            sheet->marks[cell] &= ~MARK_PENCILLED;
        sheet->marks[cell] |= verdict;
    }
    return true;
}

static bool apply_solving(struct sheet *sheet, const struct event *event)
{
    const char *type = event->type;
    const json_t *data = event->data;
    sheet->solved |= text_equal(type, "solved");
    bool stops = sheet->solved || text_equal(type, "paused");
    stopwatch_set(&sheet->stopwatch, !stops, event->at_ms);
    if (text_equal(type, "written"))
        return put_letters(sheet, json_object_get(data, "cells"),
                           enrol(sheet, json_object_get(data, "player")), 0);
    if (text_equal(type, "checked") || text_equal(type, "revealed"))
        return put_letters(sheet, json_object_get(data, "cells"), 0, MARK_REVEALED) &&
               put_verdicts(sheet, json_object_get(data, "right"), MARK_RIGHT) &&
               put_verdicts(sheet, json_object_get(data, "wrong"), MARK_WRONG);
    return text_equal(type, "solved") || text_equal(type, "paused") || text_equal(type, "resumed");
}

bool sheet_apply(struct room *room, const struct event *event)
{
    struct sheet *sheet = room->state;
    if (text_equal(event->type, "composed"))
        return compose(sheet, event->secret);
    if (text_equal(event->type, "continued")) {
        json_decref(sheet->sequel);
        sheet->sequel = json_deep_copy(event->data);
        return true;
    }
    bool is_sound;
    if (classwork_apply(sheet, event, &is_sound))
        return is_sound;
    if (!apply_solving(sheet, event))
        return false;
    classwork_note_solving(sheet, event);
    return true;
}

static json_t *bytes_to_json(const uint8_t *bytes, int count)
{
    json_t *numbers = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(numbers, json_integer(bytes[i]));
    return numbers;
}

static bool bytes_from_json(const json_t *numbers, uint8_t *bytes, int count, size_t highest)
{
    for (int i = 0; i < count; i++) {
        int64_t number;
        if (!json_to_int64(json_array_get(numbers, (size_t)i), &number) || number < 0 ||
            (size_t)number > highest)
            return false;
        bytes[i] = (uint8_t)number;
    }
    return true;
}

json_t *sheet_save(const struct room *room)
{
    const struct sheet *sheet = room->state;
    struct strip strip = sheet->puzzle.strip;
    json_t *snapshot = json_pack(
        "{s:i, s:o, s:O*, s:o, s:o, s:O, s:I, s:I, s:b, s:b}", "version", SNAPSHOT_VERSION,
        "composition", sheet_composition(sheet), "sequel", sheet->sequel, "marks",
        bytes_to_json(sheet->marks, strip_cells(strip)), "writers",
        bytes_to_json(sheet->writers, strip_cells(strip)), "solvers", sheet->solvers, "elapsed_ms",
        (json_int_t)sheet->stopwatch.elapsed_ms, "since_ms", (json_int_t)sheet->stopwatch.since_ms,
        "running", sheet->stopwatch.running, "solved", sheet->solved);
    crossword_add_letters(snapshot, strip, sheet->letters, &sheet->rebuses);
    classwork_save(sheet, snapshot);
    return snapshot;
}

bool sheet_load(struct room *room, const json_t *snapshot)
{
    struct sheet *sheet = room->state;
    if (field_integer(snapshot, "version", 0) != SNAPSHOT_VERSION ||
        !compose(sheet, json_object_get(snapshot, "composition")) ||
        !classwork_load(sheet, snapshot))
        return false;
    struct strip strip = sheet->puzzle.strip;
    sheet->sequel = json_deep_copy(json_object_get(snapshot, "sequel"));
    sheet->solved = field_boolean(snapshot, "solved", false);
    sheet->stopwatch = (struct stopwatch){field_integer(snapshot, "elapsed_ms", 0),
                                          field_integer(snapshot, "since_ms", 0),
                                          field_boolean(snapshot, "running", false)};
    return json_array_extend(sheet->solvers, json_object_get(snapshot, "solvers")) == 0 &&
           json_array_size(sheet->solvers) <= MAX_SOLVERS &&
           crossword_letters_from_json(snapshot, strip, sheet->letters, &sheet->rebuses) &&
           bytes_from_json(json_object_get(snapshot, "marks"), sheet->marks, strip_cells(strip),
                           UINT8_MAX) &&
           bytes_from_json(json_object_get(snapshot, "writers"), sheet->writers, strip_cells(strip),
                           json_array_size(sheet->solvers));
}
