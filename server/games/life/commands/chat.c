/* A world's chat shares the log with its history, so visitors have an allowance of it. */
#include "engine/base/text.h"
#include "server/games/life/commands/commands.h"
#include "server/room/common.h"

bool decide_world_chat(const struct room *room, const struct command *cmd, struct decision *out,
                       struct error *err)
{
    const struct world *world = room->state;
    const struct command_spec *common = common_commands;
    while (!text_equal(common->name, cmd->name))
        common++;
    return (!world_is_visitor(room, cmd->actor.id) ||
            retention_admit_chat(&world->retention, world_history_bytes(room), err)) &&
           common->decide(room, cmd, out, err);
}
