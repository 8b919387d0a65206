#include "server/cli/crossword_files.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/grid_text.h"
#include "server/games/crossword/words/lists.h"

#include <stdio.h>

enum { MAX_GRID_BYTES = 1 << 20, MAX_LIST_BYTES = 256 << 20, MAX_LIST_ROWS = 5000000 };

const char *const yes_or_no[] = {"yes", "no", NULL};

static int fail_in_file(const char *path, const struct error *err)
{
    fprintf(stderr, "gridhall: %s: %s\n", path, err->detail);
    return EXIT_BAD_INPUT;
}

static json_t *flag_to_json(const char *answer)
{
    return answer ? json_boolean(text_equal(answer, "yes")) : NULL;
}

static bool read_format(const struct crossword_file_flags *flags, struct list_format *format,
                        struct error *err)
{
    json_t *columns = flags->columns ? json_array() : NULL;
    for (const char *at = flags->columns, *end; at; at = *end ? end + 1 : NULL) {
        end = strchrnul(at, ',');
        json_array_append_new(columns, json_stringn_nocheck(at, (size_t)(end - at)));
    }
    json_t *given =
        json_pack("{s:s*, s:s*, s:o*, s:o*, s:o*, s:o*}", "separator", flags->separator,
                  "row_separator", flags->row_separator, "header",
                  flags->header < 0 ? NULL : json_integer(flags->header), "columns", columns,
                  "numbered", flag_to_json(flags->numbered), "html", flag_to_json(flags->html));
    bool ok = list_format_from_json(format, given, "columns", err);
    json_decref(given);
    return ok;
}

static void report_losses(const char *path, const struct word_list *list)
{
    struct buffer notes = {0};
    for (size_t i = 0; i < list->skipped_kept; i++) {
        const struct skipped_row *row = &list->skipped[i];
        buffer_printf(&notes, "%s:%zu: skipped \"%s\": %s\n", path, row->line, row->text,
                      skip_notes[row->reason].detail);
    }
    for (enum omission_kind kind = 0; kind < OMISSION_KINDS; kind++) {
        const struct omission *omission = &list->omissions[kind];
        if (omission->rows)
            buffer_printf(&notes, "%s:%zu: left out %s, as in \"%s\" (rows: %zu)\n", path,
                          omission->line, omission_notes[kind].detail, omission->text,
                          omission->rows);
    }
    fputs(notes.size ? notes.data : "", stderr);
    buffer_free(&notes);
}

int crossword_read_list(const char *path, const struct crossword_file_flags *flags,
                        struct word_list *list)
{
    struct buffer bytes = {0};
    struct error err;
    list->encoding = flags->encoding;
    list->keeps_accents = flags->keeps_accents;
    list->max_rows = list->max_skipped = MAX_LIST_ROWS;
    if (!read_format(flags, &list->format, &err))
        return cli_fail(&err), EXIT_BAD_USAGE;
    int status = !cli_read_file(path, MAX_LIST_BYTES, &bytes, &err)    ? cli_fail(&err)
                 : !word_list_read(list, bytes.data, bytes.size, &err) ? fail_in_file(path, &err)
                                                                       : 0;
    buffer_free(&bytes);
    if (status)
        return status;
    if (list->doubt.code) {
        enum format_choice choice = list->doubt.choice;
        fprintf(stderr, "gridhall: %s: give --%s, since %s\n", path,
                choice == CHOICE_ROW_SEPARATOR ? "row-separator" : format_choice_names[choice],
                list->doubt.question);
        return EXIT_BAD_INPUT;
    }
    report_losses(path, list);
    if (list->vocabulary.count)
        return 0;
    fprintf(stderr, "gridhall: %s has no usable word\n", path);
    return EXIT_BAD_INPUT;
}

int crossword_read_grid(const char *path, const struct crossword_file_flags *flags,
                        struct crossword *puzzle)
{
    struct buffer bytes = {0}, text = {0};
    struct error err;
    int status = 0;
    if (!cli_read_file(path, MAX_GRID_BYTES, &bytes, &err))
        status = cli_fail(&err);
    else if (!encoding_decode(bytes.data, bytes.size, flags->encoding, &text, &err) ||
             !grid_text_read(puzzle, text.data, text.size, flags->keeps_accents, &err))
        status = fail_in_file(path, &err);
    buffer_free(&bytes);
    buffer_free(&text);
    return status;
}
