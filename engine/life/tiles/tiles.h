/* The tile engine: a hash table of blocks, of which only the rows near a change are computed.
 *
 * A tile holds two generations, in buffers that take turns. A step overwrites the older one, so
 * where a neighbourhood is as it was two generations ago the answer is already in place: still
 * lifes and period 2 cost nothing. A missing tile is empty in both and asleep. */
#pragma once

#include "engine/life/kernel/kernel.h"
#include "engine/life/picture.h"
#include "engine/life/run.h"

struct tiles;

/* `rule` and `kernel` must outlive the result. */
struct tiles *tiles_create(const struct life_rule *rule, const struct kernel *kernel);
/* Accepts NULL. */
void tiles_destroy(struct tiles *tiles);

size_t tiles_memory(const struct tiles *tiles);
/* What each further tile adds to that. */
size_t tiles_memory_each(int planes);

/* The block at (x, y), or NULL if there is no tile. */
const uint64_t *tiles_block(const struct tiles *tiles, int64_t x, int64_t y);
/* The block at (x, y), to be changed before any other call. Leave no cell outside the space. */
uint64_t *tiles_edit(struct tiles *tiles, int64_t x, int64_t y);

/* Visits the blocks that are not empty, in no order. `*cursor` starts at 0, and after a stop it
 * resumes the walk if the tiles have not changed. True once all are visited. */
bool tiles_each_block(const struct tiles *tiles, size_t *cursor, block_visitor *visit,
                      void *context);

/* These two cost a look at every tile, but read only the cells that have changed. */
struct block_counts tiles_census(struct tiles *tiles);
void tiles_draw(struct tiles *tiles, const struct picture *picture);

/* A pause may come in the middle of a generation, whose work is kept. */
enum outcome tiles_advance(struct tiles *tiles, struct run *run);
/* About what the next generation will cost. */
int64_t tiles_work_per_generation(const struct tiles *tiles);
