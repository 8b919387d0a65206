/* The rules that list an outcome for every neighbourhood: MAP rules and Wolfram's. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/life/rules/notation.h"

#include <stdio.h>

enum { N, NE, E, SE, S, SW, W, NW, SELF };

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* By enum life_neighbourhood: the cells in reading order, which are an index's bits from the top.
 */
static const struct {
    int digits, count, places[9];
} layouts[] = {
    {86, 9, {NW, N, NE, W, SELF, E, SW, S, SE}},
    {6, 5, {N, W, SELF, E, S}},
    {22, 7, {NW, N, W, SELF, E, S, SE}},
};

/* What may follow the digits: padding, and then a Generations rule's states. */
static bool read_ending(const char *ending, int *states)
{
    int64_t count = 2;
    ending += strncmp(ending, "==", 2) == 0 ? 2 : 0;
    bool ok = !*ending || (*ending == '/' && text_to_int64(ending + 1, &count) && count >= 2 &&
                           count <= LIFE_MAX_STATES);
    *states = (int)count;
    return ok;
}

/* `cells` is a ring, plus 256 for a live cell. */
static unsigned index_of(size_t layout, unsigned cells)
{
    unsigned index = 0;
    for (int i = 0; i < layouts[layout].count; i++)
        index = 2 * index + (cells >> layouts[layout].places[i] & 1);
    return index;
}

const char *map_rule_read(const char *text, struct life_rule *rule)
{
    size_t kind = 0;
    while (kind < COUNT_OF(layouts) && !((int)strspn(text, base64) >= layouts[kind].digits &&
                                         read_ending(text + layouts[kind].digits, &rule->states)))
        kind++;
    if (kind == COUNT_OF(layouts))
        return "a MAP rule has 86, 22 or 6 digits of base64";
    rule->neighbourhood = (enum life_neighbourhood)kind;
    for (unsigned cells = 0; cells < 512; cells++) {
        unsigned index = index_of(kind, cells);
        ring_set_put(cells >> SELF ? rule->survivals : rule->births, cells & 255,
                     (strchr(base64, text[index / 6]) - base64) >> (5 - index % 6) & 1);
    }
    snprintf(rule->text, sizeof rule->text, rule->states > 2 ? "MAP%.*s/%d" : "MAP%.*s",
             layouts[kind].digits, text, rule->states);
    return NULL;
}

bool map_rule_for_golly(const struct life_rule *rule, char text[LIFE_RULE_TEXT_SIZE])
{
    bool is_plain = rule->states == 2, is_map = rule->text[0] == 'M';
    if (rule->neighbourhood != LIFE_HEXAGONAL || rule->family == LIFE_TABLE ||
        rule->family == LIFE_RANGE ||
        (is_map ? !is_plain : strcspn(rule->text, "mop") > strcspn(rule->text, "H")))
        return false;
    size_t layout = is_plain ? LIFE_MOORE : LIFE_HEXAGONAL;
    char digits[LIFE_RULE_TEXT_SIZE / 2] = {0}, ending[12] = "";
    for (unsigned cells = 0; cells < 512; cells++) {
        unsigned index = index_of(layout, cells);
        digits[index / 6] =
            (char)(digits[index / 6] | life_rule_lives(rule, cells >> SELF, cells & 255)
                                           << (5 - index % 6));
    }
    for (int i = 0; i < layouts[layout].digits; i++)
        digits[i] = base64[(int)digits[i]];
    if (rule->family != LIFE_RING)
        TEXT_COPY(ending, rule->family == LIFE_HISTORY ? "History" : "Super");
    else if (!is_plain)
        snprintf(ending, sizeof ending, "/%d", rule->states);
    snprintf(text, LIFE_RULE_TEXT_SIZE, "MAP%s%s%s", digits, ending,
             rule->text + strcspn(rule->text, ":"));
    return true;
}

/* Each row stays, and gives birth to the one below it. */
const char *wolfram_rule_read(const char *text, struct life_rule *rule)
{
    int64_t number;
    if (!text_to_int64(text, &number) || number < 0 || number > 254 || number % 2)
        return "Wolfram's rules have an even number from 0 to 254";
    for (unsigned ring = 0; ring < 256; ring++) {
        unsigned above = (ring >> NW & 1) << 2 | (ring >> N & 1) << 1 | (ring >> NE & 1);
        ring_set_put(rule->births, ring, number >> above & 1);
        ring_set_put(rule->survivals, ring, true);
    }
    rule->states = 2;
    snprintf(rule->text, sizeof rule->text, "W%d", (int)number);
    return NULL;
}
