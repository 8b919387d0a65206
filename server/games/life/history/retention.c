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
    for (size_t i = 0; i < retention->segment_count; i++)
        json_array_append_new(
            segments, json_pack("{s:I, s:I}", "seq", (json_int_t)retention->segments[i].last_seq,
                                "bytes", (json_int_t)retention->segments[i].bytes));
    return json_pack("{s:o, s:I, s:o, s:I, s:I}", "segments", segments, "horizon",
                     (json_int_t)retention->horizon_seq, "visitors",
                     json_deep_copy(retention->visitors), "chat_bytes",
                     (json_int_t)retention->chat_bytes, "chat_since_ms",
                     (json_int_t)retention->chat_since_ms);
}

void retention_load(struct retention *retention, const json_t *saved)
{
    const json_t *segments = json_object_get(saved, "segments");
    retention->segment_count = MIN_OF(json_array_size(segments), (size_t)LOG_SEGMENTS);
    for (size_t i = 0; i < retention->segment_count; i++) {
        const json_t *each = json_array_get(segments, i);
        retention->segments[i] =
            (struct log_segment){field_integer(each, "seq", 0), field_integer(each, "bytes", 0)};
        retention->bytes += retention->segments[i].bytes;
    }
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

/* Those whose `field` lies between `least` and `most`. */
static void release_visitors(struct retention *retention, const char *field, int64_t least,
                             int64_t most)
{
    const char *id;
    json_t *visitor;
    void *next;
    json_object_foreach_safe (retention->visitors, next, id, visitor) {
        int64_t value = field_integer(visitor, field, 0);
        if (value >= least && value <= most)
            release_visitor(retention, id);
    }
}

static void add_bytes(struct retention *retention, int64_t seq, int64_t bytes, int64_t limit)
{
    struct log_segment *segments = retention->segments;
    size_t *count = &retention->segment_count;
    if (!*count ||
        (segments[*count - 1].bytes >= limit / SEGMENTS_PER_LIMIT && *count < LOG_SEGMENTS))
        segments[(*count)++].bytes = 0;
    segments[*count - 1].last_seq = seq;
    segments[*count - 1].bytes += bytes;
    retention->bytes += bytes;
    while (*count > 1 && retention->bytes - retention->visitor_bytes > limit / 2) {
        retention->horizon_seq = segments[0].last_seq;
        retention->bytes -= segments[0].bytes;
        memmove(segments, segments + 1, --*count * sizeof *segments);
        release_visitors(retention, "seq", 0, retention->horizon_seq);
    }
}

static bool has_room(int64_t bytes, size_t visitors, int64_t limit)
{
    return bytes <= limit / 2 && visitors <= MOST_VISITORS;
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
    json_object_set_new(visitor, "bytes", json_integer(field_integer(visitor, "bytes", 0) + bytes));
    json_object_set_new(visitor, "at_ms", json_integer(event->at_ms));
    retention->visitor_bytes += bytes;
    if (!has_room(retention->visitor_bytes, json_object_size(retention->visitors), limit))
        release_visitors(retention, "at_ms", INT64_MIN, event->at_ms - guarded_ms);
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
    if (is_visitors) {
        note_visit(retention, event, bytes, limit);
    } else if (text_equal(event->type, "edits_kept")) {
        release_visitors(retention, "seq", 0, INT64_MAX);
    } else if (text_equal(event->type, "edits_removed")) {
        release_visitor(retention, field_text(event->data, "player", ""));
    } else if (text_equal(event->type, "rolled_back")) {
        release_visitors(retention, "seq", field_integer(event->data, "kept_seq", 0) + 1,
                         INT64_MAX);
        release_visitors(retention, "generation", field_integer(event->data, "generation", 0) + 1,
                         INT64_MAX);
    }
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
    return (own <= limit / 4 && has_room(all, visitors, limit)) ||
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
