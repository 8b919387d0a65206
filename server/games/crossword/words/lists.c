#include "server/games/crossword/words/lists.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "generated/api_fields.h"

#include <stdio.h>

enum { FIELD_NAME_SIZE = 64 };

bool list_format_from_json(struct list_format *format, const json_t *given, const char *field,
                           struct error *err)
{
    const json_t *columns = json_object_get(given, "columns");
    *format = (struct list_format){
        .separator = field_choice(given, "separator", cell_separator_names, 0),
        .row_separator = field_choice(given, "row_separator", row_separator_names, 0),
        .header_rows = (int)field_integer(given, "header", 0),
        .is_numbered = field_boolean(given, "numbered", false),
        .has_html = field_boolean(given, "html", false),
    };
    for (enum format_choice choice = 0; choice < CHOICE_COUNT; choice++)
        format->is_given[choice] = field_is_given(given, format_choice_names[choice]);
    bool ok = json_array_size(columns) <= LIST_MAX_COLUMNS;
    for (size_t i = 0; ok && i < json_array_size(columns); i++) {
        int role = text_index(column_role_names, json_string_value(json_array_get(columns, i)));
        ok = role == COLUMN_IGNORED || (role > 0 && list_format_column(format, role) == NO_COLUMN);
        format->roles[format->column_count++] = ok ? role : COLUMN_IGNORED;
    }
    if (ok && (!format->is_given[CHOICE_COLUMNS] ||
               list_format_column(format, COLUMN_ANSWER) != NO_COLUMN))
        return true;
    return error_field(err, field,
                       "columns must have one answer, at most one clue and one score, and ignore "
                       "for each other column, up to %d in all",
                       LIST_MAX_COLUMNS) ||
           error_cause(err, "roles");
}

json_t *list_format_to_json(const struct list_format *format)
{
    json_t *columns = json_array();
    for (int i = 0; i < format->column_count; i++)
        json_array_append_new(columns, json_string(column_role_names[format->roles[i]]));
    return json_pack("{s:s, s:s, s:i, s:o, s:b, s:b}", "separator",
                     cell_separator_names[format->separator], "row_separator",
                     row_separator_names[format->row_separator], "header", format->header_rows,
                     "columns", columns, "numbered", format->is_numbered, "html", format->has_html);
}

static bool read_items(struct word_list *list, const json_t *items, const char *field,
                       struct error *err)
{
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        struct error why;
        if (json_is_string(item))
            word_list_add(list, i + 1, json_string_value(item), "", MERIT_DEFAULT);
        else if (!json_is_object(item))
            return error_field(err, field, "%s[%zu] must be an answer or {answer, clue}", field, i);
        else if (!fields_check(item, api_listed_word, NULL, &why))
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
    char format_field[FIELD_NAME_SIZE];
    snprintf(format_field, sizeof format_field, "%s_format", field);
    list->keeps_accents = field_boolean(args, "keep_accents", false);
    list->max_rows = LIST_MAX_ROWS;
    list->max_skipped = LIST_MAX_SHOWN;
    if (json_string_length(given) > LIST_MAX_BYTES || json_array_size(given) > list->max_rows)
        return error_set(err, ERR_TOO_LARGE, "too_large", "%s may have at most %d MB and %d rows",
                         field, LIST_MAX_BYTES >> 20, LIST_MAX_ROWS) ||
               error_blame(err, field) || error_cause(err, "word_list");
    if (json_is_array(given))
        return read_items(list, given, field, err);
    if (!json_is_string(given))
        return error_field(err, field, "%s must be a file's text or an array of words", field);
    return list_format_from_json(&list->format, json_object_get(args, format_field), format_field,
                                 err) &&
           (word_list_read(list, json_string_value(given), json_string_length(given), err) ||
            error_blame(err, field));
}

bool list_is_clear(const struct word_list *list, const char *field, struct error *err)
{
    if (!list->doubt.code)
        return true;
    char choice[FIELD_NAME_SIZE];
    snprintf(choice, sizeof choice, "%s_format.%s", field, format_choice_names[list->doubt.choice]);
    return error_set(err, ERR_INVALID, "unclear_list", "set %s, since %s", choice,
                     list->doubt.question) ||
           error_blame(err, choice) || error_cause(err, list->doubt.code);
}

static void add_to_count(json_t *counts, const char *name, size_t more)
{
    json_object_set_new(counts, name,
                        json_integer(field_integer(counts, name, 0) + (json_int_t)more));
}

static json_t *note_to_json(const char *list, size_t line, const char *text, struct list_note note)
{
    return json_pack("{s:s*, s:I, s:s, s:s, s:s}", "list", list, "line", (json_int_t)line, "text",
                     text, "code", note.code, "detail", note.detail);
}

void list_report_losses(json_t *report, const struct word_list *list, const char *name)
{
    json_object_update_missing_new(report,
                                   json_pack("{s:[], s:i, s:{}, s:[]}", "skipped", "skipped_count",
                                             0, "skipped_by_code", "left_out"));
    for (const struct skipped_row *row = list->skipped;
         row && row < list->skipped + MIN_OF(list->skipped_kept, (size_t)LIST_MAX_SHOWN); row++)
        json_array_append_new(json_object_get(report, "skipped"),
                              note_to_json(name, row->line, row->text, skip_notes[row->reason]));
    add_to_count(report, "skipped_count", list->skipped_count);
    for (enum skip_reason reason = 0; reason < SKIP_REASONS; reason++)
        if (list->skipped_by_reason[reason])
            add_to_count(json_object_get(report, "skipped_by_code"), skip_notes[reason].code,
                         list->skipped_by_reason[reason]);
    for (enum omission_kind kind = 0; kind < OMISSION_KINDS; kind++) {
        const struct omission *omission = &list->omissions[kind];
        if (!omission->rows)
            continue;
        json_t *note = note_to_json(name, omission->line, omission->text, omission_notes[kind]);
        add_to_count(note, "rows", omission->rows);
        json_array_append_new(json_object_get(report, "left_out"), note);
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
    if (word->hard_clue_size)
        json_array_append_new(clues, json_stringn(word_hard_clue(word), word->hard_clue_size));
    struct crossword_entry entry;
    word_copy_enumeration(word, &entry);
    return json_pack("{s:o, s:s*, s:o}", "answer", word_answer_to_json(word), "enumeration",
                     entry.enumeration[0] ? entry.enumeration : NULL, "clues", clues);
}
