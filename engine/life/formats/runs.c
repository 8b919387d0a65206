#include "engine/life/formats/runs.h"

#include "engine/base/alloc.h"

enum { STATES_PER_PREFIX = 24, LONG_RUN = 256 };

/* Reads short runs of RLE's "b" and "o" to the end of one word of cells. A soup is nothing else, in
 * an order that no branch could predict, so this has none. */
static bool read_short_runs(struct runs *runs, struct line *line)
{
    if (runs->x <= -LIFE_MAX_COORDINATE || runs->x > LIFE_MAX_COORDINATE ||
        runs->y > LIFE_MAX_COORDINATE)
        return true;
    enum { DEAD = 16, DIGIT = 32, LIVE = 64, VALUE = 15 };
    static const uint8_t kinds[256] = {
        ['0'] = DIGIT | 0, ['1'] = DIGIT | 1, ['2'] = DIGIT | 2, ['3'] = DIGIT | 3,
        ['4'] = DIGIT | 4, ['5'] = DIGIT | 5, ['6'] = DIGIT | 6, ['7'] = DIGIT | 7,
        ['8'] = DIGIT | 8, ['9'] = DIGIT | 9, ['b'] = DEAD,      ['.'] = DEAD,
        ['o'] = LIVE,      ['A'] = LIVE,
    };
    uint64_t column = runs->x & 63, count = runs->count, cells = 0;
    const char *at = line->start;
    for (; at < line->end; at++) {
        uint64_t kind = kinds[(unsigned char)*at], if_digit = -(kind / DIGIT & 1);
        uint64_t length = (count + !count) & ~if_digit, live = kind / LIVE;
        if (!kind || ((column + length) | count) >= BLOCK_SIDE)
            break;
        cells |= ((live << length) - live) << column;
        column += length;
        count = (count * 10 + (kind & VALUE)) & if_digit;
    }
    int64_t left = runs->x & -BLOCK_SIDE;
    runs->x = left + (int64_t)column;
    runs->count = count;
    line->start = at;
    return !cells || reader_paint_word(runs->reader, left, runs->y, cells, 1);
}

/* A few long runs can stand for more tiles than fit. At the first of them, this counts the tiles
 * that the rest of the file needs at the least, so that none of them need be made. */
static bool check_size(struct runs *runs, const char *at, uint64_t first_length)
{
    struct reader *reader = runs->reader;
    struct life_world *world = reader_world(reader);
    double above = 0, in_band = 0, in_row = (double)first_length, count = 0;
    double row_in_band = (double)(runs->y & 63);
    for (; at < reader->end && *at != '!'; at++) {
        if (*at == '#' && !(runs->is_mcell && reader->end - at > 1 && at[1] == 'L')) {
            while (at + 1 < reader->end && at[1] != '\n')
                at++;
        } else if (is_digit(*at)) {
            count = count * 10 + (*at - '0');
        } else if (*at == '$') {
            in_band = MAX_OF(in_band, in_row);
            if ((row_in_band += MAX_OF(count, 1)) >= BLOCK_SIDE) {
                above += in_band;
                in_band = row_in_band = 0;
            }
            in_row = count = 0;
        } else if (*at == 'o' || *at == 'b' || *at == '.' || (*at >= 'A' && *at <= 'X')) {
            in_row += *at == 'b' || *at == '.' ? 0 : count;
            count = 0;
        }
    }
    runs->is_size_checked = true;
    double tiles = (above + MAX_OF(in_band, in_row)) / BLOCK_SIDE;
    return tiles * (double)tiles_memory_each(world->kernel.coding.planes) <=
               (double)reader->options.memory_cap ||
           world_fail_for_memory(world, reader->err);
}

/* Consumes the letters of one state. -1 if there are none. */
static int take_state(const struct runs *runs, struct line *line)
{
    char letter = *line->start++, first_prefix = runs->is_mcell ? 'a' : 'p';
    bool is_prefix = letter >= first_prefix && letter < first_prefix + 10;
    if (is_prefix && line->start < line->end && *line->start >= 'A' && *line->start <= 'X')
        return (letter - first_prefix + 1) * STATES_PER_PREFIX + *line->start++ - 'A' + 1;
    bool has_two_states = runs->reader->rule.states == 2;
    /* RLE that passed through capitals. A lone B could be a state, so it stays an error. */
    if (letter == 'O' && has_two_states)
        return 1;
    if (letter >= 'A' && letter <= 'X')
        return letter - 'A' + 1;
    if (letter == '.' || letter == 'b')
        return 0;
    /* Old files mark some live cells with other letters. */
    return letter == 'o' || letter == '*' || (letter >= 'x' && letter <= 'z') ? 1 : -1;
}

static bool move_on(struct runs *runs, int64_t *place, int64_t length)
{
    return !__builtin_add_overflow(*place, length, place) ||
           reader_fail(runs->reader, "the pattern reaches more than 2^62 cells from the origin");
}

static bool read_token(struct runs *runs, struct line *line)
{
    struct reader *reader = runs->reader;
    char first = *line->start;
    if (first == ' ' || first == '\t' || first == '!') {
        runs->has_ended = *line->start++ == '!';
        return true;
    }
    if (is_digit(first)) {
        bool fits = runs->count <= INT64_MAX / 10;
        runs->count = runs->count * 10 + (uint64_t)(*line->start++ - '0');
        return (fits && runs->count <= INT64_MAX) || reader_fail(reader, "a run is too long");
    }
    int64_t length = (int64_t)MAX_OF(runs->count, 1);
    runs->count = 0;
    if (first == '$') {
        line->start++;
        runs->x = runs->left;
        return move_on(runs, &runs->y, length);
    }
    const char *letters = line->start;
    int state = take_state(runs, line);
    if (state < 0)
        return reader_fail_at_character(reader, letters, runs->is_mcell ? "an MCell file" : "RLE");
    /* MCell colours the cells of two-state rules by age. */
    if (runs->is_mcell && reader->rule.states == 2 && state > 1) {
        note_omission(reader->notes, "cell_colours", "the colours of live cells were left out");
        state = 1;
    }
    if (state && length >= LONG_RUN && !runs->is_size_checked &&
        !check_size(runs, line->start, (uint64_t)length))
        return false;
    return (!state || (reader_check_state(reader, state) &&
                       reader_paint_run(reader, runs->x, runs->y, length, state))) &&
           move_on(runs, &runs->x, length);
}

bool read_runs(struct runs *runs, struct line *line)
{
    while (!line_is_empty(*line) && !runs->has_ended) {
        if (!runs->is_mcell && !read_short_runs(runs, line))
            return false;
        if (line_is_empty(*line) || (*line->start == '#' && is_blank(line->start[-1])))
            break;
        if (!read_token(runs, line))
            return false;
    }
    return true;
}
