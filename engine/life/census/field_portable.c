/* The field's generations in whatever vectors the compiler has. */
#include "engine/life/census/field.h"

#define TARGET
#define RUN_CONWAY field_run_conway_portable
#define RUN_COUNTING field_run_counting_portable

#define LANES_ABOVE(rows) __builtin_shufflevector(rows, rows, 7, 0, 1, 2, 3, 4, 5, 6)
#define LANES_BELOW(rows) __builtin_shufflevector(rows, rows, 1, 2, 3, 4, 5, 6, 7, 0)

static inline unsigned lanes_with_any(const window_rows *rows)
{
    unsigned lanes = 0;
    for (int lane = 0; lane < 8; lane++)
        lanes |= (unsigned)((*rows)[lane] != 0) << lane;
    return lanes;
}

#include "engine/life/census/field_code.h"
