#include "server/games/crossword/words/lists.h"

#include "engine/base/alloc.h"

static bool read_items(struct word_list *list, const json_t *items, const char *field,
                       struct error *err)
{
    static const struct field item_fields[] = {{"answer", FIELD_TEXT, .required = true},
                                               {"clue", FIELD_TEXT},
                                               {"score", FIELD_INTEGER, 0, MERIT_MAX},
                                               {0}};
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        struct error why;
        if (json_is_string(item))
            word_list_add(list, i + 1, json_string_value(item), "", MERIT_DEFAULT);
        else if (!json_is_object(item))
            return error_field(err, field, "%s[%zu] must be an answer or {answer, clue}", field, i);
        else if (!fields_check(item, item_fields, NULL, &why))
            return error_field(err, field, "%s[%zu]: %s", field, i, why.detail);
        else
            word_list_add(list, i + 1, field_text(item, "answer", ""), field_text(item, "clue", ""),
                          (int)field_integer(item, "score", MERIT_DEFAULT));
    }
    return true;
}

bool list_from_json(struct word_list *list, const json_t *args, const char *field,
                    struct error *err)
{
    const json_t *given = json_object_get(args, field);
    list->keeps_accents = field_boolean(args, "keep_accents", false);
    list->max_rows = LIST_MAX_ROWS;
    if (json_string_length(given) > LIST_MAX_BYTES || json_array_size(given) > list->max_rows)
        error_format(err, ERR_TOO_LARGE, "too_large", "%s may have at most %d MB and %d rows",
                     field, LIST_MAX_BYTES >> 20, LIST_MAX_ROWS);
    else if (json_is_array(given))
        return read_items(list, given, field, err);
    else if (!json_is_string(given))
        return error_field(err, field, "%s must be a file's text or an array of words", field);
    else if (word_list_read(list, json_string_value(given), json_string_length(given), err))
        return true;
    return error_blame(err, field);
}

void list_append_skipped(json_t *rows, const struct word_list *list, const char *name)
{
    for (size_t i = 0; i < list->skipped_count; i++) {
        const struct skipped_row *row = &list->skipped[i];
        json_array_append_new(rows, json_pack("{s:s*, s:I, s:s, s:s, s:s}", "list", name, "line",
                                              (json_int_t)row->line, "text", row->text, "code",
                                              skip_texts[row->reason].code, "detail",
                                              skip_texts[row->reason].detail));
    }
}

json_t *word_answer_to_json(const struct word *word)
{
    struct buffer text = {0};
    for (int i = 0; i < word->length; i++)
        crossword_append_cell(&text, word->letters[i]);
    json_t *answer = json_string(text.data);
    buffer_free(&text);
    return answer;
}

json_t *word_to_json(const struct word *word)
{
    json_t *clues = json_array();
    const char *clue = NULL;
    for (size_t size = 0; word_next_clue(word, &clue, &size);)
        json_array_append_new(clues, json_stringn(clue, size));
    struct crossword_entry entry;
    word_copy_enumeration(word, &entry);
    return json_pack("{s:o, s:s*, s:o}", "answer", word_answer_to_json(word), "enumeration",
                     entry.enumeration[0] ? entry.enumeration : NULL, "clues", clues);
}
