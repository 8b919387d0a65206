#include "server/site/departures.h"

#include "engine/base/text.h"
#include "server/store/blocks.h"
#include "server/store/codes.h"
#include "server/store/dailies.h"
#include "server/store/managed.h"
#include "server/store/members.h"
#include "server/store/ratings.h"
#include "server/store/results.h"
#include "server/store/webhooks.h"

/* Tells each room that knows the player who stands in their place. */
static bool write_to_rooms(struct chore *chore, struct db *db, const char *player,
                           const struct player *successor, struct error *err)
{
    json_t *rows = json_array();
    bool ok = db_list_memberships(db, player, rows, err);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        struct player heir = player_from_json(row);
        letters_add(&chore->letters, field_text(row, "room", ""), "replace_player",
                    json_pack("{s:s, s:o, s:o*}", "from", player, "player",
                              player_to_json(successor), "heir",
                              heir.id[0] ? player_to_json(&heir) : NULL));
    }
    json_decref(rows);
    return ok && chore_change_identity(chore, db, IDENTITY_REVOKED, player, "", err);
}

/* What is kept by player and not by room. With no `successor` it is deleted. */
static bool move_records(struct db *db, const char *player, const char *successor,
                         struct error *err)
{
    return db_move_feed(db, player, successor, err) &&
           db_move_results(db, player, successor, err) &&
           db_move_blocks(db, player, successor, err) && db_delete_rating_days(db, player, err) &&
           db_move_dailies(db, player, successor, err);
}

bool departure_delete(struct chore *chore, struct db *db, const char *player, struct error *err)
{
    struct player remains = {.name = DELETED_NAME};
    TEXT_COPY(remains.id, player);
    json_t *deleted = json_array();
    json_object_set_new(chore->body, "deleted", deleted);
    return db_erase_player(db, remains.id, err) &&
           db_delete_rooms_of(db, remains.id, deleted, err) &&
           write_to_rooms(chore, db, player, &remains, err) &&
           db_delete_memberships(db, remains.id, chore->running_ms, err) &&
           move_records(db, remains.id, NULL, err) &&
           db_delete_webhook(db, remains.id, NULL, err) &&
           db_release_managed_players(db, remains.id, err);
}

bool departure_merge(struct chore *chore, struct db *db, const struct player *account,
                     struct error *err)
{
    const char *guest = chore->cmd->actor.id;
    struct account known;
    if (!db_lock(db, guest, err) || !db_read_account(db, guest, NULL, &known, err))
        return false;
    /* Another tab may have got there first, or have made an account of the guest. */
    if (!known.player.id[0] || known.login[0])
        return true;
    return db_move_admission(db, guest, account->id, err) && db_erase_player(db, guest, err) &&
           write_to_rooms(chore, db, guest, account, err) &&
           db_move_memberships(db, guest, account->id, err) &&
           move_records(db, guest, account->id, err) &&
           chore_change_identity(chore, db, IDENTITY_UPDATED, account->id, "", err);
}
