#include "engine/life/space.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* In the order of enum life_space, from LIFE_PLANE. */
static const char space_letters[] = "ptkcm";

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
    return NULL;
}

static void append_side(char *text, char before, struct space_side side)
{
    size_t used = strlen(text);
    used += (size_t)snprintf(text + used, LIFE_RULE_TEXT_SIZE - used, "%c%" PRId64 "%s", before,
                             side.length, side.twisted ? "*" : "");
    if (side.shift)
        snprintf(text + used, LIFE_RULE_TEXT_SIZE - used, "%+" PRId64, side.shift);
}

const char *space_parse(const char *suffix, struct life_rule *rule)
{
    if (*suffix == 's')
        return "spheres are not supported";
    const char *letter = *suffix ? strchr(space_letters, *suffix) : NULL, *at = suffix + 1;
    if (!letter)
        return "the space after the colon must start with P, T, K, C or M";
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
    memcpy(rule->text + strlen(rule->text), ":", 2);
    append_side(rule->text, (char)toupper(*letter), across);
    append_side(rule->text, ',', down);
    return NULL;
}

struct life_rule space_removed(const struct life_rule *rule)
{
    struct life_rule open = {.states = rule->states, .neighbourhood = rule->neighbourhood};
    memcpy(open.text, rule->text, strcspn(rule->text, ":"));
    memcpy(open.births, rule->births, sizeof open.births);
    memcpy(open.survivals, rule->survivals, sizeof open.survivals);
    return open;
}

struct life_box space_box(const struct life_rule *rule)
{
    int64_t width = rule->width, height = rule->height, far = LIFE_MAX_COORDINATE;
    return (struct life_box){width ? -(width / 2) : -far, height ? -(height / 2) : -far,
                             width ? (width - 1) / 2 : far, height ? (height - 1) / 2 : far};
}

/* Brings `*along` back between `low` and `high`, and does to `*other` what the crossing does. */
static void cross(int64_t *along, int64_t low, int64_t high, int64_t *other, bool mirrors,
                  int64_t mirror_sum, int64_t shift)
{
    while (*along < low || *along > high) {
        int sign = *along > high ? 1 : -1;
        *along -= sign * (high - low + 1);
        *other = (mirrors ? mirror_sum - *other : *other) + sign * shift;
    }
}

bool space_glue(const struct life_rule *rule, int64_t *x, int64_t *y)
{
    struct life_box box = space_box(rule);
    if (rule->space == LIFE_PLANE ||
        (rule->space == LIFE_MOBIUS && (*y < box.top || *y > box.bottom)))
        return false;
    while (!box_contains(&box, *x, *y)) {
        cross(x, box.left, box.right, y, rule->mirrors_y, box.top + box.bottom, rule->shift_y);
        cross(y, box.top, box.bottom, x, rule->mirrors_x, box.left + box.right, rule->shift_x);
    }
    return true;
}
