/* A rule made ready for bit-sliced vector code, which both engines run. */
#pragma once

#include "engine/life/block.h"
#include "engine/life/range/range_rule.h"

enum {
    LEAF_SHIFT = 5,
    LEAF_SIDE = 1 << LEAF_SHIFT,
    STRIPE_ROWS = 16,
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

/* Bit 0 is the value for a dead cell, and bit 1 for a live one. */
enum kernel_term { TERM_NEVER, TERM_IF_DEAD, TERM_IF_ALIVE, TERM_ALWAYS };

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
    /* For KERNEL_COUNTING: the outcome is the exclusive or, over each count of neighbours whose
     * bits are all set in the cell's own, of that count's term. */
    uint8_t terms[9]; /* enum kernel_term */
    int gate_count, output;
    struct gate gates[KERNEL_MAX_GATES];
};

/* One of the running sums that make up a count in LIFE_RANGE. */
struct sum_read {
    ptrdiff_t offset;
    int32_t weight;
};

struct range_kernel {
    ptrdiff_t sum_size; /* in bytes */
    /* Writes, for each cell in `bytes` of them, how many live before it plus its value in `above`.
     */
    void (*sum_row)(const uint8_t *cells, size_t bytes, const void *above, void *sums);
    /* Of the 64 cells from `sums`, those whose counts are in the set for their being `alive`. */
    uint64_t (*count_row)(const void *sums, const struct sum_read *reads, size_t count,
                          const struct count_set sets[2], uint64_t alive);
};

/* The rows that changed: anywhere, in their leftmost cell, and in their rightmost. */
struct row_changes {
    uint64_t any, left, right;
};

/* A block to step. All blocks are aligned to 64 bytes. */
struct block_task {
    const uint64_t *const *around; /* by enum direction */
    uint64_t *next;
    uint64_t rows;              /* at least these are computed, and there are some */
    struct row_changes changes; /* to `next`: the result */
};

struct kernel_path {
    const char *name;
    bool (*is_supported)(void);

    /* Writes to each task's `next` the generation after the blocks at `around[d] + offset`. */
    void (*step_blocks)(const struct transition *transition, size_t offset,
                        struct block_task *tasks, size_t count);

    /* Writes the middle of four leaves after up to half as many generations as a leaf's side, which
     * take turns between `first` and `second`. */
    void (*step_leaves)(const struct transition *first, const struct transition *second,
                        const uint32_t *const leaves[4], int generations, uint32_t *middle);

    const struct range_kernel *ranges; /* for sums of 16 bits, and then of 32 */

    /* Steps STRIPE_ROWS rows of a bitmap, `width` words each and `stride` apart, under a rule of
     * one plane that only counts. Rows are aligned to 64 bytes, and written up to the next such
     * place. */
    void (*step_stripe)(const struct transition *transition, const uint64_t *cells, uint64_t *next,
                        ptrdiff_t width, ptrdiff_t stride);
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
