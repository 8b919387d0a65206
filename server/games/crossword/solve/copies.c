#include "server/games/crossword/solve/copies.h"

#include "generated/api_fields.h"
#include "server/games/crossword/daily/days.h"
#include "server/games/crossword/daily/records.h"
#include "server/games/crossword/solve/sheet.h"
#include "server/games/games.h"

const struct field composition_fields[] = {
    {"invite", FIELD_ANY}, {"daily", FIELD_LINE, 1, DATE_SIZE}, {0}};

void composition_answer(struct room *room, struct command *cmd)
{
    struct error err;
    json_t *daily = json_object_get(cmd->args, "daily");
    if (!daily && !sheet_may_copy(room, cmd, &err)) {
        command_fail(cmd, &err);
        return;
    }
    json_t *composition = sheet_composition(room->state);
    if (daily)
        json_object_set(composition, "daily", daily);
    command_answer(cmd, composition);
}

static void composition_arrived(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct copying *copying = context;
    copying->composition = json_deep_copy(reply->body);
    room_prepared(copying->room, reply->error);
}

struct copying *copying_start(struct room *room, struct command *cmd)
{
    return cmd->prepared = xmemdup(&(struct copying){room, cmd}, sizeof(struct copying));
}

void copying_ask(struct copying *copying, const char *source, json_t *args)
{
    hall_ask(copying->cmd, &crossword_game, source, "composition", args, composition_arrived,
             copying);
}

bool copying_decide(const struct room *room, const struct command *cmd, struct decision *out,
                    struct error *err)
{
    (void)err;
    const struct copying *copying = cmd->prepared;
    events_add(&out->events, "composed", NULL, json_incref(copying->composition));
    daily_note_copy(room, copying->composition, false, cmd, out);
    return true;
}

void copying_release(struct room *room, struct command *cmd, bool committed)
{
    (void)room, (void)committed;
    struct copying *copying = cmd->prepared;
    json_decref(copying->composition);
    free(copying);
}

static void prepare_copy(struct room *room, struct command *cmd)
{
    copying_ask(copying_start(room, cmd), field_text(cmd->args, "source", ""),
                json_pack("{s:O*}", "invite", json_object_get(cmd->args, "invite")));
}

void copy_answer(struct hall *hall, struct command *cmd)
{
    static const struct command_spec spec = {"copy",         ACCESS_WATCHER, api_copy_crossword,
                                             copying_decide, prepare_copy,   copying_release};
    cmd->game = &crossword_game;
    cmd->spec = &spec;
    hall_create(hall, cmd);
}
