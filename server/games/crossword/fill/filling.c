#include "server/games/crossword/fill/filling.h"

#include "engine/base/alloc.h"
#include "engine/crossword/fill/filler.h"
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
            free(entry->clue);
            entry->clue = memcpy(xcalloc(size + 1, 1), clue, size);
        }
    }
}

json_t *work_fill(const json_t *args, const struct budget *budget,
                  struct crossword_progress *progress, struct error *err)
{
    static const char *const outcomes[] = {"filled", "impossible", "timeout"};
    struct workspace workspace = {0};
    json_t *result = NULL;
    if (workspace_open(&workspace, args, true, err)) {
        struct random random = random_from_text(workspace.order.seed);
        struct fill_options options = {true,   CHOOSY_FAILURES, 0, random_next(&random),
                                       budget, progress};
        enum fill_result outcome =
            crossword_fill(&workspace.draft.puzzle, workspace.index, &options);
        if (outcome == FILL_DONE)
            offer_clues(&workspace);
        result =
            json_pack("{s:s, s:o*}", "status", outcomes[outcome], "puzzle",
                      outcome == FILL_DONE ? crossword_to_json(&workspace.draft.puzzle) : NULL);
    }
    workspace_close(&workspace);
    return result;
}
