/* One match of the bot's, which a thread follows to its end. */
#pragma once

#include "server/bot/bot.h"

#include <jansson.h>

struct bot_table {
    struct bot *bot;
    char match[ID_SIZE];
    char opponent[ID_SIZE]; /* if known, and outside tournaments; the host's own */
    pthread_t thread;
    atomic_bool is_resting; /* no move is due soon, so it has no engine */
    atomic_bool is_done;
};

/* "black" or "white", or NULL unless the bot has just one seat in this view or summary. */
const char *bot_color_in(const struct bot *bot, const json_t *view);

/* NULL if no thread can be had. The thread ends with the match, or when the bot stops. */
struct bot_table *bot_table_open(struct bot *bot, const char *match);
/* Waits for the thread to end. */
void bot_table_close(struct bot_table *table);
