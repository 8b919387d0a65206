/* A tournament as files: the standings for a spreadsheet, and the games. */
#include "engine/base/csv.h"
#include "engine/base/text.h"
#include "engine/tournament/ranking.h"
#include "server/games/gomoku/export.h"
#include "server/games/tournament/tournament.h"

#include <stdio.h>

/* Such as "W12b": a win against the twelfth row, as black. */
static void write_game_cell(const struct meeting *meeting, bool is_white, const int *row_of,
                            struct buffer *line)
{
    if (meeting->is_bye) {
        buffer_append_text(line, "bye");
        return;
    }
    int half_points = meeting_half_points(meeting, is_white);
    const char *letters = meeting->score == SCORE_OPEN ? "???"
                          : meeting->is_forfeit        ? "FDX"
                                                       : "LDW";
    buffer_printf(line, "%c%d%c", letters[half_points],
                  row_of[is_white ? meeting->black : meeting->white], is_white ? 'w' : 'b');
}

/* Appends to each entrant's line a cell for each round. */
static void write_round_cells(const struct tournament *tournament, const int *row_of,
                              struct buffer *lines)
{
    const struct tournament_record *record = &tournament->record;
    size_t at = 0;
    for (int round = 1; round <= record->round_count; round++) {
        for (int i = 0; i < record->entrant_count; i++)
            buffer_append_byte(&lines[i], ',');
        for (; at < record->meeting_count && tournament->tables[at].round == round; at++) {
            const struct meeting *meeting = &record->meetings[at];
            for (int is_white = 0; is_white < (meeting->is_bye ? 1 : 2); is_white++) {
                struct buffer *line = &lines[is_white ? meeting->white : meeting->black];
                /* A round robin's last round also has the byes that were still owed. */
                if (line->size && line->data[line->size - 1] != ',')
                    buffer_append_byte(line, ' ');
                write_game_cell(meeting, is_white, row_of, line);
            }
        }
    }
}

static void write_header(int round_count, struct csv *csv)
{
    static const char *const columns[] = {
        "number", "rank", "name", "points", "buchholz", "sonneborn_berger", "wins", "withdrawn"};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        csv_blank(csv);
        buffer_append_text(&csv->bytes, columns[i]);
    }
    for (int round = 1; round <= round_count; round++)
        buffer_printf(&csv->bytes, ",round_%d", round);
    csv_end_row(csv);
}

static void write_standings(const struct tournament *tournament, struct csv *csv)
{
    const struct tournament_record *record = &tournament->record;
    struct ranked_entrant rows[TOURNAMENT_MAX_ENTRANTS];
    struct buffer lines[TOURNAMENT_MAX_ENTRANTS] = {0};
    int row_of[TOURNAMENT_MAX_ENTRANTS];
    tournament_rank(record, rows);
    for (int i = 0; i < record->entrant_count; i++)
        row_of[rows[i].entrant] = i + 1;
    write_round_cells(tournament, row_of, lines);
    write_header(record->round_count, csv);
    for (const struct ranked_entrant *row = rows; row < rows + record->entrant_count; row++) {
        const struct entrant *entrant = &tournament->entrants[row->entrant];
        bool has_withdrawn = record->entrants[row->entrant].has_withdrawn;
        csv_integer(csv, row_of[row->entrant]);
        csv_integer(csv, row->rank);
        csv_text(csv, entrant->player.name);
        buffer_printf(&csv->bytes, ",%.9g,%.9g,%.9g,%d,%s", row->points, row->buchholz,
                      row->sonneborn_berger, row->wins,
                      has_withdrawn ? withdrawal_names[entrant->withdrawal] : "");
        buffer_append(&csv->bytes, lines[row->entrant].data, lines[row->entrant].size);
        buffer_free(&lines[row->entrant]);
        csv_end_row(csv);
    }
}

struct games_export {
    struct task task;
    struct command *cmd;
    json_t *rows;
    char event[sizeof((struct tournament_settings *)0)->name];
    bool is_done;
    struct buffer file;
    struct error err;
};

static void write_games(struct task *task)
{
    struct games_export *job = (struct games_export *)task;
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(job->rows); i++) {
        const json_t *row = json_array_get(job->rows, i);
        json_t *game = tournament_game_from_row(row);
        json_object_set_new(game, "properties",
                            json_pack("[{s:i, s:s, s:[s]}, {s:i, s:s, s:[o]}]", "after", 0, "name",
                                      "EV", "values", job->event, "after", 0, "name", "RO",
                                      "values",
                                      json_sprintf("%d", (int)field_integer(row, "round", 0))));
        ok = !task_is_cancelled(task) && (!game || match_write_sgf(game, &job->file, &job->err));
        json_decref(game);
    }
    json_array_clear(job->rows);
    job->is_done = ok;
}

static void send_file(struct command *cmd, struct buffer *file, const char *extension,
                      const char *content_type)
{
    char name[ID_SIZE + 8];
    snprintf(name, sizeof name, "%s.%s", cmd->room, extension);
    command_answer_file(cmd, file, content_type, name);
}

static void send_games(struct task *task)
{
    struct games_export *job = (struct games_export *)task;
    if (job->is_done)
        send_file(job->cmd, &job->file, "sgf", SGF_CONTENT_TYPE);
    else
        command_fail(job->cmd, &job->err);
    json_decref(job->rows);
    buffer_free(&job->file);
    free(job);
}

static void games_read(void *context, json_t *rows, const struct error *err)
{
    struct games_export *job = context;
    job->rows = rows;
    if (err) {
        job->err = *err;
        send_games(&job->task);
        return;
    }
    task_serve(&job->task, job->cmd, TASK_BULK);
    pool_submit(job->cmd->hall->search, &job->task);
}

void tournament_answer_export(struct room *room, struct command *cmd)
{
    const struct tournament *tournament = room->state;
    struct error err;
    if (text_equal(field_text(cmd->args, "format", "csv"), "csv")) {
        struct csv csv = {0};
        write_standings(tournament, &csv);
        send_file(cmd, &csv.bytes, "csv", "text/csv; charset=utf-8");
    } else if (tournament_admit_reading(room, cmd, &err)) {
        struct games_export *job = xmalloc(sizeof *job);
        *job = (struct games_export){{write_games, send_games}, cmd};
        TEXT_COPY(job->event, tournament->settings.name);
        error_format(&job->err, ERR_UNAVAILABLE, "stopping", "the server is stopping");
        tournament_read_games(room, (int)field_integer(cmd->args, "round", 0), games_read, job);
    } else {
        command_fail(cmd, &err);
    }
}
