/* The colours and names of states. History and Super keep the hues that their patterns' comments
 * speak of: a blue envelope, red marks, grey walls. */
#include "engine/life/rule.h"
#include "engine/life/table/table.h"

static const struct state_look marks[] = {
    {-1, "off"},
    {0x35d94f, "on"},
    {0x2446c8, "was on"},
    {0xf2e6f0, "marked on"},
    {0xe0342c, "marked off"},
    {0xf2d224, "on since the start"},
    {0x7a7a7a, "wall"},
    {0xf75aa8, "trail stopper on"},
    {0x8438b8, "trail stopper off"},
    {0x55b4f5, "on, trail 2"},
    {0x48608e, "was on, trail 2"},
    {0x38d8c4, "on, trail 3"},
    {0x1c7272, "was on, trail 3"},
    {0xfafafa, "on, no trail 1"},
    {0xf2664a, "vanishing label"},
    {0xf59482, "on, no trail 2"},
    {0xd4808c, "removable label"},
    {0xf59b1e, "on, no trail 3"},
    {0xe6d2a8, "cycling label 1"},
    {0x20e4f2, "on, no trail 4"},
    {0xb8b8c0, "cycling label 2"},
    {0xb4e038, "on, no trail 5"},
    {0xf5bccb, "cycling label 3"},
    {0x78fa8c, "on, no trail 6"},
    {0x1c1c24, "hidden label"},
    {0xe8247c, "on, no trail 7"},
};

static struct state_look look_of(const struct life_rule *rule, int state)
{
    if (state < 0 || state >= rule->states || rule->family == LIFE_RING ||
        rule->family == LIFE_RANGE)
        return (struct state_look){-1};
    return rule->table ? rule->table->looks[state] : marks[state];
}

int32_t life_rule_colour(const struct life_rule *rule, int state)
{
    return look_of(rule, state).colour;
}

const char *life_rule_state_name(const struct life_rule *rule, int state)
{
    return look_of(rule, state).name;
}
