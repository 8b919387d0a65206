/* Keeps the engine out of running matches between people. Every search that someone asks for goes
 * through here first. */
#pragma once

#include "engine/gomoku/study/likeness.h"
#include "server/room/hall.h"

/* `err` is set if there must be no search. Otherwise positions with fewer than `open_from` stones
 * must be left out; the game's last is never among them. */
typedef void fair_play_verdict(void *context, int open_from, const struct error *err);

/* Judges every position of `game` that has `least` stones or more, for the sender of `cmd`, and
 * calls `done` once, now or later. Neither `cmd` nor `game` need outlast this call. */
void fair_play_check(const struct command *cmd, const struct gomoku_stones *game, int least,
                     fair_play_verdict *done, void *context);
