/* Who may do what in a room. */
#include "engine/base/text.h"
#include "server/room/common.h"

enum role access_role(const struct common *common, const struct player *player)
{
    if (!player->id[0])
        return ROLE_NONE;
    if (text_equal(player->id, common->owner.id))
        return ROLE_OWNER;
    const char *role = field_text(json_object_get(common->members, player->id), "role", NULL);
    return !role ? ROLE_NONE : text_equal(role, "editor") ? ROLE_EDITOR : ROLE_VIEWER;
}

enum role access_standing_role(const struct common *common, const struct player *player,
                               const struct standing *standing)
{
    return standing->is_admin && !common->owner.id[0] && common->visibility != VISIBILITY_PRIVATE
               ? ROLE_OWNER
               : access_role(common, player);
}

bool access_needs_player(const struct player *player, struct error *err)
{
    return player->id[0] ||
           error_set(err, ERR_UNAUTHENTICATED, "unauthenticated",
                     "send Authorization: Bearer TOKEN; POST /api/v1/guests gives a token");
}

bool access_may_write(const struct command *cmd, struct error *err)
{
    return access_needs_player(&cmd->actor, err) &&
           (!cmd->standing.is_read_only ||
            error_set(err, ERR_FORBIDDEN, "read_only", "this token can only read"));
}

bool access_may_watch(const struct common *common, const struct player *player, struct error *err)
{
    if (common->visibility != VISIBILITY_PRIVATE || access_role(common, player) != ROLE_NONE)
        return true;
    return access_needs_player(player, err) &&
           error_set(err, ERR_FORBIDDEN, "private_room",
                     "this room is private; ask its owner for an invite");
}

bool access_check(const struct common *common, const struct command *cmd, enum access access,
                  struct error *err)
{
    if (cmd->from_server || access == ACCESS_INVITED)
        return true;
    if (!access_may_watch(common, &cmd->actor, err))
        return false;
    enum role role = access_standing_role(common, &cmd->actor, &cmd->standing);
    switch (access) {
    case ACCESS_WATCHER:
        return true;
    case ACCESS_CONTRIBUTOR:
        return role != ROLE_VIEWER ||
               error_set(err, ERR_FORBIDDEN, "forbidden", "a viewer can only watch this room");
    case ACCESS_EDITOR:
        return role >= ROLE_EDITOR || error_set(err, ERR_FORBIDDEN, "forbidden",
                                                "%s needs the owner or an editor", cmd->name);
    default:
        return (access == ACCESS_OWNER && role == ROLE_OWNER) ||
               error_set(err, ERR_FORBIDDEN, "forbidden", "%s needs the owner", cmd->name);
    }
}
