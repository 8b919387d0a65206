#include "server/games/crossword/words/preview.h"

#include "engine/base/alloc.h"
#include "engine/crossword/words/bank.h"
#include "engine/crossword/words/glossary.h"
#include "server/games/crossword/words/lists.h"

enum { SAMPLE_WORDS = 20, SHOWN_ROWS = 20, SHOWN_CELL_BYTES = 120 };

static void show_row(void *table, const struct table_row *row, bool is_header)
{
    if (json_array_size(table) == SHOWN_ROWS)
        return;
    json_t *cells = json_array();
    for (int column = 0; column < MIN_OF(row->count, (int)LIST_MAX_COLUMNS); column++) {
        char text[SHOWN_CELL_BYTES];
        span_copy_printable(row->cells[column], text, sizeof text);
        json_array_append_new(cells, json_string(text));
    }
    json_array_append_new(table, json_pack("{s:I, s:b, s:o}", "line", (json_int_t)row->line,
                                           "header", is_header, "cells", cells));
}

/* The word with its built-in clues and, in English, its definitions. */
static json_t *offer_for(const struct word *word, bool is_english, struct vocabulary *keeper)
{
    json_t *offer = word_to_json(word), *clues = json_object_get(offer, "clues");
    struct word defined = {.clues = is_english ? glossary_define(word, keeper) : ""};
    const char *clue = NULL;
    for (size_t size = 0; word_next_clue(&defined, &clue, &size);) {
        json_t *definition = json_stringn(clue, size);
        if (!json_equal(definition, json_array_get(clues, 0)))
            json_array_append(clues, definition);
        json_decref(definition);
    }
    return offer;
}

/* The first words that came without a clue, each with the built-in clues that it could take. */
static json_t *offer_clues(const struct vocabulary *words, const json_t *args)
{
    struct vocabulary unclued = {0}, bank = {0};
    bool is_new;
    for (const struct word *word = words->words;
         word && word < words->words + words->count && unclued.count < LIST_MAX_SHOWN; word++)
        if (!word_has_clue(word))
            vocabulary_enter(&unclued, word->letters, word->length, &is_new)->enumeration =
                word->enumeration;
    bool is_chinese = unclued.count && crossword_is_syllable(unclued.words[0].letters[0]);
    struct word_sources sources = {field_choice(args, "language", crossword_language_names,
                                                is_chinese ? CROSSWORD_CHINESE : CROSSWORD_ENGLISH),
                                   .lists = {&unclued}, .lists_are_vocabulary = true};
    if (unclued.count)
        bank_gather(&sources, &bank);
    json_t *offers = json_array();
    for (size_t i = 0; i < bank.count; i++)
        json_array_append_new(
            offers, offer_for(&bank.words[i], sources.language == CROSSWORD_ENGLISH, &bank));
    vocabulary_free(&bank);
    vocabulary_free(&unclued);
    return offers;
}

static json_t *describe(const struct word_list *list, const json_t *args)
{
    json_t *sample = json_array();
    json_int_t unclued = 0;
    for (size_t i = 0; i < list->vocabulary.count; i++) {
        unclued += !word_has_clue(&list->vocabulary.words[i]);
        if (i < SAMPLE_WORDS)
            json_array_append_new(sample, word_to_json(&list->vocabulary.words[i]));
    }
    json_t *result =
        json_pack("{s:I, s:I, s:o, s:o}", "count", (json_int_t)list->vocabulary.count, "unclued",
                  unclued, "sample", sample, "unclued_words", offer_clues(&list->vocabulary, args));
    list_report_losses(result, list, NULL);
    if (json_is_string(json_object_get(args, "words")))
        json_object_update_new(result,
                               json_pack("{s:o, s:O}", "format", list_format_to_json(&list->format),
                                         "table", list->context));
    if (list->doubt.code)
        json_object_set_new(result, "question",
                            json_pack("{s:s, s:s, s:s}", "code", list->doubt.code, "choice",
                                      format_choice_names[list->doubt.choice], "detail",
                                      list->doubt.question));
    return result;
}

json_t *work_preview_words(const json_t *args, const struct budget *budget,
                           struct crossword_progress *progress, struct error *err)
{
    (void)progress;
    struct word_list list = {.budget = budget, .watch = show_row, .context = json_array()};
    bool ok = list_from_json(&list, args, "words", err) &&
              (field_boolean(args, "ask", false) || list_is_clear(&list, "words", err));
    json_t *result = ok ? describe(&list, args) : NULL;
    json_decref(list.context);
    word_list_free(&list);
    return result;
}
