#include "server/store/directory.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

void directory_database_path(const char *directory, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/gridhall.db", directory);
}

static bool make_with_parents(const char *directory)
{
    char path[PATH_MAX];
    TEXT_COPY(path, directory);
    for (char *slash = strchr(path + (*path == '/'), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, slash[1] ? 0755 : 0700);
        *slash = '/';
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST;
}

int directory_lock(const char *directory, struct error *err)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lock", directory);
    int file = make_with_parents(directory) ? open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0600) : -1;
    if (file < 0) {
        error_format(err, ERR_UNAVAILABLE, "storage_failed", "cannot use the data directory %s: %s",
                     directory, strerror(errno));
        return -1;
    }
    if (flock(file, LOCK_EX | LOCK_NB) != 0) {
        error_format(err, ERR_CONFLICT, "directory_in_use",
                     "the data directory %s is in use by another gridhall; stop that one or "
                     "choose another with --data",
                     directory);
        close(file);
        return -1;
    }
    return file;
}

static bool fail_on(const char *path, struct error *err)
{
    return error_set(err, ERR_UNAVAILABLE, "storage_failed", "cannot write %s: %s", path,
                     strerror(errno));
}

bool directory_make_private(const char *directory, struct error *err)
{
    /* SQLite gives new companions the mode of the database, but a crash may have left old ones. */
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/gridhall.db%s", directory, suffixes[i]);
        int file = open(path, O_RDWR | O_CLOEXEC | (i ? 0 : O_CREAT), 0600);
        if (file < 0 && errno != ENOENT)
            return fail_on(path, err);
        if (file >= 0) {
            fchmod(file, 0600); /* some file systems have no modes */
            close(file);
        }
    }
    return true;
}

bool new_file_begin(struct new_file *file, const char *path, struct error *err)
{
    file->path = path;
    snprintf(file->partial, sizeof file->partial, "%s.partial", path);
    if (access(path, F_OK) == 0)
        return error_set(err, ERR_UNAVAILABLE, "storage_failed", "cannot create %s: %s", path,
                         strerror(EEXIST));
    file->descriptor = open(file->partial, O_CREAT | O_WRONLY | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (file->descriptor >= 0 && flock(file->descriptor, LOCK_EX | LOCK_NB) == 0 &&
        ftruncate(file->descriptor, 0) == 0)
        return true;
    fail_on(file->partial, err);
    if (file->descriptor >= 0)
        close(file->descriptor);
    return false;
}

static bool sync_parent(const char *path)
{
    char copy[PATH_MAX];
    TEXT_COPY(copy, path);
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = folder >= 0 && fsync(folder) == 0;
    if (folder >= 0)
        close(folder);
    return ok;
}

bool new_file_end(struct new_file *file, bool is_whole, struct error *err)
{
    bool ok = is_whole && ((fsync(file->descriptor) == 0 &&
                            rename(file->partial, file->path) == 0 && sync_parent(file->path)) ||
                           fail_on(file->path, err));
    if (!ok)
        unlink(file->partial);
    close(file->descriptor);
    return ok;
}

bool directory_copy_database(struct db *db, const char *path, struct error *err)
{
    struct new_file file;
    return new_file_begin(&file, path, err) &&
           new_file_end(&file, db_run(db, err, "VACUUM INTO ?", "t", file.partial), err);
}
