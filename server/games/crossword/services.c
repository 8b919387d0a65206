#include "server/games/crossword/services.h"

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
DEFINE_ANSWER(validate)
DEFINE_ANSWER(suggest)
DEFINE_ANSWER(fill)
DEFINE_ANSWER(preview_words)

static const struct field generate_fields[] = {
    ORDER_FIELDS, JOB_FIELD, {"seconds", FIELD_NUMBER, 0, JOB_MAX_SECONDS}, {0}};

/* It also takes the rest of what /crossword/generate answers, so that this can be sent as it is. */
static const struct field validate_fields[] = {
    SENT_PUZZLE_FIELDS,
    {"language", FIELD_CHOICE, .choices = crossword_language_names},
    {"complete_entries", FIELD_BOOLEAN},
    {"seed", FIELD_ANY},
    {"difficulty", FIELD_ANY},
    {"report", FIELD_ANY},
    {0},
};

static const struct field suggest_fields[] = {
    SENT_PUZZLE_FIELDS,
    ORDER_WORD_FIELDS,
    {"x", FIELD_INTEGER, 0, STRIP_MAX_LENGTH - 1, true},
    {"y", FIELD_INTEGER, 0, STRIP_MAX_ROWS - 1, true},
    {"direction", FIELD_CHOICE, .required = true, .choices = crossword_direction_names},
    {"limit", FIELD_INTEGER, 1, MAX_SUGGESTIONS},
    {0},
};

static const struct field fill_fields[] = {
    SENT_PUZZLE_FIELDS,
    ORDER_WORD_FIELDS,
    JOB_FIELD,
    {"move_blocks", FIELD_BOOLEAN},
    {"seed", FIELD_ANY},
    {"seconds", FIELD_NUMBER, 0, JOB_MAX_SECONDS},
    {0},
};

static const struct field words_fields[] = {
    {"words", FIELD_ANY, .required = true},
    LIST_FORMAT_FIELD("words"),
    {"keep_accents", FIELD_BOOLEAN},
    {"language", FIELD_CHOICE, .choices = crossword_language_names},
    {"ask", FIELD_BOOLEAN},
    {0},
};

static const struct field job_fields[] = {{"job", FIELD_LINE, 1, 64, true}, {0}};

const struct service_spec crossword_services[] = {
    {"POST", "/crossword/generate", false, generate_fields, answer_generate},
    {"POST", "/crossword/validate", false, validate_fields, answer_validate},
    {"POST", "/crossword/suggest", false, suggest_fields, answer_suggest},
    {"POST", "/crossword/fill", false, fill_fields, answer_fill},
    {"POST", "/crossword/words", false, words_fields, answer_preview_words},
    {"GET", "/crossword/progress", false, job_fields, making_job_answer_progress},
    {"POST", "/crossword/cancel", false, job_fields, making_job_answer_cancel},
    {"POST", "/crosswords/copy", true, copy_fields, copy_answer},
    {"POST", "/crosswords/import", true, sheet_import_fields, sheet_answer_import},
    {"POST", "/crosswords/daily", true, daily_fields, daily_answer},
    {0},
};
