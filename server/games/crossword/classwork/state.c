/* How events change classwork, how it is saved, and what its watchers see. */
#include "engine/base/text.h"
#include "server/games/crossword/classwork/classwork.h"

void classwork_free(struct classwork *work)
{
    if (!work)
        return;
    json_decref(work->rules);
    json_decref(work->pupils);
    json_decref(work->arcs);
    json_decref(work->word_ms);
    free(work);
}

static size_t place_of(const json_t *pupils, const char *id)
{
    size_t place = 0;
    while (
        place < json_array_size(pupils) &&
        !text_equal(
            field_text(json_object_get(json_array_get(pupils, place), "player"), "id", NULL), id))
        place++;
    return place;
}

json_t *classwork_pupil(const struct classwork *work, const char *id)
{
    return json_array_get(work->pupils, place_of(work->pupils, id));
}

static bool take_arcs(struct sheet *sheet, const json_t *arcs)
{
    struct classwork *work = sheet->classwork;
    json_decref(work->arcs);
    work->arcs = json_is_array(arcs) ? json_deep_copy(arcs) : json_array();
    for (int cell = 0; cell < STRIP_MAX_CELLS; cell++)
        work->arc_of_cell[cell] = NO_ARC;
    for (size_t arc = 0; arc < json_array_size(arcs); arc++) {
        const json_t *cells = json_object_get(json_array_get(arcs, arc), "cells");
        for (size_t i = 0; i < json_array_size(cells); i++) {
            int cell = crossword_place_from_json(sheet->puzzle.strip, json_array_get(cells, i));
            if (cell == STRIP_NOWHERE)
                return false;
            work->arc_of_cell[cell] = (int16_t)arc;
        }
    }
    return true;
}

/* `terms` is the secret of "assigned", or a snapshot, which has more. */
static bool take_terms(struct sheet *sheet, const json_t *terms)
{
    if (sheet->classwork)
        return false;
    struct classwork *work = sheet->classwork = xmalloc(sizeof *work);
    *work = (struct classwork){.rules = json_deep_copy(json_object_get(terms, "rules")),
                               .is_shared = field_boolean(terms, "shared", false),
                               .away_ms = field_integer(terms, "away_ms", 0),
                               .pupils = json_array(),
                               .word_ms = json_array(),
                               .last_word_ms = field_integer(terms, "last_word_ms", 0),
                               .unreported_ms = field_integer(terms, "unreported_ms", 0)};
    TEXT_COPY(work->assignment, field_text(terms, "assignment", ""));
    json_t *pupils = json_deep_copy(json_object_get(terms, "pupils"));
    json_array_extend(work->pupils, pupils);
    json_decref(pupils);
    for (size_t i = 0; i < sheet->puzzle.entry_count; i++) {
        json_t *taken = json_array_get(json_object_get(terms, "word_ms"), i);
        json_array_append_new(work->word_ms, taken ? json_copy(taken) : json_null());
    }
    return json_is_object(work->rules) && take_arcs(sheet, json_object_get(terms, "arcs"));
}

/* `place` is {player, arc?}. */
static bool put_pupil(struct classwork *work, const json_t *place, int64_t at_ms)
{
    const char *id = field_text(json_object_get(place, "player"), "id", NULL);
    int64_t arc = field_integer(place, "arc", NO_ARC);
    if (!id || arc < NO_ARC || arc >= (int64_t)json_array_size(work->arcs))
        return false;
    json_t *pupil = classwork_pupil(work, id);
    if (!pupil) {
        pupil =
            json_pack("{s:I, s:i, s:i}", "joined_ms", (json_int_t)at_ms, "checks", 0, "reveals", 0);
        json_array_append_new(work->pupils, pupil);
    }
    return json_object_update_new(pupil, json_deep_copy(place)) == 0;
}

static bool deal(struct sheet *sheet, const struct event *event)
{
    const json_t *places = json_object_get(event->data, "pupils");
    bool is_sound = take_arcs(sheet, json_object_get(event->data, "arcs"));
    for (size_t i = 0; is_sound && i < json_array_size(places); i++)
        is_sound = put_pupil(sheet->classwork, json_array_get(places, i), event->at_ms);
    return is_sound;
}

static void note_change(struct classwork *work, const struct event *event)
{
    if (!work->unreported_ms)
        work->unreported_ms = event->at_ms;
}

bool classwork_apply(struct sheet *sheet, const struct event *event, bool *is_sound)
{
    struct classwork *work = sheet->classwork;
    const char *type = event->type;
    const json_t *data = event->data;
    *is_sound = true;
    if (text_equal(type, "assigned")) {
        *is_sound = take_terms(sheet, event->secret);
    } else if (work && text_equal(type, "reported")) {
        work->unreported_ms = 0;
    } else if (work && text_equal(type, "rules_changed")) {
        *is_sound = json_object_update(work->rules, event->data) == 0;
    } else if (work && text_equal(type, "arc_reviewed")) {
        json_t *arc = json_array_get(work->arcs, (size_t)field_integer(data, "arc", NO_ARC));
        *is_sound = json_object_set(arc, "abandoned", json_object_get(data, "abandoned")) == 0;
    } else if (work && text_equal(type, "dealt")) {
        *is_sound = deal(sheet, event);
        note_change(work, event);
    } else if (work && text_equal(type, "placed")) {
        *is_sound = put_pupil(work, data, event->at_ms);
        if (json_array_size(work->arcs))
            note_change(work, event);
    } else if (work && text_equal(type, "left")) {
        json_array_remove(work->pupils, place_of(work->pupils, field_text(data, "pupil", "")));
        note_change(work, event);
    } else {
        return false;
    }
    return true;
}

static void time_words(struct sheet *sheet)
{
    struct classwork *work = sheet->classwork;
    bool is_right[STRIP_MAX_CELLS] = {0};
    sheet_judge_letters(sheet, is_right);
    int64_t now_ms = sheet->stopwatch.elapsed_ms, taken_ms = now_ms - work->last_word_ms;
    for (size_t i = 0; i < sheet->puzzle.entry_count; i++) {
        if (!json_is_null(json_array_get(work->word_ms, i)) ||
            !sheet_entry_is_all(&sheet->puzzle.entries[i], is_right))
            continue;
        json_array_set_new(work->word_ms, i, json_integer(taken_ms));
        work->last_word_ms = now_ms;
    }
}

/* In a shared grid, nothing else tells a pupil's own work from their team's or a neighbour's. */
static void count_typing(json_t *pupil, const struct event *event)
{
    const json_t *cells = json_object_get(event->data, "cells");
    json_int_t typed = field_integer(pupil, "typed", 0);
    for (size_t i = 0; i < json_array_size(cells); i++)
        typed += field_text(json_array_get(cells, i), "letter", "")[0] != '\0';
    json_object_update_new(
        pupil, json_pack("{s:I, s:I}", "typed", typed, "typed_ms", (json_int_t)event->at_ms));
}

void classwork_note_solving(struct sheet *sheet, const struct event *event)
{
    struct classwork *work = sheet->classwork;
    if (!work)
        return;
    const char *help = text_equal(event->type, "checked")    ? "checks"
                       : text_equal(event->type, "revealed") ? "reveals"
                                                             : NULL;
    json_t *pupil =
        classwork_pupil(work, field_text(json_object_get(event->data, "player"), "id", NULL));
    if (help && pupil)
        json_object_set_new(pupil, help, json_integer(field_integer(pupil, help, 0) + 1));
    if (pupil && text_equal(event->type, "written"))
        count_typing(pupil, event);
    time_words(sheet);
    note_change(work, event);
}

void classwork_replace_player(struct sheet *sheet, const char *old_id, const struct player *player)
{
    struct classwork *work = sheet->classwork;
    if (!work)
        return;
    /* Someone who came both as a guest and with their account keeps the account's place. */
    if (!text_equal(old_id, player->id) && classwork_pupil(work, player->id))
        json_array_remove(work->pupils, place_of(work->pupils, old_id));
    player_replace_in(work->pupils, old_id, player);
}

void classwork_save(const struct sheet *sheet, json_t *snapshot)
{
    const struct classwork *work = sheet->classwork;
    if (work)
        json_object_set_new(snapshot, "classwork",
                            json_pack("{s:s, s:O, s:b, s:I, s:O, s:O, s:O, s:I, s:I}", "assignment",
                                      work->assignment, "rules", work->rules, "shared",
                                      work->is_shared, "away_ms", (json_int_t)work->away_ms,
                                      "pupils", work->pupils, "arcs", work->arcs, "word_ms",
                                      work->word_ms, "last_word_ms", (json_int_t)work->last_word_ms,
                                      "unreported_ms", (json_int_t)work->unreported_ms));
}

bool classwork_load(struct sheet *sheet, const json_t *snapshot)
{
    const json_t *terms = json_object_get(snapshot, "classwork");
    return !terms || take_terms(sheet, terms);
}

void classwork_view(const struct sheet *sheet, json_t *view)
{
    const struct classwork *work = sheet->classwork;
    if (!work)
        return;
    json_t *pupils = json_array(), *arcs = json_array(), *item;
    size_t i;
    json_array_foreach (work->pupils, i, item)
        json_array_append_new(pupils,
                              json_pack("{s:O, s:O*}", "player", json_object_get(item, "player"),
                                        "arc", json_object_get(item, "arc")));
    json_array_foreach (work->arcs, i, item)
        json_array_append_new(
            arcs, json_pack("{s:O, s:O, s:b}", "entries", json_object_get(item, "entries"), "cells",
                            json_object_get(item, "cells"), "open", arcs_is_open(work, (int)i)));
    json_t *shown = json_pack("{s:s, s:b, s:o, s:o}", "assignment", work->assignment, "shared",
                              work->is_shared, "pupils", pupils, "arcs", arcs);
    json_object_update(shown, work->rules);
    json_object_set_new(view, "classwork", shown);
}
