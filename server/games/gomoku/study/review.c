/* POST /gomoku/review: an evaluation of every move of a game. */
#include "engine/gomoku/study/review.h"

#include "server/games/gomoku/match.h"
#include "server/games/gomoku/study/findings.h"
#include "server/games/gomoku/study/job.h"
#include "server/games/gomoku/study/record_json.h"
#include "server/games/gomoku/study/study.h"

enum { DEFAULT_THINK_MS = 150, LONGEST_REVIEW_MS = 30000, MOVES_PER_COMPUTATION = 8 };

struct review {
    struct study_job job;
    int count, opening_moves;
    int withheld; /* so many moves after the opening are left out for fair play */
    int judged;   /* the moves from this index on have their verdicts; -1 before the first search */
    int score;    /* of the board in `job.search`, for the side to move */
    bool is_over; /* the last move ended the game, so `score` is known from the start */
    bool allowed[GOMOKU_POINTS];
    int moves[RECORD_MAX_MOVES];
    struct gomoku_verdict verdicts[];
};

static enum gomoku_color color_of_move(int index)
{
    return index % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
}

static void take_findings(struct review *review, const struct gomoku_findings *findings)
{
    if (review->judged < 0) {
        review->judged = review->count;
        review->score = findings->count ? findings->lines[0].score : 0;
        return;
    }
    struct gomoku_verdict *verdict = &review->verdicts[--review->judged];
    verdict->played = gomoku_score_before(review->score);
    if (findings->count && review->allowed[findings->lines[0].moves[0]])
        verdict->alternative = findings->lines[0];
    review->score = gomoku_verdict_score(verdict);
}

static int count_stones(const struct review *review, int moves)
{
    int stones = 0;
    for (int i = 0; i < moves; i++)
        stones += review->moves[i] != GOMOKU_PASS;
    return stones;
}

static bool step_back(struct study_job *job, const struct gomoku_findings *findings)
{
    struct review *review = (struct review *)job;
    while (count_stones(review, review->opening_moves + review->withheld) < job->open_from)
        review->withheld++;
    if (findings)
        take_findings(review, findings);
    else if (review->is_over)
        review->judged = review->count;
    else
        return true;
    if (review->judged == review->opening_moves + review->withheld)
        return false;
    int played = review->moves[review->judged - 1];
    for (int point = 0; point < GOMOKU_POINTS; point++)
        review->allowed[point] = point != played;
    if (played != GOMOKU_PASS)
        job->search.board.stones[played] = GOMOKU_EMPTY;
    job->search.to_move = color_of_move(review->judged - 1);
    job->search.allowed = review->allowed;
    return true;
}

static json_t *describe(const struct study_job *job, const struct gomoku_findings *findings)
{
    static const char *const mark_names[] = {NULL, "mistake", "blunder", "missed-win",
                                             "losing-move"};
    (void)findings;
    const struct review *review = (const struct review *)job;
    int first = review->judged < 0 ? review->count : review->judged;
    enum gomoku_mark marks[RECORD_MAX_MOVES];
    gomoku_mark_moves(review->verdicts + first, review->count - first, marks + first);
    json_t *moves = json_array();
    for (int i = first; i < review->count; i++) {
        const struct gomoku_verdict *verdict = &review->verdicts[i];
        json_t *json = study_score_to_json(verdict->played);
        json_object_update_new(json, json_pack("{s:i, s:o, s:s, s:s?, s:o?}", "number", i + 1,
                                               "point", study_point_to_json(review->moves[i]),
                                               "color", gomoku_color_name(color_of_move(i)), "mark",
                                               mark_names[marks[i]], "better",
                                               gomoku_verdict_score(verdict) > verdict->played
                                                   ? study_line_to_json(&verdict->alternative)
                                                   : NULL));
        json_array_append_new(moves, json);
    }
    return json_pack("{s:o, s:i}", "moves", moves, "withheld", review->withheld);
}

/* Lays out the final position, scores it if the game is over, and returns the stones in order. */
static struct gomoku_stones play_through(struct review *review, const struct record *record)
{
    struct gomoku_stones stones = {0};
    struct gomoku_board *board = &review->job.search.board;
    *board = (struct gomoku_board){record->rule, record->size};
    for (int i = 0; i < record->count; i++) {
        int point = review->moves[i] = record->steps[i].point;
        enum gomoku_color color = color_of_move(i);
        if (point == GOMOKU_PASS)
            continue;
        if (i == record->count - 1) {
            bool is_foul = color == GOMOKU_BLACK && gomoku_foul_at(board, point);
            review->is_over = is_foul || gomoku_wins(board, point, color, NULL);
            review->score = is_foul ? GOMOKU_SCORE_WIN : -GOMOKU_SCORE_WIN;
        }
        board->stones[point] = (uint8_t)color;
        stones.points[stones.count] = (int16_t)point;
        stones.colors[stones.count++] = (uint8_t)color;
    }
    review->job.search.to_move = color_of_move(record->count);
    return stones;
}

void study_answer_review(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (job_follow(cmd))
        return;
    struct error err;
    struct record record = {0};
    if (!record_from_json(cmd->args, RECORD_FOULS_CLAIM, &record, &err)) {
        command_fail(cmd, &err);
        record_free(&record);
        return;
    }
    int count = record.count;
    struct review *review = xcalloc(1, sizeof *review + (size_t)count * sizeof *review->verdicts);
    review->job.advance = step_back;
    review->job.describe = describe;
    review->job.think_ms =
        MIN_OF(field_integer(cmd->args, "think_ms", DEFAULT_THINK_MS), LONGEST_REVIEW_MS / count);
    review->count = count;
    review->opening_moves =
        (int)MIN_OF(MAX_OF(field_integer(cmd->args, "opening_moves", 1), record.setup), count);
    review->judged = -1;
    struct gomoku_stones stones = play_through(review, &record);
    record_free(&record);
    job_start(&review->job, cmd, &stones, count_stones(review, review->opening_moves),
              count / MOVES_PER_COMPUTATION);
}
