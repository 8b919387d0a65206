/* The running sums and counts of LIFE_RANGE, as part of vector_code.h, which includes this once for
 * each SUM_BITS. Sums wrap around, which their differences do not notice. */

#ifndef SUM_NAME
#define SUM_PASTE(name, bits, ending) name##bits##ending
#define SUM_EXPAND(name, bits, ending) SUM_PASTE(name, bits, ending)
#define SUM_NAME(name) SUM_EXPAND(name, SUM_BITS, )
#define SUM SUM_EXPAND(uint, SUM_BITS, _t)
#define SUM_LANES ((LANES < 4 ? 128 : 256) / SUM_BITS)

#define ONES_IN(b) (((b)&1) + ((b) >> 1 & 1) + ((b) >> 2 & 1) + ((b) >> 3 & 1))
#define ONES_BELOW(b, n) (ONES_IN((b) & ((1 << (n)) - 1)) + ONES_IN(((b) & ((1 << (n)) - 1)) >> 4))
#define BEFORE_EACH(b)                                                                             \
    {                                                                                              \
        0, ONES_BELOW(b, 1), ONES_BELOW(b, 2), ONES_BELOW(b, 3), ONES_BELOW(b, 4),                 \
            ONES_BELOW(b, 5), ONES_BELOW(b, 6), ONES_BELOW(b, 7)                                   \
    }
#define IN_ALL(b)                                                                                  \
    {                                                                                              \
        ONES_BELOW(b, 8), ONES_BELOW(b, 8), ONES_BELOW(b, 8), ONES_BELOW(b, 8), ONES_BELOW(b, 8),  \
            ONES_BELOW(b, 8), ONES_BELOW(b, 8), ONES_BELOW(b, 8)                                   \
    }
#define BYTES_1(b)                                                                                 \
    {                                                                                              \
        BEFORE_EACH(b), IN_ALL(b)                                                                  \
    }
#define BYTES_4(b) BYTES_1(b), BYTES_1((b) + 1), BYTES_1((b) + 2), BYTES_1((b) + 3)
#define BYTES_16(b) BYTES_4(b), BYTES_4((b) + 4), BYTES_4((b) + 8), BYTES_4((b) + 12)
#define BYTES_64(b) BYTES_16(b), BYTES_16((b) + 16), BYTES_16((b) + 32), BYTES_16((b) + 48)
#endif

typedef SUM SUM_NAME(eight_sums) __attribute__((vector_size(SUM_BITS), aligned(2), may_alias));
typedef SUM SUM_NAME(sum_vector)
    __attribute__((vector_size(SUM_LANES * SUM_BITS / 8), aligned(2), may_alias));

static TARGET void SUM_NAME(sum_row)(const uint8_t *cells, size_t bytes, const void *above,
                                     void *sums)
{
    typedef SUM_NAME(eight_sums) eight;
    /* For each byte of cells: how many lie before each of its eight, and how many there are. */
    static const _Alignas(64)
        SUM counts[256][2][8] = {BYTES_64(0), BYTES_64(64), BYTES_64(128), BYTES_64(192)};
    eight before = {0};
#pragma GCC unroll 2
    for (size_t i = 0; i < bytes; i++) {
        const eight *own = (const eight *)counts[cells[i]];
        ((eight *)sums)[i] = before + own[0] + ((const eight *)above)[i];
        before += own[1];
    }
}

/* Of 64 counts, those in `set`. */
INLINE uint64_t SUM_NAME(counts_in)(const SUM_NAME(sum_vector) * counts,
                                    const struct count_set *set)
{
    uint64_t members = 0;
    for (int at = 0; at < set->size; at++) {
        SUM low = (SUM)set->intervals[at].low,
            span = (SUM)(set->intervals[at].high - set->intervals[at].low);
#pragma GCC unroll 8
        for (int i = 0; i < 64 / SUM_LANES; i += 2) {
            SUM_NAME(sum_vector) first = (SUM_NAME(sum_vector))(counts[i] - low <= span);
            SUM_NAME(sum_vector) second = (SUM_NAME(sum_vector))(counts[i + 1] - low <= span);
#if LANES >= 4 && SUM_BITS == 16
            __m256i bytes = _mm256_packs_epi16((__m256i)first, (__m256i)second);
            uint64_t bits = (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xd8));
#elif LANES >= 4
            uint64_t bits = (unsigned)(_mm256_movemask_ps((__m256)first) |
                                       _mm256_movemask_ps((__m256)second) << 8);
#else
            static const SUM places[16] = {1,   2,   4,    8,    16,   32,   64,    128,
                                           256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
            const SUM_NAME(sum_vector) *place = (const SUM_NAME(sum_vector) *)places;
            SUM_NAME(sum_vector) placed = (first & place[0]) | (second & place[1]);
            uint64_t bits = 0;
            for (int lane = 0; lane < SUM_LANES; lane++)
                bits |= placed[lane];
#endif
            members |= bits << i * SUM_LANES;
        }
    }
    return members;
}

static TARGET uint64_t SUM_NAME(count_row)(const void *sums, const struct sum_read *reads,
                                           size_t count, const struct count_set sets[2],
                                           uint64_t alive)
{
    enum { VECTORS = 64 / SUM_LANES };
    SUM_NAME(sum_vector) counts[VECTORS] = {0};
    for (const struct sum_read *read = reads; read < reads + count; read++) {
        const SUM_NAME(sum_vector) *at = (const void *)((const SUM *)sums + read->offset);
        if (read->weight == 1)
#pragma GCC unroll 16
            for (int i = 0; i < VECTORS; i++)
                counts[i] += at[i];
        else if (read->weight == -1)
#pragma GCC unroll 16
            for (int i = 0; i < VECTORS; i++)
                counts[i] -= at[i];
        else
#pragma GCC unroll 16
            for (int i = 0; i < VECTORS; i++)
                counts[i] += at[i] * (SUM)read->weight;
    }
    return (~alive ? ~alive & SUM_NAME(counts_in)(counts, &sets[0]) : 0) |
           (alive ? alive & SUM_NAME(counts_in)(counts, &sets[1]) : 0);
}

#undef SUM_BITS
