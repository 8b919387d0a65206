/* Restates a .puz file as ipuz, so that one reader judges and notes what is in either. */
#include "engine/base/alloc.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "server/games/crossword/puz/format.h"
#include "server/games/crossword/puz/puz.h"

#define puz_refuse(reader, ...) refuse_file((reader)->err, "bad_puz", __VA_ARGS__)

struct puz_reader {
    const uint8_t *file, *at, *end; /* `at` is what is still to read */
    const uint8_t *solution, *circles,
        *rebus_keys;         /* a byte for each cell; the last two may be NULL */
    const char *rebus_table; /* such as " 0:HEART; 1:STAR;", or NULL */
    const char *encoding;
    struct strip strip;
    json_t *notes;
    struct error *err;
};

/* As a string of HTML, or NULL. */
static json_t *decode(struct puz_reader *reader, const void *bytes, size_t size,
                      const char *encoding)
{
    struct buffer text = {0};
    size_t replaced = 0;
    struct error ignored;
    bool is_text = encoding_decode_replacing(bytes, size, encoding, &text, &replaced, &ignored);
    if (!is_text || replaced)
        ipuz_note(reader->notes, "bytes_replaced",
                  "some bytes were not text in the file's encoding");
    json_t *html = is_text && text.size ? extras_html_of(text.data) : json_string("");
    buffer_free(&text);
    return html;
}

/* The title, author, copyright, clues and notes. */
static bool read_texts(struct puz_reader *reader, json_t *texts)
{
    size_t count = 4 + puz_read_number(reader->file + PUZ_AT_CLUE_COUNT);
    while (json_array_size(texts) < count) {
        const uint8_t *nul = memchr(reader->at, 0, (size_t)(reader->end - reader->at));
        if (!nul && json_array_size(texts) == count - 1)
            return true; /* some programs leave out empty notes */
        if (!nul)
            return puz_refuse(reader, "damaged", "the file ends before its last clue");
        json_array_append_new(
            texts, decode(reader, reader->at, (size_t)(nul - reader->at), reader->encoding));
        reader->at = nul + 1;
    }
    uint8_t sums[PUZ_AT_VERSION];
    puz_make_checksums(reader->file, sums);
    if (memcmp(sums, reader->file, 2) != 0)
        ipuz_note(reader->notes, "bad_checksum",
                  "the file's checksum is wrong, so it may be damaged");
    return true;
}

/* What is too short to be a section, such as a line's end, is passed over. */
static bool read_sections(struct puz_reader *reader)
{
    size_t cells = (size_t)strip_cells(reader->strip);
    while (reader->end - reader->at > PUZ_SECTION_HEADER_SIZE) {
        const uint8_t *name = reader->at, *bytes = name + PUZ_SECTION_HEADER_SIZE;
        size_t size = puz_read_number(name + 4);
        bool is_circles = !memcmp(name, "GEXT", 4), is_keys = !memcmp(name, "GRBS", 4);
        bool is_table = !memcmp(name, "RTBL", 4);
        bool is_whole = size < (size_t)(reader->end - bytes) && !bytes[size];
        if ((is_circles || is_keys || is_table) && (!is_whole || (!is_table && size != cells)))
            return puz_refuse(reader, "damaged", "the section %.4s has the wrong size", name);
        if (!is_whole) {
            ipuz_note(reader->notes, "bad_checksum", "the file ends oddly, so it may be damaged");
            break;
        }
        reader->circles = is_circles ? bytes : reader->circles;
        reader->rebus_keys = is_keys ? bytes : reader->rebus_keys;
        reader->rebus_table = is_table ? (const char *)bytes : reader->rebus_table;
        reader->at = bytes + size + 1;
    }
    return true;
}

static json_t *solution_of(struct puz_reader *reader, int cell)
{
    if (!reader->rebus_keys || !reader->rebus_keys[cell])
        return decode(reader, &reader->solution[cell], 1, "windows-1252");
    for (const char *at = reader->rebus_table; at && *at; at += *at == ';') {
        char *colon;
        bool is_its = strtol(at, &colon, 10) == reader->rebus_keys[cell] - 1 && *colon == ':';
        at += strcspn(at, ";");
        if (is_its)
            return decode(reader, colon + 1, (size_t)(at - colon - 1), reader->encoding);
    }
    return NULL;
}

static void append_cell(json_t *rows, struct strip strip, int cell, json_t *value)
{
    if (strip_x(strip, cell) == 0)
        json_array_append_new(rows, json_array());
    json_array_append_new(json_array_get(rows, (size_t)strip_y(strip, cell)), value);
}

static bool add_solution(struct puz_reader *reader, const struct crossword *grid, json_t *ipuz)
{
    unsigned state = puz_read_number(reader->file + PUZ_AT_SOLUTION_STATE);
    if (state & PUZ_SOLUTION_SCRAMBLED)
        ipuz_note(reader->notes, "solution_locked",
                  "the file's solution is locked with a key, and was left out");
    if (state & (PUZ_SOLUTION_ABSENT | PUZ_SOLUTION_SCRAMBLED))
        return true;
    json_t *rows = json_array();
    json_object_set_new(ipuz, "solution", rows);
    for (int cell = 0; cell < strip_cells(reader->strip); cell++) {
        bool is_blank = grid->cells[cell] == CROSSWORD_BLOCK || reader->solution[cell] == PUZ_EMPTY;
        json_t *value = is_blank ? json_null() : solution_of(reader, cell);
        if (!value)
            return puz_refuse(reader, "damaged", "a rebus cell is not in the file's table of them");
        append_cell(rows, reader->strip, cell, value);
    }
    return true;
}

/* The clues come in the order of their numbers, across before down. */
static bool add_grid(struct puz_reader *reader, const struct crossword *grid, const json_t *texts,
                     json_t *ipuz)
{
    unsigned stated = puz_read_number(reader->file + PUZ_AT_CLUE_COUNT);
    if (stated != grid->entry_count)
        return puz_refuse(reader, "damaged", "the file has %u clues, but its grid has %zu words",
                          stated, grid->entry_count);
    int numbers[2][STRIP_MAX_CELLS] = {0};
    for (size_t i = 0; i < grid->entry_count; i++)
        numbers[grid->entries[i].direction][grid->entries[i].cells[0]] = grid->entries[i].number;
    json_t *rows = json_array(), *lists[] = {json_array(), json_array()};
    size_t next = 3;
    for (int cell = 0; cell < strip_cells(grid->strip); cell++) {
        for (int way = 0; way < 2; way++)
            if (numbers[way][cell])
                json_array_append_new(lists[way], json_pack("[i, O]", numbers[way][cell],
                                                            json_array_get(texts, next++)));
        json_t *label = grid->cells[cell] == CROSSWORD_BLOCK
                            ? json_string("#")
                            : json_integer(MAX_OF(numbers[0][cell], numbers[1][cell]));
        if (reader->circles && reader->circles[cell] & PUZ_CIRCLED)
            label = json_pack("{s:o, s:{s:s}}", "cell", label, "style", "shapebg", "circle");
        append_cell(rows, grid->strip, cell, label);
    }
    json_object_update_new(ipuz, json_pack("{s:o, s:{s:o, s:o}}", "puzzle", rows, "clues", "Across",
                                           lists[0], "Down", lists[1]));
    return true;
}

static json_t *unless_empty(json_t *text)
{
    return json_string_length(text) ? text : NULL;
}

static json_t *read_body(struct puz_reader *reader)
{
    struct crossword grid = {reader->strip};
    const uint8_t *progress = reader->solution + strip_cells(grid.strip);
    for (int cell = 0; cell < strip_cells(grid.strip); cell++) {
        bool is_block =
            reader->solution[cell] == PUZ_BLOCK || reader->solution[cell] == PUZ_HIDDEN_BLOCK;
        grid.cells[cell] = is_block ? CROSSWORD_BLOCK : CROSSWORD_OPEN;
        if (!is_block && progress[cell] != PUZ_EMPTY)
            ipuz_note(reader->notes, "progress_dropped", "a solver's letters were left out");
    }
    crossword_find_entries(&grid);
    bool is_diagramless = puz_read_number(reader->file + PUZ_AT_KIND) & PUZ_KIND_DIAGRAMLESS;
    json_t *texts = json_array();
    json_t *ipuz = json_pack("{s:[s+]}", "kind", "http://ipuz.org/crossword",
                             is_diagramless ? "/diagramless#1" : "#1");
    bool ok = read_texts(reader, texts) && read_sections(reader) &&
              add_grid(reader, &grid, texts, ipuz) && add_solution(reader, &grid, ipuz);
    /* Across Lite shows its notepad before the solving starts. */
    json_object_update_new(ipuz,
                           json_pack("{s:O*, s:O*, s:O*, s:O*}", "title", json_array_get(texts, 0),
                                     "author", json_array_get(texts, 1), "copyright",
                                     unless_empty(json_array_get(texts, 2)), "intro",
                                     unless_empty(json_array_get(texts, 3 + grid.entry_count))));
    json_decref(texts);
    crossword_free(&grid);
    if (!ok)
        json_decref(ipuz);
    return ok ? ipuz : NULL;
}

static bool read_header(struct puz_reader *reader)
{
    const uint8_t *file = reader->file;
    if (!file || reader->end - file < PUZ_HEADER_SIZE)
        return puz_refuse(reader, "format",
                          "this is not a .puz file: it has no Across Lite header");
    reader->strip = (struct strip){file[PUZ_AT_COLUMNS], file[PUZ_AT_ROWS], STRIP_FLAT};
    if (!strip_is_sound(reader->strip)) {
        ipuz_refuse_size(reader->err, "bad_puz", reader->strip);
        return false;
    }
    if (reader->end - file < PUZ_HEADER_SIZE + 2 * strip_cells(reader->strip))
        return puz_refuse(reader, "damaged", "the file ends within its grid");
    reader->encoding = file[PUZ_AT_VERSION] >= '2' ? "utf-8" : "windows-1252";
    reader->solution = file + PUZ_HEADER_SIZE;
    reader->at = reader->solution + 2 * (size_t)strip_cells(reader->strip);
    return true;
}

json_t *puz_to_ipuz(const uint8_t *bytes, size_t size, json_t *notes, struct error *err)
{
    /* Files that came by mail may have other bytes before the header. */
    const uint8_t *magic = size > PUZ_AT_MAGIC ? memmem(bytes + PUZ_AT_MAGIC, size - PUZ_AT_MAGIC,
                                                        PUZ_MAGIC, sizeof PUZ_MAGIC)
                                               : NULL;
    struct puz_reader reader = {magic ? magic - PUZ_AT_MAGIC : NULL, .end = bytes + size,
                                .notes = notes, .err = err};
    return read_header(&reader) ? read_body(&reader) : NULL;
}
