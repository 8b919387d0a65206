#include "engine/life/census/marks.h"

#include "engine/life/census/cells.h"

#include <stdio.h>
#include <string.h>

enum { BOUNDARY_STATE = 6, MAX_CELLS = 1 << 22 };

static const char *suffix_of(const struct life_rule *rule)
{
    return rule->family == LIFE_HISTORY ? "History" : rule->family == LIFE_SUPER ? "Super" : NULL;
}

struct life_rule marks_rule_without(const struct life_rule *rule)
{
    const char *suffix = suffix_of(rule), *at = suffix ? strstr(rule->text, suffix) : NULL;
    if (!at)
        return *rule;
    char text[LIFE_RULE_TEXT_SIZE];
    snprintf(text, sizeof text, "%.*s%s", (int)(at - rule->text), rule->text, at + strlen(suffix));
    struct life_rule plain;
    struct error err;
    return life_rule_parse(text, &plain, &err) ? plain : *rule;
}

void marks_remove(struct life_world *world)
{
    if (!suffix_of(life_world_rule(world)))
        return;
    struct cell_list cells = {0};
    bool is_free = cells_read(world, NULL, MAX_CELLS, &cells);
    for (size_t i = 0; is_free && i < cells.count; i++)
        is_free = life_world_get(world, cells.items[i].x, cells.items[i].y) != BOUNDARY_STATE;
    cells_free(&cells);
    struct life_rule plain = marks_rule_without(life_world_rule(world));
    struct error stays_marked;
    if (is_free)
        life_world_set_rule(world, &plain, &stays_marked);
}
