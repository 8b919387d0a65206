#include "server/games/life/census/survey.h"

#include "engine/life/census/marks.h"
#include "engine/life/census/onset.h"
#include "server/games/life/cells/capacity.h"
#include "server/games/life/census/finds.h"
#include "server/games/life/world.h"

enum {
    MAX_CELLS = 500000,
    BYTES_PER_CELL = 128,
    /* A small world is surveyed after any step, and a larger one so many generations apart. */
    SMALL_POPULATION = 2000,
    LARGE_WORLD_GENERATIONS = 256,

    LOOK_MS = 1000,
    DATING_MS = 1000,
    WATCHED_INTERVAL_MS = 1000,
    UNWATCHED_INTERVAL_MS = 10000,
    REST_FACTOR = 20, /* surveys of a running world take a twentieth of a core at most */

    HORIZON = 256,
    WORK_PER_CELL = 40,
    LEAST_WORK = 100000,
    LONGEST_FATE = UINT16_MAX,
};

void survey_init(struct survey *survey)
{
    *survey = (struct survey){.generation = -1,
                              .finds = json_array(),
                              .unlogged = json_array(),
                              .dismissed = json_object()};
}

void survey_free(struct survey *survey)
{
    json_decref(survey->finds);
    json_decref(survey->unlogged);
    json_decref(survey->dismissed);
}

json_t *survey_save(const struct survey *survey)
{
    if (survey->generation < 0 || survey->tracing || survey->has_untraced ||
        finds_are_unlogged(survey))
        return NULL;
    return json_pack("{s:o, s:b, s:I, s:o, s:b}", "generation", json_decimal(survey->generation),
                     "final", survey->is_final, "period", (json_int_t)survey->fate.period, "since",
                     json_decimal(survey->fate.since), "exact", survey->fate.is_exact);
}

void survey_load(struct survey *survey, const json_t *saved)
{
    survey->generation = field_integer(saved, "generation", -1);
    survey->is_final = field_boolean(saved, "final", false);
    survey->fate =
        (struct fate){field_integer(saved, "period", 0), field_integer(saved, "since", 0),
                      field_boolean(saved, "exact", false), .is_scattered = true};
}

void survey_result_destroy(struct survey_result *result)
{
    ash_free(&result->ash);
    catalogue_destroy(result->catalogue);
    free(result);
}

void survey_forget(struct survey *survey)
{
    if (survey->looking)
        computation_cancel(survey->looking->work);
    survey->looking = NULL;
    survey->fate = (struct fate){0};
    survey->generation = -1;
    survey->is_final = false;
}

/* The least period of all the objects, or 0 if that is too long to tell. */
static int64_t common_period(const struct ash *ash)
{
    int64_t common = 1;
    for (size_t i = 0; i < ash->count && common <= LONGEST_FATE; i++)
        for (int64_t step = common; common % ash->objects[i].conduct->period;)
            common += step;
    return common <= LONGEST_FATE ? common : 0;
}

static bool look(struct computation *work, struct error *err)
{
    struct survey_result *result = work->context;
    struct life_world *world = work->evolution.cells;
    marks_remove(world);
    result->moment.generation = life_world_generation(world);
    if (!(result->catalogue = catalogue_create(life_world_rule(world), err)))
        return false;
    struct deadline deadline = task_deadline(&work->task, LOOK_MS);
    struct cell_list cells = {0};
    if (cells_read(world, NULL, MAX_CELLS, &cells))
        ash_survey(
            &result->ash, result->catalogue, life_world_rule(world), &cells, HORIZON,
            &(struct effort){LEAST_WORK + WORK_PER_CELL * (int64_t)cells.count, &deadline.budget});
    cells_free(&cells);
    finds_pick_rare(result);
    /* A world that repeats as a whole has its fate from its own cycle. */
    int64_t period = result->ash.is_settled ? common_period(&result->ash) : 0;
    if (result->ash.ships || period > LONGEST_PERIOD)
        result->fate = (struct fate){period, result->moment.generation, .is_scattered = true};
    return true;
}

static bool date(struct computation *work, struct error *err)
{
    (void)err;
    struct survey_result *result = work->context;
    const struct replay *replay = work->replay;
    struct deadline deadline = task_deadline(&work->task, DATING_MS);
    int64_t since = result->moment.generation;
    marks_remove(work->evolution.cells);
    bool is_found = onset_of_ash(&result->ash, &result->catalogue->rule, work->evolution.cells,
                                 &deadline.budget, &since);
    /* If it had settled where the search began, it may have done so before. */
    bool may_be_earlier = since == replay->target && since != replay->changed_generation;
    result->fate.since = MIN_OF(result->fate.since, since);
    result->fate.is_exact = is_found && !may_be_earlier;
    result->is_dated =
        !may_be_earlier || replay->target > result->dating_from || !result->dating_from;
    result->dating_from = 0;
    return true;
}

static void stage_done(struct computation *work, const struct error *err);

static struct computation *begin_stage(struct survey_result *result,
                                       bool (*arrive)(struct computation *, struct error *))
{
    struct room *room = result->room;
    struct computation *work = result->work = computation_create(room->hall, room, stage_done);
    work->context = result;
    work->arrive = arrive;
    work->budget_ms = room->hall->limits.replay_ms;
    work->is_bulk = ((const struct world *)room->state)->running;
    return work;
}

static void announce(struct room *room, struct fate fate)
{
    struct world *world = room->state;
    world->survey.fate = fate;
    world->version++;
    room_notify(room, "fate",
                json_pack("{s:o}", "fate", fate_to_json(fate, world->summary.population)));
    room_refresh_listing(room);
    world_drive(room);
}

static void conclude(struct room *room, struct survey_result *result)
{
    struct world *world = room->state;
    struct survey *survey = &world->survey;
    bool is_watched = !list_is_empty(&world->viewport_groups);
    int64_t rest_ms = MAX_OF(is_watched ? WATCHED_INTERVAL_MS : UNWATCHED_INTERVAL_MS,
                             REST_FACTOR * result->cpu_us / 1000);
    survey->looking = NULL;
    survey->generation = MAX_OF(survey->generation, result->moment.generation);
    survey->due_ms = hall_now_ms(room->hall) + rest_ms;
    if (!is_watched && world->running)
        survey->due_ms = MAX_OF(survey->due_ms, capacity_rest(room->hall, result->cpu_us));
    survey->is_final = result->ash.is_settled || result->repeats;
    if (result->fate.period && !survey->fate.period)
        announce(room, result->fate);
    finds_trace(room, result);
    survey_go_on(room);
    room_wake(room);
}

static void stage_done(struct computation *work, const struct error *err)
{
    struct survey_result *result = work->context;
    struct room *room = work->room;
    struct survey *survey = &((struct world *)room->state)->survey;
    result->cpu_us += work->slicing.worked_us;
    if (survey->looking != result || room->phase != ROOM_LIVE) {
        survey->looking = survey->looking == result ? NULL : survey->looking;
        survey_result_destroy(result);
    } else if (!err && result->fate.period && !survey->fate.period && !result->is_dated) {
        struct replay_order order = {{result->dating_from, result->moment.seq},
                                     REPLAY_AFTER_LAST_CHANGE};
        computation_start_replay(begin_stage(result, date), &order);
    } else {
        conclude(room, result);
    }
    computation_destroy(work);
}

/* Rare objects are known only in Conway's Life, and only the plane lets ships escape. */
static bool has_anything_to_tell(const struct world *world)
{
    struct life_rule rule = marks_rule_without(&world->summary.rule);
    struct error not_plain;
    bool is_endless = rule.space == LIFE_UNBOUNDED || !rule.width || !rule.height;
    return plain_rule_check(&rule, &not_plain) &&
           (plain_rule_is_conway(&rule) || (is_endless && !world->summary.fate.period));
}

static bool is_due(const struct room *room)
{
    const struct world *world = room->state;
    const struct survey *survey = &world->survey;
    const struct cell_summary *summary = &world->summary;
    int64_t gap = summary->population <= SMALL_POPULATION || summary->fate.period
                      ? 1
                      : LARGE_WORLD_GENERATIONS;
    bool has_news = !survey->is_final && summary->generation - gap >=
                                             MAX_OF(survey->generation, world->changed_generation);
    return room->phase == ROOM_LIVE && !survey->looking &&
           (has_news || (survey->has_untraced && !survey->tracing)) && summary->population &&
           summary->population <= MAX_CELLS &&
           (!world->running || hall_now_ms(room->hall) >= survey->due_ms) &&
           capacity_cap(room->hall, 0) >=
               summary->memory + BYTES_PER_CELL * (size_t)summary->population &&
           has_anything_to_tell(world);
}

void survey_consider(struct room *room)
{
    struct world *world = room->state;
    if (!world->is_settled || !is_due(room))
        return;
    struct survey *survey = &world->survey;
    survey->has_untraced = false;
    struct survey_result *result = survey->looking = xmalloc(sizeof *result);
    *result = (struct survey_result){
        room, .moment = {world->summary.generation, room->seq},
        .repeats = world->summary.fate.period,
        .earlier_generation = MAX_OF(MAX_OF(survey->generation, world->changed_generation), 0)};
    result->dating_from = result->earlier_generation;
    computation_start_from_present(begin_stage(result, look));
}

void survey_go_on(struct room *room)
{
    const struct world *world = room->state;
    survey_consider(room);
    if (!world->running && !world->survey.looking && !world->survey.tracing)
        room_refresh_snapshot(room);
}

bool survey_is_awaited(const struct room *room)
{
    const struct world *world = room->state;
    return world->survey.looking && !world->survey.fate.period && !world->summary.fate.period &&
           (!world->summary.rule.width || !world->summary.rule.height);
}
