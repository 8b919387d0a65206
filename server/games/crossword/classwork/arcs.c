/* Who works where, in a grid that a class shares. No choice here depends on an answer. */
#include "engine/crossword/grid/arcs.h"
#include "engine/base/text.h"
#include "server/games/crossword/classwork/classwork.h"

static int arc_of(const json_t *pupil)
{
    return (int)field_integer(pupil, "arc", NO_ARC);
}

static int count_members(const struct classwork *work, int arc)
{
    int count = 0;
    for (size_t i = 0; i < json_array_size(work->pupils); i++)
        count += arc_of(json_array_get(work->pupils, i)) == arc;
    return count;
}

static bool is_abandoned(const struct classwork *work, int arc)
{
    return field_boolean(json_array_get(work->arcs, (size_t)arc), "abandoned", false);
}

bool arcs_is_open(const struct classwork *work, int arc)
{
    return is_abandoned(work, arc) || !count_members(work, arc);
}

int arcs_neediest(const struct sheet *sheet)
{
    const struct classwork *work = sheet->classwork;
    int neediest = NO_ARC;
    double most = -1;
    for (int arc = 0; arc < (int)json_array_size(work->arcs); arc++) {
        int empty = 0, members = is_abandoned(work, arc) ? 0 : count_members(work, arc);
        for (int cell = 0; cell < strip_cells(sheet->puzzle.strip); cell++)
            empty += work->arc_of_cell[cell] == arc && sheet->letters[cell] == CROSSWORD_OPEN;
        double need = members || !empty ? (empty + 0.5) / (members + 1) : STRIP_MAX_CELLS + empty;
        if (need > most) {
            most = need;
            neediest = arc;
        }
    }
    return neediest;
}

/* When the pupil will count as gone, or did. */
static int64_t gone_ms(const struct room *room, const json_t *pupil)
{
    const struct classwork *work = ((const struct sheet *)room->state)->classwork;
    const char *id = field_text(json_object_get(pupil, "player"), "id", "");
    if (!work->away_ms || room_is_subscribed(room, id))
        return INT64_MAX;
    int64_t known_since_ms = MAX_OF(work->loaded_ms, field_integer(pupil, "joined_ms", 0));
    return MAX_OF(room_last_seen_ms(room, id), known_since_ms) + work->away_ms;
}

/* Likewise for the last of an arc's members. */
static int64_t abandoned_ms(const struct room *room, int arc)
{
    const struct classwork *work = ((const struct sheet *)room->state)->classwork;
    int64_t latest_ms = 0;
    for (size_t i = 0; i < json_array_size(work->pupils); i++)
        if (arc_of(json_array_get(work->pupils, i)) == arc)
            latest_ms = MAX_OF(latest_ms, gone_ms(room, json_array_get(work->pupils, i)));
    return latest_ms ? latest_ms : INT64_MAX;
}

struct plan arcs_plan(const struct room *room)
{
    const struct sheet *sheet = room->state;
    const struct classwork *work = sheet->classwork;
    /* With nobody here, there is nobody to open an arc to. */
    if (sheet->solved || !room->audience.subscribed)
        return (struct plan){0};
    int64_t now_ms = hall_now_ms(room->hall), due_ms = INT64_MAX;
    for (int arc = 0; arc < (int)json_array_size(work->arcs); arc++) {
        int64_t at_ms = abandoned_ms(room, arc);
        if (!is_abandoned(work, arc))
            due_ms = MIN_OF(due_ms, at_ms);
        else if (at_ms > now_ms)
            due_ms = MIN_OF(due_ms, now_ms);
    }
    return (struct plan){due_ms == INT64_MAX ? NULL : "review_arcs", due_ms};
}

bool arcs_decide_review(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err)
{
    (void)cmd, (void)err;
    const struct classwork *work = ((const struct sheet *)room->state)->classwork;
    for (int arc = 0; arc < (int)json_array_size(work->arcs); arc++) {
        bool abandoned = abandoned_ms(room, arc) <= hall_now_ms(room->hall);
        if (abandoned != is_abandoned(work, arc))
            events_add(&out->events, "arc_reviewed",
                       json_pack("{s:i, s:b}", "arc", arc, "abandoned", abandoned), NULL);
    }
    return true;
}

static bool has_arcs(const struct sheet *sheet, struct error *err)
{
    return (sheet->classwork && sheet->classwork->is_shared) ||
           error_set(err, ERR_CONFLICT, "no_arcs", "only the grid of a shared assignment has arcs");
}

static json_t *cut_arcs(const struct sheet *sheet, int count)
{
    const struct crossword *puzzle = &sheet->puzzle;
    int *arc_of_entry = xcalloc(puzzle->entry_count, sizeof *arc_of_entry);
    int arc_of_cell[STRIP_MAX_CELLS];
    crossword_cut_arcs(puzzle, sheet->letters, count, arc_of_entry, arc_of_cell);
    json_t *arcs = json_array();
    for (int arc = 0; arc < count; arc++)
        json_array_append_new(arcs, json_pack("{s:[], s:[]}", "entries", "cells"));
    for (size_t i = 0; i < puzzle->entry_count; i++)
        json_array_append_new(
            json_object_get(json_array_get(arcs, (size_t)arc_of_entry[i]), "entries"),
            json_integer((json_int_t)i));
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++)
        if (arc_of_cell[cell] >= 0)
            json_array_append_new(
                json_object_get(json_array_get(arcs, (size_t)arc_of_cell[cell]), "cells"),
                crossword_place_to_json(puzzle->strip, cell));
    free(arc_of_entry);
    return arcs;
}

/* Those who are here first, so that no arc falls to the absent alone. Returns how many those are.
 */
static int line_up(const struct room *room, json_t *players)
{
    const struct classwork *work = ((const struct sheet *)room->state)->classwork;
    size_t present = 0, i;
    json_t *pupil;
    json_array_foreach (work->pupils, i, pupil) {
        bool is_here = gone_ms(room, pupil) > hall_now_ms(room->hall);
        json_array_insert(players, is_here ? present++ : i, json_object_get(pupil, "player"));
    }
    return (int)present;
}

bool arcs_decide_deal(const struct room *room, const struct command *cmd, struct decision *out,
                      struct error *err)
{
    const struct sheet *sheet = room->state;
    if (!has_arcs(sheet, err) || !sheet_is_unsolved(sheet, err))
        return false;
    int entries = (int)sheet->puzzle.entry_count;
    if (field_integer(cmd->args, "arcs", 1) > entries)
        return error_field(err, "arcs", "arcs must be at most %d, the number of words", entries);
    json_t *players = json_array(), *places = json_array(), *player;
    int present = line_up(room, players);
    int count = (int)field_integer(cmd->args, "arcs", MAX_OF(1, MIN_OF(present, entries / 2)));
    size_t i;
    json_array_foreach (players, i, player)
        json_array_append_new(places, json_pack("{s:o, s:i}", "player", json_deep_copy(player),
                                                "arc", (int)i % count));
    json_decref(players);
    events_add(&out->events, "dealt",
               json_pack("{s:o, s:o}", "arcs", cut_arcs(sheet, count), "pupils", places), NULL);
    return true;
}

bool arcs_decide_place(const struct room *room, const struct command *cmd, struct decision *out,
                       struct error *err)
{
    const struct sheet *sheet = room->state;
    if (!has_arcs(sheet, err))
        return false;
    const json_t *pupil = classwork_pupil(sheet->classwork, field_text(cmd->args, "player", ""));
    int arc = arc_of(cmd->args);
    if (!pupil)
        return error_field(err, "player", "no pupil here has that id");
    if (arc >= (int)json_array_size(sheet->classwork->arcs))
        return error_field(err, "arc", "there is no such arc");
    if (arc != arc_of(pupil))
        events_add(&out->events, "placed",
                   json_pack("{s:o, s:i}", "player",
                             json_deep_copy(json_object_get(pupil, "player")), "arc", arc),
                   NULL);
    return true;
}
