/* What the parts of reading share. */
#pragma once

#include "server/games/crossword/ipuz/ipuz.h"

enum { IPUZ_LABEL_SIZE = CROSSWORD_LABEL_SIZE };

struct ipuz_reader {
    const json_t *file;
    const json_t *extension; /* ours for this topology, if the file has it */
    const json_t *styles;    /* by name, while the cells are read */
    json_t *notes, *extras;
    struct error *err;
    bool for_solving;
    int columns;             /* the file's; the strip may have one more, of blocks */
    struct crossword puzzle; /* the result */
    /* What the file shows in each cell's corners, parted by '/'. */
    char labels[STRIP_MAX_CELLS][IPUZ_LABEL_SIZE];
};

#define ipuz_refuse(reader, ...) refuse_file((reader)->err, "bad_ipuz", __VA_ARGS__)

/* A number or a short string as plain text, and anything else as "". */
void ipuz_label(const json_t *value, char label[IPUZ_LABEL_SIZE]);

/* Notes what the conversion of some HTML lost. */
void ipuz_note_losses(struct ipuz_reader *reader, unsigned losses);

/* HTML as one line of at most `most` characters. The caller frees it. */
char *ipuz_line(struct ipuz_reader *reader, const json_t *html, size_t most);

/* Keeps the members of `object` that `known` does not name as extras[group][key]. */
void ipuz_keep_extras(struct ipuz_reader *reader, const char *group, const char *key,
                      const json_t *object, const char *const *known);

/* Fills the cells, their styles and `labels`, in a puzzle that has its strip. */
bool ipuz_read_cells(struct ipuz_reader *reader);

/* Adds the entries to a puzzle that has its cells. */
bool ipuz_read_clues(struct ipuz_reader *reader);
