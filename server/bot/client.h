/* One thread's connection to the server's API. */
#pragma once

#include "server/bot/bot.h"

#include <jansson.h>

struct bot_client;

struct bot_client *bot_client_create(struct bot *bot);
void bot_client_destroy(struct bot_client *client);

/* Posts `body`, taking its reference, or gets if that is NULL. The path is under /api/v1/.
 *
 * While the server cannot be reached or is too busy, the request is sent again, so it must be safe
 * to repeat. Returns the answer, or NULL with the server's refusal in `err`. Once the bot is
 * stopping, it fails with ERR_UNAVAILABLE. */
json_t *bot_request(struct bot_client *client, json_t *body, struct error *err, const char *format,
                    ...) __attribute__((format(printf, 4, 5)));

/* Sleeps, but not past the bot's stopping. */
void bot_pause(const struct bot *bot, int64_t ms);
