/* The kernels in the compiler's own 128-bit vectors, which become NEON on Arm and SSE2 on x86. */
#define LANES 2
#define TARGET
#define TOP_BITS(rows) ((rows)[0] >> 63 | (rows)[1] >> 63 << 1)
#define EMPTY_ROWS(rows) (((rows)[0] == 0) + 2u * ((rows)[1] == 0))
#include "engine/life/kernel/vector_code.h"

static bool is_supported(void)
{
    return true;
}

const struct kernel_path kernel_portable = {"portable",  is_supported,  step_blocks,
                                            step_leaves, range_kernels, step_stripe};
