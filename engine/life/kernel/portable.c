/* The kernels in the compiler's own 128-bit vectors, which become NEON on Arm and SSE2 on x86. */
#define LANES 2
#define TARGET
#include "engine/life/kernel/vector_code.h"

static bool is_supported(void)
{
    return true;
}

const struct kernel_path kernel_portable = {"portable",  is_supported, step_block,
                                            step_leaves, sum_row,      count_row};
