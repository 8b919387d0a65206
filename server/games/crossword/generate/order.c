#include "server/games/crossword/generate/order.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/generate/series.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/runtime/secret.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum { DAY_S = 24 * 60 * 60 };

const char *const order_list_names[] = {"words", "words_across", "words_down", "words_seam", NULL};
const char *const order_words_as_names[] = {"theme", "vocabulary", NULL};

bool order_use_list(struct order *order, enum crossword_list which, struct error *err)
{
    const struct word_list *list = &order->lists[which];
    const char *name = order_list_names[which];
    order->request.words.lists[which] = &list->vocabulary;
    for (size_t i = 0; i < order->clues.vocabulary.count; i++) {
        const struct word *clued = &order->clues.vocabulary.words[i];
        struct word *word = vocabulary_find(&list->vocabulary, clued->letters, clued->length);
        if (word && word_has_clue(clued))
            word->clues = clued->clues;
    }
    if (list->vocabulary.count)
        return true;
    if (!list->skipped_kept)
        return error_field(err, name, "%s is empty; put an answer and its clue on each row",
                           name) ||
               error_cause(err, "no_words");
    const struct skipped_row *last = &list->skipped[list->skipped_kept - 1];
    return error_field(err, name, "%s has no usable row; line %zu is skipped because %s", name,
                       last->line, skip_notes[last->reason].detail) ||
           error_cause(err, "no_words");
}

static bool read_clues(struct order *order, const json_t *args, struct error *err)
{
    if (!field_is_given(args, "clues"))
        return true;
    const struct word_list *clues = &order->clues;
    return list_from_json(&order->clues, args, "clues", err) &&
           (!clues->skipped_count ||
            error_field(err, "clues", "clues[%zu] cannot be used because %s",
                        clues->skipped->line - 1, skip_notes[clues->skipped->reason].detail));
}

static bool read_lists(struct order *order, const json_t *args, struct error *err)
{
    for (enum crossword_list which = 0; which < LIST_COUNT; which++) {
        struct word_list *list = &order->lists[which];
        const char *name = order_list_names[which];
        list->budget = order->budget;
        if (field_is_given(args, name) &&
            !(list_from_json(list, args, name, err) && list_is_clear(list, name, err) &&
              order_use_list(order, which, err)))
            return false;
    }
    return true;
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

static bool read_day(struct order *order, const json_t *args, struct error *err)
{
    const char *date = field_text(args, "day", NULL);
    if (!date)
        return true;
    struct tm parts = {0};
    char again[sizeof "2000-01-01"] = "";
    time_t seconds = strptime(date, "%Y-%m-%d", &parts) ? timegm(&parts) : -1;
    strftime(again, sizeof again, "%Y-%m-%d", &parts);
    order->is_daily = true;
    order->day = (int)(seconds / DAY_S);
    return (seconds >= 0 && text_equal(again, date)) ||
           error_field(err, "day", "day must be a date from 1970 on, such as 2027-01-31");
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
    return read_clues(order, args, err) && read_lists(order, args, err) &&
           read_seed(order, args, err) && read_day(order, args, err);
}

bool order_generate(struct order *order, const struct budget *budget, struct crossword *puzzle,
                    struct error *err)
{
    if (!order->is_daily)
        return crossword_generate(&order->request, budget, puzzle, err);
    for (enum crossword_list which = 0; which < LIST_COUNT; which++)
        if (order->request.words.lists[which])
            return error_field(err, "day", "day makes puzzles of built-in words; leave out %s",
                               order_list_names[which]);
    return crossword_generate_daily(&order->request, order->day, budget, puzzle, err);
}

static void show_word(json_t *report, const char *name, const struct word *word)
{
    json_t *words = json_object_get(report, name);
    if (json_array_size(words) < LIST_MAX_SHOWN)
        json_array_append_new(words, word_answer_to_json(word));
}

json_t *order_report(const struct order *order, const struct crossword *puzzle)
{
    json_t *report = json_pack("{s:[], s:[]}", "unplaced", "unclued");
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
        list_report_losses(report, list, order_list_names[which]);
        for (size_t i = 0; i < list->vocabulary.count; i++) {
            const struct word *word = &list->vocabulary.words[i];
            const struct word *known =
                vocabulary_enter(&seen, word->letters, word->length, &is_new);
            if (is_new)
                show_word(report, "unplaced", word);
            else if (known < seen.words + answers && !word_has_clue(word))
                show_word(report, "unclued", word);
        }
    }
    json_object_set_new(report, "unplaced_count", json_integer((json_int_t)(seen.count - answers)));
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
    word_list_free(&order->clues);
}
