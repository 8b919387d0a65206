/* Pages of rooms: stored rows, with the summaries of those in any node's memory made afresh. */
#include "server/room/lists.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/room/lifecycle.h"

enum { DEFAULT_PAGE = 30 };

enum list_scope { SCOPE_ALL, SCOPE_PUBLIC, SCOPE_MINE };
static const char *const scopes[] = {"all", "public", "mine", NULL};

static const char *const orders[] = {"created", "updated", NULL};

struct page {
    struct store_op op;
    struct command *cmd;
    page_reader *read;
    int64_t size;
    json_t *rows;
    size_t loaded; /* the rows before this one need no loading */
};

static bool read_page(struct store_op *op, struct db *db, struct error *err)
{
    struct page *page = (struct page *)op;
    /* One more shows that there is a next page. */
    return page->read(db, page->cmd, field_integer(page->cmd->args, "cursor", INT64_MAX),
                      page->size + 1, page->rows, err);
}

void lists_answer_summaries(struct hall *hall, const json_t *ids, json_t *answers)
{
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const struct room *room =
            table_get(&hall->rooms, json_string_value(json_array_get(ids, i)));
        if (!room || !room_is_ready(room))
            continue;
        json_t *summary = room_summarise(room);
        json_object_update_new(summary, json_pack("{s:s, s:I}", "id", room->id, "watchers",
                                                  (json_int_t)room->audience.subscribed));
        json_array_append_new(answers, summary);
    }
}

static json_t *find_live(const json_t *item, const json_t *live_summaries)
{
    for (size_t i = 0; i < json_array_size(live_summaries); i++)
        if (json_equal(json_object_get(json_array_get(live_summaries, i), "id"),
                       json_object_get(item, "id")))
            return json_array_get(live_summaries, i);
    return NULL;
}

/* A crash can come between a room's creation and its first stored summary. */
static bool lacks_summary(const json_t *item, const json_t *live_summaries)
{
    return text_equal(field_text(item, "summary", ""), "{}") && !find_live(item, live_summaries);
}

static void finish_item(json_t *item, const json_t *live_summaries)
{
    json_t *live = find_live(item, live_summaries);
    json_t *summary =
        live ? json_incref(live) : json_loads(field_text(item, "summary", ""), 0, NULL);
    json_object_del(item, "number");
    json_object_del(item, "node");
    json_object_del(item, "summary");
    json_object_set_new(item, "watchers", json_integer(0));
    json_object_update_new(item, summary);
}

static void free_page(struct page *page)
{
    json_decref(page->rows);
    free(page);
}

static void page_read(struct store_op *op, const struct error *err);

static void room_loaded(void *page, uint64_t ticket, const struct reply *reply)
{
    (void)ticket, (void)reply;
    page_read(page, NULL);
}

/* If a node has not answered, the stored summaries of its rooms will do. */
static void summaries_gathered(void *context, const json_t *summaries, bool is_whole)
{
    (void)is_whole;
    struct page *page = context;
    while (page->loaded < json_array_size(page->rows)) {
        const json_t *item = json_array_get(page->rows, page->loaded++);
        if (lacks_summary(item, summaries)) {
            hall_ask(page->cmd, NULL, field_text(item, "id", ""), "", json_object(), room_loaded,
                     page);
            return;
        }
    }
    size_t size = (size_t)page->size;
    json_t *next = json_null();
    if (json_array_remove(page->rows, size) == 0)
        next = json_decimal(field_integer(json_array_get(page->rows, size - 1), "number", 0));
    for (size_t i = json_array_size(page->rows); i--;) {
        if (lacks_summary(json_array_get(page->rows, i), summaries))
            json_array_remove(page->rows, i);
        else
            finish_item(json_array_get(page->rows, i), summaries);
    }
    command_answer(page->cmd, json_pack("{s:O, s:o}", "items", page->rows, "next", next));
    free_page(page);
}

static void page_read(struct store_op *op, const struct error *err)
{
    struct page *page = (struct page *)op;
    if (err) {
        command_fail(page->cmd, err);
        free_page(page);
        return;
    }
    json_t *ids = json_array();
    for (size_t i = 0; i < json_array_size(page->rows); i++)
        json_array_append(ids, json_object_get(json_array_get(page->rows, i), "id"));
    hall_gather(page->cmd->hall, "summaries", ids, summaries_gathered, page);
}

static bool write_nothing(struct store_op *op, struct db *db, struct error *err)
{
    (void)op, (void)db, (void)err;
    return true;
}

static void start_reading(struct store_op *op, const struct error *err)
{
    (void)err;
    *op = (struct store_op){read_page, page_read};
    store_read(((struct page *)op)->cmd->hall->store, op);
}

void hall_answer_page(struct hall *hall, struct command *cmd, page_reader *read)
{
    struct page *page = xmalloc(sizeof *page);
    *page = (struct page){{write_nothing, start_reading, .is_routine = true},
                          cmd,
                          read,
                          field_integer(cmd->args, "limit", DEFAULT_PAGE),
                          json_array()};
    /* A status that someone has been told of may still be in the writer's queue. Among several
     * nodes it is the command that waits for it. */
    if (hall->urgent_listings && !hall->cluster)
        store_write(hall->store, &page->op);
    else
        start_reading(&page->op, NULL);
}

static bool read_rooms(struct db *db, const struct command *cmd, int64_t before, int64_t limit,
                       json_t *rows, struct error *err)
{
    int scope = field_choice(cmd->args, "scope", scopes, SCOPE_ALL);
    struct room_filter filter = {
        .kind = cmd->game->kind,
        .status = field_text(cmd->args, "status", NULL),
        .member = scope != SCOPE_PUBLIC && cmd->actor.id[0] ? cmd->actor.id : NULL,
        .with_public = scope != SCOPE_MINE,
        .by_update = field_choice(cmd->args, "order", orders, 0),
        .before = before,
        .limit = limit,
    };
    return db_list_rooms(db, &filter, rows, err);
}

void hall_list(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (!hall_admit(hall, cmd))
        return;
    if (!fields_check(cmd->args, api_list_rooms, NULL, &err) ||
        (field_choice(cmd->args, "order", orders, 0) &&
         field_choice(cmd->args, "scope", scopes, SCOPE_ALL) != SCOPE_MINE &&
         !error_field(&err, "order", "order=updated needs scope=mine")))
        command_fail(cmd, &err);
    else
        hall_answer_page(hall, cmd, read_rooms);
}
