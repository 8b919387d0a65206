/* A user's own words, read from a file as people save it. */
#pragma once

#include "engine/base/budget.h"
#include "engine/base/error.h"
#include "engine/crossword/words/guess/guess.h"
#include "engine/crossword/words/vocabulary.h"

enum { WORD_LIST_MAX_CLUE = 300 /* characters */ };

/* Why a row gave no word. */
enum skip_reason {
    SKIP_HEADING,
    SKIP_COMMENT,
    SKIP_NO_ANSWER,
    SKIP_NOT_LETTERS,
    SKIP_TOO_SHORT,
    SKIP_TOO_LONG,
    SKIP_LONG_CLUE,
    SKIP_DUPLICATE,
    SKIP_UNSPLIT,
    SKIP_EXTRA_CELLS,
    SKIP_REASONS,
};

/* What was left out of a row that gave a word. */
enum omission_kind {
    OMITTED_NUMBERING,
    OMITTED_REMARK,
    OMITTED_MARKUP,
    OMITTED_MEDIA,
    OMITTED_CELL,
    OMITTED_SCORE,
    OMISSION_KINDS,
};

/* By reason and by kind: the stable name, and what it means. */
extern const struct list_note {
    const char *code, *detail;
} skip_notes[], omission_notes[];

struct skipped_row {
    size_t line;
    enum skip_reason reason;
    char text[64]; /* the start of the row, printable */
};

struct omission {
    size_t rows;
    size_t line; /* of the first */
    char text[64];
};

/* Set the first group and zero the rest. */
struct word_list {
    const char *encoding;      /* as encoding_decode() takes it */
    struct list_format format; /* what is not given in it is set by the reading */
    bool keeps_accents;
    bool takes_two_letters; /* in every script, not only where a cell holds a syllable */
    size_t max_rows;
    size_t max_skipped; /* rows to keep in `skipped`; the others are only counted */
    const struct budget *budget;
    /* If it is set, it sees each row but the comments, as it is split. */
    void (*watch)(void *context, const struct table_row *row, bool is_header);
    void *context;

    struct list_doubt doubt; /* if there is one, the words are those of the likeliest reading */
    struct vocabulary vocabulary;
    bool has_scores;
    size_t skipped_count; /* every row that gave no word, except blank ones */
    size_t skipped_by_reason[SKIP_REASONS];
    struct skipped_row *skipped;
    size_t skipped_kept, skipped_capacity;
    struct omission omissions[OMISSION_KINDS];
};

/* Fails only for what is no text, has too many rows, or outlasts the budget. */
bool word_list_read(struct word_list *list, const char *bytes, size_t size, struct error *err);

/* Adds one row that is already split. `score` is from 0 to MERIT_MAX. */
void word_list_add(struct word_list *list, size_t line, const char *answer, const char *clue,
                   int score);

void word_list_free(struct word_list *list);
