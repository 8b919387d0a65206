/* Runs a script against a whole hall. Each line is "ACTOR NAME JSON", where NAME is a collection to
 * create in, a service's path, a query or command of the latest room, or "wait". Afterwards the
 * room must load from its log without being found damaged. */
#include "server/games/games.h"
#include "server/room/lifecycle.h"
#include "server/room/queries.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/rig.h"

#include <assert.h>

enum { MAX_LINES = 40, MAX_ROUNDS = 60 };

static struct rig *rig;

/* Bounded, since a world at warp is never done. */
static void work(int64_t duration_ms)
{
    struct hall *hall = &rig->hall;
    rig->now_ms += duration_ms;
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (!loop_turn(hall->loop) && !store_run_queued(hall->store) &&
            !pool_run_queued(hall->simulation) && !pool_run_queued(hall->search))
            break;
}

static void route(struct command *cmd, const char *name)
{
    struct hall *hall = &rig->hall;
    const struct room *room = table_get(&hall->rooms, cmd->room);
    for (const struct game *const *game = hall->games; *game; game++) {
        if (text_equal((*game)->collection, name)) {
            cmd->game = *game;
            hall_create(hall, cmd);
            return;
        }
        for (const struct service_spec *spec = (*game)->services; spec && spec->path; spec++) {
            if (text_equal(spec->path, name)) {
                hall_serve(hall, spec, cmd);
                return;
            }
        }
    }
    if (room && room->game && query_find(room->game, name))
        hall_query(hall, cmd);
    else
        hall_submit(hall, cmd);
}

static void run_line(char *line, char room[ID_SIZE])
{
    const char *actor = strsep(&line, " "), *name = strsep(&line, " ");
    struct error err;
    json_t *args = line ? fields_parse(line, strlen(line), &rig->hall.limits, &err) : NULL;
    if (!args || !text_is_one_line(name) || text_equal(name, "wait")) {
        json_decref(args);
        work(args ? 70000 : 0);
        return;
    }
    route(rig_command(rig,
                      actor[0] == 'a'   ? "ann"
                      : actor[0] == 'b' ? "bob"
                                        : NULL,
                      room, name, args),
          name);
    work(20);
    assert(rig->status != ERR_INTERNAL);
    if (rig->status == 201)
        text_copy(room, ID_SIZE, field_text(rig->body, "id", ""));
}

static void close_rig(void)
{
    rig_close(rig);
}

/* Leaves the store as empty as it began, so that a finding depends on its own input alone. */
static bool delete_everything(struct store_op *op, struct db *db, struct error *err)
{
    (void)op;
    return db_script(db, "DELETE FROM rooms", err);
}

static void everything_deleted(struct store_op *op, const struct error *err)
{
    (void)op;
    assert(!err);
}

void fuzz_dispatch(const char *text, size_t size)
{
    (void)size;
    if (!rig) {
        rig = rig_open();
        struct limits *limits = &rig->hall.limits;
        limits->world_memory_mb = 4;
        limits->step_ms = limits->replay_ms = 20;
        limits->jump_s = 1;
        atexit(close_rig);
    }
    char room[ID_SIZE] = "", *script = xstrdup(text), *rest = script;
    for (int i = 0; i < MAX_LINES && rest; i++)
        run_line(strsep(&rest, "\n"), room);
    free(script);

    rooms_close_all(&rig->hall, &(struct error){ERR_UNAVAILABLE, "stopping"});
    work(0);
    rooms_await(&rig->hall, room, NULL);
    work(20);
    assert(rig->hall.damaged.count == 0);

    static struct store_op deletion = {delete_everything, everything_deleted};
    rooms_close_all(&rig->hall, &(struct error){ERR_UNAVAILABLE, "stopping"});
    store_write(rig->hall.store, &deletion);
    work(0);
}
