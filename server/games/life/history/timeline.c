#include "server/games/life/history/timeline.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/life/files.h"
#include "server/runtime/fields.h"

static const char *const edits[] = {"edited", "stamped", "erased", NULL};

bool timeline_is_change(const struct event *event)
{
    static const char *const others[] = {"cleared", "rule_changed", NULL};
    return text_index(edits, event->type) >= 0 || text_index(others, event->type) >= 0;
}

static bool is_after(const struct event *event, struct moment moment)
{
    return event->seq > moment.seq ||
           field_integer(event->data, "generation", 0) > moment.generation;
}

static bool is_edit_by(const struct event *event, const char *player)
{
    return text_equal(event->actor, player) && text_index(edits, event->type) >= 0;
}

void timeline_select(struct events *events, struct moment end, const char *without)
{
    /* Going backwards, every event meets what the later ones say of it. */
    json_t *removed = json_object(); /* player id to the seq after which their edits are gone */
    size_t first_kept = events->count;
    for (size_t i = events->count; i--;) {
        struct event event = events->items[i];
        bool stays = field_is_given(event.data, "generation") && !is_after(&event, end) &&
                     !is_edit_by(&event, without) &&
                     !(is_edit_by(&event, event.actor) &&
                       event.seq > field_integer(removed, event.actor, INT64_MAX));
        int64_t kept_seq = field_integer(event.data, "kept_seq", 0);
        const char *player = field_text(event.data, "player", "");
        if (text_equal(event.type, "rolled_back"))
            end =
                (struct moment){MIN_OF(end.generation, field_integer(event.data, "generation", 0)),
                                MIN_OF(end.seq, kept_seq)};
        else if (text_equal(event.type, "edits_removed"))
            json_object_set_new(
                removed, player,
                json_integer(MIN_OF(kept_seq, field_integer(removed, player, INT64_MAX))));
        if (stays) {
            events->items[--first_kept] = event;
        } else {
            json_decref(event.data);
            json_decref(event.secret);
        }
    }
    json_decref(removed);
    events->count -= first_kept;
    if (events->count)
        memmove(events->items, events->items + first_kept, events->count * sizeof(struct event));
}

bool timeline_read_cell(const json_t *pair, int64_t *x, int64_t *y)
{
    return json_array_size(pair) == 2 && json_to_int64(json_array_get(pair, 0), x) &&
           json_to_int64(json_array_get(pair, 1), y);
}

struct life_box timeline_read_box(const json_t *fields)
{
    int64_t x = field_integer(fields, "x", 0), y = field_integer(fields, "y", 0);
    return (struct life_box){
        x, y, MIN_OF(x + field_integer(fields, "width", 1) - 1, LIFE_MAX_COORDINATE),
        MIN_OF(y + field_integer(fields, "height", 1) - 1, LIFE_MAX_COORDINATE)};
}

struct life_world *timeline_read_stamp(const char *text, const struct life_rule *rule,
                                       size_t memory_cap, struct error *err)
{
    char name[LIFE_RULE_TEXT_SIZE];
    TEXT_COPY(name, rule->text);
    name[strcspn(name, ":")] = '\0';
    struct life_rule unbounded;
    return life_rule_parse(name, &unbounded, err)
               ? life_world_read(text, strlen(text), &unbounded, memory_cap, err)
               : NULL;
}

static bool set_cells(struct life_world *cells, const json_t *pairs, int state, struct error *err)
{
    int64_t x, y;
    for (size_t i = 0; i < json_array_size(pairs); i++)
        if (timeline_read_cell(json_array_get(pairs, i), &x, &y) &&
            !life_world_set(cells, x, y, state, err))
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

static bool stamp(struct life_world *cells, const struct event *event, size_t memory_cap,
                  struct error *err)
{
    struct life_world *pattern = timeline_read_stamp(field_text(event->secret, "pattern", ""),
                                                     life_world_rule(cells), memory_cap, err);
    bool ok = pattern && life_world_stamp(cells, pattern, field_integer(event->data, "x", 0),
                                          field_integer(event->data, "y", 0), err);
    life_world_destroy(pattern);
    return ok;
}

bool timeline_carry_out(struct evolution *evolution, const struct event *event, size_t memory_cap,
                        struct error *err)
{
    struct life_world *cells = evolution->cells;
    if (!timeline_is_change(event))
        return true;
    evolution_disturb(evolution);
    life_world_set_memory_cap(cells, memory_cap);
    if (text_equal(event->type, "edited"))
        return edit(cells, event, err);
    if (text_equal(event->type, "stamped"))
        return stamp(cells, event, memory_cap, err);
    if (text_equal(event->type, "cleared"))
        return life_world_clear(cells, NULL, err);
    if (text_equal(event->type, "erased")) {
        struct life_box box = timeline_read_box(event->data);
        return life_world_clear(cells, &box, err);
    }
    struct life_rule rule;
    return life_rule_parse(field_text(event->data, "rule", ""), &rule, err) &&
           life_world_set_rule(cells, &rule, err);
}
