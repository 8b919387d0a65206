/* What a reader assumed, took for something other than moves, or left out. */
#pragma once

#include "engine/base/buffer.h"

enum record_note_cause {
    NOTE_RULE_ASSUMED, /* text: the rule */
    NOTE_NOT_RENJU,    /* text: the rule */
    NOTE_RENJU_SIZE,
    NOTE_BY_COLOR,
    NOTE_KEPT_AS_COMMENT,
    NOTE_LEFT_OUT,
    NOTE_TIMES,
    NOTE_OTHER_GAMES, /* text: how many there are in all */
    NOTE_POSITIONS,
    NOTE_CAUSES,
};

extern const char *const record_note_names[NOTE_CAUSES];

/* One for each cause, so that no file can make many. */
struct record_note {
    int count;
    char text[64]; /* the start of the first piece that it is about */
};

void record_note_add(struct record_note notes[NOTE_CAUSES], enum record_note_cause cause,
                     const char *text);
/* Appends the note as a sentence. */
void record_note_describe(const struct record_note notes[NOTE_CAUSES], enum record_note_cause cause,
                          struct buffer *sentence);
