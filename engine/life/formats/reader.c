#include "engine/life/formats/reader.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/life/rules/notation.h"
#include "engine/life/space.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool reader_next_line(struct reader *reader)
{
    struct line rest = {reader->next, reader->end};
    if (line_is_empty(rest))
        return false;
    reader->line = line_split_off(&rest);
    reader->next = rest.start;
    return true;
}

static size_t line_number(const struct reader *reader)
{
    size_t number = 1;
    for (const char *at = reader->text; at < reader->line.start; at++)
        number += *at == '\n';
    return number;
}

void reader_complain(struct reader *reader, const char *format, ...)
{
    char cause[sizeof reader->err->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    size_t number = line_number(reader);
    error_format(reader->err, ERR_INVALID, "bad_pattern", "line %zu: %s", number, cause);
    error_add_number(reader->err, "line", (int)number);
}

bool reader_fail_at_character(struct reader *reader, const char *character, const char *format_name)
{
    int length = 1;
    while ((character[length] & 0xc0) == 0x80)
        length++;
    return reader_fail(reader, "\"%.*s\" has no meaning here in %s", length, character,
                       format_name);
}

static bool open_rule(struct reader *reader, const char *spelling, struct error *err)
{
    struct life_rule rule;
    const struct life_read_options *options = &reader->options;
    if (!(reader->opens_rule_files
              ? life_rule_open(spelling, options->rule_source, options->shelf, &rule, err)
              : life_rule_parse(spelling, &rule, err)))
        return false;
    life_rule_close(&reader->rule);
    reader->rule = rule;
    return reader->has_named_rule = true;
}

/* The caller's rule replaces the file's, whose marks must still be read for what they are. */
static void pass_over_rule(struct reader *reader, const char *spelling)
{
    const struct life_rule *wanted = reader->options.rule;
    struct life_rule own;
    bool is_known = life_rule_parse(spelling, &own, &(struct error){0});
    const char *name = is_known ? own.text : spelling;
    size_t length = strcspn(name, ":");
    if (length != strcspn(wanted->text, ":") || strncasecmp(name, wanted->text, length) != 0)
        note_omission(reader->notes, "other_rule", "the file's rule, %.80s, was replaced by %.80s",
                      name, wanted->text);
    if (!is_known || coding_of(&own).kind != CODING_MARKS || reader->world ||
        reader->options.is_format_1_stamp || wanted->family == LIFE_TABLE ||
        own.family == wanted->family)
        return;
    life_rule_close(&reader->rule);
    reader->rule = own;
    if (coding_of(wanted).kind != CODING_MARKS || own.states > wanted->states)
        note_omission(reader->notes, "marks",
                      "the marks that the rule lacks were left out, and the live cells kept");
}

/* Puts the rule of the #H line in place of `spelling`, if that is the MAP rule we would write for
 * it. */
static void restore_spelling(const struct reader *reader, char *spelling)
{
    char text[LIFE_RULE_TEXT_SIZE];
    struct life_rule own;
    if (line_is_empty(reader->own_spelling))
        return;
    snprintf(text, sizeof text, "%.*s", (int)MIN_OF(line_length(reader->own_spelling), sizeof text),
             reader->own_spelling.start);
    if (life_rule_parse(text, &own, &(struct error){0}) && map_rule_for_golly(&own, text) &&
        text_equal(text, spelling))
        memcpy(spelling, own.text, sizeof own.text);
}

static bool take_rule(struct reader *reader, struct line text, struct error *err)
{
    char spelling[512];
    snprintf(spelling, sizeof spelling, "%.*s", (int)MIN_OF(line_length(text), 511), text.start);
    restore_spelling(reader, spelling);
    if (!reader->options.rule)
        return open_rule(reader, spelling, err);
    pass_over_rule(reader, spelling);
    return true;
}

bool reader_take_rule(struct reader *reader, struct line text)
{
    if (line_is_empty(text))
        return true;
    if (reader->world && !reader->options.rule)
        return reader_fail(reader, "the rule must come before the cells");
    if (take_rule(reader, text, reader->err))
        return true;
    char detail[sizeof reader->err->detail + 32];
    snprintf(detail, sizeof detail, "line %zu: %s", line_number(reader), reader->err->detail);
    TEXT_COPY(reader->err->detail, detail);
    return false;
}

void reader_try_rule(struct reader *reader, struct line text)
{
    struct error ignored;
    const char *bracket = line_find(text, "(");
    struct line inside = bracket ? line_before((struct line){bracket + 1, text.end}, ")") : text;
    /* As in "Day & Night (B3678/S34678)" or "B36/S23 (HighLife)". */
    bool is_taken = !reader->world && ((bracket && take_rule(reader, inside, &ignored)) ||
                                       take_rule(reader, line_before(text, "("), &ignored));
    if (!is_taken && !line_is_empty(text))
        note_omission(reader->notes, "rule_comment",
                      "the comment \"%.*s\" was not taken as the rule",
                      (int)MIN_OF(line_length(text), 100), text.start);
}

bool reader_settle_rule(struct reader *reader)
{
    return reader->has_named_rule || reader->options.rule || !reader->options.rule_source ||
           open_rule(reader, "", reader->err);
}

bool reader_take_generation(struct reader *reader, struct line *text)
{
    return (line_take_integer(text, &reader->generation) && reader->generation >= 0) ||
           reader_fail(reader, "the generation must be a whole number from 0 to 2^63 - 1");
}

struct life_world *reader_world(struct reader *reader)
{
    if (!reader->world) {
        struct life_rule unbounded = life_rule_unbounded(&reader->rule);
        reader->world = life_world_create(&unbounded, reader->options.memory_cap);
    }
    return reader->world;
}

bool reader_check_state(struct reader *reader, int64_t state)
{
    return (state >= 0 && state < reader->rule.states) ||
           reader_fail(reader, "a cell is in state %lld, but the rule %s has only states 0 to %d",
                       (long long)state, reader->rule.text, reader->rule.states - 1);
}

bool reader_paint_word(struct reader *reader, int64_t x, int64_t y, uint64_t cells, int state)
{
    int64_t block_x = x >> BLOCK_SHIFT, block_y = y >> BLOCK_SHIFT;
    struct life_world *world = reader_world(reader);
    if (!reader->block || block_x != reader->block_x || block_y != reader->block_y) {
        if (tiles_memory(world->tiles) > reader->options.memory_cap)
            return world_fail_for_memory(world, reader->err);
        reader->block = tiles_edit(world->tiles, block_x, block_y);
        reader->block_x = block_x;
        reader->block_y = block_y;
    }
    block_paint(reader->block, world->kernel.coding, (int)(y & 63), cells, state);
    return true;
}

bool reader_paint_run(struct reader *reader, int64_t x, int64_t y, int64_t length, int state)
{
    if (MIN_OF(x, y) < -LIFE_MAX_COORDINATE || y > LIFE_MAX_COORDINATE ||
        x > LIFE_MAX_COORDINATE - (length - 1))
        return reader_fail(reader, "a cell lies more than 2^62 from the origin");
    int64_t last = x + (length - 1);
    for (int64_t left = x & -BLOCK_SIDE; left <= last; left += BLOCK_SIDE)
        if (!reader_paint_word(reader, left, y, bits_between(x - left, last - left), state))
            return false;
    return true;
}
