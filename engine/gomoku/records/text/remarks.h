/* What a text says beside its moves. Each takes a stretch of the plain text. */
#pragma once

#include "engine/gomoku/records/record.h"
#include "engine/gomoku/records/text/plain.h"

struct text_reader {
    struct plain_text plain;
    struct record *record;
    struct error *err;
};

/* Adds to the comment on the position after so many moves of the latest line. */
bool remark_add_comment(struct text_reader *reader, int moves, const char *start, const char *end);
/* The same with a note, for text that is not marked as a comment. */
bool remark_keep(struct text_reader *reader, int moves, const char *start, const char *end);
/* Notes that the stretch is left out, unless it is only space and punctuation. */
void remark_leave_out(struct text_reader *reader, const char *start, const char *end);
/* Gives the game a property, such as PB. */
bool remark_add_fact(struct text_reader *reader, const char *name, const char *start,
                     const char *end);

/* The number of the line that `at` is on, from 1. */
int remark_line_of(const struct text_reader *reader, const char *at);
/* These fail with the line of `at`. */
bool remark_refuse_second_game(struct text_reader *reader, const char *at);
bool remark_refuse_point(struct text_reader *reader, int move, const char *at, const char *end,
                         const char *expected);
