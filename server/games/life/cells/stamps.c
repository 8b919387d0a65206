#include "server/games/life/cells/stamps.h"

#include "engine/life/files.h"
#include "engine/life/space.h"

#include <string.h>

enum { MOST_LOGGED_BYTES = 3 << 20, SHORT_FILE_BYTES = 4096 };

struct life_world *stamp_read(const char *text, const struct life_rule *rule, size_t memory_cap,
                              struct error *err)
{
    struct life_rule unbounded = life_rule_unbounded(rule);
    return life_world_read(text, strlen(text), &unbounded, memory_cap, err);
}

json_t *stamp_to_json(struct life_world *pattern, struct error *err)
{
    struct buffer rows = {0}, tree = {0};
    bool has_rows = life_world_write(pattern, LIFE_RLE, NULL, MOST_LOGGED_BYTES, &rows, err);
    bool has_tree = !(has_rows && rows.size <= SHORT_FILE_BYTES) &&
                    life_world_write(pattern, LIFE_MACROCELL, NULL,
                                     has_rows ? rows.size : MOST_LOGGED_BYTES, &tree, err);
    json_t *json = !has_rows && !has_tree
                       ? NULL
                       : json_pack("{s:s}", "placed", has_tree ? tree.data : rows.data);
    buffer_free(&rows);
    buffer_free(&tree);
    return json;
}
