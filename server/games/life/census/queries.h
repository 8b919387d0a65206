/* The routes that say what is in a world or a file, and that search soups. */
#pragma once

#include "server/games/life/commands/commands.h"

/* In queries.c. */
room_function answer_world_identity, answer_world_census;
service_function answer_file_identity, answer_file_census;

/* In search.c. */
service_function answer_soup_search;

/* For both. On a worker: makes `body`, which it takes, the answer of `work`. */
void inspection_write(struct computation *work, json_t *body);
/* The `done` of such a computation. */
void inspection_done(struct computation *work, const struct error *err);
