/* Cells as an answer: a file or a frame of a world at any moment, or a pattern evolved. */
#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/life/cells/seeds.h"
#include "server/games/life/commands/commands.h"
#include "server/games/life/frames/frames.h"

enum { MAX_FILE_BYTES = 64 << 20 };

static const char *const formats[] = {
    [LIFE_RLE] = "rle", [LIFE_MACROCELL] = "mc", [LIFE_PLAINTEXT] = "cells", NULL};
static const char *const file_names[] = {
    [LIFE_RLE] = "world.rle", [LIFE_MACROCELL] = "world.mc", [LIFE_PLAINTEXT] = "world.cells"};

// clang-format off
#define FORMAT_FIELD {"format", FIELD_CHOICE, .choices = formats}
// clang-format on

const struct field export_fields[] = {FORMAT_FIELD, BOX_FIELDS(false), MOMENT_FIELDS(false), {0}};
const struct field frame_fields[] = {
    BOX_FIELDS(true),
    MOMENT_FIELDS(false),
    {"zoom", FIELD_INTEGER, 0, LIFE_MAX_ZOOM},
    {"without", FIELD_LINE, 1, ID_SIZE - 1},
    {0},
};
const struct field evolve_fields[] = {
    SEED_FIELDS, FORMAT_FIELD, {"generations", FIELD_INTEGER, 0, LAST_GENERATION}, {0}};

/* Marks, as its `prepared`, an export that a fork has asked for. */
static char for_fork;

static enum life_format format_of(const struct command *cmd)
{
    return (enum life_format)field_choice(cmd->args, "format", formats, LIFE_RLE);
}

static bool write_file(struct computation *computation, struct evolution *from, struct error *err)
{
    const json_t *args = computation->cmd->args;
    struct life_box box = timeline_read_box(args);
    if (computation->cmd->prepared == &for_fork) {
        life_world_save(from->cells, &computation->output);
        return true;
    }
    return life_world_write(from->cells, format_of(computation->cmd),
                            field_is_given(args, "x") ? &box : NULL, MAX_FILE_BYTES,
                            &computation->output, err);
}

static bool write_frame(struct computation *computation, struct evolution *from, struct error *err)
{
    (void)err;
    struct life_viewport viewport = frame_viewport(computation->cmd->args, MAX_VIEWPORT_PIXELS);
    struct cell_summary summary = evolution_summarise(from);
    frame_write_whole(&computation->output, computation->cmd->room, &viewport, &summary,
                      from->cells);
    return true;
}

static bool is_frame(const struct command *cmd)
{
    return text_equal(cmd->name, "frame");
}

static bool write_answer(struct computation *computation, struct evolution *from, struct error *err)
{
    return (is_frame(computation->cmd) ? write_frame : write_file)(computation, from, err);
}

static bool write_past(struct computation *computation, struct error *err)
{
    return write_answer(computation, &computation->evolution, err);
}

static void send_answer(struct computation *computation, const struct error *err)
{
    struct command *cmd = computation->cmd;
    if (err)
        command_fail(cmd, err);
    else if (is_frame(cmd))
        command_answer_file(cmd, &computation->output, "application/octet-stream", NULL);
    else
        command_answer_file(cmd, &computation->output, "text/plain; charset=utf-8",
                            file_names[format_of(cmd)]);
    computation_destroy(computation);
}

static bool check_box(const json_t *args, struct error *err)
{
    static const char *const sides[] = {"y", "width", "height"};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (field_is_given(args, sides[i]) != field_is_given(args, "x"))
            return error_field(err, sides[i], "give all of x, y, width and height, or none");
    return true;
}

void answer_cells(struct room *room, struct command *cmd)
{
    struct hall *hall = room->hall;
    const char *without = field_text(cmd->args, "without", NULL);
    bool is_past =
        without || field_is_given(cmd->args, "generation") || field_is_given(cmd->args, "seq");
    struct moment moment;
    struct error err;
    if (!check_box(cmd->args, &err) || !read_moment(room, cmd->args, &moment, &err) ||
        (without && !access_check(&room->common, cmd, ACCESS_OWNER, &err)) ||
        !hall_admit_job(hall, cmd, hall->simulation, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct computation *computation = computation_create(hall, room, send_answer);
    computation->cmd = cmd;
    computation->budget_ms = hall->limits.replay_ms;
    if (is_past) {
        computation->arrive = write_past;
        computation_start_from_past(computation, moment, without);
    } else {
        computation->depart = write_answer;
        computation_start_from_present(computation);
    }
}

void export_for_fork(const struct command *cmd, const json_t *fork, reply_callback *reply,
                     void *context)
{
    json_t *moment = json_deep_copy(fork);
    json_object_del(moment, "world");
    struct command *query =
        command_create(&life_game, field_text(fork, "world", ""), "export", moment);
    query->actor = cmd->actor;
    query->prepared = &for_fork;
    query->reply = reply;
    query->context = context;
    hall_query(cmd->hall, query);
}

static bool begin_evolving(struct computation *computation, struct evolution *live,
                           struct error *err)
{
    (void)live;
    const json_t *args = computation->cmd->args;
    struct life_world *cells = computation->evolution.cells =
        seed_cells(args, computation->memory_cap, err);
    if (!cells)
        return false;
    int64_t generations = field_integer(args, "generations", 1);
    if (generations > LAST_GENERATION - life_world_generation(cells))
        return error_field(err, "generations", "a generation must be less than 2^63 - 1");
    computation->target = life_world_generation(cells) + generations;
    return true;
}

static void send_evolved(struct computation *computation, const struct error *err)
{
    const struct cell_summary *summary = &computation->summary;
    const struct life_box *box = &summary->bounds;
    if (err) {
        command_fail(computation->cmd, err);
    } else {
        json_t *body = summary_to_json(summary);
        json_object_update_new(
            body,
            json_pack("{s:o, s:o, s:o, s:s}", "width",
                      json_decimal(summary->population ? box->right - box->left + 1 : 0), "height",
                      json_decimal(summary->population ? box->bottom - box->top + 1 : 0), "period",
                      summary->fate.period ? json_integer(summary->fate.period) : json_null(),
                      "pattern", computation->output.size ? computation->output.data : ""));
        command_answer(computation->cmd, body);
    }
    computation_destroy(computation);
}

void answer_evolve(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (!seed_settle(cmd->args, &err) || !hall_admit_job(hall, cmd, hall->simulation, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct computation *computation = computation_create(hall, NULL, send_evolved);
    computation->cmd = cmd;
    computation->budget_ms = hall->limits.step_ms;
    computation->depart = begin_evolving;
    computation->arrive = write_past;
    computation->probes = true;
    computation_start(computation);
}
