/* Links two places by a chain of crossing words, depth first, led by the distance that is left.
 *
 * A way round the strip ends where it began, so places are counted twice, once for each side of
 * the paper: the way round then leads from a cell to the same cell on its other side. */
#include "engine/base/alloc.h"
#include "engine/crossword/bits.h"
#include "engine/crossword/generate/growth/growth.h"

#include <string.h>

enum {
    FAR = INT16_MAX,
    NEAR = 5, /* cells from the goal, within which more ways are tried */
    WAYS_WHEN_NEAR = 5,
    WAYS_WHEN_FAR = 2,
    MAX_DETOURS = 3, /* words in a row that come no closer */
    STEPS = 60,      /* words laid in one try, and more for each cell of the distance */
    STEPS_PER_CELL = 6,
    COST_PER_CELL = 100,
    APPROACH_WORDS = 2, /* laid back from the goal, to learn where a chain could join them */
    APPROACH_EFFORT = 2500,
    APPROACH_BUCKETS = 1 << 14,
    APPROACH_BONUS = 1000,
};

/* A cell on one side. */
struct spot {
    int16_t cell;
    int8_t side; /* 1 or 2 */
};

static struct spot neighbour_of(struct strip strip, struct spot spot, int way)
{
    int x = strip_x(strip, spot.cell);
    const int cells[] = {strip_left(strip, spot.cell), strip_right(strip, spot.cell),
                         strip_up(strip, spot.cell), strip_down(strip, spot.cell)};
    bool turns_over = (way == 0 && x == 0) || (way == 1 && x == strip.length - 1);
    return (struct spot){(int16_t)cells[way], (int8_t)(turns_over ? 3 - spot.side : spot.side)};
}

void growth_find_region(const struct layout *layout, int start, struct region *region)
{
    struct spot queue[STRIP_MAX_CELLS] = {{(int16_t)start, 1}};
    *region = (struct region){.outsider = STRIP_NOWHERE};
    region->sides[start] = 1;
    for (int next = 0, end = 1; next < end; next++) {
        for (int way = 0; way < 4; way++) {
            struct spot other = neighbour_of(layout->strip, queue[next], way);
            if (!layout_has_letter(layout, other.cell))
                continue;
            if (!region->sides[other.cell])
                region->sides[other.cell] = (queue[end++] = other).side;
            region->is_twisted |= region->sides[other.cell] != other.side;
        }
    }
    for (int cell = 0; cell < strip_cells(layout->strip); cell++)
        if (layout_has_letter(layout, cell) && !region->sides[cell])
            region->outsider = cell;
}

struct bridge {
    struct growth *growth;
    int16_t distances[STRIP_MAX_CELLS][3]; /* by side; 0 at the goal */
    int steps_left;
    /* By a hash of cell, letter and direction: a word that puts the letter there can be crossed by
     * one that leads to the goal. The higher, the sooner. A collision only wastes a try. */
    uint8_t approaches[APPROACH_BUCKETS];
};

static uint8_t *approach_at(struct bridge *bridge, int cell, uint32_t letter, bool is_down)
{
    return &bridge->approaches[random_mix((uint64_t)letter << 16 | (uint64_t)cell << 1 | is_down) %
                               APPROACH_BUCKETS];
}

/* Among thousands of characters a chain seldom ends on the right one by chance, so the search also
 * goes a little way back from the goal. */
// NOLINTNEXTLINE(misc-no-recursion)
static void note_approaches(struct bridge *bridge, int cell, int words, int64_t last_trace)
{
    struct growth *growth = bridge->growth;
    struct postings postings = growth_postings(growth, growth->layout.letters[cell]);
    bool is_down = growth->layout.axes[cell] == AXIS_ACROSS;
    struct placement placement = {0};
    size_t laid = growth->layout.count;
    for (int turn = 0;
         turn < MIN_OF(postings.count, (int)GROWTH_TURNS) && growth->traces < last_trace; turn++) {
        if (!growth_try(growth, growth_pick(growth, postings, turn), cell, is_down, &placement))
            continue;
        const struct crossword_entry *entry = &placement.entry;
        for (int i = 0; i < entry->count; i++) {
            uint8_t *approach =
                approach_at(bridge, entry->cells[i], placement.word->letters[i], !is_down);
            *approach = (uint8_t)MAX_OF(*approach, words);
        }
        if (words == 1)
            continue;
        growth_add(growth, &placement);
        for (int i = 0; i < entry->count; i++)
            if (growth_is_anchor(&growth->layout, entry->cells[i]))
                note_approaches(bridge, entry->cells[i], words - 1, last_trace);
        growth_truncate(growth, laid);
    }
}

static void measure_distances(struct bridge *bridge, const struct region *region, bool goes_around)
{
    const struct layout *layout = &bridge->growth->layout;
    struct spot queue[2 * STRIP_MAX_CELLS];
    int end = 0;
    for (int cell = 0; cell < strip_cells(layout->strip); cell++) {
        for (int side = 1; side <= 2; side++) {
            bool is_goal = region->sides[cell] == (goes_around ? 3 - side : 0) &&
                           growth_is_anchor(layout, cell);
            bridge->distances[cell][side] = is_goal ? 0 : FAR;
            if (is_goal)
                queue[end++] = (struct spot){(int16_t)cell, (int8_t)side};
        }
    }
    for (int next = 0; next < end; next++) {
        struct spot spot = queue[next];
        for (int way = 0; way < 4; way++) {
            struct spot other = neighbour_of(layout->strip, spot, way);
            if (other.cell == STRIP_NOWHERE || bridge->distances[other.cell][other.side] != FAR ||
                layout->letters[other.cell] == CROSSWORD_BLOCK)
                continue;
            bridge->distances[other.cell][other.side] =
                (int16_t)(bridge->distances[spot.cell][spot.side] + 1);
            if (!layout_has_letter(layout, other.cell))
                queue[end++] = other;
        }
    }
    bridge->growth->traces += end;
}

/* A word to lay, and the letter of it from which to go on. */
struct way_on {
    struct placement placement;
    struct spot next;
    int cost;
};

static int side_along(struct strip strip, const struct crossword_entry *entry, int from, int side,
                      int to)
{
    for (int i = MIN_OF(from, to); i < MAX_OF(from, to); i++)
        side =
            strip_x(strip, entry->cells[i + 1]) < strip_x(strip, entry->cells[i]) ? 3 - side : side;
    return side;
}

/* Sets where to go on from the word of `way`, whose letter `at` lies on `from`. True if the word
 * reaches the goal. */
static bool weigh_way(struct bridge *bridge, struct spot from, int at, int score,
                      struct way_on *way)
{
    struct growth *growth = bridge->growth;
    const struct crossword_entry *entry = &way->placement.entry;
    way->cost = INT32_MAX;
    for (int i = 0; i < entry->count; i++) {
        struct spot spot = {entry->cells[i],
                            (int8_t)side_along(growth->layout.strip, entry, at, from.side, i)};
        int distance = bridge->distances[spot.cell][spot.side];
        if (!distance)
            return true;
        if (distance == FAR || layout_has_letter(&growth->layout, spot.cell))
            continue;
        int words = growth_postings(growth, way->placement.word->letters[i]).count;
        /* Closer than two cells there is no room left to turn. */
        int cost = COST_PER_CELL * MAX_OF(distance, 2) - score -
                   bits_log((uint32_t)MIN_OF(words, GROWTH_TURNS)) / 4;
        if (distance <= 2 * NEAR)
            cost -=
                APPROACH_BONUS * *approach_at(bridge, spot.cell, way->placement.word->letters[i],
                                              entry->direction == CROSSWORD_DOWN);
        if (words > 1 && cost < way->cost)
            way->cost = cost, way->next = spot;
    }
    return false;
}

static void keep_cheapest(struct way_on *ways, int *count, int most, const struct way_on *way)
{
    if (way->cost == INT32_MAX || (*count == most && way->cost >= ways[most - 1].cost))
        return;
    int at = *count < most ? (*count)++ : most - 1;
    for (; at && ways[at - 1].cost > way->cost; at--)
        ways[at] = ways[at - 1];
    ways[at] = *way;
}

/* Its depth is bounded by the distance, since only MAX_DETOURS words in a row may come no closer.
 */
// NOLINTNEXTLINE(misc-no-recursion)
static bool extend(struct bridge *bridge, struct spot from, int closest, int detours)
{
    struct growth *growth = bridge->growth;
    int distance = bridge->distances[from.cell][from.side], count = 0, best = 0;
    detours = distance < closest ? 0 : detours + 1;
    if (detours > MAX_DETOURS || bridge->steps_left-- <= 0 ||
        !growth_is_anchor(&growth->layout, from.cell))
        return false;
    struct postings postings = growth_postings(growth, growth->layout.letters[from.cell]);
    bool is_down = growth->layout.axes[from.cell] == AXIS_ACROSS;
    struct way_on ways[WAYS_WHEN_NEAR], way = {0};
    struct placement last;
    for (int turn = 0; turn < MIN_OF(postings.count, (int)GROWTH_TURNS); turn++) {
        struct posting posting = growth_pick(growth, postings, turn);
        int score = growth_try(growth, posting, from.cell, is_down, &way.placement);
        if (score && !weigh_way(bridge, from, posting.at, score, &way))
            keep_cheapest(ways, &count, distance <= NEAR ? WAYS_WHEN_NEAR : WAYS_WHEN_FAR, &way);
        else if (score > best)
            best = score, last = way.placement;
    }
    if (best) {
        growth_add(growth, &last);
        return true;
    }
    size_t laid = growth->layout.count;
    for (int i = 0; i < count && bridge->steps_left > 0; i++) {
        growth_add(growth, &ways[i].placement);
        if (extend(bridge, ways[i].next, MIN_OF(closest, distance), detours))
            return true;
        growth_truncate(growth, laid);
    }
    return false;
}

bool growth_bridge(struct growth *growth, int start, bool goes_around)
{
    const struct layout *layout = &growth->layout;
    struct region region;
    struct bridge bridge = {growth};
    growth_find_region(layout, start, &region);
    measure_distances(&bridge, &region, goes_around);
    struct spot from = {STRIP_NOWHERE};
    for (int cell = 0, least = INT32_MAX; cell < strip_cells(layout->strip); cell++) {
        if (!region.sides[cell] || bridge.distances[cell][region.sides[cell]] == FAR ||
            !growth_is_anchor(layout, cell) ||
            !growth_postings(growth, layout->letters[cell]).count)
            continue;
        int cost = bridge.distances[cell][region.sides[cell]] +
                   (int)random_below(&growth->plan->random, NEAR);
        if (cost < least)
            least = cost, from = (struct spot){(int16_t)cell, region.sides[cell]};
    }
    if (from.cell == STRIP_NOWHERE)
        return false;
    int cells = strip_cells(layout->strip),
        first = (int)random_below(&growth->plan->random, (uint32_t)cells);
    int64_t last_trace = growth->traces + (growth->plan->index->digits > 1 ? APPROACH_EFFORT : 0);
    for (int i = 0; i < cells && growth->traces < last_trace; i++) {
        const int16_t *sides = bridge.distances[(first + i) % cells];
        if (!sides[1] || !sides[2])
            note_approaches(&bridge, (first + i) % cells, APPROACH_WORDS, last_trace);
    }
    bridge.steps_left = STEPS + STEPS_PER_CELL * bridge.distances[from.cell][from.side];
    return extend(&bridge, from, FAR, 0);
}
