#include "server/games/crossword/fill/filling.h"

#include "engine/base/alloc.h"
#include "engine/crossword/generate/around.h"
#include "server/games/crossword/fill/workspace.h"
#include "server/games/crossword/grid/puzzle_json.h"

#include <string.h>

enum { CHOOSY_FAILURES = 3000 };

static void offer_clues(struct workspace *workspace)
{
    struct crossword *puzzle = &workspace->draft.puzzle;
    for (size_t i = 0; i < puzzle->entry_count; i++) {
        struct crossword_entry *entry = &puzzle->entries[i];
        uint32_t letters[CROSSWORD_MAX_ENTRY];
        crossword_read_answer(puzzle, entry, letters);
        const struct word *word = vocabulary_find(&workspace->bank, letters, entry->count);
        const char *clue = NULL;
        size_t size = 0;
        if (!entry->enumeration[0])
            word_copy_enumeration(word, entry);
        if ((!entry->clue || !entry->clue[0]) && word_next_clue(word, &clue, &size)) {
            if (word->hard_clue_size && !word_is_users(word) &&
                workspace->order.request.words.difficulty == CROSSWORD_HARD)
                clue = word_hard_clue(word), size = word->hard_clue_size;
            free(entry->clue);
            entry->clue = memcpy(xcalloc(size + 1, 1), clue, size);
        }
    }
}

/* {cell, entries: [{number, direction, pattern}]} */
static json_t *crossing_to_json(const struct crossword *puzzle, int cell)
{
    json_t *entries = json_array();
    for (const struct crossword_entry *entry = puzzle->entries;
         entry < puzzle->entries + puzzle->entry_count; entry++) {
        struct buffer pattern = {0};
        bool passes = false;
        for (int i = 0; i < entry->count; i++) {
            uint32_t letter = puzzle->cells[entry->cells[i]];
            crossword_append_cell(&pattern, letter < CROSSWORD_REBUS ? letter : '*');
            passes |= entry->cells[i] == cell;
        }
        if (passes)
            json_array_append_new(entries,
                                  json_pack("{s:i, s:s, s:s}", "number", entry->number, "direction",
                                            crossword_direction_names[entry->direction], "pattern",
                                            pattern.data));
        buffer_free(&pattern);
    }
    return json_pack("{s:[i, i], s:o}", "cell", strip_x(puzzle->strip, cell),
                     strip_y(puzzle->strip, cell), "entries", entries);
}

static enum fill_result fill(struct workspace *workspace, bool moves_blocks,
                             struct fill_options *options)
{
    struct crossword *puzzle = &workspace->draft.puzzle;
    struct random random = random_from_text(workspace->order.seed);
    options->seed = random_next(&random);
    if (moves_blocks)
        return crossword_fill_around(puzzle, &workspace->order.request.words, &workspace->bank,
                                     options);
    struct word_index *index = word_index_create(&workspace->bank, &random);
    enum fill_result result = crossword_fill(puzzle, index, options);
    word_index_destroy(index);
    return result;
}

static json_t *fill_to_json(struct workspace *workspace, bool moves_blocks,
                            struct fill_options options)
{
    const struct crossword *puzzle = &workspace->draft.puzzle;
    uint32_t before[STRIP_MAX_CELLS];
    int cell = STRIP_NOWHERE, moved = 0;
    memcpy(before, puzzle->cells, sizeof before);
    options.hardest_cell = &cell;
    enum fill_result result = fill(workspace, moves_blocks, &options);
    if (result != FILL_DONE)
        return json_pack("{s:s, s:o*}", "status",
                         result == FILL_IMPOSSIBLE ? "impossible" : "timeout", "crossing",
                         cell == STRIP_NOWHERE ? NULL : crossing_to_json(puzzle, cell));
    offer_clues(workspace);
    for (int i = 0; i < strip_cells(puzzle->strip); i++)
        moved += (before[i] == CROSSWORD_BLOCK) != (puzzle->cells[i] == CROSSWORD_BLOCK);
    return json_pack("{s:s, s:i, s:o}", "status", "filled", "changed_blocks", moved, "puzzle",
                     crossword_to_json(puzzle));
}

json_t *work_fill(const json_t *args, const struct budget *budget,
                  struct crossword_progress *progress, struct error *err)
{
    struct workspace workspace = {.order.budget = budget};
    json_t *result = NULL;
    if (workspace_open(&workspace, args, err)) {
        /* Hardly any pattern that was drawn without its words can be filled in Chinese. */
        bool is_chinese = workspace.order.request.words.language == CROSSWORD_CHINESE;
        result = fill_to_json(
            &workspace, field_boolean(args, "move_blocks", is_chinese),
            (struct fill_options){true, CHOOSY_FAILURES, .budget = budget, .progress = progress});
    }
    workspace_close(&workspace);
    return result;
}
