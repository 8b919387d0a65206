/* The layout of a .puz file: a header; the solution and the solver's letters, a byte for each cell;
 * the title, author, copyright, clues and notes, each ended by a NUL; and named sections. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PUZ_MAGIC "ACROSS&DOWN"

/* Places in the header. Numbers of two bytes have the low one first. */
enum {
    PUZ_AT_MAGIC = 0x02,
    PUZ_AT_VERSION = 0x18, /* "1.3"; from "2.0" on, text is UTF-8 and not Windows-1252 */
    PUZ_AT_COLUMNS = 0x2c,
    PUZ_AT_ROWS = 0x2d,
    PUZ_AT_CLUE_COUNT = 0x2e,
    PUZ_AT_KIND = 0x30,
    PUZ_AT_SOLUTION_STATE = 0x32,
    PUZ_HEADER_SIZE = 0x34,
    /* A section has a name of four letters, its size, its checksum, its bytes and a NUL. */
    PUZ_SECTION_HEADER_SIZE = 8,
};

enum {
    PUZ_BLOCK = '.',
    PUZ_HIDDEN_BLOCK = ':',
    PUZ_EMPTY = '-',
    PUZ_KIND_DIAGRAMLESS = 0x400,
    PUZ_SOLUTION_ABSENT = 2,
    PUZ_SOLUTION_SCRAMBLED = 4,
    PUZ_CIRCLED = 0x80, /* in a byte of the section GEXT */
};

static inline unsigned puz_read_number(const uint8_t *at)
{
    return at[0] | (unsigned)at[1] << 8;
}

uint16_t puz_checksum(const void *bytes, size_t size, uint16_t sum);

/* Fills `sums` with the first PUZ_AT_VERSION bytes that `file` should have, which hold all of its
 * checksums but the sections'. The file must have its header, grids and every text. */
void puz_make_checksums(const uint8_t *file, uint8_t sums[PUZ_AT_VERSION]);
