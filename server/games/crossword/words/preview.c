#include "server/games/crossword/words/preview.h"

#include "server/games/crossword/words/lists.h"

enum { SAMPLE_WORDS = 20 };

json_t *work_preview_words(const json_t *args, const struct budget *budget,
                           struct crossword_progress *progress, struct error *err)
{
    (void)budget, (void)progress;
    struct word_list list = {0};
    json_t *result = NULL;
    if (list_from_json(&list, args, "words", err)) {
        json_t *sample = json_array(), *skipped = json_array();
        json_int_t unclued = 0;
        for (size_t i = 0; i < list.vocabulary.count; i++) {
            unclued += !word_has_clue(&list.vocabulary.words[i]);
            if (i < SAMPLE_WORDS)
                json_array_append_new(sample, word_to_json(&list.vocabulary.words[i]));
        }
        list_append_skipped(skipped, &list, NULL);
        result = json_pack("{s:I, s:I, s:o, s:o}", "count", (json_int_t)list.vocabulary.count,
                           "unclued", unclued, "sample", sample, "skipped", skipped);
    }
    word_list_free(&list);
    return result;
}
