#include "server/games/crossword/grid/validation.h"

#include "engine/crossword/words/bank.h"
#include "server/games/crossword/grid/puzzle_json.h"
#include "server/games/crossword/grid/sent_puzzle.h"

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
