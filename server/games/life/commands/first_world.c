/* The world that a new server starts with. It is a torus, which bounds its cost, and since anything
 * on a torus burns out, the server sows it with new life while people watch. */
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "server/games/games.h"
#include "server/games/life/cells/library.h"
#include "server/games/life/commands/commands.h"

enum { SOW_EVERY_MS = 45000, SOW_SETTLED_MS = 500, SEEDS_PER_SOWING = 6, MARGIN = 24 };

/* Gosper's glider gun, firing through the debris of five methuselahs. */
static const char pattern[] =
    "#CXRLE Pos=-56,-32\nx = 105, y = 71, rule = B3/S23:T192,120\n"
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11b"
    "o3bo$12b2o6$99bo$101bo$98b2o2b3o2$64b3o$64bobo$64bobo34$92b3o$92bobo$17b2o73bobo$16b2o$1"
    "7bo10$54bo3b3o$54b3o2bo$55bo!";

void world_create_first(struct hall *hall)
{
    struct command *cmd =
        command_create(&life_game, NULL, NULL,
                       json_pack("{s:s, s:s, s:b, s:s}", "name", "The commons", "pattern", pattern,
                                 "running", true, "visibility", "public"));
    cmd->from_server = true;
    TEXT_COPY(cmd->alias, "first-world");
    hall_create(hall, cmd);
}

int64_t world_sowing_ms(const struct room *room)
{
    const struct world *world = room->state;
    const struct life_rule *rule = &world->summary.rule;
    /* An admin may have given it a space in which the seeds do not fit. */
    if (!world->is_tended || MIN_OF(rule->width, rule->height) <= MARGIN || !world->running ||
        world->is_jumping || list_is_empty(&world->viewport_groups))
        return INT64_MAX;
    return world->changed_ms + (world->fate.period ? SOW_SETTLED_MS : SOW_EVERY_MS);
}

static json_t *random_place(struct random *random, int64_t side)
{
    int64_t span = MIN_OF(MAX_OF(side - MARGIN, 1), INT32_MAX);
    return json_decimal(random_below(random, (uint32_t)span) - side / 2);
}

bool decide_sowing(const struct room *room, const struct command *cmd, struct decision *out,
                   struct error *err)
{
    (void)err;
    static const char *const seeds[] = {"acorn", "r-pentomino", "rabbits",   "pi-heptomino",
                                        "hwss",  "b-heptomino", "copperhead"};
    const struct life_rule *rule = &((const struct world *)room->state)->summary.rule;
    struct random random = random_from_seed((uint64_t)cmd->received_at_ms);
    for (int i = 0; i < SEEDS_PER_SOWING && world_sowing_ms(room) <= cmd->received_at_ms; i++) {
        const struct classic *seed = library_find(seeds[random_below(&random, COUNT_OF(seeds))]);
        json_t *x = random_place(&random, rule->width), *y = random_place(&random, rule->height);
        lock_add_event(room, out, "stamped", json_pack("{s:o, s:o}", "x", x, "y", y),
                       json_pack("{s:s}", "placed", seed->rle));
    }
    return true;
}
