#include "server/games/life/history/replay.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/games/life/cells/changes.h"

#include <inttypes.h>

enum { PAGE_BYTES = 256 << 10, UNDO_REACH_EVENTS = 10000 };

static bool read_since(struct replay *replay, struct db *db, int64_t after_seq, struct error *err)
{
    return timeline_read(db, replay->room_number, after_seq, replay->head_seq, &replay->changes,
                         err);
}

static bool is_players_edit(const struct replay_order *order, const struct timeline_entry *entry)
{
    return text_equal(entry->actor, order->player) &&
           (timeline_is_edit(entry->type) ||
            (order->kind == REPLAY_WITHOUT_ONE_EDIT && text_equal(entry->type, "cleared")));
}

static bool find_first_edit(struct replay *replay, struct db *db, struct error *err)
{
    if (!read_since(replay, db, replay->oldest_seq, err))
        return false;
    for (size_t i = 0; i < replay->changes.count; i++) {
        if (is_players_edit(&replay->order, &replay->changes.items[i])) {
            replay->unchanged_seq = MIN_OF(replay->unchanged_seq, replay->changes.items[i].seq - 1);
            return true;
        }
    }
    return error_set(err, ERR_CONFLICT, "no_edits", "that player has no edits in the kept history");
}

static bool find_one_edit(struct replay *replay, struct db *db, struct error *err)
{
    const struct replay_order *order = &replay->order;
    if (!read_since(replay, db, MAX_OF(replay->oldest_seq, replay->head_seq - UNDO_REACH_EVENTS),
                    err))
        return false;
    size_t candidates = 0;
    int64_t seq = 0;
    for (size_t i = 0; i < replay->changes.count; i++) {
        const struct timeline_entry *entry = &replay->changes.items[i];
        if (!is_players_edit(order, entry) || entry->at_ms < order->edited_since_ms)
            continue;
        candidates++;
        if (!order->edit_seq || order->edit_seq == entry->seq)
            seq = entry->seq;
    }
    replay->unchanged_seq = seq - 1;
    replay->has_earlier_edit = candidates > 1;
    return seq ||
           error_set(err, ERR_CONFLICT, "nothing_to_undo", "you have no such edit to take back");
}

static bool find_last_change(struct replay *replay, struct db *db, int64_t oldest_generation,
                             struct error *err)
{
    if (!read_since(replay, db, replay->oldest_seq - 1, err))
        return false;
    replay->changed_generation = -1;
    for (size_t i = 0; i < replay->changes.count; i++) {
        const struct timeline_entry *entry = &replay->changes.items[i];
        if (timeline_is_change(entry->type) || text_equal(entry->type, "seeded"))
            replay->changed_generation = entry->generation;
    }
    int64_t *generation = &replay->order.end.generation;
    *generation = MAX_OF(*generation, MAX_OF(replay->changed_generation, oldest_generation));
    return true;
}

static bool is_left_out(const struct replay *replay, const struct timeline_entry *entry)
{
    return replay->order.kind == REPLAY_WITHOUT_PLAYER
               ? is_players_edit(&replay->order, entry)
               : replay->order.kind == REPLAY_WITHOUT_ONE_EDIT &&
                     entry->seq == replay->unchanged_seq + 1;
}

static void keep_changes_on_the_way(struct replay *replay)
{
    struct moment end = replay->order.end;
    struct timeline *changes = &replay->changes;
    int64_t last_generation = replay->start.reached;
    size_t kept = 0;
    for (size_t i = 0; i < changes->count; i++) {
        const struct timeline_entry *entry = &changes->items[i];
        last_generation = MAX_OF(last_generation, entry->generation);
        if (timeline_is_change(entry->type) && !timeline_is_after(entry, end) &&
            !is_left_out(replay, entry))
            changes->items[kept++] = *entry;
    }
    changes->count = kept;
    replay->target = end.generation == INT64_MAX ? last_generation : end.generation;
}

bool replay_begin(struct replay *replay, struct db *db, struct buffer *cells, struct error *err)
{
    const struct replay_order *order = &replay->order;
    struct checkpoints all;
    if (!db_list_checkpoints(db, replay->room_number, &all, err))
        return false;
    if (!all.count)
        return error_set(err, ERR_INTERNAL, "room_damaged", "it has no checkpoint");
    const struct checkpoint *oldest = &all.items[0];
    replay->oldest_seq = oldest->seq;
    replay->unchanged_seq = MIN_OF(order->end.seq, replay->head_seq);
    if ((order->kind == REPLAY_WITHOUT_PLAYER && !find_first_edit(replay, db, err)) ||
        (order->kind == REPLAY_WITHOUT_ONE_EDIT && !find_one_edit(replay, db, err)) ||
        (order->kind == REPLAY_AFTER_LAST_CHANGE &&
         !find_last_change(replay, db, oldest->generation, err)))
        return false;

    size_t next = 0;
    while (next < all.count && all.items[next].seq <= replay->unchanged_seq &&
           all.items[next].generation <= order->end.generation)
        next++;
    if (!next)
        return error_set(err, ERR_CONFLICT, "not_kept",
                         "that is no longer kept: the history starts at generation %" PRId64
                         " and seq %" PRId64,
                         oldest->generation, oldest->seq);
    replay->start = all.items[next - 1];
    /* Nothing after a checkpoint that still stands has changed the timeline before it. */
    int64_t last_seq =
        next < all.count && !order->player[0] ? all.items[next].seq : replay->head_seq;
    if (!timeline_read(db, replay->room_number, replay->start.seq, last_seq, &replay->changes, err))
        return false;
    keep_changes_on_the_way(replay);
    return db_read_checkpoint(db, replay->start.id, cells, err) &&
           replay_read_page(replay, db, err);
}

bool replay_read_page(struct replay *replay, struct db *db, struct error *err)
{
    struct events *page = &replay->page;
    events_free(page);
    replay->page_done = 0;
    while (page->bytes < PAGE_BYTES && replay->changes_read < replay->changes.count) {
        int64_t seq = replay->changes.items[replay->changes_read++].seq;
        size_t index = page->count;
        if (!db_read_events(db, replay->room_number, seq - 1, seq, INT64_MAX, page, err))
            return false;
        if (page->count == index)
            return error_set(err, ERR_CONFLICT, "not_kept", "that is no longer kept");
    }
    return true;
}

void replay_destroy(struct replay *replay)
{
    if (!replay)
        return;
    free(replay->changes.items);
    events_free(&replay->page);
    free(replay);
}
