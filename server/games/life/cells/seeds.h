/* The first cells of a world: a file, a pattern of the library, a soup, or none. */
#pragma once

#include "engine/life/world.h"
#include "server/games/life/cells/rules.h"

/* Refuses more than one source, and gives a soup that has no seed a random one. Loop thread. */
bool seed_settle(json_t *args, struct error *err);
/* For any thread. On success `*notes` is a new object, as from notes_take(). */
struct life_world *seed_cells(const json_t *args, size_t memory_cap, json_t **notes,
                              struct error *err);
