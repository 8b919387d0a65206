/* History and Super rules, as part of vector_code.h. The odd states are alive, so the rule proper
 * is one sweep of plane 0. A second sweep then gives each cell its mark. */
#pragma once

enum { HISTORY_PLANES = 3, SUPER_PLANES = 5 };

typedef uint64_t loose_vector __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

/* `row` may lie one band outside the block, and `across` is -1, 0 or 1 blocks. */
INLINE vector plane_at(const struct kernel_sweep *sweep, int plane, int row, int across)
{
    size_t at = (size_t)plane * BLOCK_SIDE + (size_t)(row & 63);
    if (sweep->around)
        return AT(sweep->around[CENTRE + 3 * (row >> 6) + across] + sweep->offset + at);
    return across ? (vector){0} : AT(sweep->cells + at);
}

INLINE void store_planes(const struct kernel_sweep *sweep, int row, const vector *planes, int count,
                         struct row_changes *changes)
{
    vector changed = {0};
    for (int plane = 0; plane < count; plane++) {
        changed |= planes[plane] ^ AT(sweep->next + plane * BLOCK_SIDE + row);
        AT(sweep->next + plane * BLOCK_SIDE + row) = planes[plane];
    }
    note_changes(changes, row, changed);
}

/* The cells that a band's walls touch in the row below, in their own row and in the row above. */
struct wall_reach {
    vector down, level, up;
};

INLINE struct wall_reach reach_of_walls(const struct transition *transition,
                                        const struct kernel_sweep *sweep, int row)
{
    vector walls[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        walls[i] = plane_at(sweep, 1, row, i - 1) & plane_at(sweep, 2, row, i - 1);
    vector west = FROM_WEST(walls[1], walls[0]), east = FROM_EAST(walls[1], walls[2]);
    vector falling = splat(-(uint64_t)(transition->neighbourhood != LIFE_VON_NEUMANN));
    vector rising = splat(-(uint64_t)(transition->neighbourhood == LIFE_MOORE));
    return (struct wall_reach){walls[1] | (west & falling) | (east & rising), west | east,
                               walls[1] | (east & falling) | (west & rising)};
}

/* Also for a Super rule where no cell has a state above 6. */
INLINE struct row_changes mark_history(const struct transition *transition,
                                       const struct kernel_sweep *sweep, const uint64_t *lives,
                                       int planes)
{
    struct row_changes changes = {0};
    struct wall_reach before = reach_of_walls(transition, sweep, sweep->first - LANES);
    struct wall_reach band = reach_of_walls(transition, sweep, sweep->first);
    for (int row = sweep->first; row < sweep->end; row += LANES) {
        struct wall_reach after = reach_of_walls(transition, sweep, row + LANES);
        vector by_wall =
            ROWS_ABOVE(before.down, band.down) | band.level | ROWS_BELOW(band.up, after.up);
        vector odd = AT(sweep->cells + row), twos = AT(sweep->cells + BLOCK_SIDE + row);
        vector fours = AT(sweep->cells + 2 * BLOCK_SIDE + row), wall = twos & fours;
        vector alive = AT(lives + row) & ~wall & ~(odd & by_wall);
        vector marked = (odd & twos) | (fours & ~twos);
        vector is_three = marked & alive & ~(odd & fours);
        vector next[SUPER_PLANES] = {alive, wall | is_three | ((odd | twos) & ~marked & ~alive),
                                     wall | (marked & ~is_three)};
        store_planes(sweep, row, next, planes, &changes);
        before = band;
        band = after;
    }
    return changes;
}

struct super_cells {
    vector planes[SUPER_PLANES];
};

INLINE vector cells_in(const struct super_cells *cells, int state)
{
    vector match = ~(vector){0};
#pragma GCC unroll 5
    for (int plane = 0; plane < SUPER_PLANES; plane++)
        match &= state >> plane & 1 ? cells->planes[plane] : ~cells->planes[plane];
    return match;
}

INLINE vector cells_from_13(const struct super_cells *cells)
{
    const vector *planes = cells->planes;
    return planes[4] | (planes[3] & planes[2] & (planes[1] | planes[0]));
}

INLINE void put_state(struct super_cells *cells, vector where, int state)
{
#pragma GCC unroll 5
    for (int plane = 0; plane < SUPER_PLANES; plane++)
        cells->planes[plane] |= state >> plane & 1 ? where : (vector){0};
}

INLINE void put_cells(struct super_cells *cells, vector where, const struct super_cells *from)
{
    for (int plane = 0; plane < SUPER_PLANES; plane++)
        cells->planes[plane] |= from->planes[plane] & where;
}

/* Whether a cell has a neighbour of each kind. */
struct super_neighbours {
    vector alive, plain, three, wall, seven, nine, eleven;
    vector label_14, label_18, label_20, label_22;
    /* The digits that are 1, and 0, in some live neighbour that leaves no trail. */
    struct super_cells ones, zeros;
};

INLINE void add_neighbour(struct super_neighbours *near, const struct super_cells *cells)
{
    near->alive |= cells->planes[0];
    near->plain |= cells_in(cells, 1) | cells_in(cells, 5);
    near->three |= cells_in(cells, 3);
    near->wall |= cells_in(cells, 6);
    near->seven |= cells_in(cells, 7);
    near->nine |= cells_in(cells, 9);
    near->eleven |= cells_in(cells, 11);
    near->label_14 |= cells_in(cells, 14);
    near->label_18 |= cells_in(cells, 18);
    near->label_20 |= cells_in(cells, 20);
    near->label_22 |= cells_in(cells, 22);
    vector trailless = cells->planes[0] & cells_from_13(cells);
    for (int plane = 0; plane < SUPER_PLANES; plane++) {
        near->ones.planes[plane] |= trailless & cells->planes[plane];
        near->zeros.planes[plane] |= trailless & ~cells->planes[plane];
    }
}

/* A cell takes its parents' colour if they agree. A marked parent gives way to a colour of its own
 * kind: state 3 to those without a trail, and state 7 to those with one. */
INLINE void put_births(struct super_cells *next, vector born, const struct super_neighbours *near)
{
    vector trailless = near->ones.planes[0], differ = {0};
    for (int plane = 1; plane < SUPER_PLANES; plane++)
        differ |= near->ones.planes[plane] & near->zeros.planes[plane];
    vector no_trail = born & ~(near->plain | near->nine | near->eleven);
    vector inherits = no_trail & trailless & ~differ & ~near->seven;
    vector mixed = no_trail & (trailless | near->seven) & ~near->three & ~inherits;
    vector trail = born & (near->nine ^ near->eleven) & ~(trailless | near->plain | near->three);
    put_state(next, born, 1);
    put_cells(next, inherits, &near->ones);
    put_state(next, mixed, 13);
    put_state(next, trail & near->nine, 9);
    put_state(next, trail & near->eleven, 11);
}

INLINE void put_labels(struct super_cells *next, vector dead, const struct super_cells *cells,
                       const struct super_neighbours *near)
{
    vector touched = near->alive | near->label_14;
    vector to_14 = cells_in(cells, 16) & touched, to_20 = cells_in(cells, 22) & near->label_20;
    vector to_22 = cells_in(cells, 18) & near->label_22;
    vector to_18 =
        (cells_in(cells, 20) & near->label_18) | (cells_in(cells, 24) & (touched | near->label_18));
    put_cells(next, dead & ~(cells_in(cells, 14) | to_14 | to_18 | to_20 | to_22), cells);
    put_state(next, dead & to_14, 14);
    put_state(next, dead & to_18, 18);
    put_state(next, dead & to_20, 20);
    put_state(next, dead & to_22, 22);
}

INLINE struct super_cells next_in_super(const struct super_cells *cells, vector lives,
                                        const struct super_neighbours *near)
{
    struct super_cells next = {0};
    vector odd = cells->planes[0], four = cells_in(cells, 4), eight = cells_in(cells, 8);
    vector killed = near->wall & (odd | eight | cells_from_13(cells));
    vector alive = lives & ~killed & ~cells_in(cells, 6);
    put_cells(&next, alive & odd, cells);
    put_state(&next, alive & four, 3);
    put_state(&next, alive & eight, 7);
    put_births(&next, alive & ~(odd | four | eight), near);
    put_state(&next, ~alive & cells_in(cells, 1), 2);
    put_state(&next, ~alive & (cells_in(cells, 3) | cells_in(cells, 5)), 4);
    put_state(&next, ~alive & ~killed & cells_in(cells, 7), 8);
    put_state(&next, ~alive & cells_in(cells, 9), 10);
    put_state(&next, ~alive & cells_in(cells, 11), 12);
    put_labels(&next, ~(alive | odd | killed), cells, near);
    return next;
}

/* Each plane as its cells' west neighbours, themselves and their east neighbours have it. */
struct super_rows {
    _Alignas(64) uint64_t words[3][SUPER_PLANES][BLOCK_SIDE + 2 * LANES];
};

/* Returns whether any state is above 6. */
INLINE bool gather_super(const struct kernel_sweep *sweep, struct super_rows *rows)
{
    vector high = {0};
    for (int row = sweep->first - LANES; row <= sweep->end; row += LANES) {
        for (int plane = 0; plane < SUPER_PLANES; plane++) {
            vector self = AT(rows->words[1][plane] + LANES + row) = plane_at(sweep, plane, row, 0);
            AT(rows->words[0][plane] + LANES + row) =
                FROM_WEST(self, plane_at(sweep, plane, row, -1));
            AT(rows->words[2][plane] + LANES + row) =
                FROM_EAST(self, plane_at(sweep, plane, row, 1));
        }
        for (int i = 0, at = LANES + row; i < 3; i++)
            high |= AT(rows->words[i][3] + at) | AT(rows->words[i][4] + at) |
                    (AT(rows->words[i][0] + at) & AT(rows->words[i][1] + at) &
                     AT(rows->words[i][2] + at));
    }
    return EMPTY_ROWS(high) != (1u << LANES) - 1;
}

INLINE struct super_cells super_cells_at(const struct super_rows *rows, int row, int place)
{
    struct super_cells cells;
    for (int plane = 0; plane < SUPER_PLANES; plane++)
        cells.planes[plane] =
            *(const loose_vector *)(rows->words[place % 3][plane] + LANES + row + place / 3 - 1);
    return cells;
}

static TARGET void mark_super(const struct transition *transition, const struct kernel_sweep *sweep,
                              const uint64_t *lives, struct row_changes *changes)
{
    /* The smaller neighbourhoods are the first four and six. */
    static const uint8_t places[] = {NORTH,      WEST,       EAST,       SOUTH,
                                     NORTH_WEST, SOUTH_EAST, NORTH_EAST, SOUTH_WEST};
    static const int counts[] = {[LIFE_MOORE] = 8, [LIFE_VON_NEUMANN] = 4, [LIFE_HEXAGONAL] = 6};
    struct super_rows rows;
    if (!gather_super(sweep, &rows)) {
        *changes = mark_history(transition, sweep, lives, SUPER_PLANES);
        return;
    }
    *changes = (struct row_changes){0};
    for (int row = sweep->first; row < sweep->end; row += LANES) {
        struct super_neighbours near = {0};
        for (int i = 0; i < counts[transition->neighbourhood]; i++) {
            struct super_cells neighbour = super_cells_at(&rows, row, places[i]);
            add_neighbour(&near, &neighbour);
        }
        struct super_cells cells = super_cells_at(&rows, row, CENTRE);
        struct super_cells next = next_in_super(&cells, AT(lives + row), &near);
        store_planes(sweep, row, next.planes, SUPER_PLANES, changes);
    }
}

static TARGET void sweep_marks(const struct transition *transition,
                               const struct kernel_sweep *sweep, struct row_changes *changes)
{
    _Alignas(64) uint64_t lives[BLOCK_SIDE] = {0};
    struct kernel_sweep plain = *sweep;
    plain.next = lives;
    sweep_living(transition, plain);
    if (transition->planes == HISTORY_PLANES)
        *changes = mark_history(transition, sweep, lives, HISTORY_PLANES);
    else
        mark_super(transition, sweep, lives, changes);
}
