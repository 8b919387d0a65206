/* The field's generations for x86 with AVX2. */
#include "engine/life/census/field.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define RUN_CONWAY field_run_conway_avx2
#define RUN_COUNTING field_run_counting_avx2

#define SWAPPED(rows) _mm256_permute2x128_si256((__m256i)(rows), (__m256i)(rows), 1)
#define LANES_ABOVE(rows) ((window_rows)_mm256_alignr_epi8((__m256i)(rows), SWAPPED(rows), 12))
#define LANES_BELOW(rows) ((window_rows)_mm256_alignr_epi8(SWAPPED(rows), (__m256i)(rows), 4))

TARGET static inline unsigned lanes_with_any(const window_rows *rows)
{
    return (unsigned)_mm256_movemask_ps((__m256)(0 - *rows));
}

#include "engine/life/census/field_code.h"
#endif
