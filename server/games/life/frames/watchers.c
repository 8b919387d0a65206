#include "server/games/life/frames/watchers.h"

#include "server/games/life/frames/frames.h"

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

struct viewport_group {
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
    struct viewport_group *group;
    uint64_t seen;             /* the version of its last frame; 0 if it needs a whole one */
    bool has_moved;            /* that frame was of another viewport: */
    struct life_viewport held; /* this one */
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
    const struct viewport_group *group = (const struct viewport_group *)sink;
    return group->tiles[index]->drawn != group->drawing;
}

static void take_tile(struct tile_sink *sink, size_t index, const uint8_t *code, size_t size)
{
    struct viewport_group *group = (struct viewport_group *)sink;
    struct frame_tile *tile = group->tiles[index];
    tile->drawn = group->drawing;
    if (size == tile->size && (!size || memcmp(code, tile->code, size) == 0))
        return;
    free(tile->code);
    tile->code = size ? xmemdup(code, size) : NULL;
    tile->size = size;
    tile->changed = tile->drawn;
}

static struct viewport_group *find_group(struct world *world, const struct life_viewport *wanted,
                                         int64_t fps)
{
    LIST_EACH (at, &world->viewport_groups) {
        struct viewport_group *group = CONTAINER_OF(at, struct viewport_group, in_world);
        const struct life_viewport *has = &group->viewport;
        if (has->zoom == wanted->zoom && has->left == wanted->left && has->top == wanted->top &&
            has->width == wanted->width && has->height == wanted->height && group->fps == fps)
            return group;
    }
    return NULL;
}

static struct viewport_group *group_for(struct world *world, const json_t *args)
{
    int64_t fps = field_integer(args, "fps", DEFAULT_FPS);
    struct life_viewport viewport = frame_viewport(args, MAX_VIEWPORT_PIXELS);
    struct viewport_group *group = find_group(world, &viewport, fps);
    if (!group && world->tiles.count > MOST_TILES) {
        viewport = frame_viewport(args, COARSE_PIXELS);
        group = find_group(world, &viewport, fps);
    }
    if (group)
        return group;
    size_t count = (size_t)(viewport.width / FRAME_TILE) * (size_t)(viewport.height / FRAME_TILE);
    group = xmalloc(sizeof *group);
    *group = (struct viewport_group){{wants_tile, take_tile},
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
        group->tiles[i] = tile;
    }
    list_init(&group->watchers);
    list_init(&group->newcomers);
    list_append(&world->viewport_groups, &group->in_world);
    return group;
}

static void free_if_unused(struct world *world, struct viewport_group *group)
{
    if (group->is_lent || !list_is_empty(&group->watchers) || !list_is_empty(&group->newcomers))
        return;
    for (size_t i = 0; i < group->tile_count; i++) {
        char key[KEY_SIZE];
        struct frame_tile *tile = group->tiles[i];
        if (--tile->references)
            continue;
        table_remove(&world->tiles, tile_key(&group->viewport, i, key));
        free(tile->code);
        free(tile);
    }
    list_remove(&group->in_world);
    free(group->tiles);
    free(group);
}

void watchers_add(struct room *room, struct client *client, void **stream, const json_t *args)
{
    struct world *world = room->state;
    bool is_first = list_is_empty(&world->viewport_groups);
    struct watcher *watcher = xmalloc(sizeof *watcher), *before = *stream;
    *watcher = (struct watcher){.client = client, .group = group_for(world, args)};
    list_append(&watcher->group->newcomers, &watcher->link);
    /* Tiles that both groups hold know what has changed; any others may have been forgotten. */
    if (before && !before->has_moved && before->group != watcher->group &&
        before->group->viewport.zoom == watcher->group->viewport.zoom) {
        watcher->seen = before->seen;
        watcher->held = before->group->viewport;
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
    free_if_unused(room->state, watcher->group);
    free(watcher);
}

static int64_t regular_ms(const struct world *world, const struct viewport_group *group)
{
    return group->sent != world->version || group->has_laggards
               ? MAX_OF(group->due_ms, world->draw_rested_ms)
               : INT64_MAX;
}

int64_t watchers_due_ms(const struct room *room)
{
    const struct world *world = room->state;
    int64_t due_ms = INT64_MAX;
    LIST_EACH (at, &world->viewport_groups) {
        const struct viewport_group *group = CONTAINER_OF(at, struct viewport_group, in_world);
        due_ms = list_is_empty(&group->newcomers) ? MIN_OF(due_ms, regular_ms(world, group)) : 0;
    }
    return due_ms;
}

void watchers_lend_due(struct room *room, struct link *due)
{
    struct world *world = room->state;
    int64_t now_ms = hall_now_ms(room->hall);
    LIST_EACH (at, &world->viewport_groups) {
        struct viewport_group *group = CONTAINER_OF(at, struct viewport_group, in_world);
        int64_t interval_ms = (1000 + group->fps - 1) / group->fps;
        group->is_due = now_ms >= regular_ms(world, group);
        if (group->is_due)
            group->due_ms = MAX_OF(group->due_ms, now_ms - interval_ms / 2) + interval_ms;
        group->is_lent = group->is_due || !list_is_empty(&group->newcomers);
        if (group->is_lent)
            list_append(due, &group->in_job);
    }
}

void watchers_draw(struct link *due, struct life_world *cells, const struct cell_summary *summary,
                   uint64_t version)
{
    LIST_EACH (at, due) {
        struct viewport_group *group = CONTAINER_OF(at, struct viewport_group, in_job);
        group->drawing = version;
        frame_encode_tiles(cells, summary, &group->viewport, &group->sink);
    }
}

static bool holds_tile(const struct watcher *watcher, size_t index)
{
    const struct life_viewport *held = &watcher->held;
    int64_t x, y;
    if (!watcher->seen || !watcher->has_moved)
        return watcher->seen;
    locate_tile(&watcher->group->viewport, index, &x, &y);
    return x >= held->left && x < held->left + held->width && y >= held->top &&
           y < held->top + held->height;
}

static struct message *frame_for(const struct room *room, const struct watcher *watcher)
{
    const struct world *world = room->state;
    const struct viewport_group *group = watcher->group;
    struct buffer out = {0};
    frame_write_header(&out, room->id, &group->viewport, &world->summary, world_fate(world),
                       !watcher->seen);
    for (size_t i = 0; i < group->tile_count; i++) {
        const struct frame_tile *tile = group->tiles[i];
        if (holds_tile(watcher, i) ? tile->changed > watcher->seen : tile->size > 0)
            frame_write_tile(&out, i, tile->code, tile->size);
    }
    struct message *message = message_from_bytes(out.data, out.size, true);
    buffer_free(&out);
    return message;
}

static void send_frames(const struct room *room, struct viewport_group *group,
                        struct link *watchers, uint64_t version)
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
            group->has_laggards = true;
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

static bool has_news(const struct viewport_group *group)
{
    for (size_t i = 0; i < group->tile_count; i++)
        if (group->tiles[i]->changed > group->sent)
            return true;
    return group->has_laggards;
}

static void serve(struct room *room, struct viewport_group *group, uint64_t version)
{
    const struct world *world = room->state;
    int64_t now_ms = hall_now_ms(room->hall);
    if (group->is_due &&
        (!world->running || now_ms - group->sent_ms >= QUIET_FRAME_MS || has_news(group))) {
        group->has_laggards = false;
        group->sent = version;
        group->sent_ms = now_ms;
        send_frames(room, group, &group->watchers, version);
    }
    send_frames(room, group, &group->newcomers, version);
    list_move_all(&group->watchers, &group->newcomers);
}

void watchers_deliver(struct room *room, struct link *due, uint64_t version, bool were_drawn)
{
    for (struct link *lent; (lent = list_take(due));) {
        struct viewport_group *group = CONTAINER_OF(lent, struct viewport_group, in_job);
        if (were_drawn)
            serve(room, group, version);
        group->is_lent = false;
        free_if_unused(room->state, group);
    }
}
