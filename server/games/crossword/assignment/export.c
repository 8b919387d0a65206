/* An assignment's results as CSV. */
#include "engine/base/csv.h"
#include "engine/base/text.h"
#include "server/games/crossword/assignment/assignment.h"

#include <stdio.h>
#include <time.h>

enum column_kind { COLUMN_TEXT, COLUMN_COUNT, COLUMN_PLACE, COLUMN_SECONDS, COLUMN_TIME };

/* A table of these ends with a row that has no field. */
struct result_column {
    const char *field, *english, *chinese;
    enum column_kind kind;
};

static const struct result_column pupil_columns[] = {
    {"name", "Name", "姓名", COLUMN_TEXT},
    {"arc", "Arc", "段", COLUMN_PLACE},
    {"solved", "Solved", "已完成", COLUMN_COUNT},
    {"cells", "Cells", "格数", COLUMN_COUNT},
    {"filled", "Filled", "已填", COLUMN_COUNT},
    {"right", "Right", "填对", COLUMN_COUNT},
    {"typed", "Letters typed", "本人填写次数", COLUMN_COUNT},
    {"elapsed_ms", "Seconds", "用时（秒）", COLUMN_SECONDS},
    {"checks", "Checks", "检查次数", COLUMN_COUNT},
    {"reveals", "Reveals", "揭晓次数", COLUMN_COUNT},
    {"revealed", "Letters revealed", "揭晓格数", COLUMN_COUNT},
    {"joined_ms", "Joined (UTC)", "加入时间（UTC）", COLUMN_TIME},
    {"typed_ms", "Last typed (UTC)", "最后填写（UTC）", COLUMN_TIME},
    {"id", "Player", "玩家编号", COLUMN_TEXT},
    {0},
};

static const struct result_column word_columns[] = {
    {"answer", "Answer", "答案", COLUMN_TEXT},
    {"clue", "Clue", "提示", COLUMN_TEXT},
    {"number", "Number", "序号", COLUMN_COUNT},
    {"direction", "Direction", "方向", COLUMN_TEXT},
    {"right", "Right", "填对", COLUMN_COUNT},
    {"wrong", "Wrong", "填错", COLUMN_COUNT},
    {"open", "Unfinished", "未填完", COLUMN_COUNT},
    {"revealed", "Revealed", "已揭晓", COLUMN_COUNT},
    {"mean_ms", "Mean seconds", "平均用时（秒）", COLUMN_SECONDS},
    {"word", "Commonest mistake", "最常见的错误", COLUMN_TEXT},
    {0},
};

static void write_time(struct csv *csv, int64_t time_ms)
{
    char text[32];
    time_t seconds = (time_t)(time_ms / 1000);
    struct tm parts;
    strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", gmtime_r(&seconds, &parts));
    csv_blank(csv);
    buffer_append_text(&csv->bytes, text);
}

static void write_field(struct csv *csv, enum column_kind kind, const json_t *value)
{
    int64_t number = json_is_true(value) ? 1 : json_integer_value(value);
    if (!value || json_is_null(value))
        csv_blank(csv);
    else if (kind == COLUMN_TEXT)
        csv_text(csv, json_string_value(value));
    else if (kind == COLUMN_TIME)
        write_time(csv, number);
    else if (kind == COLUMN_SECONDS)
        csv_integer(csv, (number + 500) / 1000);
    else
        csv_integer(csv, number + (kind == COLUMN_PLACE));
}

void assignment_answer_export(struct room *room, struct command *cmd)
{
    if (!assignment_shows_results(room, &cmd->actor)) {
        command_refuse(cmd, ERR_FORBIDDEN, "forbidden", "only the teacher reads the results");
        return;
    }
    const char *table = field_text(cmd->args, "table", "pupils");
    bool is_words = text_equal(table, "words");
    bool is_chinese = text_equal(field_text(cmd->args, "language", NULL), "zh");
    const struct result_column *columns = is_words ? word_columns : pupil_columns;
    struct csv csv = {0};
    for (const struct result_column *column = columns; column->field; column++)
        csv_text(&csv, is_chinese ? column->chinese : column->english);
    csv_end_row(&csv);
    json_t *rows = is_words ? results_of_words(room->state) : results_of_pupils(room->state), *row;
    size_t i;
    json_array_foreach (rows, i, row) {
        json_object_update(row, is_words ? json_array_get(json_object_get(row, "guesses"), 0)
                                         : json_object_get(row, "player"));
        for (const struct result_column *column = columns; column->field; column++)
            write_field(&csv, column->kind, json_object_get(row, column->field));
        csv_end_row(&csv);
    }
    json_decref(rows);
    char name[64];
    snprintf(name, sizeof name, "assignment-%s-%s.csv", room->id, table);
    command_answer_file(cmd, &csv.bytes, "text/csv; charset=utf-8", name);
}
