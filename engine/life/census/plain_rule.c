#include "engine/life/census/plain_rule.h"

#include "engine/life/space.h"

const struct life_box no_walls = {INT64_MIN, INT64_MIN, INT64_MAX, INT64_MAX};

/* In the order of a ring's bits. */
static const struct live_cell ring_places[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

static bool is_neighbour(enum life_neighbourhood neighbourhood, int dx, int dy)
{
    return neighbourhood == LIFE_VON_NEUMANN ? !dx || !dy
           : neighbourhood == LIFE_HEXAGONAL ? dx * dy >= 0
                                             : true;
}

/* The neighbours of `index` as `symmetry` moves them, or -1 if one would be no neighbour. */
static int turned(const struct plain_rule *rule, struct symmetry symmetry, unsigned index)
{
    unsigned image = 0;
    for (int i = 0; i < 9; i++) {
        int dx = i % 3 - 1, dy = i / 3 - 1;
        if (!(index & rule->neighbours & plain_rule_bit(dx, dy)))
            continue;
        int x = symmetry.xx * dx + symmetry.xy * dy, y = symmetry.yx * dx + symmetry.yy * dy;
        if (abs(x) > 1 || abs(y) > 1 || !(rule->neighbours & plain_rule_bit(x, y)))
            return -1;
        image |= plain_rule_bit(x, y);
    }
    return (int)image;
}

static void find_symmetries(struct plain_rule *rule)
{
    for (int digits = 0; digits < 81; digits++) {
        struct symmetry symmetry = {digits % 3 - 1, digits / 3 % 3 - 1, digits / 9 % 3 - 1,
                                    digits / 27 - 1};
        bool holds = turned(rule, symmetry, rule->neighbours) == (int)rule->neighbours;
        for (unsigned index = 0; holds && index < 512; index++)
            holds = rule->lives[turned(rule, symmetry, index)] == rule->lives[index];
        if (holds)
            rule->symmetries[rule->symmetry_count++] = symmetry;
    }
}

bool plain_rule_check(const struct life_rule *rule, struct error *err)
{
    const struct {
        bool applies;
        const char *cause, *text;
    } obstacles[] = {
        {rule->family == LIFE_RANGE, "range", "it is a Larger than Life rule"},
        {rule->family == LIFE_TABLE, "table", "it is a rule table"},
        {rule->family != LIFE_RING, "marks", "its boundary cells change what lives"},
        {rule->states != 2, "states", "it has more than two states"},
        {life_rule_lives(rule, false, 0), "b0", "it has B0"},
    };
    for (size_t i = 0; i < COUNT_OF(obstacles); i++)
        if (obstacles[i].applies)
            return error_set(err, ERR_INVALID, "no_census",
                             "there is no census of %.100s, as %s: it needs two states, the eight "
                             "nearest neighbours or fewer, and no B0",
                             rule->text, obstacles[i].text) ||
                   error_cause(err, obstacles[i].cause);
    return true;
}

bool plain_rule_is_conway(const struct life_rule *rule)
{
    bool is_conway = rule->family == LIFE_RING && rule->states == 2;
    for (unsigned ring = 0; is_conway && ring < 256; ring++) {
        int count = __builtin_popcount(ring);
        is_conway = life_rule_lives(rule, false, ring) == (count == 3) &&
                    life_rule_lives(rule, true, ring) == (count == 2 || count == 3);
    }
    return is_conway;
}

bool plain_rule_from(const struct life_rule *rule, struct plain_rule *plain, struct error *err)
{
    if (!plain_rule_check(rule, err))
        return false;
    *plain = (struct plain_rule){.is_conway = plain_rule_is_conway(rule)};
    for (int i = 0; i < 9; i++)
        if (is_neighbour(rule->neighbourhood, i % 3 - 1, i / 3 - 1))
            plain->neighbours |= plain_rule_bit(i % 3 - 1, i / 3 - 1);
    for (unsigned index = 0; index < 512; index++) {
        unsigned ring = 0;
        for (int i = 0; i < 8; i++)
            if (index & plain_rule_bit((int)ring_places[i].x, (int)ring_places[i].y))
                ring |= 1u << i;
        plain->lives[index] = life_rule_lives(rule, index & plain_rule_bit(0, 0), ring);
    }
    find_symmetries(plain);
    return true;
}

/* The cells of one row that are still to be read. */
struct row_cursor {
    const struct live_cell *at, *end;
};

static int64_t next_x(struct row_cursor row)
{
    return row.at < row.end ? row.at->x : INT64_MAX;
}

/* Slides a window of three columns along row `y`, and leaps over the gaps. */
static void step_row(const struct plain_rule *rule, const struct life_box *walls, int64_t y,
                     const struct row_cursor around[3], struct cell_list *next)
{
    struct row_cursor rows[3] = {around[0], around[1], around[2]};
    unsigned window = 0;
    for (int64_t x = 0;; x++) {
        window = window << 3 & 511;
        if (!window) {
            int64_t upper = MIN_OF(next_x(rows[0]), next_x(rows[1]));
            if ((x = MIN_OF(upper, next_x(rows[2]))) == INT64_MAX)
                return;
        }
        for (int i = 0; i < 3; i++) {
            bool is_alive = next_x(rows[i]) == x;
            window |= (unsigned)is_alive << i;
            rows[i].at += is_alive;
        }
        if (rule->lives[window] && box_contains(walls, x - 1, y))
            cells_add(next, x - 1, y);
    }
}

void plain_rule_step(const struct plain_rule *rule, const struct life_box *walls,
                     const struct cell_list *cells, struct cell_list *next)
{
    next->count = 0;
    if (!cells->count)
        return;
    const struct live_cell *at = cells->items, *end = at + cells->count;
    struct row_cursor rows[3] = {{at, at}, {at, at}, {at, at}};
    for (int64_t below = at->y;; below++) {
        rows[0] = rows[1];
        rows[1] = rows[2];
        if (rows[0].at == rows[1].end) {
            if (at == end)
                return;
            below = at->y;
        }
        rows[2].at = at;
        while (at < end && at->y == below)
            at++;
        rows[2].end = at;
        step_row(rule, walls, below - 1, rows, next);
    }
}
