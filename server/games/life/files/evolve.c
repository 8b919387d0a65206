/* A pattern evolved without a world. */
#include "server/games/life/cells/seeds.h"
#include "server/games/life/commands/commands.h"
#include "server/games/life/files/export.h"

static bool begin_evolving(struct computation *work, struct evolution *live, struct error *err)
{
    (void)live;
    const json_t *args = work->cmd->args;
    struct life_world *cells = work->evolution.cells =
        seed_cells(args, work->memory_cap, &work->result, err);
    if (!cells)
        return false;
    int64_t generations = field_integer(args, "generations", 1);
    if (generations > LAST_GENERATION - life_world_generation(cells))
        return error_field(err, "generations", "a generation must be less than 2^63 - 1");
    work->target = life_world_generation(cells) + generations;
    return true;
}

static int append_json(const char *text, size_t size, void *buffer)
{
    buffer_append(buffer, text, size);
    return 0;
}

/* The answer can be long, so even its JSON is written here, off the loop. */
static bool write_evolved(struct computation *work, struct error *err)
{
    const struct cell_summary *summary = &work->summary;
    const struct life_box *box = &summary->bounds;
    struct buffer file = {0};
    bool ok = export_write(work->evolution.cells, work->cmd->args, work->result, &file, err);
    if (ok) {
        json_t *body = summary_to_json(summary);
        json_object_update_new(
            body,
            json_pack("{s:o, s:o, s:o, s:s}", "width",
                      json_decimal(summary->population ? box->right - box->left + 1 : 0), "height",
                      json_decimal(summary->population ? box->bottom - box->top + 1 : 0), "period",
                      summary->fate.period ? json_integer(summary->fate.period) : json_null(),
                      "pattern", file.size ? file.data : ""));
        json_object_update(body, work->result);
        json_dump_callback(body, append_json, &work->output, JSON_COMPACT);
        json_decref(body);
    }
    buffer_free(&file);
    return ok;
}

static void send_evolved(struct computation *work, const struct error *err)
{
    if (err)
        command_fail(work->cmd, err);
    else
        command_answer_file(work->cmd, &work->output, "application/json", NULL);
    computation_destroy(work);
}

void answer_evolve(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (!seed_settle(cmd->args, &err) || !hall_admit_job(hall, cmd, hall->simulation, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct computation *work = computation_create(hall, NULL, send_evolved);
    work->cmd = cmd;
    work->budget_ms = hall->limits.step_ms;
    work->depart = begin_evolving;
    work->arrive = write_evolved;
    work->probes = true;
    work->is_bulk = true;
    computation_start(work);
}
