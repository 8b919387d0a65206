#include "engine/crossword/fill/network.h"

#include "engine/base/alloc.h"
#include "engine/crossword/bits.h"
#include "engine/crossword/words/kinship.h"

#include <string.h>

_Static_assert(sizeof(union unit) == sizeof(struct block) && sizeof(union unit) == sizeof(quad),
               "units are read as arrays of either");

struct saved_domain {
    struct slot *slot;
    struct domain domain;
};

struct saved_mask {
    int variable;
    uint32_t mask;
};

/* A set of symbols for each position of a slot. */
union symbol_sets {
    quad groups[MAX_POSITIONS / QUAD];
    uint32_t at[MAX_POSITIONS];
};

static size_t take_units(struct network *network, size_t count)
{
    network->top.arena += count;
    if (network->top.arena > network->capacity.arena)
        network->arena =
            xgrow(network->arena, &network->capacity.arena, network->top.arena, sizeof(union unit));
    return network->top.arena - count;
}

/* Gives the slot a domain that this level may change, and adds to its reason. */
static void touch(struct network *network, struct slot *slot, const struct reason *reason)
{
    struct domain *domain = &slot->domain;
    if (domain->level != network->level) {
        if (network->top.domains == network->capacity.domains)
            network->saved_domains = xgrow(network->saved_domains, &network->capacity.domains,
                                           network->top.domains + 1, sizeof(struct saved_domain));
        network->saved_domains[network->top.domains++] = (struct saved_domain){slot, *domain};
        size_t units = (size_t)slot->shelf->stride + (size_t)domain->blocks;
        size_t at = take_units(network, units);
        memcpy(&network->arena[at], &network->arena[domain->at], units * sizeof(union unit));
        domain->at = at;
        domain->level = network->level;
    }
    for (int i = 0; i < REASON_WORDS; i++)
        domain->reason.levels[i] |= reason->levels[i];
}

void network_undo(struct network *network, int level, struct trail_mark mark)
{
    while (network->top.domains > mark.domains) {
        const struct saved_domain *saved = &network->saved_domains[--network->top.domains];
        saved->slot->domain = saved->domain;
    }
    while (network->top.masks > mark.masks) {
        const struct saved_mask *saved = &network->saved_masks[--network->top.masks];
        network->masks[saved->variable] = saved->mask;
    }
    while (network->queued)
        network->slots[network->queue[--network->queued]].is_queued = false;
    network->top = mark;
    network->level = level;
}

/* Queues the variable's slots, except at the use `source`. */
static void narrow(struct network *network, int variable, uint32_t symbols, struct use source,
                   const struct reason *reason)
{
    if (network->top.masks == network->capacity.masks)
        network->saved_masks = xgrow(network->saved_masks, &network->capacity.masks,
                                     network->top.masks + 1, sizeof(struct saved_mask));
    network->saved_masks[network->top.masks++] =
        (struct saved_mask){variable, network->masks[variable]};
    network->masks[variable] &= symbols;
    for (int i = network->first_use[variable]; i < network->first_use[variable + 1]; i++) {
        struct use use = network->uses[i];
        if (use.slot == source.slot && use.position == source.position)
            continue;
        struct slot *slot = &network->slots[use.slot];
        touch(network, slot, reason);
        if (!slot->is_queued)
            network->queue[network->queued++] = use.slot;
        slot->is_queued = true;
    }
}

/* Keeps the words that have one of `symbols` at `position`, or with `inverts` none of them. */
static int filter_blocks(const struct shelf *shelf, struct block *blocks, int count, int position,
                         uint32_t symbols, bool inverts)
{
    const uint64_t *rows[SYMBOLS];
    int row_count = 0, kept = 0;
    for (; symbols; symbols &= symbols - 1)
        rows[row_count++] = shelf_holders(shelf, position, __builtin_ctz(symbols));
    for (int i = 0; i < count; i++) {
        struct block block = blocks[i];
        uint64_t holders = 0;
        for (int row = 0; row < row_count; row++)
            holders |= rows[row][block.id];
        block.bits &= holders ^ -(uint64_t)inverts;
        blocks[kept] = block;
        kept += block.bits != 0;
    }
    return kept;
}

/* Visits every word: drops those with a `banned` symbol, and gathers the symbols of the rest. */
__attribute__((always_inline)) static inline void
sift_with_stride(const struct shelf *shelf, struct domain *domain, struct block *blocks,
                 const quad *restrict banned, quad *restrict seen, int stride)
{
    typedef uint64_t halves __attribute__((vector_size(sizeof(quad))));
    int kept = 0, size = 0;
    for (int k = 0; k < stride; k++)
        seen[k] = (quad){0};
    for (int i = 0; i < domain->blocks; i++) {
        struct block block = blocks[i];
        const quad *first = shelf->symbols + (size_t)block.id * 64 * (size_t)stride;
        for (uint64_t rest = block.bits; rest; rest &= rest - 1) {
            const quad *symbols = first + __builtin_ctzll(rest) * stride;
            quad clash = {0};
#pragma GCC unroll 4
            for (int k = 0; k < stride; k++)
                clash |= symbols[k] & banned[k];
            uint64_t fits = !(((halves)clash)[0] | ((halves)clash)[1]);
#pragma GCC unroll 4
            for (int k = 0; k < stride; k++)
                seen[k] |= symbols[k] & -(uint32_t)fits;
            block.bits ^= rest & -rest & (fits - 1);
            size += (int)fits;
        }
        blocks[kept] = block;
        kept += block.bits != 0;
    }
    domain->blocks = kept;
    domain->size = size;
}

static void sift(const struct shelf *shelf, struct domain *domain, struct block *blocks,
                 const quad *banned, quad *seen)
{
    if (shelf->stride == 1)
        sift_with_stride(shelf, domain, blocks, banned, seen, 1);
    else if (shelf->stride == 2)
        sift_with_stride(shelf, domain, blocks, banned, seen, 2);
    else if (shelf->stride == 3)
        sift_with_stride(shelf, domain, blocks, banned, seen, 3);
    else
        sift_with_stride(shelf, domain, blocks, banned, seen, shelf->stride);
}

/* Gathers the symbols of a large domain: most show in one word from each block, and the bitsets
 * settle the others. */
static void probe(const struct network *network, const struct slot *slot, union symbol_sets *seen)
{
    const struct shelf *shelf = slot->shelf;
    const struct block *blocks = slot_blocks(network, slot);
    int count = slot->domain.blocks, stride = shelf->stride;
    memset(seen, 0, (size_t)stride * sizeof(quad));
    for (int i = 0; i < count; i++)
        for (int k = 0; k < stride; k++)
            seen->groups[k] |= shelf->symbols[block_first_word(blocks[i]) * stride + k];
    for (int position = 0; position < shelf->positions; position++) {
        uint32_t unseen = network->masks[slot->variables[position]] & ~seen->at[position];
        for (; unseen; unseen &= unseen - 1) {
            const uint64_t *holders = shelf_holders(shelf, position, __builtin_ctz(unseen));
            int i = 0;
            while (i < count && !(holders[blocks[i].id] & blocks[i].bits))
                i++;
            seen->at[position] |= i < count ? unseen & -unseen : 0;
        }
    }
}

/* Drops the words that have a `banned` symbol, by whichever way is the least work. */
static void filter(struct network *network, struct slot *slot, const union symbol_sets *banned,
                   union symbol_sets *seen)
{
    const struct shelf *shelf = slot->shelf;
    struct domain *domain = &slot->domain;
    struct block *blocks = slot_blocks(network, slot);
    if (domain->size > 2 * domain->blocks + 8) {
        for (int position = 0; position < shelf->positions; position++) {
            uint32_t gone = banned->at[position], left = network->masks[slot->variables[position]];
            if (!gone)
                continue;
            bool inverts = bits_count(gone) < bits_count(left);
            domain->blocks = filter_blocks(shelf, blocks, domain->blocks, position,
                                           inverts ? gone : left, inverts);
        }
        domain->size = 0;
        for (int i = 0; i < domain->blocks; i++)
            domain->size += bits_count(blocks[i].bits);
    }
    if (domain->size > 4 * domain->blocks + 80)
        probe(network, slot, seen);
    else
        sift(shelf, domain, blocks, banned->groups, seen->groups);
}

struct slot *network_find_repeat(const struct network *network, struct slot *slot,
                                 const struct word *word)
{
    uint64_t family = (uintptr_t)word, mirror = family;
    if (network->avoids_kin) {
        mirror = kinship_mirror(word->letters, word->length);
        family = word_is_users(word) ? family : kinship_family(word->letters, word->length);
    }
    slot->family = family;
    slot->mirror = mirror;
    for (struct slot *other = network->slots; other < network->slots + network->slot_count; other++)
        if ((other->family == family || other->mirror == mirror) && other->domain.size == 1 &&
            other != slot && !(network->avoids_kin && other->is_given && slot->is_given))
            return other;
    return NULL;
}

static bool fail(struct network *network, struct slot *slot, const struct slot *other)
{
    for (int i = 0; i < REASON_WORDS; i++)
        network->conflict.levels[i] =
            slot->domain.reason.levels[i] | other->domain.reason.levels[i];
    slot->weight += FAILURE_WEIGHT;
    return false;
}

/* Makes the slot agree with its variables, and then them with it. */
static bool revise(struct network *network, struct slot *slot)
{
    const struct shelf *shelf = slot->shelf;
    union symbol_sets banned, seen;
    quad *kept = &network->arena[slot->domain.at].symbols;
    banned.groups[shelf->stride - 1] = (quad){0};
    for (int position = 0; position < shelf->positions; position++)
        banned.at[position] =
            ((const uint32_t *)kept)[position] & ~network->masks[slot->variables[position]];
    filter(network, slot, &banned, &seen);
    if (!slot->domain.size)
        return fail(network, slot, slot);
    for (int k = 0; k < shelf->stride; k++)
        kept[k] = seen.groups[k];
    if (slot->domain.size == 1) {
        const struct slot *other =
            network_find_repeat(network, slot, slot_first_word(network, slot));
        if (other)
            return fail(network, slot, other);
    }
    for (int position = 0; position < shelf->positions; position++)
        if (network->masks[slot->variables[position]] & ~seen.at[position])
            narrow(network, slot->variables[position], seen.at[position],
                   (struct use){(int16_t)(slot - network->slots), (int16_t)position},
                   &slot->domain.reason);
    return true;
}

/* Small domains go first: they are cheap, and the likeliest to fail. */
static bool propagate(struct network *network)
{
    while (network->queued) {
        int16_t *queue = network->queue;
        int best = 0, least = INT32_MAX;
        for (int i = 0; i < network->queued; i++) {
            int size = network->slots[queue[i]].domain.size;
            best = size < least ? i : best;
            least = MIN_OF(size, least);
        }
        struct slot *slot = &network->slots[queue[best]];
        queue[best] = queue[--network->queued];
        slot->is_queued = false;
        if (!revise(network, slot))
            return false;
    }
    return true;
}

bool network_keep_symbols(struct network *network, int variable, uint32_t symbols,
                          const struct reason *reason)
{
    narrow(network, variable, symbols, (struct use){-1}, reason);
    return propagate(network);
}

bool network_settle_word(struct network *network, struct slot *slot, int word, bool is_chosen,
                         const struct reason *reason)
{
    touch(network, slot, reason);
    struct block *blocks = slot_blocks(network, slot);
    uint64_t bit = (uint64_t)1 << word % 64;
    int kept = 0;
    for (int i = 0; i < slot->domain.blocks; i++) {
        uint64_t named = blocks[i].id == word / 64 ? bit : 0;
        blocks[kept] = (struct block){blocks[i].bits & (is_chosen ? named : ~named), blocks[i].id};
        kept += blocks[kept].bits != 0;
    }
    slot->domain.blocks = kept;
    slot->domain.size = is_chosen ? 1 : slot->domain.size - 1;
    return revise(network, slot) && propagate(network);
}

static void open_slot(struct network *network, struct word_index *index,
                      const struct crossword *puzzle, int number)
{
    const struct crossword_entry *entry = &puzzle->entries[number];
    const struct shelf *shelf = word_index_shelf(index, entry->count);
    struct slot *slot = &network->slots[number];
    uint32_t pattern[CROSSWORD_MAX_ENTRY];
    *slot =
        (struct slot){shelf, .weight = FAILURE_WEIGHT, .place = word_place_of(puzzle->strip, entry),
                      .is_queued = true, .is_given = crossword_read_answer(puzzle, entry, pattern)};
    network->queue[network->queued++] = (int16_t)number;
    slot->variables = xcalloc((size_t)shelf->positions, sizeof *slot->variables);
    slot->domain.at = take_units(network, (size_t)shelf->stride + (size_t)shelf->blocks + 1);
    for (int k = 0; k < shelf->stride; k++)
        network->arena[slot->domain.at + (size_t)k].symbols = (quad){0};
    for (int position = 0; position < shelf->positions; position++) {
        int variable =
            entry->cells[position / index->digits] * index->digits + position % index->digits;
        slot->variables[position] = (int16_t)variable;
        network->first_use[variable]++;
        network->arena[slot->domain.at + (size_t)position / QUAD].symbols[position % QUAD] =
            UINT32_MAX;
    }
    uint64_t *matches = xcalloc((size_t)shelf->blocks + 1, sizeof *matches);
    word_index_match(index, pattern, entry->count, matches);
    bool is_choosy = network->avoids_kin && !slot->is_given;
    for (int id = 0; id < shelf->blocks; id++) {
        for (uint64_t rest = is_choosy ? matches[id] : 0; rest; rest &= rest - 1) {
            const struct word *word = shelf->words[block_first_word((struct block){rest, id})];
            if (!(word->places & slot->place) ||
                (entry->loops && kinship_is_periodic(word->letters, word->length)))
                matches[id] ^= rest & -rest;
        }
        if (matches[id])
            slot_blocks(network, slot)[slot->domain.blocks++] = (struct block){matches[id], id};
        slot->domain.size += bits_count(matches[id]);
    }
    free(matches);
}

bool network_open(struct network *network, struct word_index *index, const struct crossword *puzzle,
                  bool avoids_kin)
{
    size_t variables = (size_t)strip_cells(puzzle->strip) * (size_t)index->digits;
    *network = (struct network){xcalloc(puzzle->entry_count + 1, sizeof(struct slot)),
                                (int)puzzle->entry_count, (int)variables, .avoids_kin = avoids_kin};
    network->masks =
        memset(xmalloc(variables * sizeof(uint32_t)), 0xff, variables * sizeof(uint32_t));
    network->first_use = xcalloc(variables + 1, sizeof *network->first_use);
    network->queue = xcalloc(puzzle->entry_count + 1, sizeof *network->queue);
    for (int slot = 0; slot < network->slot_count; slot++)
        open_slot(network, index, puzzle, slot);
    for (size_t variable = 1; variable <= variables; variable++)
        network->first_use[variable] += network->first_use[variable - 1];
    network->uses = xcalloc((size_t)network->first_use[variables] + 1, sizeof *network->uses);
    for (int slot = 0; slot < network->slot_count; slot++)
        for (int position = 0; position < network->slots[slot].shelf->positions; position++)
            network->uses[--network->first_use[network->slots[slot].variables[position]]] =
                (struct use){(int16_t)slot, (int16_t)position};
    return propagate(network);
}

void network_close(struct network *network)
{
    for (int slot = 0; slot < network->slot_count; slot++)
        free(network->slots[slot].variables);
    free(network->slots);
    free(network->masks);
    free(network->first_use);
    free(network->uses);
    free(network->queue);
    free(network->arena);
    free(network->saved_domains);
    free(network->saved_masks);
}
