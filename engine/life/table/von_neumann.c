/* Von Neumann's automaton of 29 states, and the two of 32 that Nobili and Hutton made of it. States
 * are numbered as in Golly's files.
 *
 * Arrows carry pulses, and each kind of arrow destroys the other kind. A confluent cell is an AND
 * gate that delays and fans out. A pulse into empty ground starts a cell that spells, by the next
 * pulses, what is to be built there. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/life/table/table.h"

enum heading { EASTWARD, NORTHWARD, WESTWARD, SOUTHWARD, HEADINGS };

enum {
    GROUND,
    LAST_SPELLING = 8,
    ORDINARY, /* an arrow; add its heading, and EXCITED */
    EXCITED = HEADINGS,
    SPECIAL = ORDINARY + 2 * HEADINGS,
    CONFLUENT = SPECIAL + 2 * HEADINGS, /* add LOADED and FIRING */
    LOADED = 1,
    FIRING = 2,
    BEFORE_CROSSINGS = CONFLUENT + 3, /* add 1 to fire along the row, and 2 along the column */
};

/* The neighbour from which something with this heading arrives. */
static const uint8_t behind[HEADINGS] = {AT_W, AT_S, AT_E, AT_N};

static bool is_arrow(int state)
{
    return state >= ORDINARY && state < CONFLUENT;
}

static int heading_of(int arrow)
{
    return (arrow - ORDINARY) % HEADINGS;
}

static bool is_excited(int arrow)
{
    return (arrow - ORDINARY) & EXCITED;
}

static int calmed(int arrow)
{
    return is_excited(arrow) ? arrow - EXCITED : arrow;
}

/* Each has a bit for every heading with which it comes to the cell, or would. */
struct arrivals {
    unsigned ordinary, special; /* arrows that point at it */
    unsigned ordinary_pulses, special_pulses;
    unsigned fired;   /* by confluent cells */
    unsigned outlets; /* arrows that point elsewhere */
};

static struct arrivals arrivals_at(const uint8_t *cells)
{
    struct arrivals at = {0};
    for (int heading = 0; heading < HEADINGS; heading++) {
        int state = cells[behind[heading]];
        unsigned bit = 1u << heading;
        if (state > BEFORE_CROSSINGS) {
            at.fired |= (state - BEFORE_CROSSINGS) >> heading % 2 & 1 ? bit : 0;
        } else if (state >= CONFLUENT) {
            at.fired |= (state - CONFLUENT) & FIRING ? bit : 0;
        } else if (is_arrow(state) && heading_of(state) != heading) {
            at.outlets |= bit;
        } else if (is_arrow(state)) {
            *(state < SPECIAL ? &at.ordinary : &at.special) |= bit;
            *(state < SPECIAL ? &at.ordinary_pulses : &at.special_pulses) |=
                is_excited(state) ? bit : 0;
        }
    }
    return at;
}

/* Bit 0 if some of the headings lie along the row, and bit 1 along the column. */
static int axes_of(unsigned headings)
{
    return (headings | headings >> 2) & 3;
}

static int crossing(const struct arrivals *at)
{
    return at->ordinary_pulses ? BEFORE_CROSSINGS + axes_of(at->ordinary_pulses) : CONFLUENT;
}

static bool has_all_inputs(const struct arrivals *at)
{
    return at->ordinary && at->ordinary == at->ordinary_pulses;
}

static int pass_through_gate(int self, const struct arrivals *at)
{
    return CONFLUENT + (has_all_inputs(at) ? LOADED : 0) +
           ((self - CONFLUENT) & LOADED ? FIRING : 0);
}

/* Every heading but the one that would enter an arrow through its point. */
static unsigned from_behind(int arrow)
{
    return ~(1u << (heading_of(arrow) + 2) % HEADINGS);
}

/* The pulses so far, after a leading 1, are the state until they spell one of nine parts. */
static int spell(int self, bool pulse)
{
    int code = 2 * self + pulse;
    if (code <= LAST_SPELLING || code == 15)
        return code == 15 ? CONFLUENT : code;
    int part = code >= 16 ? code - 16 : code - 7;
    return (part < HEADINGS ? ORDINARY : SPECIAL) + part % HEADINGS;
}

static int next_in_von_neumann(const struct life_table *table, const uint8_t *cells)
{
    int self = cells[AT_SELF];
    struct arrivals at = arrivals_at(cells);
    if (self <= LAST_SPELLING)
        return spell(self, at.ordinary_pulses | at.special_pulses);
    bool is_special = self >= SPECIAL && self < CONFLUENT;
    if (is_special ? at.ordinary_pulses : at.special_pulses)
        return GROUND;
    if (is_arrow(self))
        return calmed(self) +
               ((at.ordinary_pulses | at.special_pulses | at.fired) & from_behind(self) ? EXCITED
                                                                                        : 0);
    if (table->states <= BEFORE_CROSSINGS + 1)
        return pass_through_gate(self, &at);
    /* Nobili's cells let two signals cross, and remember while they have no outlet. */
    if (axes_of(at.ordinary) == 3 && axes_of(at.outlets) == 3)
        return crossing(&at);
    self = self > BEFORE_CROSSINGS ? CONFLUENT : self;
    return at.outlets || has_all_inputs(&at) ? pass_through_gate(self, &at) : self;
}

/* In Hutton's rule the arrow at the tip of an arm draws back as it finishes a part. It shows a 0 in
 * what it spells by turning special for a moment. */
static int next_of_huttons_arrow(const uint8_t *cells, const struct arrivals *at)
{
    int self = cells[AT_SELF], ahead = cells[behind[(heading_of(self) + 2) % HEADINGS]];
    unsigned ordinary = at->ordinary_pulses & (self < SPECIAL ? from_behind(self) : ~0u);
    unsigned special = at->special_pulses & (self < SPECIAL ? ~0u : from_behind(self));
    unsigned fired = at->fired & from_behind(self);
    bool excited = is_excited(self);
    if (self >= SPECIAL) {
        if (excited && ahead != GROUND && ahead <= LAST_SPELLING && at->ordinary) {
            int as_ordinary = self - SPECIAL + ORDINARY;
            return ahead <= 4 ? (ordinary ? as_ordinary : self)
                              : (ordinary ? GROUND : calmed(as_ordinary));
        }
        if (excited && ahead == GROUND)
            return special ? self : calmed(self);
        return ordinary ? GROUND : calmed(self) + (special | fired ? EXCITED : 0);
    }
    bool builds_confluent = excited && ahead == 7;
    if (special)
        return GROUND;
    if (ordinary | fired) {
        bool builds_ordinary = ahead == LAST_SPELLING || ahead == (excited ? 4 : 5);
        if (builds_ordinary || (ahead >= SPECIAL && ahead < SPECIAL + HEADINGS))
            return GROUND;
        return builds_confluent ? 1 : calmed(self) + EXCITED;
    }
    if (builds_confluent)
        return GROUND;
    return excited && ahead <= 3 ? self - ORDINARY + SPECIAL : calmed(self);
}

/* Hutton's parts are built facing relative to the arrow that builds them. */
static int next_of_huttons_ground(int self, const struct arrivals *at)
{
    unsigned pulses = at->ordinary_pulses | at->special_pulses;
    int part = spell(self, at->ordinary_pulses), heading = __builtin_ctz(pulses | 1u << HEADINGS);
    if (self == GROUND && !at->ordinary_pulses)
        return pulses ? ORDINARY + heading : GROUND;
    if (!is_arrow(part))
        return part;
    /* The rule's author left these two cases open. They end as they do in Golly. */
    if (!pulses)
        return self == 5   ? 7
               : self == 6 ? SPECIAL
               : self == 7 ? ORDINARY + EXCITED + WESTWARD
                           : self;
    if (part == SPECIAL && at->special_pulses >> heading & 1)
        return CONFLUENT + heading;
    return part - heading_of(part) + (heading_of(part) + heading) % HEADINGS;
}

static int next_in_hutton(const struct life_table *table, const uint8_t *cells)
{
    (void)table;
    int self = cells[AT_SELF];
    struct arrivals at = arrivals_at(cells);
    if (self <= LAST_SPELLING)
        return next_of_huttons_ground(self, &at);
    if (is_arrow(self))
        return next_of_huttons_arrow(cells, &at);
    if (at.special_pulses)
        return GROUND;
    bool is_crossroads =
        __builtin_popcount(at.ordinary | at.special) == 2 && __builtin_popcount(at.outlets) == 2;
    return self > BEFORE_CROSSINGS || (self == CONFLUENT && is_crossroads)
               ? crossing(&at)
               : pass_through_gate(self, &at);
}

static const struct state_look looks[] = {
    {-1, "ground"},
    {0xf03c3c, "building"},
    {0xf0643c, "building 0"},
    {0xf0823c, "building 1"},
    {0xf0a03c, "building 00"},
    {0xf0b43c, "building 01"},
    {0xf0c83c, "building 10"},
    {0xf0dc3c, "building 11"},
    {0xf0f03c, "building 000"},
    {0x4664e6, "ordinary →"},
    {0x5a78eb, "ordinary ↑"},
    {0x6e8cf0, "ordinary ←"},
    {0x82a0f5, "ordinary ↓"},
    {0x1eb43c, "ordinary → excited"},
    {0x32c850, "ordinary ↑ excited"},
    {0x46dc64, "ordinary ← excited"},
    {0x5af078, "ordinary ↓ excited"},
    {0xc83250, "special →"},
    {0xd24664, "special ↑"},
    {0xdc5a78, "special ←"},
    {0xe66e8c, "special ↓"},
    {0xb43cf0, "special → excited"},
    {0xbe55f0, "special ↑ excited"},
    {0xc86ef0, "special ← excited"},
    {0xd287f0, "special ↓ excited"},
    {0x28c8a0, "confluent"},
    {0xe69628, "confluent loaded"},
    {0xf0e678, "confluent firing"},
    {0x28dcdc, "confluent loaded and firing"},
    {0xb4b4f0, "crossing ↔"},
    {0xb4f0b4, "crossing ↕"},
    {0xf0f0f0, "crossing ↔ ↕"},
};

struct life_table *von_neumann_table(const char *name)
{
    static const uint8_t inputs[] = {AT_SELF, AT_N, AT_E, AT_S, AT_W};
    static _Atomic uint64_t memos[3][TABLE_MEMO_SIZE];
    static struct life_table tables[] = {
        {"JvN29", 29, LIFE_VON_NEUMANN, next_in_von_neumann, 5, inputs, looks, memos[0]},
        {"Nobili32", 32, LIFE_VON_NEUMANN, next_in_von_neumann, 5, inputs, looks, memos[1]},
        {"Hutton32", 32, LIFE_VON_NEUMANN, next_in_hutton, 5, inputs, looks, memos[2]},
    };
    static const char *const names[] = {"jvn29",  "nobili32",  "hutton32", "jvn-29",
                                        "jvn-32", "modjvn-32", NULL};
    int index = text_index(names, name);
    return index < 0 ? NULL : &tables[(size_t)index % COUNT_OF(tables)];
}
