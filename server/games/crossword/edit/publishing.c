/* Makes a crossword room from a draft as it stands. Later changes to the draft do not reach it. */
#include "engine/base/text.h"
#include "server/games/crossword/edit/drafts.h"
#include "server/games/crossword/edit/manuscript.h"
#include "server/games/crossword/generate/jobs.h"
#include "server/games/games.h"
#include "server/room/lifecycle.h"

const struct field publish_fields[] = {
    {"draft", FIELD_LINE, 1, ID_SIZE - 1, true},
    {"visibility", FIELD_CHOICE, .choices = visibility_names},
    {0},
};

/* Gives the secret of a "composed" event, less its author. */
static json_t *typeset(const json_t *args, const struct budget *budget,
                       struct crossword_progress *progress, struct error *err)
{
    (void)budget, (void)progress;
    const json_t *manuscript = json_object_get(args, "manuscript");
    return manuscript_is_finished(manuscript, err) ? manuscript_typeset(manuscript) : NULL;
}

/* A new room's wait for the draft. */
struct wait {
    struct waiter waiter;
    struct room *room;
    struct command *cmd;
};

static void draft_arrived(struct waiter *waiter, struct room *source, const struct error *err)
{
    struct wait *wait = CONTAINER_OF(waiter, struct wait, waiter);
    struct room *room = wait->room;
    struct command *cmd = wait->cmd;
    struct error refusal;
    free(wait);
    if (!err && source->game != &draft_game) {
        error_format(&refusal, ERR_NOT_FOUND, "not_found", "there is no such draft");
        err = &refusal;
    }
    if (err || !access_check(&source->common, cmd, ACCESS_EDITOR, &refusal)) {
        room_prepared(room, err ? err : &refusal);
        return;
    }
    /* The arguments are all that a job is given. */
    const struct draft_room *draft = source->state;
    json_object_set_new(cmd->args, "manuscript", json_deep_copy(draft->manuscript));
    json_object_set_new(cmd->args, "revision", json_integer(draft->revision));
    making_job_prepare(room, cmd, typeset);
}

static void prepare(struct room *room, struct command *cmd)
{
    struct wait *wait = xmalloc(sizeof *wait);
    *wait = (struct wait){.waiter.resume = draft_arrived, .room = room, .cmd = cmd};
    rooms_await(room->hall, field_text(cmd->args, "draft", ""), &wait->waiter);
}

static bool decide(const struct room *room, const struct command *cmd, struct decision *out,
                   struct error *err)
{
    (void)room, (void)err;
    const char *name = field_text(json_object_get(cmd->args, "manuscript"), "author", "");
    json_t *composition = json_deep_copy(cmd->prepared);
    json_object_set_new(
        composition, "author",
        json_pack("{s:s, s:s}", "id", cmd->actor.id, "name", *name ? name : cmd->actor.name));
    events_add(&out->events, "composed", NULL, composition);
    return true;
}

static void release(struct room *room, struct command *cmd, bool committed)
{
    making_job_release(room, cmd, committed);
    if (!committed)
        return;
    struct command *note =
        command_create(&draft_game, field_text(cmd->args, "draft", ""), "published",
                       json_pack("{s:s, s:I}", "id", room->id, "revision",
                                 (json_int_t)field_integer(cmd->args, "revision", 1)));
    note->from_server = true;
    hall_submit(room->hall, note);
}

void publish_answer(struct hall *hall, struct command *cmd)
{
    static const struct command_spec spec = {"publish", ACCESS_WATCHER, publish_fields,
                                             decide,    prepare,        release};
    TEXT_COPY(cmd->name, spec.name);
    cmd->game = &crossword_game;
    cmd->spec = &spec;
    hall_create(hall, cmd);
}
