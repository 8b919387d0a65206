/* A rule made ready for bit-sliced vector code, which both engines run. */
#pragma once

#include "engine/life/block.h"
#include "engine/life/range/range_rule.h"

enum {
    LEAF_SHIFT = 5,
    LEAF_SIDE = 1 << LEAF_SHIFT,
    TABLE_LEAF_SHIFT = 2,
    TABLE_LEAF_SIDE = 1 << TABLE_LEAF_SHIFT,
    /* A reduced decision diagram of nine inputs has at most 141 nodes. */
    KERNEL_MAX_GATES = 141,
    KERNEL_FIRST_GATE = 2, /* values 0 and 1 are the constants */
    KERNEL_SELF = 8,       /* the input after the eight places of a ring */
};

/* Nine blocks in reading order, so that 8 - d is the opposite of d. */
enum direction { NORTH_WEST, NORTH, NORTH_EAST, WEST, CENTRE, EAST, SOUTH_WEST, SOUTH, SOUTH_EAST };
enum { DIRECTION_COUNT = 9 };

enum kernel_form {
    KERNEL_CONWAY,   /* B3/S23 */
    KERNEL_COUNTING, /* any rule that only counts eight neighbours */
    KERNEL_DIAGRAM,  /* the rest, as a decision diagram */
};

/* Chooses between two earlier values by one input. */
struct gate {
    uint8_t input, if_dead, if_alive;
};

/* One generation's rule. It never has B0: such rules run on the complement of their background. */
struct transition {
    enum kernel_form form;
    int planes;
    bool has_ages, has_marks;
    unsigned oldest_age;
    enum life_neighbourhood neighbourhood;
    const struct life_table *table; /* for LIFE_TABLE, which needs none of what follows */
    uint64_t by_total[10][2]; /* all ones if a dead, or live, cell lives with this many of nine */
    int gate_count, output;
    struct gate gates[KERNEL_MAX_GATES];
};

/* One of the running sums that make up a count in LIFE_RANGE. */
struct sum_read {
    ptrdiff_t offset;
    int32_t weight;
};

struct kernel_path {
    const char *name;
    bool (*is_supported)(void);

    /* Writes to `next` the generation after the blocks at `around[d] + offset`, in at least the
     * given `rows`, of which there must be some. Returns where `next` changed. All blocks are
     * aligned to 64 bytes. */
    struct block_lines (*step_block)(const struct transition *transition,
                                     const uint64_t *const around[DIRECTION_COUNT], size_t offset,
                                     uint64_t *next, uint64_t rows);

    /* Writes the middle of four leaves after up to half as many generations as a leaf's side, which
     * take turns between `first` and `second`. */
    void (*step_leaves)(const struct transition *first, const struct transition *second,
                        const uint32_t *const leaves[4], int generations, uint32_t *middle);

    /* Writes, for each cell in `bytes` of them, how many live before it plus its value in `above`.
     */
    void (*sum_row)(const uint8_t *cells, size_t bytes, const uint32_t *above, uint32_t *sums);
    /* Of the 64 cells from `sums`, those whose counts are in the set for their being `alive`. */
    uint64_t (*count_row)(const uint32_t *sums, const struct sum_read *reads, size_t count,
                          const struct count_set sets[2], uint64_t alive);
};

struct kernel {
    const struct kernel_path *path;
    struct coding coding;
    bool alternates;             /* B0 without S8 */
    struct transition phases[2]; /* from even and from odd generations */
    int block_cost;              /* of one step of a block, in units of work */
    int leaf_cost;               /* of each generation of `step_leaves` */
};

/* Fastest first, and ended by NULL. The last runs anywhere. */
extern const struct kernel_path *const kernel_paths[];

/* Takes the fastest path that this CPU supports. */
void kernel_compile(const struct life_rule *rule, struct kernel *kernel);

/* Makes `kernel_compile` take `path`, or choose again if that is NULL. For tests and benchmarks:
 * call it while no other thread uses the engine. */
void kernel_force_path(const struct kernel_path *path);
