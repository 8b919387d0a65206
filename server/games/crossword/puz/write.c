#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/lengths.h"
#include "server/games/crossword/puz/format.h"
#include "server/games/crossword/puz/puz.h"

#include <utf8proc.h>

enum { MAX_REBUS_KEYS = UINT8_MAX, STAND_IN = 'X' };

/* Its texts are UTF-8 until the file is put together. */
struct puz_writer {
    const struct puzzle_export *job;
    struct buffer solution, progress, texts, rebus_keys, rebus_table, saved_rebuses, circles;
    uint32_t rebus_codes[MAX_REBUS_KEYS];
    size_t rebus_count, clue_count;
    bool has_solution, has_circles, has_saved_rebus;
};

static bool refuse(struct error *err, const char *cause, const char *what)
{
    return refuse_file(err, "not_for_puz", cause, "a .puz file cannot hold %s; export it as ipuz",
                       what);
}

static bool fits_format(const struct crossword *puzzle, struct error *err)
{
    if (strip_rules_of(puzzle->strip)->has_seam)
        return refuse(err, "topology", "a Möbius strip");
    if (crossword_is_variety(puzzle))
        return refuse(err, "variety",
                      "words that leave the rows and columns, or numbers of a setter's own");
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++) {
        bool is_open = puzzle->cells[cell] != CROSSWORD_BLOCK;
        if (is_open && puzzle->styles[cell] & (CELL_BAR_RIGHT | CELL_BAR_BELOW))
            return refuse(err, "bars", "bars");
    }
    return true;
}

/* The grids take one byte of ASCII for a cell. Any other text is a rebus, with this in its place.
 */
static int byte_of(const char *text)
{
    return (unsigned char)text[0] < 0x80 && !strchr(".:-", text[0]) ? text[0] : STAND_IN;
}

static bool needs_rebus(const char *text)
{
    return text[0] && (text[1] || byte_of(text) != text[0]);
}

static bool add_solution(struct puz_writer *writer, uint32_t code, struct error *err)
{
    char text[CROSSWORD_CELL_SIZE] = "";
    if (writer->has_solution && code != CROSSWORD_BLOCK)
        crossword_cell_text(&writer->job->puzzle->rebuses, code, text);
    buffer_append_byte(&writer->solution, code == CROSSWORD_BLOCK ? PUZ_BLOCK : byte_of(text));
    size_t key = 0;
    while (key < writer->rebus_count && writer->rebus_codes[key] != code)
        key++;
    if (needs_rebus(text) && key == writer->rebus_count) {
        if (key == MAX_REBUS_KEYS || strpbrk(text, ":;"))
            return refuse(err, "rebus",
                          "a colon or semicolon in a cell, or over 255 different rebuses");
        writer->rebus_codes[writer->rebus_count++] = code;
        buffer_printf(&writer->rebus_table, "%2zu:%s;", key, text);
    }
    buffer_append_byte(&writer->rebus_keys, needs_rebus(text) ? (int)key + 1 : 0);
    return true;
}

static void add_progress(struct puz_writer *writer, int cell)
{
    const struct puzzle_export *job = writer->job;
    const struct crossword *puzzle = job->puzzle;
    char text[CROSSWORD_CELL_SIZE] = "";
    bool is_block = puzzle->cells[cell] == CROSSWORD_BLOCK;
    if (!is_block && puzzle->styles[cell] & CELL_GIVEN)
        crossword_cell_text(&puzzle->rebuses, puzzle->cells[cell], text);
    else if (!is_block && job->saved)
        crossword_cell_text(job->saved_rebuses, job->saved[cell], text);
    buffer_append_byte(&writer->progress, is_block ? PUZ_BLOCK : *text ? byte_of(text) : PUZ_EMPTY);
    writer->has_saved_rebus |= needs_rebus(text);
    buffer_append_text(&writer->saved_rebuses, needs_rebus(text) ? text : "");
    buffer_append_byte(&writer->saved_rebuses, 0);
    bool is_circled = puzzle->styles[cell] & (CELL_CIRCLED | CELL_SHADED);
    writer->has_circles |= is_circled;
    buffer_append_byte(&writer->circles, is_circled ? PUZ_CIRCLED : 0);
}

static void add_text(struct puz_writer *writer, const char *text)
{
    buffer_append_text(&writer->texts, text ? text : "");
    buffer_append_byte(&writer->texts, 0);
}

static void add_field(struct puz_writer *writer, const char *name)
{
    json_t *text = extras_plain_field(writer->job->extras, name);
    add_text(writer, json_string_value(text));
    json_decref(text);
}

/* A clue for each run, in the order of their numbers, across before down. */
static void add_clues(struct puz_writer *writer)
{
    const struct crossword *puzzle = writer->job->puzzle;
    const struct crossword_entry *starts[STRIP_MAX_CELLS][CROSSWORD_BENT + 1] = {0};
    for (size_t i = 0; i < puzzle->entry_count; i++)
        starts[puzzle->entries[i].cells[0]][puzzle->entries[i].direction] = &puzzle->entries[i];
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++) {
        for (enum crossword_direction way = CROSSWORD_ACROSS; way <= CROSSWORD_DOWN; way++) {
            const struct crossword_entry *entry = starts[cell][way];
            if (!crossword_starts_run(puzzle, cell, way))
                continue;
            /* Across Lite takes an empty clue for a damaged file. */
            buffer_append_text(&writer->texts,
                               entry && entry->clue && *entry->clue ? entry->clue : "-");
            if (entry && entry->enumeration[0] && !crossword_clue_has_lengths(entry))
                buffer_printf(&writer->texts, " (%s)", entry->enumeration);
            buffer_append_byte(&writer->texts, 0);
            writer->clue_count++;
        }
    }
}

/* In UTF-8, the characters up to U+00FF are those whose first byte is below 0xC4. */
static bool is_latin(const struct buffer *text)
{
    for (size_t i = 0; i < text->size; i++)
        if ((unsigned char)text->data[i] >= 0xc4)
            return false;
    return true;
}

static void narrow_to_latin(struct buffer *text)
{
    size_t size = 0;
    for (size_t at = 0; at < text->size;) {
        utf8proc_int32_t code;
        at += (size_t)utf8proc_iterate((const utf8proc_uint8_t *)text->data + at, -1, &code);
        text->data[size++] = (char)code;
    }
    text->size = size;
}

static void append_section(struct buffer *file, const char *name, const struct buffer *bytes)
{
    buffer_append_text(file, name);
    buffer_append_le(file, bytes->size, 2);
    buffer_append_le(file, puz_checksum(bytes->data, bytes->size, 0), 2);
    buffer_append(file, bytes->data, bytes->size);
    buffer_append_byte(file, 0);
}

/* Many programs read only version 1, so version 2 is for text that needs it. */
static void assemble(struct puz_writer *writer, struct buffer *file)
{
    struct buffer *texts[] = {&writer->texts, &writer->rebus_table, &writer->saved_rebuses};
    bool is_narrow = is_latin(texts[0]) && is_latin(texts[1]) && is_latin(texts[2]);
    for (size_t i = 0; is_narrow && i < COUNT_OF(texts); i++)
        narrow_to_latin(texts[i]);
    uint8_t header[PUZ_AT_COLUMNS] = {0};
    memcpy(header + PUZ_AT_VERSION, is_narrow ? "1.3" : "2.0", sizeof "1.3");
    buffer_append(file, header, sizeof header);
    buffer_append_byte(file, writer->job->puzzle->strip.length);
    buffer_append_byte(file, writer->job->puzzle->strip.width);
    buffer_append_le(file, writer->clue_count, 2);
    buffer_append_le(file, 1, 2);
    buffer_append_le(file, writer->has_solution ? 0 : PUZ_SOLUTION_ABSENT, 2);
    buffer_append(file, writer->solution.data, writer->solution.size);
    buffer_append(file, writer->progress.data, writer->progress.size);
    buffer_append(file, writer->texts.data, writer->texts.size);
    puz_make_checksums((const uint8_t *)file->data, header);
    memcpy(file->data, header, PUZ_AT_VERSION);
    if (writer->rebus_count) {
        append_section(file, "GRBS", &writer->rebus_keys);
        append_section(file, "RTBL", &writer->rebus_table);
    }
    if (writer->has_circles)
        append_section(file, "GEXT", &writer->circles);
    if (writer->has_saved_rebus)
        append_section(file, "RUSR", &writer->saved_rebuses);
}

bool puz_write(const struct puzzle_export *job, struct buffer *file, struct error *err)
{
    const struct crossword *puzzle = job->puzzle;
    struct puz_writer writer = {job,
                                .has_solution = job->with_solution && crossword_is_whole(puzzle)};
    bool fits = fits_format(puzzle, err);
    for (int cell = 0; fits && cell < strip_cells(puzzle->strip); cell++) {
        fits = add_solution(&writer, puzzle->cells[cell], err);
        add_progress(&writer, cell);
    }
    if (fits) {
        add_text(&writer, job->title);
        add_text(&writer, job->author);
        add_field(&writer, "copyright");
        add_clues(&writer);
        add_field(&writer, "intro");
        assemble(&writer, file);
    }
    struct buffer *parts[] = {&writer.solution,   &writer.progress,    &writer.texts,
                              &writer.rebus_keys, &writer.rebus_table, &writer.saved_rebuses,
                              &writer.circles};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_free(parts[i]);
    return fits;
}
