#include "server/games/crossword/generate/work.h"

#include "engine/base/alloc.h"
#include "engine/crossword/fill/filler.h"
#include "engine/crossword/fill/suggest.h"
#include "server/games/crossword/generate/order.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/grid/sent_puzzle.h"

#include <string.h>

enum { DEFAULT_SUGGESTIONS = 50, CHOOSY_FAILURES = 3000, SAMPLE_WORDS = 20 };

json_t *work_generate(const json_t *args, const struct budget *budget,
                      struct crossword_progress *progress, struct error *err)
{
    struct order order = {0};
    struct crossword puzzle = {0};
    bool is_read = order_from_json(&order, args, err);
    order.request.progress = progress;
    json_t *result = is_read && crossword_generate(&order.request, budget, &puzzle, err)
                         ? order_result(&order, &puzzle)
                         : NULL;
    crossword_free(&puzzle);
    order_free(&order);
    return result;
}

json_t *work_validate(const json_t *args, const struct budget *budget,
                      struct crossword_progress *progress, struct error *err)
{
    (void)budget, (void)progress;
    struct sent_puzzle draft = {0};
    struct findings findings = {0};
    json_t *result = NULL;
    if (sent_puzzle_from_json(&draft, args, field_boolean(args, "complete_entries", false), err)) {
        int language = field_choice(args, "language", crossword_language_names, 0);
        crossword_validate(&draft.puzzle, language == CROSSWORD_CHINESE, draft.answers, &findings);
        result = json_pack("{s:b, s:b, s:o, s:o}", "valid", findings.is_valid, "twisted",
                           findings.is_twisted, "findings",
                           findings_to_json(draft.puzzle.strip, &findings), "puzzle",
                           crossword_to_json(&draft.puzzle));
    }
    findings_free(&findings);
    sent_puzzle_free(&draft);
    return result;
}

/* A draft with the words that may go into it. Zero-initialise it. */
struct workspace {
    struct sent_puzzle draft;
    struct order order;
    struct vocabulary bank;
    struct word_index *index;
};

static bool has_sound_paths(const struct sent_puzzle *draft, struct error *err)
{
    struct findings findings = {0};
    crossword_validate(&draft->puzzle, false, draft->answers, &findings);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < findings.count; i++) {
        enum finding_kind kind = findings.items[i].kind;
        if (kind == FINDING_BAD_PATH || kind == FINDING_REPEATED_PATH ||
            kind == FINDING_CROSSING_DISAGREES)
            is_sound = error_field(err, "entries", "%s", findings.items[i].detail);
    }
    findings_free(&findings);
    return is_sound;
}

static bool open_desk(struct workspace *desk, const json_t *args, bool shuffles, struct error *err)
{
    if (!sent_puzzle_from_json(&desk->draft, args, true, err) ||
        !has_sound_paths(&desk->draft, err) || !order_from_json(&desk->order, args, err))
        return false;
    bank_gather(&desk->order.request.words, &desk->bank);
    fill_admit_given_words(&desk->draft.puzzle, &desk->bank);
    struct random random = random_from_text(desk->order.seed);
    desk->index = word_index_create(&desk->bank, shuffles ? &random : NULL);
    return true;
}

static void close_desk(struct workspace *desk)
{
    if (desk->index)
        word_index_destroy(desk->index);
    vocabulary_free(&desk->bank);
    order_free(&desk->order);
    sent_puzzle_free(&desk->draft);
}

static json_t *word_to_json(const struct word *word)
{
    json_t *clues = json_array();
    const char *clue = NULL;
    for (size_t size = 0; word_next_clue(word, &clue, &size);)
        json_array_append_new(clues, json_stringn(clue, size));
    struct crossword_entry entry;
    word_copy_enumeration(word, &entry);
    return json_pack("{s:o, s:s*, s:o}", "answer", word_answer_to_json(word), "enumeration",
                     entry.enumeration[0] ? entry.enumeration : NULL, "clues", clues);
}

static const struct crossword_entry *find_entry(const struct crossword *puzzle, const json_t *args,
                                                struct error *err)
{
    int x = (int)field_integer(args, "x", 0), y = (int)field_integer(args, "y", 0);
    int direction = field_choice(args, "direction", crossword_direction_names, 0);
    for (size_t i = 0; x < puzzle->strip.length && i < puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &puzzle->entries[i];
        for (int k = 0; k < entry->count && (int)entry->direction == direction; k++)
            if (entry->cells[k] == strip_cell(puzzle->strip, x, y))
                return entry;
    }
    error_format(err, ERR_INVALID, "no_entry", "no %s entry passes through (%d, %d)",
                 crossword_direction_names[direction], x, y);
    error_name_field(err, "direction");
    return NULL;
}

static json_t *suggest_for(struct workspace *desk, const struct crossword_entry *entry,
                           size_t limit)
{
    size_t count;
    struct suggestion *list = crossword_suggest(&desk->draft.puzzle, entry, desk->index, &count);
    json_t *words = json_array();
    for (size_t i = 0; i < MIN_OF(count, limit); i++) {
        json_t *word = word_to_json(list[i].word);
        int room = list[i].crossing_words;
        json_object_update_new(word, json_pack("{s:i, s:o}", "level", list[i].word->level,
                                               "crossing_words",
                                               room < 0 ? json_null() : json_integer(room)));
        json_array_append_new(words, word);
    }
    free(list);
    return json_pack("{s:I, s:o}", "total", (json_int_t)count, "words", words);
}

json_t *work_suggest(const json_t *args, const struct budget *budget,
                     struct crossword_progress *progress, struct error *err)
{
    (void)budget, (void)progress;
    struct workspace desk = {0};
    const struct crossword_entry *entry =
        open_desk(&desk, args, false, err) ? find_entry(&desk.draft.puzzle, args, err) : NULL;
    size_t limit = (size_t)field_integer(args, "limit", DEFAULT_SUGGESTIONS);
    json_t *result = entry ? suggest_for(&desk, entry, limit) : NULL;
    close_desk(&desk);
    return result;
}

static void offer_clues(struct workspace *desk)
{
    struct crossword *puzzle = &desk->draft.puzzle;
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        struct crossword_entry *entry = &puzzle->entries[i];
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        crossword_read_answer(puzzle, entry, letters);
        const struct word *word = vocabulary_find(&desk->bank, letters, entry->count);
        const char *clue = NULL;
        size_t size = 0;
        if (!entry->enumeration[0])
            word_copy_enumeration(word, entry);
        if ((!entry->clue || !entry->clue[0]) && word_next_clue(word, &clue, &size)) {
            free(entry->clue);
            entry->clue = memcpy(xcalloc(size + 1, 1), clue, size);
        }
    }
}

json_t *work_fill(const json_t *args, const struct budget *budget,
                  struct crossword_progress *progress, struct error *err)
{
    static const char *const outcomes[] = {"filled", "impossible", "timeout"};
    struct workspace desk = {0};
    json_t *result = NULL;
    if (open_desk(&desk, args, true, err)) {
        struct random random = random_from_text(desk.order.seed);
        struct fill_options options = {true,   CHOOSY_FAILURES, 0, random_next(&random),
                                       budget, progress};
        enum fill_result outcome = crossword_fill(&desk.draft.puzzle, desk.index, &options);
        if (outcome == FILL_DONE)
            offer_clues(&desk);
        result = json_pack("{s:s, s:o*}", "status", outcomes[outcome], "puzzle",
                           outcome == FILL_DONE ? crossword_to_json(&desk.draft.puzzle) : NULL);
    }
    close_desk(&desk);
    return result;
}

json_t *work_check_words(const json_t *args, const struct budget *budget,
                         struct crossword_progress *progress, struct error *err)
{
    (void)budget, (void)progress;
    struct word_list list = {0};
    json_t *result = NULL;
    if (order_read_list(&list, args, "words", err)) {
        json_t *sample = json_array(), *skipped = json_array();
        json_int_t unclued = 0;
        for (size_t i = 0; i < list.vocabulary.count; i++) {
            unclued += !word_has_clue(&list.vocabulary.words[i]);
            if (i < SAMPLE_WORDS)
                json_array_append_new(sample, word_to_json(&list.vocabulary.words[i]));
        }
        order_append_skipped(skipped, &list, NULL);
        result = json_pack("{s:I, s:I, s:o, s:o}", "count", (json_int_t)list.vocabulary.count,
                           "unclued", unclued, "sample", sample, "skipped", skipped);
    }
    word_list_free(&list);
    return result;
}
