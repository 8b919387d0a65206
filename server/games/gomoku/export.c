#include "server/games/gomoku/export.h"

#include "engine/base/text.h"
#include "engine/gomoku/records/formats.h"
#include "server/games/gomoku/match.h"
#include "server/games/gomoku/study/record_json.h"

#include <stdio.h>
#include <time.h>

/* As SGF's RE, or empty while the match goes on. */
static json_t *describe_result(const json_t *result)
{
    const char *winner = field_text(result, "winner", NULL);
    const char *reason = field_text(result, "reason", "");
    const char *how = text_equal(reason, "five")     ? ""
                      : text_equal(reason, "resign") ? "R"
                      : text_equal(reason, "time")   ? "T"
                                                     : "F";
    if (winner)
        return json_sprintf("%c+%s", *winner == 'b' ? 'B' : 'W', how);
    return json_string(match_was_not_played(reason) ? "Void" : *reason ? "0" : "");
}

static const char *name_of_seat(const json_t *match, const char *color)
{
    bool has_ai = text_equal(field_text(match, "opponent", NULL), opponent_names[OPPONENT_AI]);
    return field_text(json_object_get(json_object_get(match, "players"), color), "name",
                      has_ai ? "gridhall AI" : "");
}

/* A position that is no sequence of legal moves can only be written as set-up stones. */
static bool read_record(json_t *game, struct record *record, struct error *err)
{
    size_t given = json_array_size(json_object_get(game, "position"));
    if (record_from_json(game, RECORD_FOULS_LOSE, record, err))
        return true;
    record_free(record);
    *record = (struct record){0};
    json_object_set_new(game, "setup", json_integer((json_int_t)given));
    return record_from_json(game, RECORD_FOULS_LOSE, record, err);
}

static bool write_match(const json_t *match, enum record_format format, struct buffer *file,
                        struct error *err)
{
    struct tm day;
    char date[16];
    time_t created_s = (time_t)(field_integer(match, "created_ms", 0) / 1000);
    strftime(date, sizeof date, "%Y-%m-%d", gmtime_r(&created_s, &day));
    json_t *game = json_pack("{s:s, s:s, s:s, s:o}", "black", name_of_seat(match, "black"), "white",
                             name_of_seat(match, "white"), "date", date, "result",
                             describe_result(json_object_get(match, "result")));
    json_object_update_missing(game, (json_t *)match);
    struct record record = {0};
    struct buffer text = {0};
    bool ok = read_record(game, &record, err) && record_write(&record, format, &text, err);
    buffer_append(file, text.data, text.size);
    buffer_free(&text);
    record_free(&record);
    json_decref(game);
    return ok;
}

bool match_write_sgf(const json_t *match, struct buffer *file, struct error *err)
{
    return write_match(match, RECORD_SGF, file, err);
}

void match_answer_export(struct room *room, struct command *cmd)
{
    static const char *const extensions[] = {"sgf", "psq", "txt"};
    enum record_format format =
        (enum record_format)field_choice(cmd->args, "format", record_format_names, RECORD_SGF);
    char name[ID_SIZE + 16];
    snprintf(name, sizeof name, "%s.%s", room->id, extensions[format]);
    json_t *view = room_view(room, &cmd->actor, &cmd->standing);
    struct buffer file = {0};
    struct error err;
    if (write_match(view, format, &file, &err))
        command_answer_file(cmd, &file,
                            format == RECORD_SGF ? SGF_CONTENT_TYPE : "text/plain; charset=utf-8",
                            name);
    else
        command_fail(cmd, &err);
    buffer_free(&file);
    json_decref(view);
}
