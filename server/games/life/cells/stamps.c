#include "server/games/life/cells/stamps.h"

#include <string.h>

enum { MOST_LOGGED_BYTES = 3 << 20, SHORT_FILE_BYTES = 4096 };

struct life_world *stamp_read(const char *text, const struct life_rule *rule,
                              struct life_read_options options, struct life_file_notes *notes,
                              struct error *err)
{
    struct life_rule unbounded = life_rule_unbounded(rule);
    options.rule = &unbounded;
    return life_file_read(text, strlen(text), &options, notes, err);
}

static bool write_cells(struct life_world *pattern, enum life_format format, size_t max_size,
                        struct buffer *out, struct error *err)
{
    return life_file_write(
        pattern, &(struct life_write_options){format, max_size, .omits_rule_file = true}, out, err);
}

json_t *stamp_to_json(struct life_world *pattern, struct error *err)
{
    struct buffer rows = {0}, tree = {0};
    bool has_rows = write_cells(pattern, LIFE_RLE, MOST_LOGGED_BYTES, &rows, err);
    bool has_tree =
        !(has_rows && rows.size <= SHORT_FILE_BYTES) &&
        write_cells(pattern, LIFE_MACROCELL, has_rows ? rows.size : MOST_LOGGED_BYTES, &tree, err);
    json_t *json = !has_rows && !has_tree
                       ? NULL
                       : json_pack("{s:s}", "placed", has_tree ? tree.data : rows.data);
    buffer_free(&rows);
    buffer_free(&tree);
    return json;
}
