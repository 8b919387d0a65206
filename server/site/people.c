/* Finding a player by name, blocking one, and the mark of a bot. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/site/site.h"
#include "server/store/blocks.h"
#include "server/store/results.h"

enum { MOST_FOUND = 20, MOST_BLOCKS = 1000 };

static bool read_namesakes(struct chore *chore, struct db *db, struct error *err)
{
    return db_find_players(db, field_text(chore->cmd->args, "name", ""), MOST_FOUND,
                           json_object_get(chore->body, "items"), err);
}

static void find_players(struct hall *hall, struct command *cmd)
{
    (void)hall;
    chore_read(
        (struct chore){.cmd = cmd, .work = read_namesakes, .body = json_pack("{s:[]}", "items")});
}

static bool read_blocks(struct chore *chore, struct db *db, struct error *err)
{
    return db_list_blocked(db, chore->cmd->actor.id, json_object_get(chore->body, "items"), err);
}

static void list_blocks(struct hall *hall, struct command *cmd)
{
    (void)hall;
    chore_read(
        (struct chore){.cmd = cmd, .work = read_blocks, .body = json_pack("{s:[]}", "items")});
}

static bool write_block(struct chore *chore, struct db *db, struct error *err)
{
    const struct command *cmd = chore->cmd;
    struct player other;
    if (!db_read_player(db, field_text(cmd->args, "player", ""), &other, err))
        return false;
    if (!other.id[0] || text_equal(other.id, cmd->actor.id))
        return error_field(err, "player", "player must be the id of another player");
    return db_set_block(db, cmd->actor.id, other.id, field_boolean(cmd->args, "blocked", true),
                        MOST_BLOCKS, err);
}

static void set_block(struct hall *hall, struct command *cmd)
{
    (void)hall;
    chore_write((struct chore){.cmd = cmd, .work = write_block, .is_harmless_twice = true});
}

/* The mark is for good, so a person who gives an engine their own token must not lose by it. */
static bool check_never_played(struct db *db, const char *player, struct error *err)
{
    struct result_filter all = {player,      player,         .is_white = -1,
                                .score = -1, .is_rated = -1, .until_ms = INT64_MAX,
                                .limit = 1};
    json_t *opponents = json_array();
    bool ok = db_count_results_by_opponent(db, &all, opponents, err);
    bool has_played = json_array_size(opponents) > 0;
    json_decref(opponents);
    return ok &&
           (!has_played ||
            error_set(err, ERR_CONFLICT, "has_games",
                      "this player has games against other players; give the bot an account of "
                      "its own"));
}

static bool write_bot_mark(struct chore *chore, struct db *db, struct error *err)
{
    struct player player = chore->cmd->actor;
    bool was_marked = player.is_bot;
    player.is_bot = true;
    json_object_set_new(chore->body, "player", player_to_json(&player));
    return was_marked ||
           (check_never_played(db, player.id, err) && db_mark_bot(db, player.id, err) &&
            chore_change_identity(chore, db, IDENTITY_UPDATED, player.id, "", err));
}

static void mark_bot(struct hall *hall, struct command *cmd)
{
    (void)hall;
    chore_write((struct chore){.cmd = cmd, .work = write_bot_mark, .is_harmless_twice = true});
}

const struct service_spec people_services[] = {
    {"GET", "/players", true, api_find_players, find_players},
    {"GET", "/blocks", true, NULL, list_blocks},
    {"POST", "/blocks", true, api_block_player, set_block},
    {"POST", "/account/bot", true, NULL, mark_bot},
    {0},
};
