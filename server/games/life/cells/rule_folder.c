#include "server/games/life/cells/rule_folder.h"

#include "engine/base/alloc.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char ending[] = ".rule";

static bool find(const struct life_rule_shelf *shelf, const char *name, struct buffer *bytes)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s%s", CONTAINER_OF(shelf, struct rule_folder, shelf)->path, name,
                  ending);
    FILE *file = fopen(path.data, "rbe");
    buffer_free(&path);
    if (!file)
        return false;
    /* A little past the limit, so that the engine refuses a longer file as too large. */
    char chunk[16384];
    buffer_append(bytes, "", 0);
    while (bytes->size <= LIFE_MAX_RULE_FILE_BYTES && !feof(file) && !ferror(file))
        buffer_append(bytes, chunk, fread(chunk, 1, sizeof chunk, file));
    if (ferror(file))
        bytes->size = 0; /* half a table could still be a table */
    fclose(file);
    return true;
}

bool rule_folder_open(struct rule_folder *folder, const char *path, struct error *err)
{
    DIR *listing = opendir(path);
    if (!listing)
        return error_set(err, ERR_INVALID, "bad_folder", "cannot read the folder of rules %s: %s",
                         path, strerror(errno));
    closedir(listing);
    *folder = (struct rule_folder){{find}, path};
    return true;
}

json_t *rule_folder_names(const struct rule_folder *folder)
{
    json_t *names = json_array();
    struct dirent **entries = NULL;
    int count = scandir(folder->path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *dot = strrchr(name, '.');
        if (dot && *name != '.' && strcmp(dot, ending) == 0)
            json_array_append_new(names, json_stringn(name, (size_t)(dot - name)));
        free(entries[i]);
    }
    free(entries);
    return names;
}
