/* The first cells of a world: a file, a pattern of the library, a soup, or none. */
#pragma once

#include "engine/life/world.h"
#include "server/games/life/cells/rules.h"

extern const struct field soup_fields[];

// clang-format off
#define SEED_FIELDS \
    RULE_FIELDS, \
    {"pattern", FIELD_TEXT}, \
    {"pattern_base64", FIELD_TEXT}, \
    {"encoding", FIELD_LINE, 1, 40}, \
    {"member", FIELD_LINE, 1, 400}, \
    {"preset", FIELD_LINE, 1, 60}, \
    {"soup", FIELD_OBJECT, .members = soup_fields}
// clang-format on

/* Refuses more than one source, and gives a soup that has no seed a random one. Loop thread. */
bool seed_settle(json_t *args, struct error *err);
/* For any thread. On success `*notes` is a new object, as from notes_take(). */
struct life_world *seed_cells(const json_t *args, size_t memory_cap, json_t **notes,
                              struct error *err);
