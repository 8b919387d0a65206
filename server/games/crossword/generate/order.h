/* A request for a puzzle together with the word lists that it owns. For any thread. */
#pragma once

#include "engine/crossword/generate/generator.h"
#include "server/games/crossword/words/lists.h"

enum { ORDER_MAX_SEED = 100 };

/* NULL-terminated: the fields that hold lists, by enum crossword_list; and what `words_as` takes.
 */
extern const char *const order_list_names[], *const order_words_as_names[];

/* Rows of a field table: where words come from. */
// clang-format off
#define ORDER_WORD_FIELDS \
    {"language", FIELD_CHOICE, .choices = crossword_language_names}, \
    {"difficulty", FIELD_CHOICE, .choices = crossword_difficulty_names}, \
    LIST_FIELDS("words"), \
    LIST_FIELDS("words_across"), \
    LIST_FIELDS("words_down"), \
    LIST_FIELDS("words_seam"), \
    {"clues", FIELD_ARRAY, 0, LIST_MAX_ROWS}, \
    {"words_as", FIELD_CHOICE, .choices = order_words_as_names}, \
    {"keep_accents", FIELD_BOOLEAN}
// clang-format on

/* Rows of a field table: every input of the generator. */
// clang-format off
#define ORDER_FIELDS \
    {"length", FIELD_INTEGER, STRIP_MIN_LENGTH, STRIP_MAX_LENGTH}, \
    {"width", FIELD_INTEGER, STRIP_MIN_WIDTH, STRIP_MAX_WIDTH}, \
    {"seed", FIELD_ANY}, \
    {"day", FIELD_LINE, 1, 40}, \
    {"style", FIELD_CHOICE, .choices = crossword_style_names}, \
    {"seam_words", FIELD_INTEGER, 1, STRIP_MAX_WIDTH}, \
    {"long_word", FIELD_BOOLEAN}, \
    {"loop_word", FIELD_BOOLEAN}, \
    {"bent_entries", FIELD_INTEGER, 0, CROSSWORD_MAX_BENT}, \
    ORDER_WORD_FIELDS
// clang-format on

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

/* Reads whichever of ORDER_FIELDS the checked `args` has. Without a seed it draws a secret one. */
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
