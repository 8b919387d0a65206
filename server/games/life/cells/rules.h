/* The rules that this server can run, and how a client is to draw them. For any thread. */
#pragma once

#include "engine/life/rule.h"
#include "server/runtime/fields.h"

// clang-format off
#define RULE_FIELDS \
    {"rule", FIELD_LINE, 1, LIFE_RULE_TEXT_SIZE - 1}, \
    {"rule_file", FIELD_TEXT, 0, LIFE_MAX_RULE_FILE_BYTES}
// clang-format on

/* That of --rules, or NULL. */
const struct life_rule_shelf *rules_shelf(void);
/* [{name, is_built_in}]: the rule files that a name alone can ask for. */
json_t *rules_list(void);

/* Opens what RULE_FIELDS ask for, or else B3/S23. A name means the file of `present`, which may be
 * NULL, before any other: a world keeps its rule whatever becomes of the folder. */
bool rules_open(const json_t *args, const struct life_rule *present, struct life_rule *rule,
                struct error *err);

/* The grid, the space and the states' colours. */
json_t *rules_describe(const struct life_rule *rule);
