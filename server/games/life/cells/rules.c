#include "server/games/life/cells/rules.h"

#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/life/cells/rule_folder.h"

/* Set once, before any worker starts. */
static struct rule_folder folder;
static json_t *folder_names;

bool life_use_rule_folder(const char *path, struct error *err)
{
    if (!rule_folder_open(&folder, path, err))
        return false;
    folder_names = rule_folder_names(&folder);
    return true;
}

const struct life_rule_shelf *rules_shelf(void)
{
    return folder_names ? &folder.shelf : NULL;
}

json_t *rules_list(void)
{
    json_t *by_name = json_object(), *items = json_array(), *value;
    char built_in[LIFE_RULE_TEXT_SIZE];
    for (size_t i = 0; life_rule_builtin(i, built_in); i++)
        json_object_set_new(by_name, built_in, json_true());
    for (size_t i = 0; i < json_array_size(folder_names); i++)
        json_object_set_new(by_name, json_string_value(json_array_get(folder_names, i)),
                            json_false());
    const char *name;
    json_object_foreach (by_name, name, value)
        json_array_append_new(items, json_pack("{s:s, s:O}", "name", name, "is_built_in", value));
    json_decref(by_name);
    return items;
}

bool rules_open(const json_t *args, const struct life_rule *present, struct life_rule *rule,
                struct error *err)
{
    const char *file = field_text(args, "rule_file", NULL);
    const char *source = file || !present ? file : life_rule_source(present);
    if (!life_rule_open(field_text(args, "rule", file ? "" : "B3/S23"), source, rules_shelf(), rule,
                        err))
        return error_blame(err, file ? "rule_file" : "rule");
    if (!file || text_equal(file, life_rule_source(rule)) || !field_is_given(args, "rule"))
        return true;
    life_rule_close(rule);
    return error_field(err, "rule_file", "rule names another rule than rule_file defines") ||
           error_cause(err, "other_rule");
}

static json_t *states_to_json(const struct life_rule *rule)
{
    json_t *states = json_array();
    bool has_own_states = rule->family != LIFE_RING && rule->family != LIFE_RANGE;
    for (int state = 0; has_own_states && state < rule->states; state++) {
        int32_t colour = life_rule_colour(rule, state);
        json_array_append_new(
            states, json_pack("{s:o, s:s?}", "colour",
                              colour < 0 ? json_null() : json_sprintf("#%06x", (unsigned)colour),
                              "name", life_rule_state_name(rule, state)));
    }
    return states;
}

json_t *rules_describe(const struct life_rule *rule)
{
    static const char *const families[] = {[LIFE_RING] = "ring",
                                           [LIFE_HISTORY] = "history",
                                           [LIFE_SUPER] = "super",
                                           [LIFE_TABLE] = "table",
                                           [LIFE_RANGE] = "range"};
    static const char *const neighbourhoods[] = {
        [LIFE_MOORE] = "moore", [LIFE_VON_NEUMANN] = "von_neumann", [LIFE_HEXAGONAL] = "hexagonal"};
    static const char *const spaces[] = {
        [LIFE_UNBOUNDED] = "unbounded", [LIFE_PLANE] = "plane",         [LIFE_TORUS] = "torus",
        [LIFE_KLEIN] = "klein",         [LIFE_CROSS_SURFACE] = "cross", [LIFE_MOBIUS] = "mobius",
        [LIFE_SPHERE] = "sphere"};
    return json_pack("{s:s, s:b, s:i, s:o, s:s, s:{s:s, s:I, s:I, s:b, s:b}}", "family",
                     families[rule->family], "has_rule_file", life_rule_source(rule) != NULL,
                     "states", rule->states, "palette", states_to_json(rule), "neighbourhood",
                     neighbourhoods[rule->neighbourhood], "space", "kind", spaces[rule->space],
                     "width", (json_int_t)rule->width, "height", (json_int_t)rule->height,
                     "mirrors_x", rule->mirrors_x, "mirrors_y", rule->mirrors_y);
}
