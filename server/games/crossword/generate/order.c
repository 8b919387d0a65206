#include "server/games/crossword/generate/order.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/runtime/secret.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAX_UNPLACED_SHOWN = 200 };

const char *const order_list_names[] = {"words", "words_across", "words_down", "words_seam", NULL};
const char *const order_words_as_names[] = {"theme", "vocabulary", NULL};

bool order_use_list(struct order *order, enum crossword_list which, struct error *err)
{
    const struct word_list *list = &order->lists[which];
    const char *name = order_list_names[which];
    order->request.words.lists[which] = &list->vocabulary;
    if (list->vocabulary.count)
        return true;
    if (!list->skipped_count)
        return error_field(err, name, "%s is empty; put an answer and its clue on each row", name);
    const struct skipped_row *last = &list->skipped[list->skipped_count - 1];
    return error_field(err, name, "%s has no usable row; line %zu is skipped because %s", name,
                       last->line, skip_texts[last->reason].detail);
}

static bool read_seed(struct order *order, const json_t *args, struct error *err)
{
    const json_t *seed = json_object_get(args, "seed");
    const char *text = json_string_value(seed);
    int64_t number;
    order->request.seed = order->seed;
    if (!field_is_given(args, "seed"))
        secret_generate(order->seed, SECRET_SIZE);
    else if (json_to_int64(seed, &number))
        snprintf(order->seed, sizeof order->seed, "%" PRId64, number);
    else if (text && *text && text_is_one_line(text) &&
             text_count_characters(text) <= ORDER_MAX_SEED)
        TEXT_COPY(order->seed, text);
    else
        return error_field(err, "seed",
                           "seed must be a whole number or a line of 1 to %d characters",
                           ORDER_MAX_SEED);
    return true;
}

bool order_from_json(struct order *order, const json_t *args, struct error *err)
{
    order->request = (struct crossword_request){
        {(int)field_integer(args, "length", 0), (int)field_integer(args, "width", 0)},
        .words.language = field_choice(args, "language", crossword_language_names, 0),
        .words.difficulty = field_choice(args, "difficulty", crossword_difficulty_names, 0),
        .words.lists_are_vocabulary = field_choice(args, "words_as", order_words_as_names, 0),
        .style = field_choice(args, "style", crossword_style_names, 0),
        .seam_words = (int)field_integer(args, "seam_words", 0),
        .bent_entries = (int)field_integer(args, "bent_entries", 0),
        .long_word = field_boolean(args, "long_word", false),
        .loop_word = field_boolean(args, "loop_word", false),
    };
    for (enum crossword_list which = 0; which < LIST_COUNT; which++)
        if (field_is_given(args, order_list_names[which]) &&
            !(list_from_json(&order->lists[which], args, order_list_names[which], err) &&
              order_use_list(order, which, err)))
            return false;
    return read_seed(order, args, err);
}

json_t *order_report(const struct order *order, const struct crossword *puzzle)
{
    json_t *skipped = json_array(), *unplaced = json_array();
    struct vocabulary seen = {0};
    bool is_new, has_lists = false;
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        crossword_read_answer(puzzle, &puzzle->entries[i], letters);
        vocabulary_enter(&seen, letters, puzzle->entries[i].count, &is_new);
    }
    size_t answers = seen.count;
    for (enum crossword_list which = 0; which < LIST_COUNT; which++) {
        const struct word_list *list = &order->lists[which];
        has_lists |= list->vocabulary.count > 0;
        list_append_skipped(skipped, list, order_list_names[which]);
        for (size_t i = 0; i < list->vocabulary.count; i++) {
            const struct word *word = &list->vocabulary.words[i];
            vocabulary_enter(&seen, word->letters, word->length, &is_new);
            if (is_new && json_array_size(unplaced) < MAX_UNPLACED_SHOWN)
                json_array_append_new(unplaced, word_answer_to_json(word));
        }
    }
    json_t *report = json_pack("{s:o, s:o, s:I}", "skipped", skipped, "unplaced", unplaced,
                               "unplaced_count", (json_int_t)(seen.count - answers));
    vocabulary_free(&seen);
    if (has_lists)
        return report;
    json_decref(report);
    return NULL;
}

json_t *order_result(const struct order *order, const struct crossword *puzzle)
{
    const struct word_sources *words = &order->request.words;
    json_t *result = crossword_to_json(puzzle);
    json_object_update_new(result,
                           json_pack("{s:s, s:s, s:s, s:o*}", "seed", order->seed, "language",
                                     crossword_language_names[words->language], "difficulty",
                                     crossword_difficulty_names[words->difficulty], "report",
                                     order_report(order, puzzle)));
    return result;
}

void order_free(struct order *order)
{
    for (enum crossword_list which = 0; which < LIST_COUNT; which++)
        word_list_free(&order->lists[which]);
}
