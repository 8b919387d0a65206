/* Word lists as requests send them and as answers describe them. For any thread. */
#pragma once

#include "engine/crossword/words/word_list.h"
#include "server/runtime/fields.h"

enum { LIST_MAX_BYTES = 8 << 20, LIST_MAX_ROWS = 200000, LIST_MAX_SHOWN = 200 };

/* Takes the choices that the checked `given` has, which may be NULL. An error blames `field`. */
bool list_format_from_json(struct list_format *format, const json_t *given, const char *field,
                           struct error *err);
json_t *list_format_to_json(const struct list_format *format);

/* Reads `field` into `list`: a file's text in the format of FIELD_format, or an array of answers or
 * of {answer, clue?, score?}. */
bool list_from_json(struct word_list *list, const json_t *args, const char *field,
                    struct error *err);

/* Refuses a list that was read with a doubt, naming the choice to make. */
bool list_is_clear(const struct word_list *list, const char *field, struct error *err);

/* Adds what the list left out to `report`, which gets {skipped, skipped_count, skipped_by_code,
 * left_out} at the first call. Items name their list unless `name` is NULL. */
void list_report_losses(json_t *report, const struct word_list *list, const char *name);

json_t *word_answer_to_json(const struct word *word);
/* {answer, enumeration?, clues} */
json_t *word_to_json(const struct word *word);
