#include "engine/life/coding.h"

static int bits_for(int largest)
{
    return largest ? 32 - __builtin_clz((unsigned)largest) : 0;
}

struct coding coding_of(const struct life_rule *rule)
{
    int states = rule->states;
    if (rule->family == LIFE_RING || rule->family == LIFE_RANGE)
        return (struct coding){CODING_AGES, states, 1 + bits_for(states - 2)};
    return (struct coding){rule->family == LIFE_TABLE ? CODING_BINARY : CODING_MARKS, states,
                           bits_for(states - 1)};
}

int state_recoded(struct coding from, struct coding to, int state)
{
    if (from.kind == CODING_MARKS && (to.kind == CODING_AGES || state >= to.states))
        return state & 1;
    return state < to.states ? state : 0;
}

/* The cells whose number, in `count` words of binary digits, is above `limit`. */
static uint64_t cells_above(const uint64_t *digits, int count, unsigned limit)
{
    uint64_t above = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t digit = i < count ? digits[i] : 0;
        above = limit >> i & 1 ? above & digit : above | digit;
    }
    return above;
}

static void recode_state_by_state(struct coding from, struct coding to, const uint64_t *row,
                                  uint64_t *recoded)
{
    uint64_t rest = 0;
    for (int plane = 0; plane < from.planes; plane++)
        rest |= row[plane];
    for (int plane = 0; plane < to.planes; plane++)
        recoded[plane] = 0;
    while (rest) {
        int x = __builtin_ctzll(rest);
        uint64_t alike = rest;
        unsigned bits = 0;
        for (int plane = 0; plane < from.planes; plane++) {
            bits |= (unsigned)(row[plane] >> x & 1) << plane;
            alike &= row[plane] >> x & 1 ? row[plane] : ~row[plane];
        }
        bits = state_to_planes(to, state_recoded(from, to, state_from_planes(from, bits)));
        for (int plane = 0; plane < to.planes; plane++)
            recoded[plane] |= bits >> plane & 1 ? alike : 0;
        rest &= ~alike;
    }
}

void row_recode(struct coding from, struct coding to, const uint64_t *row, uint64_t *recoded)
{
    if (from.kind != to.kind || (from.kind == CODING_MARKS && from.states > to.states)) {
        recode_state_by_state(from, to, row, recoded);
        return;
    }
    int first = from.kind == CODING_AGES;
    uint64_t dropped =
        cells_above(row + first, from.planes - first, (unsigned)(to.states - 1 - first));
    if (first)
        dropped |= recoded[0] = row[0];
    for (int plane = first; plane < to.planes; plane++)
        recoded[plane] = plane < from.planes ? row[plane] & ~dropped : 0;
}
