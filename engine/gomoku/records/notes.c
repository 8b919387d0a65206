#include "engine/gomoku/records/notes.h"

#include "engine/base/text.h"

const char *const record_note_names[NOTE_CAUSES] = {
    "rule_assumed", "not_renju", "renju_size",  "by_color",  "kept_as_comment",
    "left_out",     "times",     "other_games", "positions",
};

void record_note_add(struct record_note notes[NOTE_CAUSES], enum record_note_cause cause,
                     const char *text)
{
    struct record_note *note = &notes[cause];
    if (note->count++)
        return;
    TEXT_COPY(note->text, text);
    note->text[strcspn(note->text, "\r\n")] = '\0';
    for (char *tab = note->text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    text_make_printable(note->text);
}

void record_note_describe(const struct record_note notes[NOTE_CAUSES], enum record_note_cause cause,
                          struct buffer *sentence)
{
    /* The note's text goes between the two halves. */
    static const char *const halves[NOTE_CAUSES][2] = {
        [NOTE_RULE_ASSUMED] = {"no rule is named, so it is taken to be ", ""},
        [NOTE_NOT_RENJU] = {"no rule is named and the game is not legal Renju, so it is taken to "
                            "be ",
                            ""},
        [NOTE_RENJU_SIZE] = {"Renju is played on size 15 only, so the rule is freestyle", ""},
        [NOTE_BY_COLOR] = {"the moves are listed by colour, and are taken from each list in turn",
                           ""},
        [NOTE_KEPT_AS_COMMENT] = {"text that holds no move is kept as a comment: \"", "\""},
        [NOTE_LEFT_OUT] = {"text that is no part of the game is left out: \"", "\""},
        [NOTE_TIMES] = {"the times of the moves are left out", ""},
        [NOTE_OTHER_GAMES] = {"this is one of ", " games; choose another with game"},
        [NOTE_POSITIONS] = {"stones that are set up in a variation or after a move start a game "
                            "of their own",
                            ""},
    };
    buffer_printf(sentence, "%s%s%s", halves[cause][0], notes[cause].text, halves[cause][1]);
    if (notes[cause].count > 1 && *halves[cause][1] == '"')
        buffer_printf(sentence, ", and %d more", notes[cause].count - 1);
}
