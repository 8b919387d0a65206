/* Splits move text into tokens. Only space and punctuation belong to none. */
#pragma once

#include "engine/gomoku/board.h"
#include "engine/gomoku/records/text/remarks.h"

enum move_token_kind {
    TOKEN_MOVE,    /* h8, pass */
    TOKEN_NUMBER,  /* 12. */
    TOKEN_COLOR,   /* Black: */
    TOKEN_SWAP,    /* swap */
    TOKEN_GAP,     /* -- */
    TOKEN_VERDICT, /* ?! */
    TOKEN_RESULT,  /* 1-0, white resigns */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_TAG,     /* [Black "Ann"], or a line such as Rule: renju */
    TOKEN_SIZE,    /* 15x15 */
    TOKEN_COMMENT, /* without its braces or its # */
    TOKEN_WORD,    /* one that means nothing here */
    TOKEN_SCRAP,   /* too short for a word, so more likely a mistyped move */

    /* These take the place of tokens whose meaning has been settled. */
    TOKEN_TITLE,     /* a line without moves */
    TOKEN_VARIATION, /* its opening bracket */
    TOKEN_SETTLED,
};

struct move_token {
    enum move_token_kind kind;
    int line;
    const char *start, *end;
    /* Of a colour; of a move that is labelled; of a result, whoever is named. */
    enum gomoku_color color;
    int number;        /* of a number; of an opening bracket, the index of the closing one */
    const char *value; /* a tag's value starts here; a result or verdict as SGF has it */
};

struct move_tokens {
    struct move_token *items;
    int count;
    size_t capacity;
};

/* Free `tokens->items` either way. */
bool move_tokens_split(struct text_reader *reader, struct move_tokens *tokens);

/* The SGF property of the tag whose name starts `text`, "" for one that has none, or NULL if there
 * is no such tag. `length` receives that of the name. */
const char *move_tag_property(const char *text, size_t *length);

/* How many moves come before the token at `index`. */
int move_tokens_count_moves(const struct move_tokens *tokens, int index);
