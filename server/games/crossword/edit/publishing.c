/* Makes a crossword room from a draft as it stands. Later changes to the draft do not reach it. */
#include "engine/base/text.h"
#include "generated/api_fields.h"
#include "server/games/crossword/edit/drafts.h"
#include "server/games/crossword/edit/manuscript.h"
#include "server/games/crossword/generate/jobs.h"
#include "server/games/games.h"

/* Gives the secret of a "composed" event, less its author. */
static json_t *typeset(const json_t *args, const struct budget *budget,
                       struct crossword_progress *progress, struct error *err)
{
    (void)budget, (void)progress;
    const json_t *manuscript = json_object_get(args, "manuscript");
    return manuscript_is_finished(manuscript, err) ? manuscript_typeset(manuscript) : NULL;
}

void publish_answer_manuscript(struct room *room, struct command *cmd)
{
    const struct draft_room *draft = room->state;
    struct error err;
    if (access_check(&room->common, cmd, ACCESS_EDITOR, &err))
        command_answer(cmd, json_pack("{s:O, s:I}", "manuscript", draft->manuscript, "revision",
                                      (json_int_t)draft->revision));
    else
        command_fail(cmd, &err);
}

/* A new room's wait for the draft. */
struct publishing {
    struct room *room;
    struct command *cmd;
};

static void manuscript_arrived(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct publishing publishing = *(struct publishing *)context;
    free(context);
    if (reply->error) {
        room_prepared(publishing.room, reply->error);
        return;
    }
    /* The arguments are all that a job is given. */
    json_object_update_new(publishing.cmd->args, json_deep_copy(reply->body));
    making_job_prepare(publishing.room, publishing.cmd, typeset);
}

static void prepare(struct room *room, struct command *cmd)
{
    hall_ask(cmd, &draft_game, field_text(cmd->args, "draft", ""), "manuscript", NULL,
             manuscript_arrived,
             xmemdup(&(struct publishing){room, cmd}, sizeof(struct publishing)));
}

static bool decide(const struct room *room, const struct command *cmd, struct decision *out,
                   struct error *err)
{
    (void)err;
    const char *name = field_text(json_object_get(cmd->args, "manuscript"), "author", "");
    json_t *composition = json_deep_copy(cmd->prepared);
    json_object_set_new(
        composition, "author",
        json_pack("{s:s, s:s}", "id", cmd->actor.id, "name", *name ? name : cmd->actor.name));
    events_add(&out->events, "composed", NULL, composition);
    decision_send(out, field_text(cmd->args, "draft", ""), "published",
                  json_pack("{s:s, s:I}", "id", room->id, "revision",
                            (json_int_t)field_integer(cmd->args, "revision", 1)));
    return true;
}

void publish_answer(struct hall *hall, struct command *cmd)
{
    static const struct command_spec spec = {"publish", ACCESS_WATCHER, api_publish_draft,
                                             decide,    prepare,        making_job_release};
    TEXT_COPY(cmd->name, spec.name);
    cmd->game = &crossword_game;
    cmd->spec = &spec;
    hall_create(hall, cmd);
}
