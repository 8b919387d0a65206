/* A game with its variations and all that is said about them, whatever file it came from. */
#pragma once

#include "engine/base/error.h"
#include "engine/gomoku/board.h"
#include "engine/gomoku/records/notes.h"
#include "engine/gomoku/records/properties.h"

enum {
    RECORD_MAX_BYTES = 2 << 20, /* of a file */
    /* The largest record must fit in one request as JSON, so that what was read can be saved. */
    RECORD_MAX_STEPS = 50000,                 /* moves in all of its lines together */
    RECORD_MAX_VALUES = 50000,                /* comments, labels and other values together */
    RECORD_MAX_PROPERTIES = 100,              /* of one position */
    RECORD_MAX_MOVES = 2 * GOMOKU_POINTS + 2, /* in one line: a pass can follow every stone */
    RECORD_START = -1, /* in place of a step: the position before the first move */
    RECORD_RENJU_SIZE = 15,
};

enum record_format { RECORD_SGF, RECORD_PSQ, RECORD_TEXT };
/* What a black foul does: it ends its line, may not be played, or stands unless claimed. */
enum record_fouls { RECORD_FOULS_LOSE, RECORD_FOULS_BLOCK, RECORD_FOULS_CLAIM };

/* NULL-terminated. */
extern const char *const record_format_names[];
extern const char *const record_fouls_names[];

struct record_step {
    int16_t point;
    int16_t ply; /* how many moves come before it in its line; black plays the even ones */
    struct record_properties properties; /* of the position after it */
};

/* A tree of moves in depth-first order, so the main line comes first. Valid when zeroed but for
 * `size`. */
struct record {
    enum gomoku_rule rule;
    int size;
    bool has_rule, has_size; /* the file or the caller named it, so it is no assumption */
    enum record_fouls fouls;
    /* So many first moves only lay out a position: they are not numbered or judged, and passes
     * fill in for the colour that has fewer stones. */
    int setup;

    struct record_step *steps;
    int count;
    struct record_properties start;

    enum record_format format; /* that it was read from */
    int games;                 /* in the file that it was read from */
    struct record_note notes[NOTE_CAUSES];

    size_t capacity;
    int value_count;
    int latest_line[RECORD_MAX_MOVES]; /* its steps, by ply */
};

void record_free(struct record *record);

/* Takes a size that a file states. */
bool record_set_size(struct record *record, long width, long height, struct error *err);
/* False unless `text` names a rule: in words, by an opening that implies it, or by its number in
 * the Gomocup protocol. */
bool record_rule_from_text(const char *text, enum gomoku_rule *rule);
/* Takes the rule if `text` names one, and says whether it does. */
bool record_set_rule(struct record *record, const char *text);

/* Adds the point (x, y), counted from 0 at the bottom left, after `ply` moves of the latest line.
 * `written` is how the source spells it, for an error. */
bool record_add_stone(struct record *record, int ply, int x, int y, const char *written,
                      struct error *err);
bool record_add_pass(struct record *record, int ply, struct error *err);

/* The step that ends the first `moves` moves of the latest line, or RECORD_START if they are all
 * set-up stones. */
int record_step_after(const struct record *record, int moves);
int record_main_length(const struct record *record);

const struct record_properties *record_properties_at(const struct record *record, int step);
/* As properties_add(), within the limits. */
bool record_add_value(struct record *record, int step, const char *name, const char *value,
                      bool continues, struct error *err);
/* Gives the start a property such as a player's name, unless `value` is empty. */
bool record_add_fact(struct record *record, const char *name, const char *value, struct error *err);
/* Appends the first value of such a property as one line, without the space around it. */
void record_write_fact(const struct record *record, const char *name, struct buffer *line);
