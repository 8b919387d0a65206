/* An account's webhooks. server/webhooks makes the deliveries. */
#include "server/store/webhooks.h"

#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/site/site.h"
#include "server/webhooks/dispatcher.h"
#include "server/webhooks/signature.h"

enum { MAX_WEBHOOKS = 10 };

/* Sets `*webhook` to a new reference to the sender's webhook that `id` names. */
static bool find_webhook(const struct command *cmd, struct db *db, json_t **webhook,
                         struct error *err)
{
    json_t *rows = json_array();
    bool ok = db_list_webhooks(db, cmd->actor.id, rows, err);
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (json_equal(json_object_get(json_array_get(rows, i), "id"),
                       json_object_get(cmd->args, "id")))
            *webhook = json_incref(json_array_get(rows, i));
    json_decref(rows);
    return ok &&
           (*webhook || error_set(err, ERR_NOT_FOUND, "not_found", "you have no such webhook"));
}

/* Sets `item` to the id of the item that the receiver has not taken, or to 0. */
static bool find_stuck_item(struct db *db, const json_t *webhook, int64_t *item, struct error *err)
{
    json_t *items = json_array();
    bool ok = !field_integer(webhook, "attempts", 0) ||
              db_read_feed(db, field_text(webhook, "owner", ""),
                           field_integer(webhook, "cursor", 0), 1, items, err);
    *item = field_integer(json_array_get(items, 0), "id", 0);
    json_decref(items);
    return ok;
}

static json_t *show_webhook(const json_t *row, int64_t stuck_item)
{
    json_t *failing = !stuck_item ? NULL
                                  : json_pack("{s:o, s:O, s:O}", "item", json_decimal(stuck_item),
                                              "attempts", json_object_get(row, "attempts"),
                                              "retry_ms", json_object_get(row, "due_ms"));
    return json_pack("{s:O, s:O, s:o?, s:O, s:o?}", "id", json_object_get(row, "id"), "url",
                     json_object_get(row, "url"), "types",
                     json_loads(field_text(row, "types", ""), 0, NULL), "created_ms",
                     json_object_get(row, "created_ms"), "failing", failing);
}

static bool read_webhooks(struct chore *chore, struct db *db, struct error *err)
{
    json_t *items = json_array();
    json_object_set_new(chore->body, "items", items);
    bool ok = db_list_webhooks(db, chore->cmd->actor.id, items, err);
    for (size_t i = 0; ok && i < json_array_size(items); i++) {
        int64_t stuck_item;
        ok = find_stuck_item(db, json_array_get(items, i), &stuck_item, err);
        json_array_set_new(items, i, show_webhook(json_array_get(items, i), stuck_item));
    }
    return ok;
}

static void list_webhooks(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_account(cmd))
        chore_read((struct chore){.cmd = cmd, .work = read_webhooks});
}

static bool write_webhook(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    json_t *held = json_array();
    bool has_room = db_lock(db, cmd->actor.id, err) &&
                    db_list_webhooks(db, cmd->actor.id, held, err) &&
                    (json_array_size(held) < MAX_WEBHOOKS ||
                     error_set(err, ERR_CONFLICT, "too_many_webhooks",
                               "an account has at most %d webhooks; delete one", MAX_WEBHOOKS));
    json_decref(held);
    char id[ID_SIZE], secret[WEBHOOK_SECRET_SIZE];
    secret_generate(id, sizeof id);
    webhook_make_secret(secret);
    json_object_update_new(chore->body, json_pack("{s:s, s:s}", "id", id, "secret", secret));
    struct new_webhook webhook = {id, cmd->actor.id, field_text(cmd->args, "url", ""), secret};
    if (field_is_given(cmd->args, "types"))
        webhook.types = json_object_get(cmd->args, "types");
    return has_room && db_create_webhook(db, &webhook, cmd->received_at_ms, err);
}

/* A misspelt type would silently get nothing. */
static bool check_types(const json_t *types, struct error *err)
{
    for (size_t i = 0; i < json_array_size(types); i++) {
        const json_t *type = json_array_get(types, i);
        if (!json_is_string(type) ||
            text_index(api_feed_item_type[0].choices, json_string_value(type)) < 0)
            return error_field(err, "types", "types[%zu] is not a type of the feed's items", i);
    }
    return true;
}

static void create_webhook(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (!site_needs_account(cmd))
        return;
    if (dispatcher_check_url(hall, field_text(cmd->args, "url", ""), &err) &&
        check_types(json_object_get(cmd->args, "types"), &err))
        chore_write((struct chore){.cmd = cmd, .work = write_webhook, .status = 201});
    else
        command_fail(cmd, &err);
}

static bool write_deletion(struct chore *chore, struct db *db, struct error *err)
{
    return db_delete_webhook(db, chore->cmd->actor.id, field_text(chore->cmd->args, "id", ""), err);
}

static void delete_webhook(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_account(cmd))
        chore_write((struct chore){.cmd = cmd, .work = write_deletion});
}

static bool read_deliveries(struct chore *chore, struct db *db, struct error *err)
{
    json_t *items = json_array(), *webhook = NULL;
    json_object_set_new(chore->body, "items", items);
    bool ok = find_webhook(chore->cmd, db, &webhook, err) &&
              db_list_deliveries(db, field_text(webhook, "id", ""), items, err);
    json_decref(webhook);
    return ok;
}

static void list_deliveries(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (site_needs_account(cmd))
        chore_read((struct chore){.cmd = cmd, .work = read_deliveries});
}

static bool write_retry(struct chore *chore, struct db *db, struct error *err)
{
    json_t *webhook = NULL;
    int64_t stuck_item = 0;
    bool ok = find_webhook(chore->cmd, db, &webhook, err) &&
              find_stuck_item(db, webhook, &stuck_item, err);
    bool skips = field_integer(chore->cmd->args, "skip", 0) == stuck_item;
    if (ok && stuck_item)
        ok = db_advance_webhook(db, field_text(webhook, "id", ""),
                                skips ? stuck_item : field_integer(webhook, "cursor", 0),
                                skips ? 0 : field_integer(webhook, "attempts", 0), 0, err);
    json_decref(webhook);
    return ok;
}

static bool admit_post(struct command *cmd)
{
    struct hall *hall = cmd->hall;
    struct error err;
    if (!site_needs_account(cmd))
        return false;
    if (hall_spend(hall, cmd, "tries of webhooks", hall->limits.chats_per_minute, 1, &err))
        return true;
    command_fail(cmd, &err);
    return false;
}

static void retry_webhook(struct hall *hall, struct command *cmd)
{
    (void)hall;
    if (admit_post(cmd))
        chore_write((struct chore){.cmd = cmd, .work = write_retry, .is_harmless_twice = true});
}

struct webhook_test {
    struct store_op op;
    struct command *cmd;
    json_t *webhook;
};

static bool read_tested(struct store_op *op, struct db *db, struct error *err)
{
    struct webhook_test *test = (struct webhook_test *)op;
    return find_webhook(test->cmd, db, &test->webhook, err);
}

static void tested_read(struct store_op *op, const struct error *err)
{
    struct webhook_test *test = (struct webhook_test *)op;
    if (err)
        command_fail(test->cmd, err);
    else
        dispatcher_test(test->cmd, test->webhook);
    json_decref(test->webhook);
    free(test);
}

static void test_webhook(struct hall *hall, struct command *cmd)
{
    struct webhook_test test = {{read_tested, tested_read}, cmd};
    if (admit_post(cmd))
        store_read(hall->store, xmemdup(&test, sizeof test));
}

const struct service_spec webhook_services[] = {
    {"GET", "/webhooks", true, NULL, list_webhooks},
    {"POST", "/webhooks", true, api_create_webhook, create_webhook},
    {"POST", "/webhooks/delete", true, api_delete_webhook, delete_webhook},
    {"POST", "/webhooks/test", true, api_test_webhook, test_webhook},
    {"POST", "/webhooks/retry", true, api_retry_webhook, retry_webhook},
    {"GET", "/webhooks/deliveries", true, api_list_deliveries, list_deliveries},
    {0},
};
