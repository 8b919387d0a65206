/* Larger than Life and higher-range rules: a cell lives by a weighted count of those around it. */
#pragma once

#include "engine/life/rule.h"

enum { RANGE_MAX_INTERVALS = LIFE_RULE_TEXT_SIZE / 2 };

/* The counts from `low` to `high`, for each of several pairs. */
struct count_set {
    int size;
    struct {
        int32_t low, high;
    } intervals[RANGE_MAX_INTERVALS];
};

struct range_rule {
    int radius, states;
    char shape;                       /* the letter after N, in lower case */
    char grid;                        /* after a custom or weighted shape: 'h', 'l' or '\0' */
    bool has_old_form;                /* with M and "..", as MCell writes it */
    bool counts_self;                 /* M1 */
    char digits[LIFE_RULE_TEXT_SIZE]; /* of a custom or weighted shape */
    struct count_set sets[2];         /* births, then survivals, as they were written */
};

/* These two take a rule without its space, in lower case. The second is as in rules/notation.h. */
bool range_rule_is_meant(const char *text);
const char *range_rule_read(const char *text, struct life_rule *rule);

/* Of a rule in LIFE_RANGE. */
struct range_rule range_rule_of(const struct life_rule *rule);

/* On triangles, the shape is upside down where x + y is odd. */
static inline bool range_rule_has_triangles(const struct range_rule *rule)
{
    return rule->shape == 'l' || rule->grid == 'l';
}

/* What a live cell at (dx, dy) adds to the count, where x + y is even. A cell may count itself even
 * where the rule says otherwise, which keeps the shape whole: see `range_rule_self_excess`. */
int range_rule_weight(const struct range_rule *rule, int dx, int dy);
/* How much more a live cell's count is by those weights than by the rule's own reckoning. */
int range_rule_self_excess(const struct range_rule *rule);
