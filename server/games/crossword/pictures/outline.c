#include "server/games/crossword/pictures/outline.h"

#include "server/games/crossword/solve/sheet.h"

struct outline_watcher {
    struct link link;
    struct client *client;
};

/* Exists while anyone watches. */
struct outline_audience {
    struct link watchers;
    json_t *progress; /* as they were last told */
};

static json_t *progress_to_json(const struct sheet *sheet)
{
    struct strip strip = sheet->puzzle.strip;
    json_t *rows = json_array();
    char marks[STRIP_MAX_CELLS];
    for (int cell = 0; cell < strip_cells(strip); cell++) {
        uint32_t code = sheet->letters[cell];
        marks[cell] = (char)(crossword_is_filled(code) ? '*' : code);
    }
    for (int y = 0; y < strip.width; y++)
        json_array_append_new(rows,
                              json_stringn(marks + strip_cell(strip, 0, y), (size_t)strip.length));
    return json_pack("{s:o, s:b}", "rows", rows, "solved", sheet->solved);
}

static json_t *outline_to_json(const struct sheet *sheet)
{
    const json_t *about = sheet->about;
    json_t *outline = json_pack(
        "{s:s?, s:s?, s:s?, s:s, s:o}", "title", field_text(about, "title", NULL), "daily",
        field_text(about, "daily", NULL), "byline",
        field_text(about, "byline", field_text(json_object_get(about, "author"), "name", NULL)),
        "language", field_text(about, "language", "en"), "entries",
        crossword_entries_to_json(&sheet->puzzle, false));
    crossword_add_layout(outline, &sheet->puzzle);
    json_object_update_new(outline, progress_to_json(sheet));
    return outline;
}

void outline_watch(struct room *room, struct client *client, void **stream, const json_t *args)
{
    (void)args;
    struct sheet *sheet = room->state;
    if (!sheet->outline_audience) {
        sheet->outline_audience = xmalloc(sizeof *sheet->outline_audience);
        list_init(&sheet->outline_audience->watchers);
        sheet->outline_audience->progress = progress_to_json(sheet);
    }
    if (!*stream) {
        struct outline_watcher *watcher = *stream = xmalloc(sizeof *watcher);
        watcher->client = client;
        list_append(&sheet->outline_audience->watchers, &watcher->link);
    }
    client_send_json(client, notice_to_json(room, "outline", outline_to_json(sheet)));
}

void outline_unwatch(struct room *room, void *stream)
{
    struct sheet *sheet = room->state;
    list_remove(&((struct outline_watcher *)stream)->link);
    free(stream);
    if (!list_is_empty(&sheet->outline_audience->watchers))
        return;
    json_decref(sheet->outline_audience->progress);
    free(sheet->outline_audience);
    sheet->outline_audience = NULL;
}

void outline_tell_progress(struct room *room)
{
    const struct sheet *sheet = room->state;
    struct outline_audience *audience = sheet->outline_audience;
    if (!audience)
        return;
    json_t *progress = progress_to_json(sheet);
    if (!json_equal(progress, audience->progress)) {
        struct message *message =
            message_from_json(notice_to_json(room, "filled", json_incref(progress)));
        LIST_EACH (at, &audience->watchers) {
            struct client *client = CONTAINER_OF(at, struct outline_watcher, link)->client;
            client->send_to_crowd(client, message);
        }
        message_release(message);
    }
    json_decref(audience->progress);
    audience->progress = progress;
}
