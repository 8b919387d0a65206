/* Cells as an answer: a file or a frame of a world at any moment, or a pattern evolved. */
#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/life/commands.h"
#include "server/games/life/frames.h"
#include "server/games/life/seeds.h"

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

static bool write_file(struct journey *journey, struct evolution *from, struct error *err)
{
    const json_t *args = journey->cmd->args;
    struct life_box box = timeline_read_box(args);
    if (journey->cmd->prepared == &for_fork) {
        life_world_save(from->cells, &journey->output);
        return true;
    }
    return life_world_write(from->cells, format_of(journey->cmd),
                            field_is_given(args, "x") ? &box : NULL, MAX_FILE_BYTES,
                            &journey->output, err);
}

static bool write_frame(struct journey *journey, struct evolution *from, struct error *err)
{
    (void)err;
    struct life_viewport viewport = frame_viewport(journey->cmd->args, MAX_VIEWPORT_PIXELS);
    struct facts facts = evolution_facts(from);
    frame_write_whole(&journey->output, journey->cmd->room, &viewport, &facts, from->cells);
    return true;
}

static bool is_frame(const struct command *cmd)
{
    return text_equal(cmd->name, "frame");
}

static bool write_answer(struct journey *journey, struct evolution *from, struct error *err)
{
    return (is_frame(journey->cmd) ? write_frame : write_file)(journey, from, err);
}

static bool write_past(struct journey *journey, struct error *err)
{
    return write_answer(journey, &journey->evolution, err);
}

static void send_answer(struct journey *journey, const struct error *err)
{
    struct command *cmd = journey->cmd;
    if (err)
        command_fail(cmd, err);
    else if (is_frame(cmd))
        command_answer_file(cmd, &journey->output, "application/octet-stream", NULL);
    else
        command_answer_file(cmd, &journey->output, "text/plain; charset=utf-8",
                            file_names[format_of(cmd)]);
    journey_destroy(journey);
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
    struct journey *journey = journey_create(hall, room, send_answer);
    journey->cmd = cmd;
    journey->budget_ms = hall->limits.replay_ms;
    if (is_past) {
        journey->arrive = write_past;
        journey_start_from_past(journey, moment, without);
    } else {
        journey->depart = write_answer;
        journey_start_from_present(journey);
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

static bool begin_evolving(struct journey *journey, struct evolution *live, struct error *err)
{
    (void)live;
    const json_t *args = journey->cmd->args;
    struct life_world *cells = journey->evolution.cells =
        seed_cells(args, journey->memory_cap, err);
    if (!cells)
        return false;
    int64_t generations = field_integer(args, "generations", 1);
    if (generations > LAST_GENERATION - life_world_generation(cells))
        return error_field(err, "generations", "a generation must be less than 2^63 - 1");
    journey->target = life_world_generation(cells) + generations;
    return true;
}

static void send_evolved(struct journey *journey, const struct error *err)
{
    const struct facts *facts = &journey->facts;
    const struct life_box *box = &facts->bounds;
    if (err) {
        command_fail(journey->cmd, err);
    } else {
        json_t *body = facts_to_json(facts);
        json_object_update_new(
            body,
            json_pack("{s:o, s:o, s:o, s:s}", "width",
                      json_decimal(facts->population ? box->right - box->left + 1 : 0), "height",
                      json_decimal(facts->population ? box->bottom - box->top + 1 : 0), "period",
                      facts->fate.period ? json_integer(facts->fate.period) : json_null(),
                      "pattern", journey->output.size ? journey->output.data : ""));
        command_answer(journey->cmd, body);
    }
    journey_destroy(journey);
}

void answer_evolve(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (!seed_settle(cmd->args, &err) || !hall_admit_job(hall, cmd, hall->simulation, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct journey *journey = journey_create(hall, NULL, send_evolved);
    journey->cmd = cmd;
    journey->budget_ms = hall->limits.step_ms;
    journey->depart = begin_evolving;
    journey->arrive = write_past;
    journey->probes = true;
    journey_start(journey);
}
