#include "engine/life/kernel/kernel.h"

#include "engine/life/table/table.h"

#include <assert.h>
#include <string.h>

extern const struct kernel_path kernel_avx512, kernel_avx2, kernel_portable, kernel_for_tables;

const struct kernel_path *const kernel_paths[] = {
#ifdef __x86_64__
    &kernel_avx512, &kernel_avx2,
#endif
    &kernel_portable, NULL};

static const struct kernel_path *forced_path;

/* Indexed by a ring, plus 256 for a live cell. */
enum { TABLE_SIZE = 512 };

/* False unless the rule only counts. */
static bool read_terms(const bool table[TABLE_SIZE], uint8_t terms[9])
{
    uint8_t outcomes[9] = {0};
    for (int i = 0; i < TABLE_SIZE; i++) {
        int alive = i >> KERNEL_SELF, count = __builtin_popcount(i & 255);
        if (table[i] != table[alive << KERNEL_SELF | ((1 << count) - 1)])
            return false;
        outcomes[count] |= (uint8_t)(table[i] << alive);
    }
    for (int count = 0; count < 9; count++)
        for (int part = 0; part <= count; part++)
            terms[count] ^= (count & part) == part ? outcomes[part] : 0;
    return true;
}

static bool is_conway(const bool table[TABLE_SIZE])
{
    for (int i = 0; i < TABLE_SIZE; i++)
        if (table[i] != ((__builtin_popcount(i & 255) | i >> KERNEL_SELF) == 3))
            return false;
    return true;
}

/* Returns the value that decides `table` by the inputs from `depth` on, given the `known` ones. */
static int add_gates(const bool table[TABLE_SIZE], int depth, unsigned known,
                     struct transition *transition)
{
    /* The edges come first, because they are all that the smaller neighbourhoods share. */
    static const uint8_t order[] = {0, 2, 4, 6, 1, 3, 5, 7, KERNEL_SELF};
    if (depth == sizeof order)
        return table[known];
    struct gate gate = {order[depth]};
    gate.if_dead = (uint8_t)add_gates(table, depth + 1, known, transition);
    gate.if_alive = (uint8_t)add_gates(table, depth + 1, known | 1u << gate.input, transition);
    if (gate.if_dead == gate.if_alive)
        return gate.if_dead;
    for (int i = 0; i < transition->gate_count; i++)
        if (memcmp(&transition->gates[i], &gate, sizeof gate) == 0)
            return KERNEL_FIRST_GATE + i;
    assert(transition->gate_count < KERNEL_MAX_GATES);
    transition->gates[transition->gate_count] = gate;
    return KERNEL_FIRST_GATE + transition->gate_count++;
}

/* A complemented generation is held with its live and dead cells exchanged. */
static void compile_transition(const struct life_rule *rule, bool from_complement,
                               bool to_complement, struct transition *transition)
{
    bool table[TABLE_SIZE];
    for (unsigned i = 0; i < TABLE_SIZE; i++) {
        unsigned real = from_complement ? i ^ (TABLE_SIZE - 1) : i;
        table[i] = life_rule_lives(rule, real >> KERNEL_SELF, real & 255) != to_complement;
    }
    struct coding coding = coding_of(rule);
    *transition = (struct transition){KERNEL_DIAGRAM,
                                      coding.planes,
                                      coding.kind == CODING_AGES && coding.planes > 1,
                                      coding.kind == CODING_MARKS,
                                      (unsigned)rule->states - 2,
                                      rule->neighbourhood,
                                      rule->table};
    if (read_terms(table, transition->terms))
        transition->form =
            !transition->has_ages && is_conway(table) ? KERNEL_CONWAY : KERNEL_COUNTING;
    else
        transition->output = add_gates(table, 0, 0, transition);
}

static const struct kernel_path *fastest_path(void)
{
    const struct kernel_path *const *path = kernel_paths;
    while (path[1] && !(*path)->is_supported())
        path++;
    return *path;
}

void kernel_compile(const struct life_rule *rule, struct kernel *kernel)
{
    bool has_b0 = life_rule_lives(rule, false, 0);
    struct transition *even = &kernel->phases[0], *odd = &kernel->phases[1];
    kernel->path = forced_path ? forced_path : fastest_path();
    kernel->alternates = has_b0 && !life_rule_lives(rule, true, 255);
    compile_transition(rule, has_b0 && !kernel->alternates, has_b0, even);
    if (kernel->alternates)
        compile_transition(rule, true, false, odd);
    else
        *odd = *even;
    kernel->coding = coding_of(rule);
    kernel->block_cost = 15 + 10 * even->planes + (even->form == KERNEL_CONWAY ? 0 : 10) +
                         even->gate_count + odd->gate_count;
    kernel->leaf_cost = kernel->block_cost / 2;
    if (rule->table) {
        /* A long table costs its length wherever the memo fails. */
        int words = (int)rule->table->words;
        kernel->path = &kernel_for_tables;
        kernel->block_cost = 3000 + 100 * words;
        kernel->leaf_cost = 30 + words;
    }
}

void kernel_force_path(const struct kernel_path *path)
{
    forced_path = path;
}
