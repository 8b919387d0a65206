/* A birth is found by replaying the world to a generation before it, and running on from there
 * without edits. If the object does not come that way, an edit had a part in it, and a later
 * generation is tried. One that never comes by itself was drawn, and is no find. */
#include "server/games/life/census/finds.h"

#include "engine/base/text.h"
#include "engine/life/census/frequencies.h"
#include "engine/life/census/history.h"
#include "engine/life/census/marks.h"
#include "engine/life/census/onset.h"
#include "engine/life/space.h"
#include "server/games/life/cells/capacity.h"
#include "server/games/life/census/rarity.h"
#include "server/games/life/census/report.h"
#include "server/games/life/world.h"

#include <inttypes.h>
#include <math.h>

enum {
    RARE_ONE_IN = 10000,
    MOST_FINDS = 32,
    MOST_TRIED = 128, /* of one survey's objects */
    MOST_DISMISSED = 2 * MOST_TRIED,
    TRIED_OF_A_KIND = 4,
    PROBE_MS = 3000,
    TRACING_US = 10000000, /* for all the objects of one survey */
    LINK_SCALE = 12,
    KEY_SIZE = 96,
};

enum probe_outcome { PROBE_FAILED, PROBE_HAS_IT, PROBE_LACKS_IT, PROBE_LEADS_TO_IT };

/* The search for the birth of one object. */
struct tracing {
    struct sighting object;
    int64_t present, absent; /* generations at which it is so; `absent` is -1 at first */
    int64_t reach;           /* how far before `present` to look for that */
    enum probe_outcome outcome;
    int64_t born;
    struct life_box birthplace;
};

static double one_in(const char *apgcode)
{
    double measured = frequency_one_in(apgcode);
    return measured ? measured : INFINITY;
}

static double rarity_of(const json_t *find)
{
    return one_in(field_text(find, "apgcode", ""));
}

static bool has_kind(const json_t *finds, const char *apgcode)
{
    for (size_t i = 0; i < json_array_size(finds); i++)
        if (text_equal(field_text(json_array_get(finds, i), "apgcode", ""), apgcode))
            return true;
    return false;
}

static size_t commonest(const json_t *finds)
{
    size_t found = 0;
    for (size_t i = 1; i < json_array_size(finds); i++)
        if (rarity_of(json_array_get(finds, i)) < rarity_of(json_array_get(finds, found)))
            found = i;
    return found;
}

/* One that stays is known by its place too, so that a drawn pulsar does not hide a natural one. */
static void write_key(struct sighting object, char key[KEY_SIZE])
{
    const struct conduct *conduct = object.conduct;
    bool stays = !conduct_moves(conduct);
    snprintf(key, KEY_SIZE, "%" PRId64 ",%" PRId64 ",%.50s",
             stays ? object.origin.x + conduct->reach.left : 0,
             stays ? object.origin.y + conduct->reach.top : 0, conduct->species->apgcode);
}

static void dismiss(struct survey *survey, struct sighting object)
{
    char key[KEY_SIZE];
    write_key(object, key);
    if (json_object_size(survey->dismissed) == MOST_DISMISSED)
        json_object_del(survey->dismissed,
                        json_object_iter_key(json_object_iter(survey->dismissed)));
    json_object_set_new(survey->dismissed, key, json_true());
}

/* The rarest object that would be news, or NULL. */
static const struct sighting *choose(const struct survey *survey,
                                     const struct survey_result *result)
{
    double to_beat = json_array_size(survey->finds) < MOST_FINDS
                         ? RARE_ONE_IN
                         : rarity_of(json_array_get(survey->finds, commonest(survey->finds)));
    const struct sighting *chosen = NULL;
    for (size_t i = 0; i < result->rare_count; i++) {
        const struct sighting *object = &result->ash.objects[i];
        const char *apgcode = object->conduct->species->apgcode;
        char key[KEY_SIZE];
        write_key(*object, key);
        if (one_in(apgcode) > to_beat && !has_kind(survey->finds, apgcode) &&
            !has_kind(survey->unlogged, apgcode) && !json_object_get(survey->dismissed, key)) {
            chosen = object;
            to_beat = one_in(apgcode);
        }
    }
    return chosen;
}

void finds_pick_rare(struct survey_result *result)
{
    struct catalogue *catalogue = result->catalogue;
    struct ash *ash = &result->ash;
    /* A species' count is how many more of its objects are worth trying. */
    for (size_t i = 0; catalogue->rule.is_conway && i < catalogue->species_count; i++) {
        struct species *species = catalogue->species[i];
        bool is_rare = species->apgcode[0] == 'x' && one_in(species->apgcode) > RARE_ONE_IN;
        species->count = is_rare ? TRIED_OF_A_KIND : 0;
    }
    for (size_t i = 0; i < ash->count && result->rare_count < MOST_TRIED; i++) {
        struct sighting object = ash->objects[i];
        if (!object.conduct->species->count)
            continue;
        object.conduct->species->count--;
        ash->objects[i] = ash->objects[result->rare_count];
        ash->objects[result->rare_count++] = object;
    }
}

static struct life_box birthplace_of(const struct survey_result *result,
                                     const struct life_rule *rule)
{
    const struct tracing *tracing = result->tracing;
    struct cell_list cells = {0};
    conduct_predict(&result->catalogue->rule, tracing->object.conduct, tracing->object.origin,
                    tracing->born - result->moment.generation, &cells);
    struct life_box box = cells_bounds(&cells);
    cells_free(&cells);
    /* A ship may have crossed seams since. */
    int64_t width = box.right - box.left, height = box.bottom - box.top;
    int64_t x = box.left + width / 2, y = box.top + height / 2;
    struct life_box space = space_box(rule);
    if (!box_contains(&space, x, y))
        space_glue(rule, &x, &y);
    x -= width / 2;
    y -= height / 2;
    return (struct life_box){x, y, x + width, y + height};
}

static bool probe(struct computation *work, struct error *err)
{
    (void)err;
    struct survey_result *result = work->context;
    struct tracing *tracing = result->tracing;
    const struct plain_rule *rule = &result->catalogue->rule;
    struct life_world *past = work->evolution.cells;
    int64_t generation = life_world_generation(past), surveyed = result->moment.generation;
    marks_remove(past);
    if (object_stands_clear(tracing->object, rule, generation - surveyed, past)) {
        tracing->outcome = PROBE_HAS_IT;
        return true;
    }
    struct deadline deadline = task_deadline(&work->task, PROBE_MS);
    tracing->born = tracing->present;
    if (!onset_of_object(tracing->object, surveyed, rule, past, &deadline.budget, &tracing->born))
        return true;
    /* The search takes for granted that the object comes. */
    struct life_world *later = life_world_clone(past);
    if (history_run(later, tracing->born - generation, &deadline.budget)) {
        bool comes = object_stands_clear(tracing->object, rule, tracing->born - surveyed, later);
        tracing->outcome = comes ? PROBE_LEADS_TO_IT : PROBE_LACKS_IT;
        tracing->birthplace = birthplace_of(result, life_world_rule(past));
    }
    life_world_destroy(later);
    return true;
}

static json_t *describe(const struct room *room, const struct survey_result *result)
{
    const struct tracing *tracing = result->tracing;
    const struct species *species = tracing->object.conduct->species;
    const struct life_box *box = &tracing->birthplace;
    json_t *find = report_species(species, result->catalogue);
    rarity_describe(&(struct rarity){0}, species->apgcode, find);
    json_object_update_new(find, report_place(*box));
    json_object_update_new(
        find, json_pack("{s:o, s:I, s:o}", "born", json_decimal(tracing->born), "seen_seq",
                        (json_int_t)result->moment.seq, "replay",
                        json_sprintf("life/%s#x=%" PRId64 "&y=%" PRId64 "&scale=%d&replay=%" PRId64,
                                     room->id, box->left + (box->right - box->left) / 2,
                                     box->top + (box->bottom - box->top) / 2, LINK_SCALE,
                                     tracing->born)));
    return find;
}

static void probe_done(struct computation *work, const struct error *err);

static void start_probe(struct survey_result *result, int64_t generation)
{
    struct room *room = result->room;
    struct computation *work = result->work = computation_create(room->hall, room, probe_done);
    work->context = result;
    work->arrive = probe;
    work->budget_ms = room->hall->limits.replay_ms;
    work->is_bulk = true;
    result->tracing->outcome = PROBE_FAILED;
    computation_start_from_past(work, (struct moment){generation, result->moment.seq}, NULL);
}

static void end_tracing(struct survey_result *result)
{
    free(result->tracing);
    survey_result_destroy(result);
}

static void trace_next(struct survey *survey, struct survey_result *result)
{
    const struct sighting *object = result->cpu_us < TRACING_US ? choose(survey, result) : NULL;
    if (!object) {
        survey->tracing = NULL;
        end_tracing(result);
        return;
    }
    int64_t surveyed = result->moment.generation;
    free(result->tracing);
    result->tracing = xmalloc(sizeof *result->tracing);
    *result->tracing =
        (struct tracing){*object, surveyed, -1, MAX_OF(surveyed - result->earlier_generation, 1)};
    survey->tracing = result;
    start_probe(result, MAX_OF(surveyed - result->tracing->reach, 0));
}

/* The generation to try next, or -1 if the object has no birth to find. */
static int64_t next_probe(struct tracing *tracing, int64_t probed)
{
    if (tracing->outcome == PROBE_FAILED)
        return -1;
    *(tracing->outcome == PROBE_HAS_IT ? &tracing->present : &tracing->absent) = probed;
    int64_t gap = tracing->present - tracing->absent;
    if (gap <= 1)
        return -1;
    if (tracing->absent >= 0)
        return tracing->absent + gap / 2;
    tracing->reach = MIN_OF(tracing->reach, INT64_MAX / 8) * 4;
    return MAX_OF(tracing->present - tracing->reach, 0);
}

static void probe_done(struct computation *work, const struct error *err)
{
    (void)err;
    struct survey_result *result = work->context;
    struct room *room = work->room;
    struct world *world = room->state;
    struct survey *survey = &world->survey;
    result->cpu_us += work->slicing.worked_us;
    if (world->running && list_is_empty(&world->viewport_groups))
        capacity_rest(room->hall, work->slicing.worked_us);
    int64_t next;
    if (survey->tracing != result || room->phase != ROOM_LIVE) {
        survey->tracing = survey->tracing == result ? NULL : survey->tracing;
        end_tracing(result);
    } else if (result->tracing->outcome == PROBE_LEADS_TO_IT) {
        json_array_append_new(survey->unlogged, describe(room, result));
        trace_next(survey, result);
        room_replan(room);
    } else if (result->cpu_us < TRACING_US &&
               (next = next_probe(result->tracing, work->target)) >= 0) {
        start_probe(result, next);
    } else {
        dismiss(survey, result->tracing->object);
        trace_next(survey, result);
    }
    if (!survey->tracing)
        survey_go_on(room);
    computation_destroy(work);
}

void finds_trace(struct room *room, struct survey_result *result)
{
    struct survey *survey = &((struct world *)room->state)->survey;
    result->cpu_us = 0;
    if (!survey->tracing) {
        trace_next(survey, result);
        return;
    }
    /* Another survey must see these objects again, once the last one's have been traced. */
    survey->has_untraced = true;
    survey_result_destroy(result);
}

bool finds_are_unlogged(const struct survey *survey)
{
    return json_array_size(survey->unlogged);
}

bool decide_finds(const struct room *room, const struct command *cmd, struct decision *out,
                  struct error *err)
{
    (void)cmd;
    (void)err;
    const json_t *unlogged = ((const struct world *)room->state)->survey.unlogged;
    for (size_t i = 0; i < json_array_size(unlogged); i++)
        lock_add_event(room, out, "found",
                       json_pack("{s:o}", "find", json_deep_copy(json_array_get(unlogged, i))),
                       NULL);
    return true;
}

void finds_apply_found(struct survey *survey, const struct event *event)
{
    json_array_remove(survey->unlogged, 0);
    json_array_append_new(survey->finds, json_deep_copy(json_object_get(event->data, "find")));
    if (json_array_size(survey->finds) > MOST_FINDS)
        json_array_remove(survey->finds, commonest(survey->finds));
}

void finds_apply_rewrite(struct survey *survey, const struct event *event)
{
    int64_t kept_seq = field_integer(event->data, "kept_seq", 0);
    int64_t generation = field_integer(event->data, "generation", 0);
    for (size_t i = json_array_size(survey->finds); i--;) {
        const json_t *find = json_array_get(survey->finds, i);
        if (field_integer(find, "seen_seq", 0) > kept_seq ||
            field_integer(find, "born", 0) > generation)
            json_array_remove(survey->finds, i);
    }
    if (survey->tracing)
        computation_cancel(survey->tracing->work);
    survey->tracing = NULL;
    json_array_clear(survey->unlogged);
    json_object_clear(survey->dismissed);
}
