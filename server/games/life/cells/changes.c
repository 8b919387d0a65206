#include "server/games/life/cells/changes.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/games/life/cells/stamps.h"
#include "server/runtime/fields.h"

#include <inttypes.h>

enum { BYTES_PER_EVENT = 256, BYTES_PER_PAIR = 16 };

bool change_read_cell(const json_t *pair, int64_t *x, int64_t *y)
{
    return json_array_size(pair) == 2 && json_to_int64(json_array_get(pair, 0), x) &&
           json_to_int64(json_array_get(pair, 1), y);
}

struct life_box change_read_box(const json_t *fields)
{
    int64_t x = field_integer(fields, "x", 0), y = field_integer(fields, "y", 0);
    return (struct life_box){
        x, y, MIN_OF(x + field_integer(fields, "width", 1) - 1, LIFE_MAX_COORDINATE),
        MIN_OF(y + field_integer(fields, "height", 1) - 1, LIFE_MAX_COORDINATE)};
}

static json_t *pack_pairs(const json_t *pairs)
{
    struct buffer steps = {0};
    int64_t x, y, last_x = 0, last_y = 0;
    for (size_t i = 0; change_read_cell(json_array_get(pairs, i), &x, &y); i++) {
        buffer_printf(&steps, "%" PRId64 " %" PRId64 " ", x - last_x, y - last_y);
        last_x = x, last_y = y;
    }
    json_t *packed = json_string(steps.size ? steps.data : "");
    buffer_free(&steps);
    return packed;
}

json_t *change_pack_edit(const json_t *args)
{
    return json_pack("{s:o, s:o, s:I}", "set", pack_pairs(json_object_get(args, "set")), "clear",
                     pack_pairs(json_object_get(args, "clear")), "state",
                     (json_int_t)field_integer(args, "state", 1));
}

int64_t change_logged_bytes(const json_t *data, const json_t *secret)
{
    size_t pairs = json_array_size(json_object_get(data, "set")) +
                   json_array_size(json_object_get(data, "clear"));
    /* The long secrets of format 1, lists and `pattern`, count for nothing: otherwise an upgrade
     * would push them out of the history. */
    static const char *const texts[] = {"set", "clear", "placed", "table"};
    size_t bytes = BYTES_PER_EVENT + pairs * BYTES_PER_PAIR;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        bytes += json_string_length(json_object_get(secret, texts[i]));
    return (int64_t)bytes;
}

static bool set_packed(struct life_world *cells, const char *steps, int state, struct error *err)
{
    uint64_t x = 0, y = 0;
    for (char *next;; steps = next) {
        x += (uint64_t)strtoll(steps, &next, 10);
        if (next == steps)
            return true;
        y += (uint64_t)strtoll(next, &next, 10);
        if (!life_world_set(cells, (int64_t)x, (int64_t)y, state, err))
            return false;
    }
}

static bool set_cells(struct life_world *cells, const json_t *list, int state, struct error *err)
{
    if (json_is_string(list))
        return set_packed(cells, json_string_value(list), state, err);
    int64_t x, y;
    for (size_t i = 0; change_read_cell(json_array_get(list, i), &x, &y); i++)
        if (!life_world_set(cells, x, y, state, err))
            return false;
    return true;
}

static bool edit(struct life_world *cells, const struct event *event, struct error *err)
{
    const json_t *lists = event->secret ? event->secret : event->data;
    return set_cells(cells, json_object_get(lists, "clear"), 0, err) &&
           set_cells(cells, json_object_get(lists, "set"), (int)field_integer(lists, "state", 1),
                     err);
}

/* A stamp's cells are `placed`. Format 1 has the `pattern` as it was typed. */
static bool stamp(struct life_world *cells, const struct event *event, size_t memory_cap,
                  struct error *err)
{
    const char *placed = field_text(event->secret, "placed", NULL);
    
    struct life_world *pattern =
        stamp_read(placed ? placed : field_text(event->secret, "pattern", ""),
                   life_world_rule(cells), memory_cap, err);
    bool ok = pattern && life_world_stamp(cells, pattern, field_integer(event->data, "x", 0),
                                          field_integer(event->data, "y", 0), err);
    life_world_destroy(pattern);
    return ok;
}

bool change_carry_out(struct evolution *evolution, const struct event *event, size_t memory_cap,
                      struct error *err)
{
    struct life_world *cells = evolution->cells;
    evolution_disturb(evolution);
    life_world_set_memory_cap(cells, memory_cap);
    if (text_equal(event->type, "edited"))
        return edit(cells, event, err);
    if (text_equal(event->type, "stamped"))
        return stamp(cells, event, memory_cap, err);
    if (text_equal(event->type, "cleared"))
        return life_world_clear(cells, NULL, err);
    if (text_equal(event->type, "erased")) {
        struct life_box box = change_read_box(event->data);
        return life_world_clear(cells, &box, err);
    }
    struct life_rule rule;
    return life_rule_parse(field_text(event->data, "rule", ""), &rule, err) &&
           life_world_set_rule(cells, &rule, err);
}
