/* Identifies, or takes the census of, a world at any moment, a part of one, or a file. */
#include "server/games/life/census/queries.h"

#include "engine/life/census/marks.h"
#include "engine/life/space.h"
#include "server/games/life/cells/capacity.h"
#include "server/games/life/cells/seeds.h"
#include "server/games/life/census/rarity.h"
#include "server/games/life/census/report.h"

enum {
    MAX_CELLS = 1 << 20,
    BYTES_PER_CELL = 128, /* while it is surveyed */
    MAX_PLACES = 50,
    FILE_GENERATIONS = 1 << 20,
    SAMPLE_MS = 300,
};

static int append_json(const char *text, size_t size, void *buffer)
{
    buffer_append(buffer, text, size);
    return 0;
}

void inspection_write(struct computation *work, json_t *body)
{
    json_dump_callback(body, append_json, &work->output, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(body);
}

void inspection_done(struct computation *work, const struct error *err)
{
    if (err)
        command_fail(work->cmd, err);
    else
        command_answer_file(work->cmd, &work->output, "application/json", NULL);
    computation_destroy(work);
}

static size_t most_cells(const struct computation *work)
{
    return MIN_OF(work->memory_cap / BYTES_PER_CELL, (size_t)MAX_CELLS);
}

static bool refuse_as_large(const struct computation *work, struct error *err)
{
    return error_set(err, ERR_INVALID, "too_many_cells",
                     "that is more than the %zu cells that can be examined: select a part",
                     most_cells(work)) ||
           error_number(err, "max", (int)most_cells(work));
}

static bool refuse_as_slow(const struct computation *work, struct error *err)
{
    return error_set(err, ERR_INVALID, "over_budget",
                     "that takes more than the %g s of computing allowed: select a part",
                     (double)work->hall->limits.step_ms / 1000);
}

static bool has_selection(const struct computation *work)
{
    return work->room && field_is_given(work->cmd->args, "x");
}

/* Replaces the computation's cells with those of its selection, under `rule`. */
static bool keep_selection(struct computation *work, const struct life_rule *rule,
                           struct error *err)
{
    struct life_world *whole = work->evolution.cells;
    struct life_box box = change_read_box(work->cmd->args);
    struct cell_list cells = {0};
    bool ok = cells_read(whole, &box, most_cells(work), &cells) || refuse_as_large(work, err);
    struct life_world *part = life_world_create(rule, work->memory_cap);
    life_world_set_generation(part, life_world_generation(whole));
    for (const struct live_cell *at = cells.items; ok && at < cells.items + cells.count; at++)
        ok = life_world_set(part, at->x, at->y, life_world_get(whole, at->x, at->y), err);
    cells_free(&cells);
    work->evolution.cells = part;
    life_world_destroy(whole);
    return ok;
}

static bool write_identity(struct computation *work, struct error *err)
{
    /* What is selected is judged by itself, away from the edges of its world. */
    struct life_rule plane = life_rule_unbounded(life_world_rule(work->evolution.cells));
    if (has_selection(work) && !keep_selection(work, &plane, err))
        return false;
    struct life_world *cells = work->evolution.cells;
    marks_remove(cells);
    life_world_set_memory_cap(cells, work->memory_cap / IDENTIFY_COPIES);
    struct deadline deadline = task_deadline(&work->task, work->hall->limits.step_ms);
    struct identification found = identify_pattern(cells, IDENTIFY_GENERATIONS, &deadline.budget);
    json_t *body = report_identification(&found, life_world_rule(cells));
    if (found.apgcode && plain_rule_is_conway(life_world_rule(cells)))
        rarity_describe(&(struct rarity){0}, found.apgcode, body);
    inspection_write(work, body);
    free(found.apgcode);
    return true;
}

/* For each apgcode, where the first few of its objects are. */
static json_t *places_of(const struct ash *ash)
{
    json_t *all = json_object();
    for (const struct sighting *at = ash->objects; at < ash->objects + ash->count; at++) {
        const char *apgcode = at->conduct->species->apgcode;
        if (!json_object_get(all, apgcode))
            json_object_set_new(all, apgcode, json_array());
        json_t *places = json_object_get(all, apgcode);
        if (json_array_size(places) < MAX_PLACES)
            json_array_append_new(places, report_place(sighting_bounds(*at)));
    }
    return all;
}

static void write_census(struct computation *work, const struct settling *settling, bool is_settled)
{
    struct life_world *cells = work->evolution.cells;
    const struct catalogue *catalogue = settling->catalogue;
    struct deadline deadline = task_deadline(&work->task, SAMPLE_MS);
    struct rarity rarity = rarity_measure(life_world_rule(cells), catalogue, &deadline.budget);
    json_t *body = report_census(catalogue, REPORT_MOST_KINDS), *places = places_of(&settling->ash);
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(body, "details"), index, item) {
        const char *apgcode = field_text(item, "apgcode", "");
        json_t *its_places = json_object_get(places, apgcode);
        rarity_describe(&rarity, apgcode, item);
        json_object_set_new(item, "places", its_places ? json_incref(its_places) : json_array());
    }
    json_object_update_new(
        body, json_pack("{s:s, s:o, s:b, s:I}", "rule", life_world_rule(cells)->text, "generation",
                        json_decimal(life_world_generation(cells)), "settled", is_settled,
                        "restless_cells", (json_int_t)settling->ash.restless_cells));
    inspection_write(work, body);
    json_decref(places);
    rarity_free(&rarity);
}

/* A world is counted as it stands. */
static bool count_world(struct computation *work, struct settling *settling, struct error *err)
{
    struct life_world *world = work->evolution.cells;
    struct cell_list cells = {0};
    bool ok = cells_read(world, NULL, settling->max_cells, &cells) || refuse_as_large(work, err);
    if (ok) {
        const struct ash *ash = &settling->ash;
        ash_take_stock(&settling->ash, settling->catalogue, life_world_rule(world), &cells,
                       settling->budget);
        ok = ash->count || !budget_is_spent(settling->budget) || refuse_as_slow(work, err);
        for (size_t i = 0; i < ash->count; i++)
            ash->objects[i].conduct->species->count++;
        bool repeats = work->evolution.fate.period && !has_selection(work);
        if (ok)
            write_census(work, settling, ash->is_settled || repeats);
    }
    cells_free(&cells);
    return ok;
}

/* A file is first run until it settles. */
static bool count_file(struct computation *work, struct settling *settling, struct error *err)
{
    if (life_world_population(work->evolution.cells) > settling->max_cells)
        return refuse_as_large(work, err);
    enum ending ending = settle_world(work->evolution.cells, settling);
    if (ending == ENDING_UNSEEN && budget_is_spent(settling->budget))
        return refuse_as_slow(work, err);
    if (ending != ENDING_SETTLED)
        settling->ash.count = settling->ash.restless_cells = 0;
    settle_tally(ending, settling, 0);
    write_census(work, settling, ending == ENDING_SETTLED);
    return true;
}

static bool take_census(struct computation *work, struct error *err)
{
    if (has_selection(work) && !keep_selection(work, life_world_rule(work->evolution.cells), err))
        return false;
    marks_remove(work->evolution.cells);
    struct deadline deadline = task_deadline(&work->task, work->hall->limits.step_ms);
    struct settling settling = {catalogue_create(life_world_rule(work->evolution.cells), err),
                                FILE_GENERATIONS, most_cells(work), &deadline.budget};
    bool ok = settling.catalogue && (work->room ? count_world : count_file)(work, &settling, err);
    ash_free(&settling.ash);
    catalogue_destroy(settling.catalogue);
    return ok;
}

typedef bool inspection(struct computation *work, struct error *err);

static struct computation *begin(struct hall *hall, struct room *room, struct command *cmd,
                                 inspection *inspect)
{
    struct computation *work = computation_create(hall, room, inspection_done);
    work->cmd = cmd;
    work->budget_ms = hall->limits.replay_ms;
    work->arrive = inspect;
    work->is_bulk = true;
    return work;
}

static void inspect_world(struct room *room, struct command *cmd, inspection *inspect)
{
    struct hall *hall = room->hall;
    struct moment moment;
    struct error err;
    if (!check_box(cmd->args, &err) || !read_moment(room, cmd->args, &moment, &err) ||
        !capacity_admit(hall, &err) || !hall_admit_job(hall, cmd, hall->simulation, &err))
        command_fail(cmd, &err);
    else if (field_is_given(cmd->args, "generation") || field_is_given(cmd->args, "seq"))
        computation_start_from_past(begin(hall, room, cmd, inspect), moment, NULL);
    else
        computation_start_from_present(begin(hall, room, cmd, inspect));
}

static bool read_file(struct computation *work, struct evolution *live, struct error *err)
{
    (void)live;
    work->evolution.cells = seed_cells(work->cmd->args, work->memory_cap, &work->result, err);
    return work->evolution.cells;
}

static void inspect_file(struct hall *hall, struct command *cmd, inspection *inspect)
{
    struct error err;
    if (!seed_settle(cmd->args, &err) || !hall_admit_job(hall, cmd, hall->simulation, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct computation *work = begin(hall, NULL, cmd, inspect);
    work->depart = read_file;
    computation_start(work);
}

void answer_world_identity(struct room *room, struct command *cmd)
{
    inspect_world(room, cmd, write_identity);
}

void answer_world_census(struct room *room, struct command *cmd)
{
    inspect_world(room, cmd, take_census);
}

void answer_file_identity(struct hall *hall, struct command *cmd)
{
    inspect_file(hall, cmd, write_identity);
}

void answer_file_census(struct hall *hall, struct command *cmd)
{
    inspect_file(hall, cmd, take_census);
}
