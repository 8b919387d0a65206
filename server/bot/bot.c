#include "server/bot/bot.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "generated/libcurl.h"
#include "server/bot/client.h"
#include "server/bot/seat.h"
#include "server/bot/table.h"
#include "server/runtime/deadline.h"
#include "server/runtime/fields.h"
#include "server/runtime/log.h"

#include <inttypes.h>

enum {
    MOST_MATCHES = 100, /* past which it takes no challenge, even if they all rest */
    FEED_PAGE = 100,
    POLL_S = 30,
    LIST_EVERY_MS = 60000,
    START_MS = 20000,
    REFUSED_PAUSE_MS = 5000,
    CURSOR_SIZE = 32,
    USUAL_SIZE = 15,
    SPARE_TABLES_OF_AN_OPPONENT = 3,
};

struct host {
    struct bot bot;
    struct bot_client *client;
    struct bot_table **tables;
    size_t count, capacity;
    enum { SIZE_UNTRIED, SIZE_TAKEN, SIZE_REFUSED } sizes[GOMOKU_MAX_SIZE + 1];
    char cursor[CURSOR_SIZE];
    json_t *news; /* by room: the latest item of the feed that still calls for something */
    int64_t next_list_us;
};

static struct bot_table *table_of(const struct host *host, const char *match)
{
    for (size_t i = 0; i < host->count; i++)
        if (text_equal(host->tables[i]->match, match) && !atomic_load(&host->tables[i]->is_done))
            return host->tables[i];
    return NULL;
}

/* `opponent` is "" if the game counts against nobody's share, or if the caller cannot tell. */
static void sit_down(struct host *host, const char *match, const char *opponent)
{
    if (!match)
        return;
    struct bot_table *table = table_of(host, match);
    if (!table) {
        table = bot_table_open(&host->bot, match);
        if (!table) {
            log_error("match %s: there is no thread to play it on", match);
            return;
        }
        host->tables = xgrow(host->tables, &host->capacity, host->count + 1, sizeof(void *));
        host->tables[host->count++] = table;
    }
    if (opponent[0])
        TEXT_COPY(table->opponent, opponent);
}

static void sit_down_at_listed(struct host *host, const json_t *listed)
{
    const char *color = bot_color_in(&host->bot, listed);
    if (!color)
        return;
    const json_t *opponent = json_object_get(json_object_get(listed, "players"),
                                             text_equal(color, "black") ? "white" : "black");
    sit_down(host, field_text(listed, "id", NULL),
             field_is_given(listed, "tournament") ? "" : field_text(opponent, "id", ""));
}

static void clear_tables(struct host *host)
{
    for (size_t i = host->count; i-- > 0;) {
        if (atomic_load(&host->tables[i]->is_done) || atomic_load(host->bot.stopping)) {
            bot_table_close(host->tables[i]);
            host->tables[i] = host->tables[--host->count];
        }
    }
}

/* Sits down at every running match, which makes up for whatever the feed no longer tells. */
static void list_matches(struct host *host)
{
    char cursor[CURSOR_SIZE] = "";
    do {
        struct error err;
        json_t *page =
            bot_request(host->client, NULL, &err, "matches?scope=mine&status=playing&limit=100%s%s",
                        cursor[0] ? "&cursor=" : "", cursor);
        const json_t *items = json_object_get(page, "items");
        for (size_t i = 0; i < json_array_size(items); i++)
            sit_down_at_listed(host, json_array_get(items, i));
        TEXT_COPY(cursor, field_text(page, "next", ""));
        json_decref(page);
    } while (cursor[0]);
    host->next_list_us = monotonic_us() + LIST_EVERY_MS * INT64_C(1000);
}

/* Fails with ERR_CONFLICT if the engine runs, but will not play on this size. */
static bool try_size(struct host *host, int size, struct error *err)
{
    if (host->sizes[size] != SIZE_UNTRIED)
        return host->sizes[size] == SIZE_TAKEN ||
               error_set(err, ERR_CONFLICT, "engine_refusal", "the engine refuses size %d", size);
    struct bot_seat seat = {&host->bot};
    bool is_taken = bot_seat_wake(&seat, &(struct gomoku_board){GOMOKU_FREESTYLE, size},
                                  monotonic_us() + START_MS * INT64_C(1000), err);
    bot_seat_rest(&seat);
    if (is_taken || err->kind == ERR_CONFLICT)
        host->sizes[size] = is_taken ? SIZE_TAKEN : SIZE_REFUSED;
    return is_taken;
}

static bool has_room(const struct host *host, struct error *err)
{
    int64_t active = 0;
    for (size_t i = 0; i < host->count; i++)
        active += !atomic_load(&host->tables[i]->is_resting);
    return (active < host->bot.options.games && host->count < MOST_MATCHES) ||
           error_set(err, ERR_CONFLICT, "busy", "the bot has enough games");
}

/* One person's slow games must not fill the bot's tables. */
static bool has_room_for(const struct host *host, const char *opponent, struct error *err)
{
    int open = 0;
    for (size_t i = 0; i < host->count; i++)
        open += opponent[0] && text_equal(host->tables[i]->opponent, opponent) &&
                !atomic_load(&host->tables[i]->is_done);
    return open < host->bot.options.games + SPARE_TABLES_OF_AN_OPPONENT
               ? has_room(host, err)
               : error_set(err, ERR_CONFLICT, "busy", "they have enough games with the bot");
}

static bool takes_terms(struct host *host, const json_t *terms, struct error *err)
{
    int rule = text_index(gomoku_rule_names, field_text(terms, "rule", ""));
    int64_t size = field_integer(terms, "size", 0);
    if (rule < 0 || !(host->bot.options.rules >> rule & 1) || size < GOMOKU_MIN_SIZE ||
        size > GOMOKU_MAX_SIZE)
        return error_set(err, ERR_CONFLICT, "other_rule", "the bot does not play this rule");
    return try_size(host, (int)size, err);
}

static void answer_challenge(struct host *host, const char *match, const json_t *item)
{
    struct error err, refusal;
    if (table_of(host, match))
        return;
    const char *challenger = field_text(json_object_get(item, "from"), "id", "");
    bool accepts = has_room_for(host, challenger, &refusal) &&
                   takes_terms(host, json_object_get(item, "terms"), &refusal);
    json_t *view = bot_request(host->client, json_object(), &err, "matches/%s/%s", match,
                               accepts ? "join" : "decline_challenge");
    const char *name = field_text(json_object_get(item, "from"), "name", "");
    if (view && accepts) {
        log_info("match %s: accepted the challenge of %s", match, name);
        sit_down(host, match, challenger);
    } else if (view) {
        log_info("match %s: declined the challenge of %s: %s", match, name, refusal.detail);
    } else if (err.kind == ERR_FORBIDDEN && accepts) {
        log_error("match %s: cannot accept the challenge of %s: %s", match, name, err.detail);
    }
    json_decref(view);
}

/* `accept` is refused if the offer no longer stands, where `rematch` would make a new one. */
static void answer_rematch(struct host *host, const char *match, const json_t *item)
{
    struct error err;
    const char *opponent = field_text(json_object_get(item, "from"), "id", "");
    const char *command = has_room_for(host, opponent, &err) ? "accept" : "decline";
    json_t *view = bot_request(host->client, json_pack("{s:s}", "proposal", "rematch"), &err,
                               "matches/%s/%s", match, command);
    sit_down(host, field_text(view, "next", NULL), opponent);
    json_decref(view);
}

static void act_on_news(struct host *host)
{
    const char *room;
    const json_t *item;
    json_object_foreach (host->news, room, item) {
        const char *type = field_text(item, "type", "");
        if (text_equal(type, "challenge"))
            answer_challenge(host, room, item);
        else if (text_equal(type, "your_turn"))
            sit_down(host, room, "");
        else if (text_equal(type, "round_started"))
            sit_down(host, field_text(item, "match", NULL), "");
        else if (field_text(item, "next", NULL))
            sit_down(host, field_text(item, "next", NULL), "");
        else
            answer_rematch(host, room, item);
    }
    json_object_clear(host->news);
}

/* Keeps only the last word on each room, so that a long backlog costs no requests. True if the page
 * was the feed's last. */
static bool gather_news(struct host *host, const json_t *page)
{
    static const char *const wanted[] = {"challenge", "your_turn", "rematch", "round_started",
                                         NULL};
    const json_t *items = json_object_get(page, "items");
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        const char *room = field_text(item, "room", NULL), *type = field_text(item, "type", "");
        if (!room || !text_equal(field_text(item, "player", ""), host->bot.player))
            continue;
        if (text_equal(type, "match_ended"))
            json_object_del(host->news, room);
        else if (text_index(wanted, type) >= 0)
            json_object_set(host->news, room, item);
    }
    TEXT_COPY(host->cursor, field_text(page, "next", host->cursor));
    return json_array_size(items) < FEED_PAGE;
}

static void follow_feed(struct host *host)
{
    for (bool is_abreast = false; !atomic_load(host->bot.stopping);) {
        struct error err;
        if (monotonic_us() >= host->next_list_us)
            list_matches(host);
        json_t *page =
            bot_request(host->client, NULL, &err, "feed?wait=%d%s%s", is_abreast ? POLL_S : 0,
                        host->cursor[0] ? "&after=" : "", host->cursor);
        if (!page && !atomic_load(host->bot.stopping)) {
            log_error("cannot read the feed: %s", err.detail);
            bot_pause(&host->bot, REFUSED_PAUSE_MS);
        }
        clear_tables(host);
        is_abreast = gather_news(host, page);
        if (is_abreast)
            act_on_news(host);
        json_decref(page);
    }
}

/* A link is SITE/…/ID#invite=INVITE. An entry that is refused because the tournament is full or
 * over is only logged, so that the same command still starts the bot afterwards. */
static bool enter_tournament(struct host *host, const char *link, struct error *err)
{
    size_t end = strcspn(link, "?#"), start = end;
    while (start && link[start - 1] != '/')
        start--;
    const char *invite = strstr(link + end, "invite=");
    json_t *body = json_object();
    if (invite) {
        invite += strlen("invite=");
        json_object_set_new(body, "invite", json_stringn(invite, strcspn(invite, "&")));
    }
    json_t *view = bot_request(host->client, body, err, "tournaments/%.*s/join", (int)(end - start),
                               link + start);
    if (view)
        log_info("entered the tournament %s", field_text(view, "name", ""));
    else
        log_error("cannot enter the tournament: %s", err->detail);
    json_decref(view);
    return view || err->kind == ERR_CONFLICT;
}

static bool sign_in(struct host *host, struct error *err)
{
    json_t *me = bot_request(host->client, json_object(), err, "account/bot");
    const json_t *player = json_object_get(me, "player");
    TEXT_COPY(host->bot.player, field_text(player, "id", ""));
    if (me)
        log_info("playing as %s (%s)", field_text(player, "name", ""), host->bot.player);
    json_decref(me);
    return me != NULL;
}

bool bot_run(const struct bot_options *options, atomic_bool *stopping, struct error *err)
{
    struct host host = {
        .bot = {*options, .stopping = stopping, .slow_turn = PTHREAD_MUTEX_INITIALIZER},
        .news = json_object(),
    };
    curl_global_init(CURL_GLOBAL_DEFAULT);
    host.client = bot_client_create(&host.bot);
    bool has_begun = (try_size(&host, USUAL_SIZE, err) || err->kind == ERR_CONFLICT) &&
                     sign_in(&host, err) &&
                     (!options->tournament || enter_tournament(&host, options->tournament, err));
    if (has_begun) {
        follow_feed(&host);
        clear_tables(&host);
    }
    bot_client_destroy(host.client);
    curl_global_cleanup();
    json_decref(host.news);
    free(host.tables);
    if (atomic_load(&host.bot.is_dismissed))
        return error_set(err, ERR_UNAUTHENTICATED, "bad_token", "the server refuses the token");
    return atomic_load(stopping);
}
