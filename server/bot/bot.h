/* A client that seats a Gomocup engine at a server. One thread reads the feed and answers
 * challenges, and each match has a thread and an engine of its own. It stores nothing: after a
 * restart the server's lists tell it what it was playing. */
#pragma once

#include "engine/base/error.h"
#include "server/runtime/secret.h"

#include <pthread.h>
#include <stdatomic.h>

struct bot_options {
    const char *server, *token;
    char *const *engine;    /* its command line, ending in NULL */
    const char *tournament; /* a link to enter by, or NULL */
    unsigned rules;         /* a bit for each enum gomoku_rule that it takes challenges in */
    int64_t games;          /* challenges are declined while so many are being played */
    int64_t move_ms;        /* the most that the engine is given for a move */
};

/* What the threads share. */
struct bot {
    struct bot_options options;
    char player[ID_SIZE];
    atomic_bool *stopping;
    atomic_bool is_cut_off;    /* the server does not answer, and that has been logged */
    atomic_bool is_dismissed;  /* the server refuses the token */
    pthread_mutex_t slow_turn; /* held for a move by correspondence, as many can fall due at once */
};

/* Plays until `stopping` is set, which a signal handler may do. False if it could not begin, or
 * if the server came to refuse its token. SIGPIPE must be ignored. */
bool bot_run(const struct bot_options *options, atomic_bool *stopping, struct error *err);
