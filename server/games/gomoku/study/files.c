/* Importing and exporting games. A library takes too long for the loop, so workers do both. */
#include "engine/base/text.h"
#include "engine/gomoku/records/formats.h"
#include "server/games/gomoku/study/job.h"
#include "server/games/gomoku/study/record_json.h"
#include "server/games/gomoku/study/study.h"

#include <sodium.h>
#include <stdio.h>

enum { BYTES_PER_COMPUTATION = 32 << 10, VARIATIONS_PER_COMPUTATION = 500 };

struct record_job {
    struct task task;
    struct command *cmd;
    json_t *args; /* taken from `cmd`, since even freeing those of a library is slow */
    bool is_import, is_done;
    struct buffer file;
    struct error err;
};

static enum record_format asked_format(const struct command *cmd)
{
    return (enum record_format)field_choice(cmd->args, "format", record_format_names, RECORD_SGF);
}

/* `name` is the file's, without its extension. */
static void send_file(struct command *cmd, struct buffer *file, const char *name)
{
    static const char *const extensions[] = {"sgf", "psq", "txt"};
    char file_name[ID_SIZE + 16];
    snprintf(file_name, sizeof file_name, "%s.%s", name, extensions[asked_format(cmd)]);
    command_answer_file(cmd, file,
                        asked_format(cmd) == RECORD_SGF ? "application/x-go-sgf; charset=utf-8"
                                                        : "text/plain; charset=utf-8",
                        file_name);
}

static bool decode_file(const json_t *args, struct buffer *text, struct error *err)
{
    const char *base64 = field_text(args, "file", "");
    size_t length = strlen(base64), size;
    unsigned char *bytes = xmalloc(length + 1);
    bool is_decoded =
        (sodium_base642bin(bytes, RECORD_MAX_BYTES, base64, length, " \r\n", &size, NULL,
                           sodium_base64_VARIANT_ORIGINAL) == 0 ||
         error_field(err, "file", "file must be base64 of at most %d MB",
                     RECORD_MAX_BYTES >> 20)) &&
        record_decode((char *)bytes, size, field_text(args, "encoding", NULL), text, err);
    free(bytes);
    return is_decoded;
}

static void import(struct task *task)
{
    struct record_job *job = (struct record_job *)task;
    const json_t *args = job->args;
    struct record record = {
        (enum gomoku_rule)field_choice(args, "rule", gomoku_rule_names, GOMOKU_RENJU),
        (int)field_integer(args, "size", RECORD_RENJU_SIZE),
        field_is_given(args, "rule"),
        field_is_given(args, "size"),
        (enum record_fouls)field_choice(args, "fouls", record_fouls_names, RECORD_FOULS_LOSE),
    };
    struct buffer decoded = {0};
    job->is_done = (!field_is_given(args, "file") || decode_file(args, &decoded, &job->err)) &&
                   record_read(field_text(args, "text", decoded.size ? decoded.data : ""),
                               (int)field_integer(args, "game", 1), &record, &job->err);
    if (job->is_done) {
        json_t *answer = record_to_json(&record);
        char *text = json_dumps(answer, JSON_COMPACT);
        buffer_append_text(&job->file, text);
        free(text);
        json_decref(answer);
    }
    buffer_free(&decoded);
    record_free(&record);
}

static void export(struct task *task)
{
    struct record_job *job = (struct record_job *)task;
    struct record record = {0};
    job->is_done = record_from_json(job->args, RECORD_FOULS_LOSE, &record, &job->err) &&
                   record_write(&record, asked_format(job->cmd), &job->file, &job->err);
    record_free(&record);
    json_object_clear(job->args);
}

static void answer(struct task *task)
{
    struct record_job *job = (struct record_job *)task;
    if (!job->is_done)
        command_fail(job->cmd, &job->err);
    else if (job->is_import)
        command_answer_file(job->cmd, &job->file, "application/json", NULL);
    else
        send_file(job->cmd, &job->file, "gomoku");
    json_decref(job->args);
    buffer_free(&job->file);
    free(job);
}

/* `more` is what it costs beyond one computation. */
static void submit(struct command *cmd, bool is_import, size_t more)
{
    struct error err;
    if (!job_admit(cmd, (int)more, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct record_job *job = xmalloc(sizeof *job);
    *job = (struct record_job){{is_import ? import : export, answer}, cmd, cmd->args, is_import};
    cmd->args = json_pack("{s:s}", "format", record_format_names[asked_format(cmd)]);
    error_format(&job->err, ERR_UNAVAILABLE, "stopping", "the server is stopping");
    task_serve(&job->task, cmd, more ? TASK_BULK : TASK_INTERACTIVE);
    pool_submit(cmd->hall->search, &job->task);
}

void study_answer_import(struct hall *hall, struct command *cmd)
{
    (void)hall;
    struct error err;
    bool has_file = field_is_given(cmd->args, "file");
    size_t size = json_string_length(json_object_get(cmd->args, has_file ? "file" : "text"));
    if (has_file != field_is_given(cmd->args, "text")) {
        submit(cmd, true, size / BYTES_PER_COMPUTATION);
        return;
    }
    (void)error_field(&err, "text", "give either text, or a file in base64");
    command_fail(cmd, &err);
}

void study_answer_export(struct hall *hall, struct command *cmd)
{
    (void)hall;
    submit(cmd, false,
           json_array_size(json_object_get(cmd->args, "variations")) / VARIATIONS_PER_COMPUTATION);
}
