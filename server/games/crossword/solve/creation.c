/* Where a room's puzzle comes from. */
#include "server/games/crossword/generate/generation.h"
#include "server/games/crossword/generate/jobs.h"
#include "server/games/crossword/generate/order.h"
#include "server/games/crossword/solve/sheet.h"

enum { MAX_TITLE = 80 };

const struct field sheet_creation_fields[] = {
    ORDER_FIELDS,
    JOB_FIELD,
    {"seconds", FIELD_NUMBER, 0, JOB_MAX_SECONDS},
    {"title", FIELD_LINE, 0, MAX_TITLE},
    {0},
};

void sheet_prepare_creation(struct room *room, struct command *cmd)
{
    making_job_prepare(room, cmd, work_generate);
}

bool sheet_decide_creation(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    (void)room, (void)err;
    const json_t *made = cmd->prepared;
    const char *title = field_text(cmd->args, "title", "");
    /* Field by field, so that the seed is not stored. */
    json_t *puzzle =
        json_pack("{s:O, s:O, s:O, s:O}", "length", json_object_get(made, "length"), "width",
                  json_object_get(made, "width"), "rows", json_object_get(made, "rows"), "entries",
                  json_object_get(made, "entries"));
    events_add(&out->events, "composed", NULL,
               json_pack("{s:o, s:s*, s:O, s:O}", "puzzle", puzzle, "title", *title ? title : NULL,
                         "language", json_object_get(made, "language"), "difficulty",
                         json_object_get(made, "difficulty")));
    out->result = json_deep_copy(json_object_get(made, "report"));
    return true;
}
