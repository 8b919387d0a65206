/* POST /gomoku/analysis: a position's fouls with their proofs, and its best lines. */
#include "engine/gomoku/opening.h"
#include "engine/gomoku/records/record.h"
#include "server/games/gomoku/match.h"
#include "server/games/gomoku/study/findings.h"
#include "server/games/gomoku/study/job.h"
#include "server/games/gomoku/study/study.h"

struct position {
    struct gomoku_board board;
    enum gomoku_color to_move;
    const char *opening_name;
    int asked; /* the point to explain, or GOMOKU_PASS */
};

struct analysis {
    struct study_job job;
    struct position position;
};

/* GOMOKU_EMPTY places the two colours in turn. */
static bool place_stones(struct gomoku_board *board, const json_t *args, const char *field,
                         enum gomoku_color color, struct error *err)
{
    const json_t *names = json_object_get(args, field);
    for (size_t i = 0; i < json_array_size(names); i++) {
        int point;
        const char *name = json_string_value(json_array_get(names, i));
        if (!gomoku_point_from_name(name, board->size, &point) || (point == GOMOKU_PASS && color))
            return error_field(err, field, "%s[%zu] is not a point of the board", field, i);
        if (point == GOMOKU_PASS)
            continue;
        if (!gomoku_is_vacant(board, point))
            return error_field(err, field, "%s[%zu]: %s already holds a stone", field, i, name);
        board->stones[point] = (uint8_t)(color ? color : i % 2 ? GOMOKU_WHITE : GOMOKU_BLACK);
    }
    return true;
}

static bool read_asked_point(const json_t *args, struct position *position, struct error *err)
{
    position->asked = GOMOKU_PASS;
    if (!field_is_given(args, "point"))
        return true;
    return (gomoku_point_from_name(field_text(args, "point", NULL), position->board.size,
                                   &position->asked) &&
            position->asked != GOMOKU_PASS &&
            gomoku_is_vacant(&position->board, position->asked)) ||
           error_field(err, "point", "point must be a vacant point of the board");
}

static const char *name_opening(const json_t *names, const struct gomoku_board *board)
{
    int moves[3], count = 0;
    while (count < 3 &&
           gomoku_point_from_name(json_string_value(json_array_get(names, (size_t)count)),
                                  board->size, &moves[count]))
        count++;
    return gomoku_opening_name(board->size, moves, count);
}

static bool read_position(const json_t *args, struct position *position, struct error *err)
{
    size_t black = json_array_size(json_object_get(args, "black"));
    size_t white = json_array_size(json_object_get(args, "white"));
    size_t moves = json_array_size(json_object_get(args, "moves"));
    if (moves && black + white)
        return error_field(err, "moves", "give either moves, or black and white");
    position->to_move = gomoku_color_from_name(
        field_text(args, "to_move", moves % 2 || black > white ? "white" : "black"));
    if (!gomoku_board_from_json(args, &position->board, err))
        return false;
    position->opening_name = name_opening(json_object_get(args, "moves"), &position->board);
    return place_stones(&position->board, args, "moves", GOMOKU_EMPTY, err) &&
           place_stones(&position->board, args, "black", GOMOKU_BLACK, err) &&
           place_stones(&position->board, args, "white", GOMOKU_WHITE, err) &&
           read_asked_point(args, position, err);
}

/* {winner, line} for a five on the board, or null. */
static json_t *five_to_json(const struct gomoku_board *board)
{
    struct gomoku_line line;
    for (int point = 0; point < GOMOKU_POINTS; point++) {
        enum gomoku_color color = board->stones[point];
        if (color && gomoku_wins(board, point, color, &line))
            return json_pack("{s:s, s:o}", "winner", gomoku_color_name(color), "line",
                             gomoku_points_to_json(line.points, line.count));
    }
    return json_null();
}

static json_t *referee(const struct position *position)
{
    json_t *answer =
        json_pack("{s:s?, s:s, s:o}", "opening_name", position->opening_name, "to_move",
                  gomoku_color_name(position->to_move), "five", five_to_json(&position->board));
    study_add_proofs(answer, &position->board, position->asked);
    return answer;
}

static bool search_once(struct study_job *job, const struct gomoku_findings *findings)
{
    (void)job;
    return !findings;
}

static json_t *describe(const struct study_job *job, const struct gomoku_findings *findings)
{
    json_t *answer = referee(&((const struct analysis *)job)->position), *lines = json_array();
    for (int i = 0; i < findings->count; i++)
        json_array_append_new(lines, study_line_to_json(&findings->lines[i]));
    json_t *best = findings->count    ? study_point_to_json(findings->lines[0].moves[0])
                   : job->is_finished ? study_point_to_json(GOMOKU_PASS)
                                      : json_null();
    json_object_update_new(answer,
                           json_pack("{s:o, s:o, s:i, s:I}", "best", best, "lines", lines, "depth",
                                     findings->depth, "nodes", (json_int_t)findings->nodes));
    return answer;
}

void study_answer_analysis(struct hall *hall, struct command *cmd)
{
    (void)hall;
    struct position position;
    struct error err;
    int64_t think_ms = field_integer(cmd->args, "think_ms", 0);
    if (job_follow(cmd))
        return;
    if (!read_position(cmd->args, &position, &err)) {
        command_fail(cmd, &err);
    } else if (!think_ms) {
        command_answer(cmd, referee(&position));
    } else {
        struct analysis *analysis = xmalloc(sizeof *analysis);
        *analysis =
            (struct analysis){{.advance = search_once,
                               .describe = describe,
                               .search = {position.board, position.to_move,
                                          .lines = (int)field_integer(cmd->args, "lines", 1)},
                               .think_ms = think_ms},
                              position};
        struct gomoku_stones stones = gomoku_stones_of(&position.board);
        job_start(&analysis->job, cmd, &stones, stones.count, 0);
    }
}
