/* The constraints of a fill, kept arc consistent, with undo.
 *
 * A slot is an entry with the words that it may still take. A variable is one digit of a cell, with
 * the symbols that it may still take. Each slot remembers which decisions narrowed it, so that a
 * failure names the decisions to blame and the search can jump back over all others. */
#pragma once

#include "engine/crossword/fill/index.h"

/* The last bit stands for its own level and all deeper ones. */
enum { REASON_WORDS = 8, LAST_REASON = 64 * REASON_WORDS - 1 };

struct reason {
    uint64_t levels[REASON_WORDS];
};

/* Up to 64 words of a shelf; never none. */
struct block {
    uint64_t bits;
    int id;
};

union unit {
    quad symbols;
    struct block block;
};

struct domain {
    int size, blocks;
    int level; /* at which this copy was made */
    size_t at; /* in the arena: the symbols that its words have at each position, then its blocks */
    struct reason reason;
};

enum { FAILURE_WEIGHT = 16 };

struct slot {
    const struct shelf *shelf;
    struct domain domain;
    int16_t *variables;      /* by position */
    uint64_t family, mirror; /* of its word, while it has only one; no two slots may share either */
    uint32_t weight;         /* grows with the failures that it took part in */
    enum word_place place;
    bool is_queued, is_given;
};

struct use {
    int16_t slot, position;
};

struct network {
    struct slot *slots;
    int slot_count, variable_count;
    uint32_t *masks; /* by variable */
    int *first_use;  /* by variable, and one more: where its uses start */
    struct use *uses;
    bool avoids_kin;
    int level;
    struct reason conflict; /* set by whatever returns false */

    int16_t *queue;
    int queued;
    union unit *arena;
    struct saved_domain *saved_domains;
    struct saved_mask *saved_masks;
    struct trail_mark {
        size_t arena, domains, masks;
    } top, capacity;
};

/* Sets up the entries of `puzzle` with the letters that it has. False if that already fails; free
 * the network either way. With `avoids_kin`, reversals and forms of one word count as repeats. */
bool network_open(struct network *network, struct word_index *index, const struct crossword *puzzle,
                  bool avoids_kin);
void network_close(struct network *network);

/* Returns to `level`, whose end was `mark`: the value of `top` when the next level began. */
void network_undo(struct network *network, int level, struct trail_mark mark);

/* These narrow something because of `reason`, and follow the consequences. */
bool network_keep_symbols(struct network *network, int variable, uint32_t symbols,
                          const struct reason *reason);
bool network_settle_word(struct network *network, struct slot *slot, int word, bool is_chosen,
                         const struct reason *reason);

/* Another slot that has `word`, or its kin, as its only word; or NULL. */
struct slot *network_find_repeat(const struct network *network, struct slot *slot,
                                 const struct word *word);

static inline struct block *slot_blocks(const struct network *network, const struct slot *slot)
{
    return &network->arena[slot->domain.at + (size_t)slot->shelf->stride].block;
}

static inline int block_first_word(struct block block)
{
    return block.id * 64 + __builtin_ctzll(block.bits);
}

static inline const struct word *slot_first_word(const struct network *network,
                                                 const struct slot *slot)
{
    return slot->shelf->words[block_first_word(*slot_blocks(network, slot))];
}
