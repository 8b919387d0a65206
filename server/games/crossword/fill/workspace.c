#include "server/games/crossword/fill/workspace.h"

#include "engine/crossword/fill/filler.h"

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

bool workspace_open(struct workspace *workspace, const json_t *args, struct error *err)
{
    if (!sent_puzzle_from_json(&workspace->draft, args, true, err) ||
        !has_sound_paths(&workspace->draft, err) || !order_from_json(&workspace->order, args, err))
        return false;
    bank_gather(&workspace->order.request.words, &workspace->bank);
    fill_admit_given_words(&workspace->draft.puzzle, &workspace->bank);

    return true;
}

void workspace_close(struct workspace *workspace)
{

    vocabulary_free(&workspace->bank);
    order_free(&workspace->order);
    sent_puzzle_free(&workspace->draft);
}
