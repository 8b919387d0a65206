/* A cellular automaton's rule, with the space that it runs on. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <stdint.h>

enum {
    LIFE_RULE_TEXT_SIZE = 200,
    LIFE_MAX_STATES = 256,
    LIFE_MAX_SIDE = 2000000000,
    LIFE_MAX_RANGE = 500,
    LIFE_MAX_RULE_FILE_BYTES = 2 << 20,
};

enum life_family {
    LIFE_RING,    /* decided by which of the eight neighbours live: two states, or Generations */
    LIFE_HISTORY, /* the same on odd states, with 7 states to mark cells */
    LIFE_SUPER,   /* and with 26 */
    LIFE_TABLE,   /* a rule table or tree, or one of von Neumann's */
    LIFE_RANGE,   /* Larger than Life and higher-range rules */
};

enum life_neighbourhood { LIFE_MOORE, LIFE_VON_NEUMANN, LIFE_HEXAGONAL };

enum life_space {
    LIFE_UNBOUNDED,
    LIFE_PLANE,
    LIFE_TORUS,
    LIFE_KLEIN,
    LIFE_CROSS_SURFACE,
    LIFE_MOBIUS,
    LIFE_SPHERE,
};

struct life_rule {
    char text[LIFE_RULE_TEXT_SIZE]; /* canonical, with the space's suffix */
    int states;
    enum life_neighbourhood neighbourhood;
    enum life_family family;
    int range; /* how far a cell sees; 1 outside LIFE_RANGE */

    /* A bounded side is centred as in Golly: x runs from -(width / 2). 0 is unbounded. */
    enum life_space space;
    int64_t width, height;

    /* Crossing the left or right side mirrors y, or adds `shift_y` to it going right. */
    bool mirrors_y, mirrors_x;
    int64_t shift_y, shift_x;

    /* A bit for each ring of neighbours: bit 0 of a ring is north, and the rest run clockwise.
     * LIFE_RANGE fills in only the empty and the full ring, and LIFE_TABLE none. */
    uint64_t births[4], survivals[4];

    /* Of LIFE_TABLE: immutable, and shared between threads. A plain copy of a rule borrows it, and
     * may go to a function only while its holder (a world, or whoever opened it) lasts. The other
     * members of a copy are good for ever. */
    struct life_table *table;
};

/* Reads a rule that its text defines in full, so there is nothing to close. Refuses by name one
 * that it cannot run, with "bad_rule". */
bool life_rule_parse(const char *text, struct life_rule *rule, struct error *err);

/* Rule files by name, such as a folder of them. */
struct life_rule_shelf {
    /* Appends the file, or is false. `name` has only letters, digits and "-_+.", and no dot first.
     * Any thread may call it. */
    bool (*find)(const struct life_rule_shelf *shelf, const char *name, struct buffer *bytes);
};

/* As life_rule_parse, but `text` may also name a rule file, as in "WireWorld:T40,30". That is
 * `source` if it is the file of that name, else the one on the `shelf`, else a built-in one; both
 * may be NULL. With a `source`, the name in `text` may be empty. A large file may take some tenths
 * of a second, so keep it off an event loop. Fails with "bad_rule". Close the rule afterwards. */
bool life_rule_open(const char *text, const char *source, const struct life_rule_shelf *shelf,
                    struct life_rule *rule, struct error *err);
/* A copy that holds its table until it is closed. */
struct life_rule life_rule_keep(const struct life_rule *rule);
/* Accepts any rule that was parsed, opened or kept, and one of all zeros. */
void life_rule_close(struct life_rule *rule);

/* The rule file, in UTF-8, or NULL if the text says all. The two together define the rule for good:
 * store both, and give both to life_rule_open. */
const char *life_rule_source(const struct life_rule *rule);
/* The same rule on the unbounded plane, as a plain copy. */
struct life_rule life_rule_unbounded(const struct life_rule *rule);
/* The names of the built-in rule files, from index 0 until false. */
bool life_rule_builtin(size_t index, char name[LIFE_RULE_TEXT_SIZE]);

/* 0xRRGGBB, or -1 where the rule leaves the colour to the viewer. */
int32_t life_rule_colour(const struct life_rule *rule, int state);
/* One line of text, or NULL. Those of the built-in rules are in English. */
const char *life_rule_state_name(const struct life_rule *rule, int state);

/* Whether a dead or live cell with this ring of live neighbours is alive next. */
static inline bool life_rule_lives(const struct life_rule *rule, bool alive, unsigned ring)
{
    return (alive ? rule->survivals : rule->births)[ring / 64] >> ring % 64 & 1;
}
