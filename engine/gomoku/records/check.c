#include "engine/gomoku/records/check.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/records/faults.h"
#include "engine/gomoku/rules.h"

#include <stdio.h>

/* One line of a record, as far as it has been replayed. */
struct replayed_line {
    struct gomoku_board board;
    int points[RECORD_MAX_MOVES], count;
    char ending[120]; /* why nothing may follow the last move, or empty */
    const char *foul; /* that ended it, if no five did */
};

static void take_back(struct replayed_line *replay, int count)
{
    for (; replay->count > count; replay->ending[0] = '\0') {
        int point = replay->points[--replay->count];
        if (point != GOMOKU_PASS)
            replay->board.stones[point] = GOMOKU_EMPTY;
    }
}

/* Plays a move, or says why it is illegal, after `place`. */
static bool play(struct replayed_line *replay, const struct record *record, int point,
                 const char *place, struct error *err)
{
    char name[GOMOKU_NAME_SIZE];
    enum gomoku_color color = replay->count % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
    int number = replay->count - record->setup + 1;
    int move = MAX_OF(number, 0);
    gomoku_point_name(point, name);
    if (replay->ending[0])
        return record_illegal(err,
                              FAULT(replay->foul ? "after_foul" : "after_five", move, .text = name,
                                    .foul = replay->foul),
                              "%s: %s comes after the end: %s", place, name, replay->ending);
    replay->points[replay->count++] = point;
    if (point == GOMOKU_PASS)
        return true;
    if (!gomoku_is_vacant(&replay->board, point))
        return record_illegal(err, FAULT("occupied", move, .text = name),
                              "%s: %s already holds a stone", place, name);

    bool is_judged = number > 0 && color == GOMOKU_BLACK && record->fouls != RECORD_FOULS_CLAIM;
    const char *foul = is_judged ? gomoku_foul_name(gomoku_foul_at(&replay->board, point)) : NULL;
    if (foul && record->fouls == RECORD_FOULS_BLOCK)
        return record_illegal(err, FAULT("forbidden", move, .text = name, .foul = foul),
                              "%s: %s is forbidden to black in Renju (%s)", place, name, foul);
    replay->foul = foul;
    if (foul)
        snprintf(replay->ending, sizeof replay->ending,
                 "move %d, %s, is forbidden to black in Renju (%s)", number, name, foul);
    else if (number > 0 && gomoku_wins(&replay->board, point, color, NULL))
        snprintf(replay->ending, sizeof replay->ending, "%s won with move %d, %s",
                 gomoku_color_name(color), number, name);
    replay->board.stones[point] = (uint8_t)color;
    return true;
}

bool record_check(const struct record *record, struct error *err)
{
    struct replayed_line replay = {{record->rule, record->size}};
    int variation = 0;
    for (int i = 0; i < record->count; i++) {
        struct record_step step = record->steps[i];
        variation += step.ply < replay.count;
        take_back(&replay, step.ply);
        int number = step.ply - record->setup + 1;
        char place[48] = "the set-up stones";
        if (number > 0 && variation)
            snprintf(place, sizeof place, "move %d of variation %d", number, variation);
        else if (number > 0)
            snprintf(place, sizeof place, "move %d", number);
        if (play(&replay, record, step.point, place, err))
            continue;
        if (variation)
            error_add_number(err, "variation", variation);
        return false;
    }
    return true;
}

/* A foul may end a game of Renju, but not one that black is said to have won. */
static bool has_black_won_by_foul(const struct record *record)
{
    const struct record_property *result = properties_find(&record->start, "RE");
    int length = record_main_length(record);
    if (!result || result->values.data[0] != 'B' || length <= record->setup || length % 2 == 0 ||
        record->fouls == RECORD_FOULS_CLAIM)
        return false;
    struct gomoku_board board = {GOMOKU_RENJU, record->size};
    for (int ply = 0; ply < length - 1; ply++)
        if (record->steps[ply].point != GOMOKU_PASS)
            board.stones[record->steps[ply].point] = ply % 2 ? GOMOKU_WHITE : GOMOKU_BLACK;
    int last = record->steps[length - 1].point;
    return last != GOMOKU_PASS && gomoku_foul_at(&board, last);
}

static bool is_legal_as(struct record *record, enum gomoku_rule rule, struct error *err)
{
    record->rule = rule;
    return record_check(record, err);
}

bool record_settle_rule(struct record *record, struct error *err)
{
    bool may_be_renju = record->size == RECORD_RENJU_SIZE;
    if (record->has_rule && record->rule == GOMOKU_RENJU && !may_be_renju) {
        record->rule = GOMOKU_FREESTYLE;
        record_note_add(record->notes, NOTE_RENJU_SIZE, "");
    }
    if (record->has_rule)
        return record_check(record, err);

    struct error passed_over;
    bool is_renju = may_be_renju && is_legal_as(record, GOMOKU_RENJU, &passed_over) &&
                    !has_black_won_by_foul(record);
    if (!is_renju && !is_legal_as(record, GOMOKU_FREESTYLE, err) &&
        !is_legal_as(record, GOMOKU_STANDARD, &passed_over))
        return false;
    record_note_add(record->notes, may_be_renju && !is_renju ? NOTE_NOT_RENJU : NOTE_RULE_ASSUMED,
                    gomoku_rule_names[record->rule]);
    return true;
}
