/* Matches as files. */
#pragma once

#include "engine/gomoku/records/record.h"
#include "server/room/room.h"

#define SGF_CONTENT_TYPE "application/x-go-sgf; charset=utf-8"

/* Appends one game to `file`, from a match's view or its item in a list. For any thread. */
bool match_write_sgf(const json_t *match, struct buffer *file, struct error *err);

void match_answer_export(struct room *room, struct command *cmd);
