/* SQLite writes each page of a commit with two system calls. This layer over its own file access
 * joins them. That is safe because, with `synchronous = FULL`, a commit is synced, and so written
 * out, before another connection can see it. */
#pragma once

#include <stdbool.h>

/* Any thread. The name of the layer, for sqlite3_open_v2(). */
const char *wal_writes_layer(void);

/* Around a COMMIT. No other write may wait, nor any outlast one that fails: it could land after the
 * lock has gone, on another process's pages. */
void wal_writes_begin(void);
void wal_writes_end(bool has_committed);
