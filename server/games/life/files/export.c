/* A world's cells at any moment as an answer: a file, a frame, or a checkpoint for a fork. */
#include "server/games/life/files/export.h"

#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/life/cells/capacity.h"
#include "server/games/life/cells/rules.h"
#include "server/games/life/commands/commands.h"
#include "server/games/life/files/notes.h"
#include "server/games/life/frames/frames.h"

#include <stdio.h>

enum {
    MAX_FILE_BYTES = 64 << 20,
    DESCRIPTION_INDEX = 0xffff,
    FORMAT_RULE_FILE = LIFE_PLAINTEXT + 1
};

const char *const export_formats[] = {[LIFE_RLE] = "rle",
                                      [LIFE_MACROCELL] = "mc",
                                      [LIFE_PLAINTEXT] = "cells",
                                      [FORMAT_RULE_FILE] = "rule",
                                      NULL};

static bool is_for_fork(const struct command *cmd)
{
    return text_equal(cmd->name, "checkpoint");
}

static int format_of(const json_t *args)
{
    return field_choice(args, "format", export_formats, LIFE_RLE);
}

static bool write_rule_file(const struct life_rule *rule, struct buffer *out, struct error *err)
{
    if (!life_rule_source(rule))
        return error_set(err, ERR_INVALID, "bad_format",
                         "the rule %s has no file: its text says all", rule->text) ||
               error_cause(err, "no_rule_file");
    buffer_append_text(out, life_rule_source(rule));
    return true;
}

bool export_write(struct life_world *cells, const json_t *args, const json_t *notes,
                  struct buffer *out, struct error *err)
{
    if (format_of(args) == FORMAT_RULE_FILE)
        return write_rule_file(life_world_rule(cells), out, err);
    struct life_box box = change_read_box(args);
    bool is_part = field_is_given(args, "x");
    struct life_write_options options = {(enum life_format)format_of(args), MAX_FILE_BYTES,
                                         is_part ? &box : NULL,
                                         notes_credits(is_part ? NULL : notes)};
    return life_file_write(cells, &options, out, err);
}

static void write_frame(struct computation *work, struct evolution *from)
{
    struct life_viewport viewport = frame_viewport(work->cmd->args, MAX_VIEWPORT_PIXELS);
    const struct cell_summary *summary = &work->summary;
    frame_write_whole(&work->output, work->cmd->room, &viewport, summary, from->cells);
    if (!field_integer(work->cmd->args, "describe", 0))
        return;
    json_t *description = summary_to_json(summary);
    json_object_update_new(description, rules_describe(life_world_rule(from->cells)));
    char *text = json_dumps(description, JSON_COMPACT);
    frame_write_tile(&work->output, DESCRIPTION_INDEX, text, strlen(text));
    free(text);
    json_decref(description);
}

static bool is_frame(const struct command *cmd)
{
    return text_equal(cmd->name, "frame");
}

static bool write_answer(struct computation *work, struct evolution *from, struct error *err)
{
    work->summary = evolution_summarise(from);
    if (is_frame(work->cmd))
        write_frame(work, from);
    else if (is_for_fork(work->cmd))
        life_world_save(from->cells, &work->output);
    else
        return export_write(from->cells, work->cmd->args, work->result, &work->output, err);
    return true;
}

static bool write_own_cells(struct computation *work, struct error *err)
{
    return write_answer(work, &work->evolution, err);
}

static void send_file(struct computation *work)
{
    const struct world *world = work->room->state;
    /* A first dot would hide the file, and some system refuses each of the other characters. */
    const char *title = world->name + strspn(world->name, ". ");
    char name[sizeof world->name + sizeof ".cells"];
    snprintf(name, sizeof name, "%s.%s", *title ? title : "world",
             export_formats[format_of(work->cmd->args)]);
    /* Golly finds a rule's file by its name. */
    const char *rule = work->summary.rule.text;
    if (format_of(work->cmd->args) == FORMAT_RULE_FILE)
        snprintf(name, sizeof name, "%.*s.rule", (int)strcspn(rule, ":"), rule);
    for (char *at = name; (at = strpbrk(at, "/\\:*?\"<>|"));)
        *at = '_';
    command_answer_file(work->cmd, &work->output, "text/plain; charset=utf-8", name);
}

static void send_answer(struct computation *work, const struct error *err)
{
    if (err)
        command_fail(work->cmd, err);
    else if (is_frame(work->cmd))
        command_answer_file(work->cmd, &work->output, "application/octet-stream", NULL);
    else if (is_for_fork(work->cmd))
        command_reply(work->cmd, &(struct reply){.status = 200,
                                                 .result = work->result,
                                                 .file = &work->output,
                                                 .content_type = "application/octet-stream"});
    else
        send_file(work);
    computation_destroy(work);
}

/* A running world waits only for the copy, unless there is no memory for one. */
static bool writes_from_copy(const struct room *room, const struct command *cmd)
{
    const struct world *world = room->state;
    return world->running && !is_frame(cmd) && !field_is_given(cmd->args, "x") &&
           capacity_cap(room->hall, 0) >= world->summary.memory;
}

void answer_cells(struct room *room, struct command *cmd)
{
    struct hall *hall = room->hall;
    const char *without = field_text(cmd->args, "without", NULL);
    struct moment moment;
    struct error err;
    if (!check_box(cmd->args, &err) || !read_moment(room, cmd->args, &moment, &err) ||
        (without && !access_check(&room->common, cmd, ACCESS_OWNER, &err)) ||
        !hall_admit_job(hall, cmd, hall->simulation, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct computation *work = computation_create(hall, room, send_answer);
    work->cmd = cmd;
    work->budget_ms = hall->limits.replay_ms;
    work->arrive = write_own_cells;
    work->result = json_deep_copy(((struct world *)room->state)->notes);
    if (without || field_is_given(cmd->args, "generation") || field_is_given(cmd->args, "seq")) {
        computation_start_from_past(work, moment, without);
    } else {
        work->depart = writes_from_copy(room, cmd) ? NULL : write_answer;
        computation_start_from_present(work);
    }
}

void export_for_fork(const struct command *cmd, const json_t *fork, reply_callback *reply,
                     void *context)
{
    json_t *moment = json_deep_copy(fork);
    json_object_del(moment, "world");
    hall_ask(cmd, &life_game, field_text(fork, "world", ""), "checkpoint", moment, reply, context);
}
