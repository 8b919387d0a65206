/* The kernels for x86 with AVX-512 and its funnel shifts: Ice Lake, Zen 4 and later. */
#include "engine/life/kernel/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#define TARGET __attribute__((target("avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi2,bmi,bmi2")))
#define LOGIC(function, a, b, c)                                                                   \
    ((vector)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c),                   \
                                       function(0xf0, 0xcc, 0xaa) & 0xff))
#define FROM_WEST(self, west) ((vector)_mm512_shldi_epi64((__m512i)(self), (__m512i)(west), 1))
#define FROM_EAST(self, east) ((vector)_mm512_shrdi_epi64((__m512i)(self), (__m512i)(east), 1))
#define TOP_BITS(rows) _mm512_movepi64_mask((__m512i)(rows))
#define EMPTY_ROWS(rows) _mm512_testn_epi64_mask((__m512i)(rows), (__m512i)(rows))
#include "engine/life/kernel/vector_code.h"

static bool is_supported(void)
{
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("bmi2");
}

const struct kernel_path kernel_avx512 = {"avx512",    is_supported,  step_blocks,
                                          step_leaves, range_kernels, step_stripe};
#endif
