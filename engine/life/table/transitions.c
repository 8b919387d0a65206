#include "engine/life/table/transitions.h"

#include "engine/base/alloc.h"

#include <string.h>

size_t transitions_limit(const struct life_table *table)
{
    return MIN_OF((size_t)1 << 18, ((size_t)1 << 23) / (size_t)table->states);
}

static void append(struct transition_list *list, struct table_transition transition)
{
    list->items = xgrow(list->items, &list->capacity, list->count + 1, sizeof transition);
    list->items[list->count++] = transition;
}

static int compare_inputs(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static void swap_inputs(uint16_t *a, uint16_t *b)
{
    uint16_t held = *a;
    *a = *b;
    *b = held;
}

/* The next distinct order of `ring`. False after the last. */
static bool next_order(uint16_t *ring, int size)
{
    int pivot = size - 2, larger = size - 1;
    while (pivot >= 0 && ring[pivot] >= ring[pivot + 1])
        pivot--;
    if (pivot < 0)
        return false;
    while (ring[larger] <= ring[pivot])
        larger--;
    swap_inputs(&ring[pivot], &ring[larger]);
    for (int low = pivot + 1, high = size - 1; low < high; low++, high--)
        swap_inputs(&ring[low], &ring[high]);
    return true;
}

static void add_images(struct transition_list *list, int size, struct table_symmetry symmetry,
                       struct table_transition transition)
{
    size_t first = list->count;
    for (int mirrored = 0; mirrored <= symmetry.reflects; mirrored++)
        for (int turn = 0; turn < size; turn += symmetry.turn ? symmetry.turn : size) {
            struct table_transition image = transition;
            for (int i = 0; i < size; i++)
                image.inputs[1 + i] =
                    transition.inputs[1 + (turn + (mirrored ? size - i : i)) % size];
            size_t at = first;
            while (at < list->count &&
                   memcmp(list->items[at].inputs, image.inputs, sizeof image.inputs) != 0)
                at++;
            if (at == list->count)
                append(list, image);
        }
}

bool transitions_add(struct transition_list *list, const struct life_table *table,
                     struct table_symmetry symmetry, struct table_transition transition)
{
    int size = table->input_count - 1;
    if (symmetry.permutes) {
        qsort(transition.inputs + 1, (size_t)size, sizeof *transition.inputs, compare_inputs);
        do
            append(list, transition);
        while (next_order(transition.inputs + 1, size));
    } else {
        add_images(list, size, symmetry, transition);
    }
    return list->count <= transitions_limit(table);
}

static uint64_t *allowed_by(const struct life_table *table, int input, int state)
{
    return table->allowed + (size_t)(input * table->states + state) * table->words;
}

static int first_match(const struct life_table *table, const uint8_t cells[TABLE_MAX_INPUTS])
{
    const uint64_t *allowed[TABLE_MAX_INPUTS];
    for (int i = 0; i < table->input_count; i++)
        allowed[i] = allowed_by(table, i, cells[table->inputs[i]]);
    for (size_t word = 0; word < table->words; word++) {
        uint64_t matches = UINT64_MAX;
        for (int i = 0; matches && i < table->input_count; i++)
            matches &= allowed[i][word];
        if (matches)
            return table->outputs[word * 64 + (size_t)__builtin_ctzll(matches)];
    }
    return cells[AT_SELF];
}

void transitions_compile(const struct transition_list *list, const struct state_set *sets,
                         struct life_table *table)
{
    table->words = list->count / 64 + 1;
    size_t words = (size_t)(table->input_count * table->states) * table->words;
    table->allowed = xcalloc(words, sizeof *table->allowed);
    table->outputs = xcalloc(table->words, 64);
    table->memory += (words + 8 * table->words) * sizeof *table->allowed;
    table->next_state = first_match;
    for (size_t at = 0; at < list->count; at++) {
        table->outputs[at] = list->items[at].output;
        for (int input = 0; input < table->input_count; input++) {
            const uint64_t *members = sets[list->items[at].inputs[input]].members;
            for (int first = 0; first < table->states; first += 64)
                for (uint64_t rest = members[first / 64]; rest; rest &= rest - 1)
                    allowed_by(table, input, first + __builtin_ctzll(rest))[at / 64] |= UINT64_C(1)
                                                                                        << at % 64;
        }
    }
}
