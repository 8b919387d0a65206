#include "server/games/crossword/fill/suggestions.h"

#include "engine/base/alloc.h"
#include "engine/crossword/fill/suggest.h"
#include "server/games/crossword/fill/workspace.h"

enum { DEFAULT_SUGGESTIONS = 50 };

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

static json_t *suggest_for(struct workspace *workspace, const struct crossword_entry *entry,
                           size_t limit)
{
    size_t count;
    struct word_index *index = word_index_create(&workspace->bank, NULL);
    struct suggestion *list = crossword_suggest(&workspace->draft.puzzle, entry, index, &count);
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
    word_index_destroy(index);
    return json_pack("{s:I, s:o}", "total", (json_int_t)count, "words", words);
}

json_t *work_suggest(const json_t *args, const struct budget *budget,
                     struct crossword_progress *progress, struct error *err)
{
    (void)progress;
    struct workspace workspace = {.order.budget = budget};
    const struct crossword_entry *entry = workspace_open(&workspace, args, err)
                                              ? find_entry(&workspace.draft.puzzle, args, err)
                                              : NULL;
    size_t limit = (size_t)field_integer(args, "limit", DEFAULT_SUGGESTIONS);
    json_t *result = entry ? suggest_for(&workspace, entry, limit) : NULL;
    workspace_close(&workspace);
    return result;
}
