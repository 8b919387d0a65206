/* Reading a pattern file: telling its format, and putting the result in its space. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/life/formats/reader.h"
#include "engine/life/space.h"

#include <inttypes.h>
#include <stdio.h>

typedef bool format_reader(struct reader *reader);

static format_reader *format_by_signature(struct line line)
{
    if (line_take(&line, "[M2]"))
        return read_macrocell;
    if (line_take(&line, "#MCell"))
        return read_mcell;
    if (!line_take(&line, "#Life"))
        return NULL;
    return line_take(&line, "1.06") ? read_coordinates : NULL;
}

/* `reader` is a copy. NULL if there is nothing but comments. */
static format_reader *choose_format(struct reader reader)
{
    if (is_drawn_with_hashes(reader))
        return read_picture;
    bool more, has_digits = is_drawn_with_digits(reader);
    while ((more = reader_next_line(&reader))) {
        format_reader *format = format_by_signature(reader.line);
        if (format)
            return format;
        if (!line_is_comment(reader.line))
            break;
    }
    if (!more)
        return NULL;
    if (is_apgcode(reader.line) || (is_link(reader.line) && !has_rle_header(reader)))
        return read_apgcode;
    if (is_coordinate_pair(line_before(reader.line, "#"), &(int64_t){0}, &(int64_t){0}))
        return read_coordinates;
    if (has_digits)
        return read_picture;
    struct line first =
        reader.options.is_format_1_stamp ? reader.line : line_before(reader.line, "#");
    bool is_picture = line_has_only(first, ".*Oo \t") || line_has_only(first, ".Xx");
    for (; more && is_picture; more = reader_next_line(&reader))
        is_picture =
            line_is_comment(reader.line) || !line_has_any(line_before(reader.line, "#"), "$!=");
    return is_picture ? read_picture : read_rle;
}

/* How far to move cells from `low` to `high` to the middle of a side of `length` from `first`. */
static int64_t centring(const struct reader *reader, int64_t low, int64_t high, int64_t first,
                        int64_t length)
{
    int64_t spare = length - (high - low + 1);
    if (!length)
        return 0;
    if (!reader->centres_as_mcell)
        return first + spare / 2 - low;
    /* MCell rounds up, and keeps any blank cells before the pattern as far as there is room. */
    return first + MIN_OF((spare + 1) / 2, spare - low);
}

static struct life_world *put_in_space(struct reader *reader)
{
    const struct life_rule *rule = reader_final_rule(reader);
    struct life_box space = space_box(rule), box;
    int64_t dx = 0, dy = 0;
    if (life_world_bounds(reader->world, &box) &&
        (reader->wants_centring || !box_encloses(&space, &box))) {
        if (box.right - box.left > space.right - space.left ||
            box.bottom - box.top > space.bottom - space.top) {
            error_format(reader->err, ERR_INVALID, "bad_pattern",
                         "the pattern is %" PRId64 " by %" PRId64
                         " cells, which does not fit in the space of %s",
                         box.right - box.left + 1, box.bottom - box.top + 1, rule->text);
            return NULL;
        }
        dx = centring(reader, box.left, box.right, space.left, rule->width);
        dy = centring(reader, box.top, box.bottom, space.top, rule->height);
    }
    struct life_world *world = life_world_create(rule, reader->options.memory_cap);
    bool ok = rule->space == LIFE_UNBOUNDED ||
              world_fits_tiles(reader->world, reader->options.memory_cap) ||
              world_fail_for_memory(world, reader->err);
    if (ok && !dx && !dy)
        world_copy_cells(world, reader->world);
    else if (ok)
        ok = world_overlay(world, reader->world, dx, dy, reader->err);
    if (ok)
        return world;
    life_world_destroy(world);
    return NULL;
}

/* Such as "#C rule B36/S23", or a title of only "B36/S23", in a file that has no rule otherwise. */
static void note_rule_in_comments(struct reader *reader)
{
    const struct buffer *comments = &reader->notes->comments;
    if (reader->has_named_rule || reader->options.rule || !comments->size)
        return;
    for (struct line rest = {comments->data, comments->data + comments->size};
         !line_is_empty(rest);) {
        struct line comment = line_split_off(&rest), name = comment;
        if (line_take(&name, "rule") && !line_take(&name, ":"))
            line_take(&name, "=");
        char spelling[LIFE_RULE_TEXT_SIZE];
        snprintf(spelling, sizeof spelling, "%.*s", (int)line_length(name), name.start);
        struct life_rule rule;
        if (line_has_any(name, "/") && life_rule_parse(spelling, &rule, &(struct error){0}) &&
            !text_equal(rule.text, reader->rule.text))
            note_omission(reader->notes, "rule_comment",
                          "the comment \"%.*s\" was not taken as the rule",
                          (int)MIN_OF(line_length(comment), 100), comment.start);
    }
}

static struct life_world *read_text(struct reader *reader)
{
    format_reader *format = choose_format(*reader);
    if (!format && !reader->options.rule_source) {
        error_format(reader->err, ERR_INVALID, "bad_pattern", "there is no pattern: the text is %s",
                     line_has_only((struct line){reader->text, reader->end}, " \t\n")
                         ? "empty"
                         : "all comments");
        return NULL;
    }
    if (!(format ? format(reader) : reader_settle_rule(reader)))
        return NULL;
    note_rule_in_comments(reader);
    struct life_world *world = reader_world(reader);
    if (text_equal(world->rule.text, reader_final_rule(reader)->text))
        reader->world = NULL;
    else
        world = put_in_space(reader);
    /* Nothing has run yet, so no engine has anything to forget. */
    if (world)
        world->generation = reader->generation;
    return world;
}

/* Bytes that are not text do no harm in a comment. Anywhere else they are the cause of failure. */
static void blame_encoding(struct reader *reader)
{
    if (!line_find(reader->line, "\ufffd") && reader->next > reader->text)
        return;
    const char *encoding = reader->options.encoding ? reader->options.encoding : "UTF-8";
    reader_complain(reader,
                    "this is not text in the encoding %.40s; save the file as UTF-8, or name its "
                    "encoding with --encoding, such as windows-1252 or utf-16le",
                    encoding);
    reader->err->code = "bad_encoding";
    error_add_fact(reader->err, "encoding", encoding);
}

static struct life_world *read_bytes(struct reader *reader, struct line bytes)
{
    struct buffer text = {0}, rule_file = {0};
    struct life_world *world = NULL;
    size_t replaced;
    if (decode_file(bytes, &reader->options, &text, &replaced, reader->err)) {
        if (!reader->options.is_format_1_stamp) {
            paste_unwrap(&text, reader->notes);
            paste_take_rule_file(&text, &rule_file);
        }
        if (rule_file.size && reader->opens_rule_files)
            reader->options.rule_source = rule_file.data;
        reader->text = reader->next = reader->line.start = reader->line.end = text.data;
        reader->end = text.data + text.size;
        world = read_text(reader);
        if (replaced && !world && text_equal(reader->err->code, "bad_pattern"))
            blame_encoding(reader);
        if (replaced)
            note_omission(reader->notes, "bad_bytes",
                          "in comments, bytes that are not text were replaced: name the file's "
                          "encoding to keep them");
        if (world && reader->options.rule_source && !life_rule_source(&world->rule))
            note_omission(reader->notes, "unused_rule_file",
                          "the rule file was left out, as %.100s needs none", world->rule.text);
    }
    buffer_free(&rule_file);
    buffer_free(&text);
    return world;
}

static struct life_world *read_file(struct reader reader, const char *start, size_t size,
                                    struct life_file_notes *notes)
{
    struct note_taker taker = {0};
    struct archive archive = {0};
    struct life_world *world = NULL;
    struct line bytes = {size ? start : ""};
    bytes.end = bytes.start + size;
    reader.notes = &taker;
    if (reader.options.rule)
        reader.rule = life_rule_keep(reader.options.rule);
    else
        life_rule_parse("B3/S23", &reader.rule, reader.err);
    if (!is_archive(bytes)) {
        world = read_bytes(&reader, bytes);
    } else if (archive_open(&archive, bytes, &reader.options, &taker, reader.err)) {
        reader.options.shelf = &archive.shelf;
        world = read_bytes(&reader, (struct line){archive.pattern.data,
                                                  archive.pattern.data + archive.pattern.size});
    }
    archive_close(&archive);
    life_world_destroy(reader.world);
    life_rule_close(&reader.rule);
    struct life_file_notes taken = notes_finish(&taker);
    if (!world || !notes)
        life_file_notes_free(&taken);
    if (notes)
        *notes = taken;
    return world;
}

struct life_world *life_file_read(const char *bytes, size_t size,
                                  const struct life_read_options *options,
                                  struct life_file_notes *notes, struct error *err)
{
    return read_file((struct reader){.err = err, *options, .opens_rule_files = true}, bytes, size,
                     notes);
}

struct life_world *life_world_read(const char *bytes, size_t size, const struct life_rule *rule,
                                   size_t memory_cap, struct error *err)
{
    return read_file((struct reader){.err = err, {memory_cap, rule}}, bytes, size, NULL);
}
