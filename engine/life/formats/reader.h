/* What the readers of the pattern formats share. Each paints on the unbounded plane; the pattern is
 * put in its bounded space afterwards. */
#pragma once

#include "engine/life/files.h"
#include "engine/life/formats/line.h"
#include "engine/life/state.h"

/* A file's notes while it is being read. */
struct note_taker {
    struct life_file_notes notes;
    struct buffer comments;
};

struct reader {
    const char *text, *end; /* UTF-8, whose lines end in \n alone */
    const char *next;       /* the line after `line` */
    struct line line;       /* with no blank space at either end */
    struct error *err;
    struct life_read_options options;
    bool opens_rule_files;
    struct note_taker *notes;

    /* The cells are painted under `rule`, which the reader holds. It differs from a rule in the
     * options only where the file's has marks, which are then taken off at the end. */
    struct life_rule rule;
    bool has_named_rule;
    struct line own_spelling; /* from a #H line: see write_rule_for_golly */
    int64_t generation;
    bool wants_centring; /* in a bounded space, since the format gives no position */
    bool centres_as_mcell;

    struct life_world *world; /* NULL until needed */
    uint64_t *block;          /* the last one painted */
    int64_t block_x, block_y;
};

/* decode.c. Turns a file, perhaps gzipped, into plain lines. `replaced` counts what was not text.
 */
bool decode_file(struct line bytes, const struct life_read_options *options, struct buffer *text,
                 size_t *replaced, struct error *err);

/* archive.c. A zip file with a pattern, which is also a shelf of the rule files beside that. */
struct archive {
    struct life_rule_shelf shelf;
    const struct life_rule_shelf *next_shelf;
    struct zip *zip;
    struct buffer pattern;
};

bool is_archive(struct line bytes);
/* `bytes` must outlive the archive. Close it whatever the outcome. */
bool archive_open(struct archive *archive, struct line bytes,
                  const struct life_read_options *options, struct note_taker *notes,
                  struct error *err);
void archive_close(struct archive *archive);

/* paste.c. Both leave every line at its number. */
/* Takes off a forum's or a mail's wrapping: quotation marks, code tags and the text around them. */
void paste_unwrap(struct buffer *text, struct note_taker *notes);
/* Moves a rule file that comes before or after the pattern, or inside a macrocell, to `rule`. */
void paste_take_rule_file(struct buffer *text, struct buffer *rule);

/* notes.c */
void note_omission(struct note_taker *taker, const char *code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Takes a line of comment, with or without its mark, as a name, an author or a remark. */
void note_comment(struct note_taker *taker, struct line line);
struct life_file_notes notes_finish(struct note_taker *taker);

/* reader.c */
bool reader_next_line(struct reader *reader);
/* Sets "bad_pattern" for the current line. */
void reader_complain(struct reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
#define reader_fail(reader, ...) (reader_complain(reader, __VA_ARGS__), error_failed())
bool reader_fail_at_character(struct reader *reader, const char *character,
                              const char *format_name);

/* The rule, with its space, that the world will have. */
static inline const struct life_rule *reader_final_rule(const struct reader *reader)
{
    return reader->options.rule ? reader->options.rule : &reader->rule;
}

/* Takes the file's rule, unless the caller gave one. */
bool reader_take_rule(struct reader *reader, struct line text);
/* The same for a comment that seems to name a rule. If it names none, that is only noted. */
void reader_try_rule(struct reader *reader, struct line text);
/* Where the file has named no rule, takes the rule file that came with it, if there is one. */
bool reader_settle_rule(struct reader *reader);
bool reader_take_generation(struct reader *reader, struct line *text);
struct life_world *reader_world(struct reader *reader);
bool reader_check_state(struct reader *reader, int64_t state);
/* Paints the `cells` of the 64 that start at x, a multiple of 64. */
bool reader_paint_word(struct reader *reader, int64_t x, int64_t y, uint64_t cells, int state);
bool reader_paint_run(struct reader *reader, int64_t x, int64_t y, int64_t length, int state);

/* Or blank. */
static inline bool line_is_comment(struct line line)
{
    return line_is_empty(line) || *line.start == '#' || *line.start == '!';
}

/* Each starts before the first line. */
bool read_rle(struct reader *reader);
bool read_mcell(struct reader *reader);
bool read_macrocell(struct reader *reader);
bool read_picture(struct reader *reader); /* plaintext and Life 1.05 */
bool read_coordinates(struct reader *reader);
bool read_apgcode(struct reader *reader);

/* Reads the rest of the text as a picture whose top left corner is at (left, top). */
bool read_picture_at(struct reader *reader, int64_t left, int64_t top);

/* These take a copy of the reader, and look at the lines that it has yet to read. */
bool has_rle_header(struct reader reader);
/* Whether they are a picture that draws its live cells with the mark of a comment, "#". */
bool is_drawn_with_hashes(struct reader reader);
bool is_drawn_with_digits(struct reader reader);

bool is_rle_header(struct line line);
bool is_apgcode(struct line line);
bool is_link(struct line line);
bool is_coordinate_pair(struct line line, int64_t *x, int64_t *y);
