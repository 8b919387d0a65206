#include "server/store/wal_writes.h"

#include <assert.h>
#include <pthread.h>
#include <sqlite3.h>
#include <string.h>

/* SQLite's own layer takes less than 128 KB at once. */
enum { JOINED_BYTES = 120 << 10 };

struct wal_file {
    sqlite3_file base;
    sqlite3_int64 offset; /* of the bytes that wait */
    int waiting;
    char *bytes;
    sqlite3_file plain[];
};

static sqlite3_vfs layer, *plain_layer;
static _Thread_local bool is_committing;
static _Thread_local struct wal_file *joining;

void wal_writes_begin(void)
{
    is_committing = true;
}

void wal_writes_end(bool has_committed)
{
    if (joining) {
        assert(!has_committed || !joining->waiting);
        joining->waiting = 0;
    }
    joining = NULL;
    is_committing = false;
}

#define PLAIN(method, ...) plain_of(file)->pMethods->method(plain_of(file), ##__VA_ARGS__)

static sqlite3_file *plain_of(sqlite3_file *file)
{
    return ((struct wal_file *)file)->plain;
}

static int flush(sqlite3_file *file)
{
    struct wal_file *wal = (struct wal_file *)file;
    int size = wal->waiting;
    wal->waiting = 0;
    return size ? PLAIN(xWrite, wal->bytes, size, wal->offset) : SQLITE_OK;
}

static int write_bytes(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    struct wal_file *wal = (struct wal_file *)file;
    if (!is_committing)
        return PLAIN(xWrite, bytes, size, offset);
    joining = wal;
    if (offset != wal->offset + wal->waiting || wal->waiting + size > JOINED_BYTES) {
        int status = flush(file);
        if (status != SQLITE_OK)
            return status;
    }
    if (!wal->bytes && !(wal->bytes = sqlite3_malloc(JOINED_BYTES)))
        return SQLITE_IOERR_NOMEM;
    if (!wal->waiting)
        wal->offset = offset;
    memcpy(wal->bytes + wal->waiting, bytes, (size_t)size);
    wal->waiting += size;
    return SQLITE_OK;
}

static int read_bytes(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    return flush(file) ?: PLAIN(xRead, bytes, size, offset);
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size)
{
    return flush(file) ?: PLAIN(xTruncate, size);
}

static int sync_file(sqlite3_file *file, int flags)
{
    return flush(file) ?: PLAIN(xSync, flags);
}

static int read_size(sqlite3_file *file, sqlite3_int64 *size)
{
    return flush(file) ?: PLAIN(xFileSize, size);
}

static int control_file(sqlite3_file *file, int operation, void *argument)
{
    return PLAIN(xFileControl, operation, argument);
}

static int close_file(sqlite3_file *file)
{
    sqlite3_free(((struct wal_file *)file)->bytes);
    return PLAIN(xClose);
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *given)
{
    static const sqlite3_io_methods methods = {1,
                                               close_file,
                                               read_bytes,
                                               write_bytes,
                                               truncate_file,
                                               sync_file,
                                               read_size,
                                               .xFileControl = control_file};
    (void)vfs;
    if (!(flags & SQLITE_OPEN_WAL))
        return plain_layer->xOpen(plain_layer, name, file, flags, given);
    memset(file, 0, sizeof(struct wal_file));
    int status = plain_layer->xOpen(plain_layer, name, plain_of(file), flags, given);
    file->pMethods = status == SQLITE_OK ? &methods : NULL;
    return status;
}

static void register_layer(void)
{
    plain_layer = sqlite3_vfs_find(NULL);
    layer = *plain_layer;
    layer.zName = "joined-wal-writes";
    layer.szOsFile += (int)sizeof(struct wal_file);
    layer.xOpen = open_file;
    sqlite3_vfs_register(&layer, 0);
}

const char *wal_writes_layer(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_layer);
    return layer.zName;
}
