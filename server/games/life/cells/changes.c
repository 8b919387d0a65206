#include "server/games/life/cells/changes.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/games/life/cells/repaint.h"
#include "server/games/life/cells/stamps.h"
#include "server/runtime/fields.h"

#include <inttypes.h>

enum { BYTES_PER_EVENT = 256, BYTES_PER_PAIR = 16 };

bool change_read_cell(const json_t *pair, int64_t *x, int64_t *y)
{
    return json_array_size(pair) <= 3 && json_to_int64(json_array_get(pair, 0), x) &&
           json_to_int64(json_array_get(pair, 1), y);
}

int64_t change_read_state(const json_t *cell, int64_t otherwise)
{
    int64_t state;
    return json_array_size(cell) < 3                        ? otherwise
           : json_to_int64(json_array_get(cell, 2), &state) ? state
                                                            : -1;
}

struct life_box change_read_box(const json_t *fields)
{
    int64_t x = field_integer(fields, "x", 0), y = field_integer(fields, "y", 0);
    return (struct life_box){
        x, y, MIN_OF(x + field_integer(fields, "width", 1) - 1, LIFE_MAX_COORDINATE),
        MIN_OF(y + field_integer(fields, "height", 1) - 1, LIFE_MAX_COORDINATE)};
}

static json_t *pack_cells(const json_t *pairs, int64_t state)
{
    struct buffer steps = {0};
    int64_t x, y, last_x = 0, last_y = 0;
    for (size_t i = 0; change_read_cell(json_array_get(pairs, i), &x, &y); i++) {
        buffer_printf(&steps, "%" PRId64 " %" PRId64 " %" PRId64 " ", x - last_x, y - last_y,
                      change_read_state(json_array_get(pairs, i), state));
        last_x = x, last_y = y;
    }
    json_t *packed = json_string(steps.size ? steps.data : "");
    buffer_free(&steps);
    return packed;
}

json_t *change_pack_edit(const json_t *args)
{
    return json_pack("{s:o, s:o}", "set",
                     pack_cells(json_object_get(args, "set"), field_integer(args, "state", 1)),
                     "clear", pack_cells(json_object_get(args, "clear"), 0));
}

int64_t change_logged_bytes(const json_t *data, const json_t *secret)
{
    size_t pairs = json_array_size(json_object_get(data, "set")) +
                   json_array_size(json_object_get(data, "clear")) +
                   json_array_size(json_object_get(data, "states"));
    /* The long secrets of format 1, lists and `pattern`, count for nothing: otherwise an upgrade
     * would push them out of the history. */
    static const char *const texts[] = {"set", "clear", "placed", "table"};
    size_t bytes = BYTES_PER_EVENT + pairs * BYTES_PER_PAIR;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        bytes += json_string_length(json_object_get(secret, texts[i]));
    return (int64_t)bytes;
}

static bool set_packed(struct life_world *cells, const char *steps, struct error *err)
{
    uint64_t x = 0, y = 0;
    for (char *next;; steps = next) {
        x += (uint64_t)strtoll(steps, &next, 10);
        if (next == steps)
            return true;
        y += (uint64_t)strtoll(next, &next, 10);
        if (!life_world_set(cells, (int64_t)x, (int64_t)y, (int)strtol(next, &next, 10), err))
            return false;
    }
}

static bool set_cells(struct life_world *cells, const json_t *list, int state, struct error *err)
{
    if (json_is_string(list))
        return set_packed(cells, json_string_value(list), err);
    int64_t x, y;
    for (size_t i = 0; change_read_cell(json_array_get(list, i), &x, &y); i++)
        if (!life_world_set(cells, x, y, (int)change_read_state(json_array_get(list, i), state),
                            err))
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

/* A stamp's cells are `placed`. Format 1 has the `pattern` as it was typed, and cut it at the
 * edges. */
static bool stamp(struct life_world *cells, const struct event *event, size_t memory_cap,
                  struct error *err)
{
    const char *placed = field_text(event->secret, "placed", NULL);
    struct life_world *pattern = stamp_read(
        placed ? placed : field_text(event->secret, "pattern", ""), life_world_rule(cells),
        (struct life_read_options){memory_cap, .is_format_1_stamp = !placed}, NULL, err);
    bool ok = pattern && (placed ? life_world_stamp_wrapped : life_world_stamp)(
                             cells, pattern, field_integer(event->data, "x", 0),
                             field_integer(event->data, "y", 0), err);
    life_world_destroy(pattern);
    return ok;
}

static bool change_rule(struct life_world *cells, const struct event *event, struct error *err)
{
    struct life_rule rule;
    if (!life_rule_open(field_text(event->data, "rule", ""),
                        field_text(event->secret, "table", NULL), NULL, &rule, err))
        return false;
    bool ok = life_world_set_rule(cells, &rule, err);
    life_rule_close(&rule);
    return ok;
}

bool change_carry_out(struct evolution *evolution, const struct event *event, size_t memory_cap,
                      const struct budget *budget, struct error *err)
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
    if (text_equal(event->type, "repainted"))
        return repaint(cells, event->data, budget, err);
    return change_rule(cells, event, err);
}
