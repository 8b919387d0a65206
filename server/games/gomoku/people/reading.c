/* What the routes about people share. */
#include "server/games/gomoku/people/people.h"

struct people_reading {
    struct store_op op;
    struct command *cmd;
    people_reader *read;
    json_t *body;
};

static bool run_reader(struct store_op *op, struct db *db, struct error *err)
{
    struct people_reading *reading = (struct people_reading *)op;
    return reading->read(db, reading->cmd, reading->body, err);
}

static void answer(struct store_op *op, const struct error *err)
{
    struct people_reading *reading = (struct people_reading *)op;
    if (err)
        command_fail(reading->cmd, err);
    else
        command_answer(reading->cmd, json_incref(reading->body));
    json_decref(reading->body);
    free(reading);
}

void people_answer(struct command *cmd, people_reader *read, json_t *body)
{
    struct people_reading *reading = xmalloc(sizeof *reading);
    *reading = (struct people_reading){{run_reader, answer}, cmd, read, body};
    store_read(cmd->hall->store, &reading->op);
}

bool people_read_subject(struct db *db, const struct command *cmd, struct player *player,
                         struct error *err)
{
    return db_read_player(db, cmd->room, player, err) &&
           (player->id[0] ||
            error_set(err, ERR_NOT_FOUND, "not_found", "there is no such player") ||
            error_cause(err, "player"));
}

void people_nest_player(json_t *row)
{
    struct player player = player_from_json(row);
    player.is_bot = field_integer(row, "is_bot", 0);
    json_object_del(row, "id");
    json_object_del(row, "name");
    json_object_del(row, "is_bot");
    json_object_set_new(row, "player", player_to_json(&player));
}
