/* Golly's .rule files: their sections, and the ones that are built in. */
#include "engine/base/alloc.h"
#include "engine/base/embedded.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/life/table/rule_reader.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

enum { MAX_STATE_NAME = 60 };

extern const struct embedded_file life_builtin_rules[];

/* A table with all that it points to. */
struct table_storage {
    struct life_table table;
    char name[TABLE_MAX_NAME + 1];
    struct state_look looks[LIFE_MAX_STATES];
    char state_names[LIFE_MAX_STATES][MAX_STATE_NAME + 1];
    _Atomic uint64_t memo[TABLE_MEMO_SIZE];
};

static bool is_heading(struct line line)
{
    return !line_is_empty(line) && *line.start == '@';
}

bool rule_reader_next(struct rule_reader *reader)
{
    while (!line_is_empty(reader->rest)) {
        struct line rest = reader->rest, line = line_split_off(&rest);
        if (is_heading(line))
            return false;
        reader->rest = rest;
        reader->line_number++;
        if (!line_is_empty(reader->line = line_before(line, "#")))
            return true;
    }
    return false;
}

void rule_reader_complain(struct rule_reader *reader, const char *format, ...)
{
    char cause[sizeof reader->err->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_format(reader->err, ERR_INVALID, "bad_rule", "the rule file %.40s, line %d: %s",
                 reader->table->name, reader->line_number, cause);
    error_add_number(reader->err, "line", reader->line_number);
}

bool rule_reader_take_states(struct rule_reader *reader, struct line line)
{
    int64_t states;
    if (reader->table->states)
        return rule_reader_fail(reader, "the number of states is given twice");
    if (!line_take_integer(&line, &states) || states < 2 || states > LIFE_MAX_STATES)
        return rule_reader_fail(reader, "a rule has 2 to 256 states");
    reader->table->states = (int)states;
    return true;
}

/* Consumes up to `most` numbers from 0 to 255, and returns how many. */
static int take_bytes(struct line *line, int *numbers, int most)
{
    int count = 0;
    for (int64_t number;
         count < most && line_take_integer(line, &number) && number >= 0 && number <= UINT8_MAX;
         line_take(line, ","))
        numbers[count++] = (int)number;
    return count;
}

static int32_t blend(const int *from, const int *to, int step, int steps)
{
    int32_t colour = 0;
    for (int i = 0; i < 3; i++)
        colour = colour << 8 | (from[i] + (steps ? (to[i] - from[i]) * step / steps : 0));
    return colour;
}

/* As in Golly, a line that says neither a state's colour nor a gradient is a remark. */
static void read_colours(struct rule_reader *reader, struct table_storage *storage)
{
    int states = storage->table.states, numbers[6];
    while (rule_reader_next(reader)) {
        int count = take_bytes(&reader->line, numbers, 6);
        for (int state = 1; count == 6 && state < states; state++)
            storage->looks[state].colour = blend(numbers, numbers + 3, state - 1, states - 2);
        if (count == 4 || count == 5)
            storage->looks[numbers[0]].colour = blend(numbers + 1, numbers + 1, 0, 0);
    }
}

static void read_names(struct rule_reader *reader, struct table_storage *storage)
{
    for (int state; rule_reader_next(reader);) {
        struct line line = reader->line;
        if (!take_bytes(&line, &state, 1) || line_is_empty(line))
            continue;
        char whole[2 * MAX_STATE_NAME];
        snprintf(whole, sizeof whole, "%.*s", (int)line_length(line), line.start);
        TEXT_COPY(storage->state_names[state], whole);
        text_make_printable(storage->state_names[state]);
        storage->looks[state].name = storage->state_names[state];
    }
}

/* Moves to the line that opens the first section under one of the two headings. */
static bool find_section(struct rule_reader *reader, const char *heading, const char *other)
{
    const char *source = reader->table->source;
    reader->rest = (struct line){source, source + strlen(source)};
    for (reader->line_number = 1; !line_is_empty(reader->rest); reader->line_number++) {
        struct line line = reader->line = line_split_off(&reader->rest);
        if (line_take_whole(&line, heading) || (other && line_take_whole(&line, other)))
            return true;
    }
    return false;
}

bool table_name_is_valid(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || (name[length] && strchr("-_+.", name[length])))
        length++;
    return length && length <= TABLE_MAX_NAME && !name[length] && *name != '.';
}

/* Empty if the file gives none. It is cut one past the longest that is allowed. */
static void find_name(const char *source, char name[TABLE_MAX_NAME + 2])
{
    struct life_table table = {.source = (char *)source};
    struct rule_reader reader = {&table};
    struct line line = {source, source};
    if (find_section(&reader, "@RULE", NULL) && line_take(&reader.line, "@RULE"))
        line = line_before(reader.line, " \t#");
    snprintf(name, TABLE_MAX_NAME + 2, "%.*s", (int)line_length(line), line.start);
}

bool table_file_has_name(const char *source, const char *name)
{
    char own[TABLE_MAX_NAME + 2];
    find_name(source + (strncmp(source, "\xef\xbb\xbf", 3) == 0 ? 3 : 0), own);
    own[strcspn(own, "\r")] = '\0';
    return strcasecmp(own, name) == 0;
}

static bool read_sections(struct table_storage *storage, struct error *err)
{
    struct life_table *table = &storage->table;
    struct rule_reader reader = {table, .line_number = 1, .err = err};
    char name[TABLE_MAX_NAME + 2];
    find_name(table->source, name);
    if (!table_name_is_valid(name))
        return error_set(err, ERR_INVALID, "bad_rule",
                         "a rule file starts with @RULE and a name of up to %d letters, digits and "
                         "\"-_+.\"",
                         TABLE_MAX_NAME);
    TEXT_COPY(storage->name, name);
    /* Every file that named it would mean the other rule. */
    if (life_rule_parse(name, &(struct life_rule){0}, &(struct error){0}))
        return rule_reader_fail(&reader,
                                "that is the name of a rule that needs no file: rename it");
    if (!find_section(&reader, "@TABLE", "@TREE"))
        return rule_reader_fail(&reader, "the file ends with no @TABLE or @TREE section");
    if (!(line_take(&reader.line, "@TREE") ? read_tree(&reader) : read_transitions(&reader)))
        return false;
    if (table->next_state(table, (uint8_t[TABLE_MAX_INPUTS]){0}))
        return rule_reader_fail(&reader, "state 0 must stay 0 where all around it is 0");
    if (find_section(&reader, "@COLORS", NULL))
        read_colours(&reader, storage);
    if (find_section(&reader, "@NAMES", NULL))
        read_names(&reader, storage);
    return true;
}

static bool check_size(size_t size, struct error *err)
{
    return size <= LIFE_MAX_RULE_FILE_BYTES ||
           error_set(err, ERR_INVALID, "bad_rule", "a rule file may have at most %d MB",
                     LIFE_MAX_RULE_FILE_BYTES >> 20) ||
           error_cause(err, "rule_too_large");
}

struct life_table *table_read(const char *bytes, size_t size, struct error *err)
{
    struct buffer text = {0};
    /* The text is what gets stored and read again, so it must be within the limit too. */
    if (!check_size(size, err) ||
        !encoding_decode_replacing(bytes, size, NULL, &text, &(size_t){0}, err) ||
        !check_size(text.size, err)) {
        buffer_free(&text);
        return NULL;
    }
    encoding_unify_lines(&text);
    struct table_storage *storage = xcalloc(1, sizeof *storage);
    struct life_table *table = &storage->table;
    *table = (struct life_table){storage->name,         .looks = storage->looks,
                                 .memo = storage->memo, .source = text.data,
                                 .holders = 1,          .memory = sizeof *storage + text.capacity};
    for (int state = 0; state < LIFE_MAX_STATES; state++)
        storage->looks[state].colour = -1;
    if (read_sections(storage, err))
        return table;
    table_release(table);
    return NULL;
}

void table_retain(struct life_table *table)
{
    if (table && table->source)
        atomic_fetch_add(&table->holders, 1);
}

void table_release(struct life_table *table)
{
    if (!table || !table->source || atomic_fetch_sub(&table->holders, 1) > 1)
        return;
    free(table->source);
    free(table->allowed);
    free(table->outputs);
    free(table->branches);
    free(table);
}

bool life_rule_builtin(size_t index, char name[LIFE_RULE_TEXT_SIZE])
{
    const struct embedded_file *file = life_builtin_rules;
    for (; file->name && index; index--)
        file++;
    if (file->name)
        find_name(file->start, name);
    return file->name;
}

bool table_find_builtin(const char *name, struct buffer *bytes)
{
    const struct embedded_file *file = life_builtin_rules;
    while (file->name && !table_file_has_name(file->start, name))
        file++;
    if (file->name)
        buffer_append_text(bytes, file->start);
    return file->name;
}
