#include "server/games/crossword/puz/format.h"

#include <stdbool.h>
#include <string.h>

uint16_t puz_checksum(const void *bytes, size_t size, uint16_t sum)
{
    for (size_t i = 0; i < size; i++)
        sum = (uint16_t)((sum >> 1 | (sum & 1) << 15) + ((const uint8_t *)bytes)[i]);
    return sum;
}

/* A clue counts without its NUL, and any other text with it unless it is empty. The notes count
 * from version 1.3 on. */
static uint16_t sum_texts(const uint8_t *file, size_t cells, uint16_t sum)
{
    const char *text = (const char *)file + PUZ_HEADER_SIZE + 2 * cells;
    unsigned clues_end = 3 + puz_read_number(file + PUZ_AT_CLUE_COUNT);
    bool counts_notes = memcmp(file + PUZ_AT_VERSION, "1.3", 3) >= 0;
    for (unsigned i = 0; i < clues_end + counts_notes; i++) {
        size_t size = strlen(text);
        sum = puz_checksum(text, size + (size && (i < 3 || i == clues_end)), sum);
        text += size + 1;
    }
    return sum;
}

void puz_make_checksums(const uint8_t *file, uint8_t sums[PUZ_AT_VERSION])
{
    size_t cells = (size_t)file[PUZ_AT_COLUMNS] * file[PUZ_AT_ROWS];
    const uint8_t *grids = file + PUZ_HEADER_SIZE;
    const uint16_t parts[] = {
        puz_checksum(file + PUZ_AT_COLUMNS, PUZ_HEADER_SIZE - PUZ_AT_COLUMNS, 0),
        puz_checksum(grids, cells, 0), puz_checksum(grids + cells, cells, 0),
        sum_texts(file, cells, 0)};
    uint16_t whole = sum_texts(file, cells, puz_checksum(grids, 2 * cells, parts[0]));
    sums[0] = (uint8_t)whole;
    sums[1] = (uint8_t)(whole >> 8);
    memcpy(sums + PUZ_AT_MAGIC, PUZ_MAGIC, sizeof PUZ_MAGIC);
    uint8_t *rest = sums + PUZ_AT_MAGIC + sizeof PUZ_MAGIC;
    rest[0] = (uint8_t)parts[0];
    rest[1] = (uint8_t)(parts[0] >> 8);
    for (int i = 0; i < 4; i++) {
        rest[2 + i] = (uint8_t)("ICHE"[i] ^ parts[i]);
        rest[6 + i] = (uint8_t)("ATED"[i] ^ parts[i] >> 8);
    }
}
