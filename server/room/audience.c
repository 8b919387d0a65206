/* What a room pushes to those who follow it, and the recent events from which they resume. */
#include "server/room/following.h"
#include "server/room/lifecycle.h"

void audience_init(struct audience *audience)
{
    list_init(&audience->followers);
    list_init(&audience->pollers);
}

static struct message **recent_at(struct audience *audience, size_t index)
{
    return &audience->recent[(audience->recent_first + index) % audience->recent_capacity];
}

static void forget_oldest(struct audience *audience)
{
    struct message *oldest = *recent_at(audience, 0);
    audience->recent_bytes -= oldest->size;
    message_release(oldest);
    audience->recent_first = (audience->recent_first + 1) % audience->recent_capacity;
    audience->recent_count--;
}

void audience_forget_events(struct audience *audience)
{
    while (audience->recent_count)
        forget_oldest(audience);
}

void audience_free(struct audience *audience)
{
    audience_forget_events(audience);
    free(audience->recent);
    table_clear(&audience->attendance, free);
}

bool audience_is_empty(const struct audience *audience)
{
    return list_is_empty(&audience->followers) && list_is_empty(&audience->pollers);
}

/* The ring is bounded in events and in bytes, because past either a fresh state costs less than a
 * replay, and a room's memory must not grow with its log. It starts empty at each load. */
void audience_remember(struct audience *audience, struct message *message)
{
    /* The ring grows as it fills, since most rooms have only a few events. */
    if (audience->recent_count == RESUME_EVENTS) {
        forget_oldest(audience);
    } else if (audience->recent_count == audience->recent_capacity) {
        size_t capacity = MAX_OF(audience->recent_capacity * 2, (size_t)8);
        struct message **grown = xcalloc(capacity, sizeof(struct message *));
        for (size_t i = 0; i < audience->recent_count; i++)
            grown[i] = *recent_at(audience, i);
        free(audience->recent);
        audience->recent = grown;
        audience->recent_first = 0;
        audience->recent_capacity = capacity;
    }
    audience->recent_bytes += message->size;
    *recent_at(audience, audience->recent_count++) = message;
    while (audience->recent_bytes > RESUME_BYTES)
        forget_oldest(audience);
}

bool audience_resume(struct room *room, struct client *client, int64_t after)
{
    struct audience *audience = &room->audience;
    /* All or nothing: part of what was missed would leave a gap. A client that is ahead has seen
     * data from before a restore, and needs a state too. */
    if (after < 0 || after > room->seq || room->seq - after > (int64_t)audience->recent_count)
        return false;
    for (size_t i = audience->recent_count - (size_t)(room->seq - after);
         i < audience->recent_count; i++)
        client->send(client, *recent_at(audience, i));
    return true;
}

void client_send_json(struct client *client, json_t *json)
{
    struct message *message = message_from_json(json);
    client->send(client, message);
    message_release(message);
}

void client_send_error(struct client *client, const char *room, const struct error *err)
{
    client_send_json(client, json_pack("{s:s, s:s*, s:o}", "op", "error", "room", room, "error",
                                       error_to_json(err)));
}

/* A long poll is answered by starting its query again, so that access is judged afresh. */
static void wake_pollers(struct room *room, const struct error *why)
{
    for (struct link *link; (link = list_take(&room->audience.pollers));) {
        struct waiter *waiter = CONTAINER_OF(link, struct waiter, link);
        waiter->resume(waiter, why ? NULL : room, why);
    }
}

void audience_publish(struct room *room, const struct event *event)
{
    struct message *message = event_to_message(event, room->id);
    /* Whoever an event shuts out must not hear even that event. */
    if (common_changes_access(event))
        LIST_EACH (at, &room->audience.followers)
            following_check_access(CONTAINER_OF(at, struct following, in_room));
    /* Those who play hear at once, and a crowd in turns, so that it delays no game. */
    LIST_EACH (at, &room->audience.followers) {
        struct following *following = CONTAINER_OF(at, struct following, in_room);
        struct client *client = following->client;
        if (following->is_subscribed && access_role(&room->common, &client->player) >= ROLE_EDITOR)
            client->send(client, message);
        else if (following->is_subscribed)
            client->send_to_crowd(client, message);
    }
    audience_remember(&room->audience, message);
    wake_pollers(room, NULL);
}

void audience_dismiss(struct room *room, const struct error *why)
{
    LIST_EACH (at, &room->audience.followers)
        following_dismiss(CONTAINER_OF(at, struct following, in_room), why);
    wake_pollers(room, why);
    timer_stop(room->hall->loop, &room->audience.presence_timer);
}

/* Passing news is not logged and the next replaces it, so a slow reader goes without. */
void audience_tell(struct room *room, json_t *json, const struct client *sender)
{
    if (!room->audience.wanting_presence) {
        json_decref(json);
        return;
    }
    struct message *message = message_from_json(json);
    LIST_EACH (at, &room->audience.followers) {
        struct following *following = CONTAINER_OF(at, struct following, in_room);
        struct client *client = following->client;
        if (following->hears_presence && client != sender && !client->is_congested(client))
            client->send_to_crowd(client, message);
    }
    message_release(message);
}
