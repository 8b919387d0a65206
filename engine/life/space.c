#include "engine/life/space.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* In the order of enum life_space, from LIFE_PLANE. */
static const char space_letters[] = "ptkcms";

struct space_side {
    int64_t length, shift;
    bool twisted;
};

static bool read_number(const char **at, int64_t *number)
{
    const char *start = *at;
    for (*number = 0; isdigit((unsigned char)**at) && *number <= LIFE_MAX_SIDE; ++*at)
        *number = *number * 10 + (**at - '0');
    return *at > start && *number <= LIFE_MAX_SIDE;
}

static bool read_side(const char **at, struct space_side *side)
{
    *side = (struct space_side){0};
    if (!read_number(at, &side->length))
        return false;
    side->twisted = **at == '*';
    *at += side->twisted;
    if (**at != '+' && **at != '-')
        return true;
    int sign = *(*at)++ == '-' ? -1 : 1;
    bool ok = read_number(at, &side->shift);
    side->shift *= sign;
    return ok;
}

static const char *check_sides(enum life_space space, struct space_side across,
                               struct space_side down)
{
    bool shifted = across.shift || down.shift, endless = !across.length || !down.length;
    if (shifted && space == LIFE_KLEIN)
        return "shifted Klein bottles are not supported";
    if (shifted && (space != LIFE_TORUS || endless || (across.shift && down.shift)))
        return "only a finite torus can be shifted, and on one side only";
    if (across.twisted + down.twisted > (space == LIFE_KLEIN))
        return "* marks one side of a Klein bottle, as in :K40*,30";
    if (endless && space != LIFE_PLANE && space != LIFE_TORUS)
        return "only a plane or a torus can have a side of 0";
    if (space == LIFE_SPHERE && across.length != down.length)
        return "a sphere has one side, as in :S30";
    return NULL;
}

/* A neighbourhood must not meet itself round the back, or reach past two edges in a row. */
static const char *check_range(const struct life_rule *rule)
{
    if (rule->family != LIFE_RANGE)
        return NULL;
    if (rule->space == LIFE_SPHERE || rule->shift_x || rule->shift_y)
        return "Larger than Life rules do not run on spheres or shifted tori";
    bool is_narrow = (rule->width && rule->width < 2 * rule->range) ||
                     (rule->height && rule->height < 2 * rule->range);
    return is_narrow ? "each side of the space must be at least twice the range" : NULL;
}

static void append_side(struct buffer *text, char before, struct space_side side)
{
    buffer_printf(text, "%c%" PRId64 "%s", before, side.length, side.twisted ? "*" : "");
    if (side.shift)
        buffer_printf(text, "%+" PRId64, side.shift);
}

static const char *spell_space(struct life_rule *rule, struct space_side across,
                               struct space_side down)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s:", rule->text);
    append_side(&text, (char)toupper(space_letters[rule->space - LIFE_PLANE]), across);
    if (rule->space != LIFE_SPHERE)
        append_side(&text, ',', down);
    bool fits = text.size < sizeof rule->text;
    TEXT_COPY(rule->text, text.data);
    buffer_free(&text);
    return fits ? NULL : "it is too long";
}

const char *space_parse(const char *suffix, struct life_rule *rule)
{
    const char *letter = *suffix ? strchr(space_letters, *suffix) : NULL, *at = suffix + 1;
    if (!letter)
        return "the space after the colon must start with P, T, K, C, S or M";
    enum life_space space = LIFE_PLANE + (int)(letter - space_letters);

    struct space_side across, down;
    bool ok = read_side(&at, &across);
    down = (struct space_side){across.length};
    if (ok && *at == ',') {
        at++;
        ok = read_side(&at, &down);
    }
    if (!ok || *at)
        return "a space is written like :T40,30, with sides of at most 2000000000";
    const char *fault = check_sides(space, across, down);
    if (fault || (!across.length && !down.length))
        return fault;

    down.twisted = space == LIFE_KLEIN && !across.twisted;
    across.shift = across.shift ? across.shift % across.length : 0;
    down.shift = down.shift ? down.shift % down.length : 0;
    rule->space = space;
    rule->width = across.length;
    rule->height = down.length;
    rule->shift_x = across.shift;
    rule->shift_y = down.shift;
    rule->mirrors_x = across.twisted || space == LIFE_CROSS_SURFACE;
    rule->mirrors_y = down.twisted || space == LIFE_CROSS_SURFACE || space == LIFE_MOBIUS;
    fault = check_range(rule);
    return fault ? fault : spell_space(rule, across, down);
}

struct life_box space_box(const struct life_rule *rule)
{
    int64_t width = rule->width, height = rule->height, far = LIFE_MAX_COORDINATE;
    return (struct life_box){width ? -(width / 2) : -far, height ? -(height / 2) : -far,
                             width ? (width - 1) / 2 : far, height ? (height - 1) / 2 : far};
}

/* Brings `*along` back between `low` and `high`, and does to `*other` what the crossing does. */
static void cross(int64_t *along, int64_t low, int64_t high, int64_t *other, bool mirrors,
                  int64_t other_low, int64_t other_high, int64_t shift)
{
    if (*along >= low && *along <= high)
        return;
    int64_t side = high - low + 1;
    int64_t laps = *along > high ? (*along - low) / side : -((high - *along) / side);
    *along -= laps * side;
    /* A shift is smaller than the other side, and that side's laps change nothing. */
    int64_t other_side = other_high - other_low + 1;
    *other = (mirrors && laps % 2 ? other_low + other_high - *other : *other) +
             (shift ? laps % other_side * shift : 0);
}

/* The top edge is joined to the left one, and the bottom to the right, so crossing is a quarter
 * turn. As in Golly, the cell just beyond a corner is that corner. Nothing is glued further out. */
static bool cross_sphere(const struct life_box *box, int64_t *x, int64_t *y)
{
    int64_t low = box->left, high = box->right;
    int64_t back_x = *x < low ? low + (low - 1 - *x) : *x > high ? high - (*x - high - 1) : *x;
    int64_t back_y = *y < low ? low + (low - 1 - *y) : *y > high ? high - (*y - high - 1) : *y;
    bool swaps = (back_x != *x) != (back_y != *y);
    *x = swaps ? back_y : back_x;
    *y = swaps ? back_x : back_y;
    return box_contains(box, *x, *y);
}

bool space_glue(const struct life_rule *rule, int64_t *x, int64_t *y)
{
    struct life_box box = space_box(rule);
    if (rule->space == LIFE_PLANE ||
        (rule->space == LIFE_MOBIUS && (*y < box.top || *y > box.bottom)))
        return false;
    if (rule->space == LIFE_SPHERE)
        return cross_sphere(&box, x, y);
    while (!box_contains(&box, *x, *y)) {
        cross(x, box.left, box.right, y, rule->mirrors_y, box.top, box.bottom, rule->shift_y);
        cross(y, box.top, box.bottom, x, rule->mirrors_x, box.left, box.right, rule->shift_x);
    }
    return true;
}

/* Narrows `*low` and `*high` to the copy of a side that is `lap` lengths along. False if none is
 * left. */
static bool cut_side(int64_t *low, int64_t *high, int64_t first, int64_t last, int64_t length,
                     int lap)
{
    *low = MAX_OF(*low, first + lap * length);
    *high = MIN_OF(*high, last + lap * length);
    return *low <= *high && (length || !lap);
}

int space_cut(const struct life_rule *rule, struct life_box box,
              struct space_part parts[SPACE_MAX_PARTS])
{
    struct life_box space = space_box(rule);
    if (box_encloses(&space, &box)) {
        parts[0] = (struct space_part){box, box.left, box.top};
        return 1;
    }
    int count = 0;
    for (int i = 0; i < SPACE_MAX_PARTS; i++) {
        struct life_box part = box;
        if (!cut_side(&part.left, &part.right, space.left, space.right, rule->width, i % 3 - 1) ||
            !cut_side(&part.top, &part.bottom, space.top, space.bottom, rule->height, i / 3 - 1))
            continue;
        struct life_box glued = part;
        if (!box_encloses(&space, &part) && (!space_glue(rule, &glued.left, &glued.top) ||
                                             !space_glue(rule, &glued.right, &glued.bottom)))
            continue;
        parts[count++] = (struct space_part){
            box_union(glued, (struct life_box){glued.right, glued.bottom, glued.left, glued.top}),
            part.left, part.top, glued.left > glued.right, glued.top > glued.bottom};
    }
    return count;
}
