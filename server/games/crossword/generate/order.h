/* A request for a puzzle together with the word lists that it owns. For any thread. */
#pragma once

#include "engine/crossword/generate/generator.h"
#include "server/games/crossword/words/lists.h"

enum { ORDER_MAX_SEED = 100 };

/* NULL-terminated: the fields that hold lists, by enum crossword_list; and what `words_as` takes.
 */
extern const char *const order_list_names[], *const order_words_as_names[];

/* Zero-initialise it. `request` points into it, so it must not move. */
struct order {
    const struct budget *budget; /* for reading the lists; may be set */
    struct crossword_request request;
    bool is_daily;
    int day; /* from 1970 */
    char seed[4 * ORDER_MAX_SEED + 1];
    struct word_list lists[LIST_COUNT];
    struct word_list clues; /* for words of the lists that have none */
};

/* Reads whichever of the generator's inputs the checked `args` has. Without a seed it draws a
 * secret one. */
bool order_from_json(struct order *order, const json_t *args, struct error *err);

/* Hands `order->lists[which]`, once it is read, to the request. Fails if it has no word. */
bool order_use_list(struct order *order, enum crossword_list which, struct error *err);

/* Generates what the order asks for, as crossword_generate() does. */
bool order_generate(struct order *order, const struct budget *budget, struct crossword *puzzle,
                    struct error *err);

/* What became of the user's words: what the lists left out, {unplaced, unplaced_count}, and those
 * in the puzzle that came without a clue. NULL if there are none. */
json_t *order_report(const struct order *order, const struct crossword *puzzle);

/* The puzzle with its answers, its seed, its language and difficulty, and the report. */
json_t *order_result(const struct order *order, const struct crossword *puzzle);

void order_free(struct order *order);
