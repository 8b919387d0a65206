#include "server/games/life/watchers.h"

#include "server/games/life/frames.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_FPS = 30,
    QUIET_FRAME_MS = 200, /* between frames whose only news is the generation */
    MOST_TILES = 16384,   /* past these in one world, new viewports get a coarse picture */
    COARSE_PIXELS = 128,
    KEY_SIZE = 48,
};

struct frame_tile {
    unsigned references;
    /* The worker's while a job runs. */
    uint64_t drawn, changed; /* versions of the world */
    uint8_t *code;
    size_t size;
};

struct outlook {
    struct tile_sink sink;
    struct link in_world, in_job;
    struct life_viewport viewport;
    struct frame_tile **tiles;
    size_t tile_count;
    struct link watchers, newcomers; /* newcomers do not wait for the next frame's time */
    int64_t fps, due_ms, sent_ms;
    uint64_t sent, drawing; /* versions */
    bool is_lent, is_due, has_laggards;
};

struct watcher {
    struct link link;
    struct client *client;
    struct outlook *outlook;
    uint64_t seen;             /* the version of its last frame; 0 if it needs a whole one */
    bool has_moved;            /* that frame was of another viewport: */
    struct life_viewport held; /* this one */
};

const struct field watch_fields[] = {
    BOX_FIELDS(true),
    {"zoom", FIELD_INTEGER, 0, LIFE_MAX_ZOOM},
    {"fps", FIELD_INTEGER, 1, 60},
    {0},
};

static void locate_tile(const struct life_viewport *viewport, size_t index, int64_t *x, int64_t *y)
{
    size_t columns = (size_t)viewport->width / FRAME_TILE;
    *x = viewport->left + (int64_t)(index % columns) * FRAME_TILE;
    *y = viewport->top + (int64_t)(index / columns) * FRAME_TILE;
}

static const char *tile_key(const struct life_viewport *viewport, size_t index, char key[KEY_SIZE])
{
    int64_t x, y;
    locate_tile(viewport, index, &x, &y);
    snprintf(key, KEY_SIZE, "%d %" PRIx64 " %" PRIx64, viewport->zoom, (uint64_t)x, (uint64_t)y);
    return key;
}

static bool wants_tile(struct tile_sink *sink, size_t index)
{
    const struct outlook *outlook = (const struct outlook *)sink;
    return outlook->tiles[index]->drawn != outlook->drawing;
}

static void take_tile(struct tile_sink *sink, size_t index, const uint8_t *code, size_t size)
{
    struct outlook *outlook = (struct outlook *)sink;
    struct frame_tile *tile = outlook->tiles[index];
    tile->drawn = outlook->drawing;
    if (size == tile->size && (!size || memcmp(code, tile->code, size) == 0))
        return;
    free(tile->code);
    tile->code = size ? xmemdup(code, size) : NULL;
    tile->size = size;
    tile->changed = tile->drawn;
}

static struct outlook *find_outlook(struct world *world, const struct life_viewport *wanted,
                                    int64_t fps)
{
    LIST_EACH (at, &world->outlooks) {
        struct outlook *outlook = CONTAINER_OF(at, struct outlook, in_world);
        const struct life_viewport *has = &outlook->viewport;
        if (has->zoom == wanted->zoom && has->left == wanted->left && has->top == wanted->top &&
            has->width == wanted->width && has->height == wanted->height && outlook->fps == fps)
            return outlook;
    }
    return NULL;
}

static struct outlook *outlook_for(struct world *world, const json_t *args)
{
    int64_t fps = field_integer(args, "fps", DEFAULT_FPS);
    struct life_viewport viewport = frame_viewport(args, MAX_VIEWPORT_PIXELS);
    struct outlook *outlook = find_outlook(world, &viewport, fps);
    if (!outlook && world->tiles.count > MOST_TILES) {
        viewport = frame_viewport(args, COARSE_PIXELS);
        outlook = find_outlook(world, &viewport, fps);
    }
    if (outlook)
        return outlook;
    size_t count = (size_t)(viewport.width / FRAME_TILE) * (size_t)(viewport.height / FRAME_TILE);
    outlook = xmalloc(sizeof *outlook);
    *outlook = (struct outlook){{wants_tile, take_tile},
                                .viewport = viewport,
                                .tiles = xcalloc(count, sizeof(struct frame_tile *)),
                                .tile_count = count,
                                .fps = fps};
    for (size_t i = 0; i < count; i++) {
        char key[KEY_SIZE];
        struct frame_tile *tile = table_get(&world->tiles, tile_key(&viewport, i, key));
        if (!tile) {
            tile = xcalloc(1, sizeof *tile);
            table_add(&world->tiles, key, tile);
        }
        tile->references++;
        outlook->tiles[i] = tile;
    }
    list_init(&outlook->watchers);
    list_init(&outlook->newcomers);
    list_append(&world->outlooks, &outlook->in_world);
    return outlook;
}

static void free_if_unused(struct world *world, struct outlook *outlook)
{
    if (outlook->is_lent || !list_is_empty(&outlook->watchers) ||
        !list_is_empty(&outlook->newcomers))
        return;
    for (size_t i = 0; i < outlook->tile_count; i++) {
        char key[KEY_SIZE];
        struct frame_tile *tile = outlook->tiles[i];
        if (--tile->references)
            continue;
        table_remove(&world->tiles, tile_key(&outlook->viewport, i, key));
        free(tile->code);
        free(tile);
    }
    list_remove(&outlook->in_world);
    free(outlook->tiles);
    free(outlook);
}

void watchers_add(struct room *room, struct client *client, void **stream, const json_t *args)
{
    struct world *world = room->state;
    bool is_first = list_is_empty(&world->outlooks);
    struct watcher *watcher = xmalloc(sizeof *watcher), *before = *stream;
    *watcher = (struct watcher){.client = client, .outlook = outlook_for(world, args)};
    list_append(&watcher->outlook->newcomers, &watcher->link);
    /* Tiles that both outlooks hold know what has changed; any others may have been forgotten. */
    if (before && !before->has_moved && before->outlook != watcher->outlook &&
        before->outlook->viewport.zoom == watcher->outlook->viewport.zoom) {
        watcher->seen = before->seen;
        watcher->held = before->outlook->viewport;
        watcher->has_moved = true;
    }
    if (before)
        watchers_remove(room, before);
    *stream = watcher;
    if (is_first && world->is_tended)
        room_replan(room);
    world_drive(room);
}

void watchers_remove(struct room *room, void *stream)
{
    struct watcher *watcher = stream;
    list_remove(&watcher->link);
    free_if_unused(room->state, watcher->outlook);
    free(watcher);
}

static int64_t regular_ms(const struct world *world, const struct outlook *outlook)
{
    return outlook->sent != world->version || outlook->has_laggards
               ? MAX_OF(outlook->due_ms, world->draw_rested_ms)
               : INT64_MAX;
}

int64_t watchers_due_ms(const struct room *room)
{
    const struct world *world = room->state;
    int64_t due_ms = INT64_MAX;
    LIST_EACH (at, &world->outlooks) {
        const struct outlook *outlook = CONTAINER_OF(at, struct outlook, in_world);
        due_ms =
            list_is_empty(&outlook->newcomers) ? MIN_OF(due_ms, regular_ms(world, outlook)) : 0;
    }
    return due_ms;
}

void watchers_lend_due(struct room *room, struct link *due)
{
    struct world *world = room->state;
    int64_t now_ms = hall_now_ms(room->hall);
    LIST_EACH (at, &world->outlooks) {
        struct outlook *outlook = CONTAINER_OF(at, struct outlook, in_world);
        int64_t interval_ms = (1000 + outlook->fps - 1) / outlook->fps;
        outlook->is_due = now_ms >= regular_ms(world, outlook);
        if (outlook->is_due)
            outlook->due_ms = MAX_OF(outlook->due_ms, now_ms - interval_ms / 2) + interval_ms;
        outlook->is_lent = outlook->is_due || !list_is_empty(&outlook->newcomers);
        if (outlook->is_lent)
            list_append(due, &outlook->in_job);
    }
}

void watchers_draw(struct link *due, struct life_world *cells, const struct facts *facts,
                   uint64_t version)
{
    LIST_EACH (at, due) {
        struct outlook *outlook = CONTAINER_OF(at, struct outlook, in_job);
        outlook->drawing = version;
        frame_encode_tiles(cells, facts, &outlook->viewport, &outlook->sink);
    }
}

static bool holds_tile(const struct watcher *watcher, size_t index)
{
    const struct life_viewport *held = &watcher->held;
    int64_t x, y;
    if (!watcher->seen || !watcher->has_moved)
        return watcher->seen;
    locate_tile(&watcher->outlook->viewport, index, &x, &y);
    return x >= held->left && x < held->left + held->width && y >= held->top &&
           y < held->top + held->height;
}

static struct message *frame_for(const struct room *room, const struct watcher *watcher)
{
    const struct world *world = room->state;
    const struct outlook *outlook = watcher->outlook;
    struct buffer out = {0};
    frame_write_header(&out, room->id, &outlook->viewport, &world->facts, world->fate,
                       !watcher->seen);
    for (size_t i = 0; i < outlook->tile_count; i++) {
        const struct frame_tile *tile = outlook->tiles[i];
        if (holds_tile(watcher, i) ? tile->changed > watcher->seen : tile->size > 0)
            frame_write_tile(&out, i, tile->code, tile->size);
    }
    struct message *message = message_from_bytes(out.data, out.size, true);
    buffer_free(&out);
    return message;
}

static void send_frames(const struct room *room, struct outlook *outlook, struct link *watchers,
                        uint64_t version)
{
    struct {
        uint64_t seen;
        struct message *message;
    } made[16] = {{0}};
    LIST_EACH (at, watchers) {
        struct watcher *watcher = CONTAINER_OF(at, struct watcher, link);
        struct client *client = watcher->client;
        if (watcher->seen == version && !watcher->has_moved)
            continue;
        if (client->is_congested(client)) {
            outlook->has_laggards = true;
            continue;
        }
        uint64_t seen = watcher->has_moved ? UINT64_MAX : watcher->seen;
        size_t slot = seen % COUNT_OF(made);
        if (!made[slot].message || made[slot].seen != seen || watcher->has_moved) {
            message_release(made[slot].message);
            made[slot].message = frame_for(room, watcher);
            made[slot].seen = seen;
        }
        client->send_to_crowd(client, made[slot].message);
        watcher->seen = version;
        watcher->has_moved = false;
    }
    for (size_t i = 0; i < COUNT_OF(made); i++)
        message_release(made[i].message);
}

static bool has_news(const struct outlook *outlook)
{
    for (size_t i = 0; i < outlook->tile_count; i++)
        if (outlook->tiles[i]->changed > outlook->sent)
            return true;
    return outlook->has_laggards;
}

static void serve(struct room *room, struct outlook *outlook, uint64_t version)
{
    const struct world *world = room->state;
    int64_t now_ms = hall_now_ms(room->hall);
    if (outlook->is_due &&
        (!world->running || now_ms - outlook->sent_ms >= QUIET_FRAME_MS || has_news(outlook))) {
        outlook->has_laggards = false;
        outlook->sent = version;
        outlook->sent_ms = now_ms;
        send_frames(room, outlook, &outlook->watchers, version);
    }
    send_frames(room, outlook, &outlook->newcomers, version);
    list_move_all(&outlook->watchers, &outlook->newcomers);
}

void watchers_deliver(struct room *room, struct link *due, uint64_t version, bool were_drawn)
{
    for (struct link *lent; (lent = list_take(due));) {
        struct outlook *outlook = CONTAINER_OF(lent, struct outlook, in_job);
        if (were_drawn)
            serve(room, outlook, version);
        outlook->is_lent = false;
        free_if_unused(room->state, outlook);
    }
}
