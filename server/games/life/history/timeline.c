#include "server/games/life/history/timeline.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/runtime/fields.h"

bool timeline_is_edit(const char *type)
{
    static const char *const edits[] = {"edited", "stamped", "erased", "repainted", NULL};
    return text_index(edits, type) >= 0;
}

bool timeline_is_change(const char *type)
{
    return timeline_is_edit(type) || text_equal(type, "cleared") ||
           text_equal(type, "rule_changed");
}

static int compare_seq(const void *seq, const void *entry)
{
    int64_t a = *(const int64_t *)seq, b = ((const struct timeline_entry *)entry)->seq;
    return (a > b) - (a < b);
}

/* Going backwards, every event meets what the later ones say of it. What an event takes back stays
 * so even if that event is rolled back in turn, since the past itself was rewritten. */
static void keep_standing(struct timeline *timeline)
{
    struct timeline_entry *items = timeline->items;
    struct moment end = {INT64_MAX, INT64_MAX};
    json_t *removed = json_object(); /* player id to the seq after which their edits are gone */
    bool *is_undone = xcalloc(timeline->count, sizeof(bool));
    size_t first_kept = timeline->count;
    for (size_t i = timeline->count; i--;) {
        struct timeline_entry entry = items[i];
        if (!is_undone[i] && !timeline_is_after(&entry, end) &&
            !(timeline_is_edit(entry.type) &&
              entry.seq > field_integer(removed, entry.actor, INT64_MAX)))
            items[--first_kept] = entry;
        if (text_equal(entry.type, "rolled_back")) {
            end.generation = MIN_OF(end.generation, entry.generation);
            end.seq = MIN_OF(end.seq, entry.kept_seq);
        } else if (text_equal(entry.type, "edits_removed")) {
            int64_t later = field_integer(removed, entry.player, INT64_MAX);
            json_object_set_new(removed, entry.player, json_integer(MIN_OF(entry.kept_seq, later)));
        } else if (text_equal(entry.type, "edit_undone")) {
            const struct timeline_entry *edit =
                bsearch(&(int64_t){entry.kept_seq + 1}, items, i, sizeof entry, compare_seq);
            if (edit)
                is_undone[edit - items] = true;
        }
    }
    free(is_undone);
    json_decref(removed);
    timeline->count -= first_kept;
    memmove(items, items + first_kept, timeline->count * sizeof *items);
}

bool timeline_read(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                   struct timeline *timeline, struct error *err)
{
    timeline->count = 0;
    if (!db_read_timeline(db, room, after_seq, last_seq, timeline, err))
        return false;
    if (timeline->count)
        keep_standing(timeline);
    return true;
}
