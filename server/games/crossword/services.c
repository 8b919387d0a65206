#include "server/games/crossword/services.h"

#include "generated/api_fields.h"
#include "server/games/crossword/daily/services.h"
#include "server/games/crossword/fill/filling.h"
#include "server/games/crossword/fill/suggestions.h"
#include "server/games/crossword/generate/generation.h"
#include "server/games/crossword/generate/jobs.h"
#include "server/games/crossword/generate/order.h"
#include "server/games/crossword/grid/sent_puzzle.h"
#include "server/games/crossword/grid/validation.h"
#include "server/games/crossword/solve/copies.h"
#include "server/games/crossword/solve/sheet.h"
#include "server/games/crossword/words/preview.h"

static void send_result(struct command *cmd, void *context, json_t *result, const struct error *err)
{
    (void)context;
    if (result)
        command_answer(cmd, result);
    else
        command_fail(cmd, err);
}

#define DEFINE_ANSWER(name)                                                                        \
    static void answer_##name(struct hall *hall, struct command *cmd)                              \
    {                                                                                              \
        making_job_start(hall, &(struct making_job){cmd, work_##name, send_result});               \
    }

DEFINE_ANSWER(generate)
DEFINE_ANSWER(suggest)
DEFINE_ANSWER(fill)
DEFINE_ANSWER(preview_words)

static void answer_validate(struct hall *hall, struct command *cmd)
{
    making_job_start(hall, &(struct making_job){cmd, work_validate, send_result, .is_brief = true});
}

const struct service_spec crossword_services[] = {
    {"POST", "/crossword/generate", false, api_generate_puzzle, answer_generate},
    {"POST", "/crossword/validate", false, api_validate_puzzle, answer_validate},
    {"POST", "/crossword/suggest", false, api_suggest_words, answer_suggest},
    {"POST", "/crossword/fill", false, api_fill_grid, answer_fill},
    {"POST", "/crossword/words", false, api_read_word_list, answer_preview_words},
    {"GET", "/crossword/progress", false, api_get_job_progress, making_job_answer_progress},
    {"POST", "/crossword/cancel", false, api_cancel_job, making_job_answer_cancel},
    {"POST", "/crosswords/copy", true, api_copy_crossword, copy_answer},
    {"POST", "/crosswords/import", true, api_import_crossword, sheet_answer_import},
    {"POST", "/crosswords/daily", true, api_get_daily_crossword, daily_answer},
    {"GET", "/dailies", true, api_get_daily_archive, daily_answer_archive},
    {"GET", "/dailies/fastest", false, api_list_fastest_dailies, daily_answer_fastest},
    {"POST", "/dailies/listing", true, api_set_daily_listing, daily_answer_listing},
    {0},
};
