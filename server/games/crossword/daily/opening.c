/* A player's own copy of a day's puzzle. */
#include "generated/api_fields.h"
#include "server/games/crossword/daily/days.h"
#include "server/games/crossword/daily/originals.h"
#include "server/games/crossword/daily/services.h"
#include "server/games/crossword/solve/copies.h"
#include "server/games/games.h"
#include "server/room/room.h"

#include <stdio.h>

static void copy_original(void *context, const char *original, const struct error *err)
{
    struct copying *copying = context;
    if (err)
        room_prepared(copying->room, err);
    else
        copying_ask(copying, original,
                    json_pack("{s:O}", "daily", json_object_get(copying->cmd->args, "date")));
}

static void prepare_daily(struct room *room, struct command *cmd)
{
    struct original_request request = {.hall = room->hall,
                                       .language = field_text(cmd->args, "language", "en"),
                                       .asker = cmd,
                                       .found = copy_original,
                                       .context = copying_start(room, cmd)};
    day_parse(field_text(cmd->args, "date", ""), &request.day);
    original_find(request);
}

void daily_answer(struct hall *hall, struct command *cmd)
{
    static const struct command_spec spec = {
        "daily",        ACCESS_WATCHER, api_get_daily_crossword,
        copying_decide, prepare_daily,  copying_release};
    struct error err;
    int64_t day;
    if (!day_from_command(cmd, &day, &err)) {
        command_fail(cmd, &err);
        return;
    }
    json_object_set_new(cmd->args, "date", day_to_json(day));
    snprintf(cmd->alias, sizeof cmd->alias, "daily-%s-%s-%s", field_text(cmd->args, "date", ""),
             field_text(cmd->args, "language", "en"), cmd->actor.id);
    cmd->key[0] = '\0'; /* the alias already makes a repeat harmless */
    cmd->game = &crossword_game;
    cmd->spec = &spec;
    hall_create(hall, cmd);
}
