/* The kernels for x86 with AVX2. */
#include "engine/life/kernel/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 4
#define TARGET __attribute__((target("avx2,bmi,bmi2")))
#define TOP_BITS(rows) (unsigned)_mm256_movemask_pd((__m256d)(rows))
#include "engine/life/kernel/vector_code.h"

static bool is_supported(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

const struct kernel_path kernel_avx2 = {"avx2",      is_supported,  step_blocks,
                                        step_leaves, range_kernels, step_stripe};
#endif
