/* How a rule's states are spread over planes of bits. Each family has the coding that its kernel
 * needs, and checkpoints store cells in it. */
#pragma once

#include "engine/life/rule.h"

enum { CODING_MAX_PLANES = 9 };

enum coding_kind {
    CODING_AGES,   /* plane 0 marks state 1; the others hold a later state less one, in binary */
    CODING_BINARY, /* the state itself */
    CODING_MARKS,  /* the same, where the odd states are alive: so plane 0 marks those */
};

struct coding {
    enum coding_kind kind;
    int states, planes;
};

struct coding coding_of(const struct life_rule *rule);

static inline bool coding_equal(struct coding a, struct coding b)
{
    return a.kind == b.kind && a.states == b.states;
}

/* A state as one bit for each plane, and back. */
static inline unsigned state_to_planes(struct coding coding, int state)
{
    return state < 2 || coding.kind != CODING_AGES ? (unsigned)state : (unsigned)(state - 1) << 1;
}

static inline int state_from_planes(struct coding coding, unsigned bits)
{
    return bits < 2 || coding.kind != CODING_AGES ? (int)bits : (int)(bits >> 1) + 1;
}

/* What a cell becomes under another rule: one in a marked state stays alive or dead, and one in any
 * other state that `to` lacks dies. */
int state_recoded(struct coding from, struct coding to, int state);

/* Recodes up to 64 cells, given as a word for each plane. Whatever `row` holds, `recoded` holds
 * only states of `to`. */
void row_recode(struct coding from, struct coding to, const uint64_t *row, uint64_t *recoded);
