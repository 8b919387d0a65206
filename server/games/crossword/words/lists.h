/* Word lists as requests send them and as answers describe them. For any thread. */
#pragma once

#include "engine/crossword/words/word_list.h"
#include "server/runtime/fields.h"

enum { LIST_MAX_BYTES = 8 << 20, LIST_MAX_ROWS = 200000 };

/* Reads a file's text, or an array of answers or of {answer, clue?, score?}, into `list`. */
bool list_from_json(struct word_list *list, const json_t *args, const char *field,
                    struct error *err);

/* Appends {list?, line, text, code, detail} for each skipped row. `name` may be NULL. */
void list_append_skipped(json_t *rows, const struct word_list *list, const char *name);

json_t *word_answer_to_json(const struct word *word);
/* {answer, enumeration?, clues} */
json_t *word_to_json(const struct word *word);
