/* Starts from the islands of touching cells, and runs each alone beside the whole. Wherever the
 * two differ, the parts around that place need each other: they are joined, and it starts again. */
#include "engine/life/census/separation.h"

enum trial_result { PARTS_ARE_APART, PARTS_WERE_JOINED, TRIAL_GAVE_UP };

/* One generation of all the parts. */
struct part_phase {
    struct cell_list whole;
    uint32_t *owners; /* for each cell of the whole, the first cell of its part at the start */
    size_t owner_capacity;
};

struct part_trial {
    const struct plain_rule *rule;
    const struct life_box *walls;
    struct clusters *parts;
    struct cell_list *alone; /* each part now */
    struct part_phase now, next;
};

enum { NOBODY = UINT32_MAX >> 1 };

static uint32_t *owner_at(const struct part_phase *phase, int64_t x, int64_t y)
{
    size_t i = cells_search(&phase->whole, x, y);
    const struct live_cell *items = phase->whole.items;
    return i < phase->whole.count && items[i].x == x && items[i].y == y ? &phase->owners[i] : NULL;
}

static void disown(struct part_phase *phase)
{
    phase->owners =
        xgrow(phase->owners, &phase->owner_capacity, phase->whole.count, sizeof *phase->owners);
    for (size_t i = 0; i < phase->whole.count; i++)
        phase->owners[i] = NOBODY;
}

static void join_around(struct part_trial *trial, struct live_cell place)
{
    uint32_t first = NOBODY;
    for (int i = 0; i < 9; i++) {
        int dx = i % 3 - 1, dy = i / 3 - 1;
        const uint32_t *owner = owner_at(&trial->now, place.x + dx, place.y + dy);
        if (!owner || !(trial->rule->neighbours & plain_rule_bit(dx, dy)))
            continue;
        if (first == NOBODY)
            first = *owner;
        clusters_join(trial->parts, first, *owner);
    }
}

/* Gives the cells of `next` to their parts. False, having joined some, if they do not add up. */
static bool share_out(struct part_trial *trial)
{
    bool adds_up = true;
    disown(&trial->next);
    for (size_t part = 0; part < trial->parts->count; part++) {
        for (size_t i = 0; i < trial->alone[part].count; i++) {
            struct live_cell cell = trial->alone[part].items[i];
            uint32_t *owner = owner_at(&trial->next, cell.x, cell.y);
            if (owner && *owner == NOBODY) {
                *owner = trial->parts->firsts[part];
            } else {
                join_around(trial, cell);
                adds_up = false;
            }
        }
    }
    for (size_t i = 0; i < trial->next.whole.count; i++) {
        if (trial->next.owners[i] == NOBODY) {
            join_around(trial, trial->next.whole.items[i]);
            adds_up = false;
        }
    }
    struct part_phase held = trial->now;
    trial->now = trial->next;
    trial->next = held;
    return adds_up;
}

static enum trial_result run_trial(struct part_trial *trial, const struct cell_list *cells,
                                   int period, struct effort *effort)
{
    trial->next.whole.count = 0;
    cells_append(&trial->next.whole, cells, 0, 0);
    share_out(trial);
    for (int generation = 0; generation < period; generation++) {
        if (!effort_spend(effort, 4 * trial->now.whole.count))
            return TRIAL_GAVE_UP;
        for (size_t part = 0; part < trial->parts->count; part++) {
            plain_rule_step(trial->rule, trial->walls, &trial->alone[part], &trial->next.whole);
            trial->alone[part].count = 0;
            cells_append(&trial->alone[part], &trial->next.whole, 0, 0);
        }
        plain_rule_step(trial->rule, trial->walls, &trial->now.whole, &trial->next.whole);
        if (!share_out(trial))
            return PARTS_WERE_JOINED;
    }
    /* A spark belongs with the part that makes it again. The cells have kept their order. */
    bool has_joined = false;
    for (uint32_t i = 0; i < cells->count; i++)
        has_joined |= clusters_join(trial->parts, i, trial->now.owners[i]);
    return has_joined ? PARTS_WERE_JOINED : PARTS_ARE_APART;
}

bool separate(const struct plain_rule *rule, const struct life_box *walls,
              const struct cell_list *cells, int period, struct effort *effort,
              struct clusters *parts)
{
    /* In the smaller neighbourhoods, cells that touch may be nothing to each other. */
    clusters_find(parts, cells, rule->neighbours == 511);
    struct part_trial trial = {rule, walls, parts};
    enum trial_result result = PARTS_WERE_JOINED;
    while (result == PARTS_WERE_JOINED) {
        clusters_collect(parts, cells);
        if (parts->count == 1)
            break;
        trial.alone = xcalloc(parts->count, sizeof *trial.alone);
        for (size_t part = 0; part < parts->count; part++) {
            struct cell_list members = clusters_cells(parts, part);
            cells_append(&trial.alone[part], &members, 0, 0);
        }
        result = run_trial(&trial, cells, period, effort);
        for (size_t part = 0; part < parts->count; part++)
            cells_free(&trial.alone[part]);
        free(trial.alone);
    }
    cells_free(&trial.now.whole);
    cells_free(&trial.next.whole);
    free(trial.now.owners);
    free(trial.next.owners);
    return result != TRIAL_GAVE_UP;
}
