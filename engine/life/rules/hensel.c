#include "engine/life/rules/hensel.h"

enum { N = 1, NE = 2, E = 4, SE = 8, S = 16, SW = 32, W = 64, NW = 128 };

/* One ring for each letter. Five to seven neighbours are the complements of three to one. */
static const struct {
    const char *letters;
    unsigned char rings[13];
} shapes[] = {
    {"", {0}},
    {"ce", {NE, N}},
    {"aceikn", {N | NE, NE | SE, N | E, N | S, N | SE, NE | SW}},
    {"aceijknqry",
     {N | NE | E, NE | SE | SW, N | E | S, NW | N | NE, N | NE | W, N | E | SW, N | NE | SE,
      N | NE | SW, N | NE | S, N | SE | SW}},
    {"aceijknqrtwyz",
     {N | NE | E | SE, NE | SE | SW | NW, N | E | S | W, N | NE | SE | S, N | NE | S | W,
      N | NE | SE | W, NW | N | NE | SE, N | NE | E | SW, N | NE | E | S, NW | N | NE | S,
      N | NE | SW | W, N | NE | SE | SW, N | NE | S | SW}},
};

/* The same for the six neighbours of a hexagon, in their own ring. */
static const struct {
    const char *letters;
    unsigned char rings[3];
} hexagonal_shapes[] = {{"", {0}}, {"", {0}}, {"mop", {5, 3, 9}}, {"mop", {11, 7, 21}}};

const char *hensel_letters(enum life_neighbourhood neighbourhood, int count)
{
    if (neighbourhood == LIFE_HEXAGONAL)
        return hexagonal_shapes[count > 3 ? 6 - count : count].letters;
    return neighbourhood == LIFE_MOORE ? shapes[count > 4 ? 8 - count : count].letters : "";
}

/* Whether some turn by a multiple of `step` places, of `shape` or its mirror image, is `ring`. */
static bool is_image(unsigned shape, unsigned ring, int size, int step)
{
    unsigned mirrored = 0;
    for (int i = 0; i < size; i++)
        mirrored |= (shape >> i & 1) << (size - i) % size;
    for (int turn = 0; turn < size; turn += step) {
        unsigned turned = (ring << turn | ring >> (size - turn)) & ((1u << size) - 1);
        if (turned == shape || turned == mirrored)
            return true;
    }
    return false;
}

char hensel_letter_of(enum life_neighbourhood neighbourhood, unsigned ring)
{
    bool is_hexagonal = neighbourhood == LIFE_HEXAGONAL;
    int size = is_hexagonal ? 6 : 8;
    if (is_hexagonal)
        ring = (ring & N) | (ring & (E | SE | S)) >> 1 | (ring & (W | NW)) >> 2;
    if (__builtin_popcount(ring) > size / 2)
        ring ^= (1u << size) - 1;
    int count = __builtin_popcount(ring);
    const char *letters = hensel_letters(neighbourhood, count);
    const unsigned char *rings = is_hexagonal ? hexagonal_shapes[count].rings : shapes[count].rings;
    while (*letters && !is_image(*rings++, ring, size, is_hexagonal ? 1 : 2))
        letters++;
    return *letters;
}
