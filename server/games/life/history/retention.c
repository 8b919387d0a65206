#include "server/games/life/history/retention.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/games/life/cells/changes.h"
#include "server/runtime/fields.h"

#include <math.h>

enum { SEGMENTS_PER_LIMIT = 64, BYTES_PER_OTHER_EVENT = 512, MOST_VISITORS = 1000 };

/* So that a world whose owner has gone stays open: older edits make way for new visitors'. */
static const int64_t guarded_ms = INT64_C(30) * 24 * 3600 * 1000;

void retention_init(struct retention *retention)
{
    *retention = (struct retention){.visitors = json_object()};
}

void retention_free(struct retention *retention)
{
    json_decref(retention->visitors);
}

json_t *retention_save(const struct retention *retention)
{
    json_t *segments = json_array();
    for (size_t i = 0; i < retention->segment_count; i++) {
        const struct log_segment *each = &retention->segments[i];
        json_array_append_new(
            segments, json_pack("{s:I, s:I, s:I}", "seq", (json_int_t)each->last_seq, "bytes",
                                (json_int_t)each->bytes, "removed", (json_int_t)each->removed));
    }
    return json_pack(
        "{s:o, s:I, s:I, s:o, s:I, s:I}", "segments", segments, "removed_ms",
        (json_int_t)retention->removed_ms, "horizon", (json_int_t)retention->horizon_seq,
        "visitors", json_deep_copy(retention->visitors), "chat_bytes",
        (json_int_t)retention->chat_bytes, "chat_since_ms", (json_int_t)retention->chat_since_ms);
}

void retention_load(struct retention *retention, const json_t *saved)
{
    const json_t *segments = json_object_get(saved, "segments");
    retention->segment_count = MIN_OF(json_array_size(segments), (size_t)LOG_SEGMENTS);
    for (size_t i = 0; i < retention->segment_count; i++) {
        const json_t *each = json_array_get(segments, i);
        retention->segments[i] =
            (struct log_segment){field_integer(each, "seq", 0), field_integer(each, "bytes", 0),
                                 field_integer(each, "removed", 0)};
        retention->bytes += retention->segments[i].bytes;
        retention->removed_bytes += retention->segments[i].removed;
    }
    retention->removed_ms = field_integer(saved, "removed_ms", 0);
    retention->horizon_seq = field_integer(saved, "horizon", 0);
    retention->chat_bytes = field_integer(saved, "chat_bytes", 0);
    retention->chat_since_ms = field_integer(saved, "chat_since_ms", 0);
    const char *id;
    json_t *visitor;
    json_object_foreach (json_object_get(saved, "visitors"), id, visitor) {
        json_object_set_new(retention->visitors, id, json_deep_copy(visitor));
        retention->visitor_bytes += field_integer(visitor, "bytes", 0);
    }
}

/* From now on their edits count like anyone's. */
static void release_visitor(struct retention *retention, const char *id)
{
    retention->visitor_bytes -= field_integer(json_object_get(retention->visitors, id), "bytes", 0);
    json_object_del(retention->visitors, id);
}

/* Their edits have been taken back. The account does not know which segments hold them, and takes
 * the latest. */
static void remove_visitor(struct retention *retention, const char *id)
{
    int64_t left = field_integer(json_object_get(retention->visitors, id), "bytes", 0);
    for (size_t i = retention->segment_count; left && i--;) {
        struct log_segment *segment = &retention->segments[i];
        int64_t share = MIN_OF(left, segment->bytes);
        segment->bytes -= share;
        segment->removed += share;
        retention->bytes -= share;
        retention->removed_bytes += share;
        left -= share;
    }
    release_visitor(retention, id);
}

/* From now on removed edits count like anyone's, if they have used up their allowance. */
static void release_removed(struct retention *retention, int64_t limit)
{
    if (retention->removed_bytes <= limit)
        return;
    for (size_t i = 0; i < retention->segment_count; i++) {
        retention->segments[i].bytes += retention->segments[i].removed;
        retention->segments[i].removed = 0;
    }
    retention->bytes += retention->removed_bytes;
    retention->removed_bytes = 0;
}

bool retention_is_closed(const struct retention *retention, int64_t now_ms, int64_t limit)
{
    return retention->removed_bytes > limit && retention->removed_ms > now_ms - guarded_ms;
}

void retention_replace_visitor(struct retention *retention, const char *old_id, const char *new_id)
{
    json_t *old = json_object_get(retention->visitors, old_id);
    if (!old || text_equal(old_id, new_id))
        return;
    if (!new_id) {
        release_visitor(retention, old_id);
        return;
    }
    /* The earlier of the two keeps its first edit and its place in the order of arrival. */
    json_t *merged = json_object(), *visitor;
    const char *id;
    json_object_foreach (retention->visitors, id, visitor) {
        const char *key = visitor == old ? new_id : id;
        json_t *earlier = json_object_get(merged, key);
        if (earlier)
            json_object_set_new(earlier, "bytes",
                                json_integer(field_integer(earlier, "bytes", 0) +
                                             field_integer(visitor, "bytes", 0)));
        else
            json_object_set(merged, key, visitor);
    }
    json_decref(retention->visitors);
    retention->visitors = merged;
}

/* Releases or removes those whose `field` lies between `least` and `most`. */
static void drop_visitors(struct retention *retention,
                          void (*drop)(struct retention *, const char *), const char *field,
                          int64_t least, int64_t most)
{
    const char *id;
    json_t *visitor;
    void *next;
    json_object_foreach_safe (retention->visitors, next, id, visitor) {
        int64_t value = field_integer(visitor, field, 0);
        if (value >= least && value <= most)
            drop(retention, id);
    }
}

static void join_smallest_segments(struct retention *retention)
{
    struct log_segment *end = retention->segments + --retention->segment_count;
    struct log_segment *pair = retention->segments;
    for (struct log_segment *at = pair; at < end; at++)
        if (at[0].bytes + at[1].bytes < pair[0].bytes + pair[1].bytes)
            pair = at;
    pair[1].bytes += pair[0].bytes;
    pair[1].removed += pair[0].removed;
    memmove(pair, pair + 1, (size_t)(end - pair) * sizeof *pair);
}

static void add_bytes(struct retention *retention, int64_t seq, int64_t bytes, int64_t limit)
{
    struct log_segment *segments = retention->segments;
    size_t *count = &retention->segment_count;
    if (!*count || segments[*count - 1].bytes >= limit / SEGMENTS_PER_LIMIT) {
        if (*count == LOG_SEGMENTS)
            join_smallest_segments(retention);
        segments[(*count)++] = (struct log_segment){0};
    }
    segments[*count - 1].last_seq = seq;
    segments[*count - 1].bytes += bytes;
    retention->bytes += bytes;
    while (*count > 1 && retention->bytes - retention->visitor_bytes > limit / 2) {
        retention->horizon_seq = segments[0].last_seq;
        retention->bytes -= segments[0].bytes;
        retention->removed_bytes -= segments[0].removed;
        memmove(segments, segments + 1, --*count * sizeof *segments);
        drop_visitors(retention, release_visitor, "seq", 0, retention->horizon_seq);
    }
}

static bool has_room(int64_t bytes, size_t visitors, int64_t limit)
{
    return bytes <= limit / 2 && visitors <= MOST_VISITORS;
}

static void charge_visitor(struct retention *retention, json_t *visitor, int64_t bytes)
{
    json_object_set_new(visitor, "bytes", json_integer(field_integer(visitor, "bytes", 0) + bytes));
    retention->visitor_bytes += bytes;
}

/* A visitor can have the same objects found again and again, by drawing and undoing. So a find
 * counts as an edit of whichever visitor edited last. */
static void note_find(struct retention *retention, int64_t bytes)
{
    const char *id;
    json_t *latest = NULL, *visitor;
    json_object_foreach (retention->visitors, id, visitor)
        if (field_integer(visitor, "at_ms", 0) >= field_integer(latest, "at_ms", 0))
            latest = visitor;
    if (latest)
        charge_visitor(retention, latest, bytes);
}

static void note_visit(struct retention *retention, const struct event *event, int64_t bytes,
                       int64_t limit)
{
    json_t *visitor = json_object_get(retention->visitors, event->actor);
    if (!visitor) {
        visitor = json_pack("{s:I, s:I}", "seq", (json_int_t)event->seq, "generation",
                            (json_int_t)field_integer(event->data, "generation", 0));
        json_object_set_new(retention->visitors, event->actor, visitor);
    }
    json_object_set_new(visitor, "at_ms", json_integer(event->at_ms));
    charge_visitor(retention, visitor, bytes);
    if (!retention_is_closed(retention, event->at_ms, limit))
        release_removed(retention, limit);
    if (!has_room(retention->visitor_bytes, json_object_size(retention->visitors), limit))
        drop_visitors(retention, release_visitor, "at_ms", INT64_MIN, event->at_ms - guarded_ms);
}

void retention_release_chat(struct retention *retention, int64_t limit)
{
    if (retention->chat_bytes)
        add_bytes(retention, retention->segments[retention->segment_count - 1].last_seq,
                  retention->chat_bytes, limit);
    retention->chat_bytes = 0;
}

void retention_note_others(struct retention *retention, int64_t seq, int64_t now_ms, int64_t limit)
{
    size_t count = retention->segment_count;
    int64_t unseen = count ? seq - retention->segments[count - 1].last_seq : 0;
    if (retention->chat_since_ms <= now_ms - guarded_ms)
        retention_release_chat(retention, limit);
    if (unseen <= 0)
        return;
    if (!retention->chat_bytes)
        retention->chat_since_ms = now_ms;
    retention->chat_bytes += unseen * BYTES_PER_OTHER_EVENT;
    add_bytes(retention, seq, 0, limit);
}

bool retention_admit_chat(const struct retention *retention, int64_t limit, struct error *err)
{
    return retention->chat_bytes < limit / 4 ||
           error_set(err, ERR_CONFLICT, "chat_full",
                     "this world has had a month's chat; only its owner and editors can add more");
}

void retention_note(struct retention *retention, const struct event *event, bool is_visitors,
                    int64_t limit)
{
    int64_t bytes = change_logged_bytes(event->data, event->secret);
    retention_note_others(retention, event->seq - 1, event->at_ms, limit);
    int64_t removed_before = retention->removed_bytes;
    if (is_visitors) {
        note_visit(retention, event, bytes, limit);
    } else if (text_equal(event->type, "found")) {
        note_find(retention, bytes);
    } else if (text_equal(event->type, "edits_kept")) {
        drop_visitors(retention, release_visitor, "seq", 0, INT64_MAX);
        release_removed(retention, limit);
    } else if (text_equal(event->type, "edits_removed")) {
        remove_visitor(retention, field_text(event->data, "player", ""));
    } else if (text_equal(event->type, "rolled_back")) {
        drop_visitors(retention, remove_visitor, "seq",
                      field_integer(event->data, "kept_seq", 0) + 1, INT64_MAX);
        drop_visitors(retention, remove_visitor, "generation",
                      field_integer(event->data, "generation", 0) + 1, INT64_MAX);
    }
    if (retention->removed_bytes > removed_before)
        retention->removed_ms = event->at_ms;
    add_bytes(retention, event->seq, bytes, limit);
}

bool retention_admit(const struct retention *retention, const char *visitor, int64_t bytes,
                     int64_t now_ms, int64_t limit, struct error *err)
{
    int64_t own = bytes, all = bytes;
    size_t visitors = 1;
    const char *id;
    json_t *each;
    json_object_foreach (retention->visitors, id, each) {
        bool is_own = text_equal(id, visitor);
        if (!is_own && field_integer(each, "at_ms", 0) <= now_ms - guarded_ms)
            continue;
        visitors += !is_own;
        all += field_integer(each, "bytes", 0);
        own += is_own ? field_integer(each, "bytes", 0) : 0;
    }
    return (own <= limit / 4 && has_room(all, visitors, limit) &&
            !retention_is_closed(retention, now_ms, limit)) ||
           error_set(err, ERR_CONFLICT, "edits_await_owner",
                     "the history has no room for more of a visitor's edits until the owner keeps "
                     "or removes the earlier ones");
}

struct thinning retention_thinning(const struct retention *retention, int64_t unnoted_seq,
                                   int64_t limit)
{
    struct thinning thinning = {limit - MAX_OF(retention->bytes - retention->visitor_bytes, 0),
                                retention->horizon_seq, unnoted_seq};
    size_t count = 0;
    const char *id;
    json_t *visitor;
    json_object_foreach (retention->visitors, id, visitor) {
        int64_t seq = field_integer(visitor, "seq", 0);
        thinning.guarded_seq = MIN_OF(thinning.guarded_seq, seq);
        thinning.favoured_seqs[count++ % FAVOURED_VISITORS] = seq;
    }
    return thinning;
}

/* Whether checkpoint `i`, which is not the newest, is the last before event `seq`. */
static bool precedes(const struct checkpoints *all, size_t i, int64_t seq)
{
    return all->items[i].seq < seq && seq <= all->items[i + 1].seq;
}

/* The gap that its loss would leave, for its age: so gaps grow with age. */
static double worth(const struct thinning *thinning, const struct checkpoints *all, size_t i)
{
    const struct checkpoint *items = all->items;
    double gap = fabs((double)(items[i + 1].created_ms - items[i - 1].created_ms)) + 1;
    double age = fabs((double)(items[all->count - 1].created_ms - items[i].created_ms)) + 1;
    for (size_t j = 0; j < FAVOURED_VISITORS; j++)
        if (precedes(all, i, thinning->favoured_seqs[j]))
            return gap / age * 1e6;
    return gap / age;
}

int thinning_choose(const struct thinning *thinning, const struct checkpoints *all)
{
    if (all->count < 2)
        return -1;
    bool oldest_stays = precedes(all, 0, thinning->guarded_seq);
    if (all->items[0].seq < thinning->horizon_seq && !oldest_stays)
        return 0;
    int64_t bytes = 0;
    for (size_t i = 0; i + 1 < all->count; i++)
        bytes += precedes(all, i, thinning->guarded_seq) ? 0 : all->items[i].size;
    bool is_too_large = bytes > MAX_OF(thinning->max_bytes, 0);
    if (!is_too_large && all->count <= KEPT_CHECKPOINTS)
        return -1;
    /* The oldest goes last: any of the others can be computed again from it. */
    int choice = oldest_stays ? -1 : 0;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < all->count; i++) {
        double value = worth(thinning, all, i) / (is_too_large ? (double)all->items[i].size : 1);
        if (value < least && !precedes(all, i, thinning->guarded_seq)) {
            least = value;
            choice = (int)i;
        }
    }
    return choice;
}
