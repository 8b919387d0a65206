/* What can be asked of, or told to, every node. */
#include "engine/base/text.h"
#include "server/room/lifecycle.h"
#include "server/room/nodes/cluster.h"

static void revoke_queries(struct hall *hall, const char *player, const char *token, bool is_ban)
{
    LIST_EACH (at, &hall->queries) {
        struct command *cmd = CONTAINER_OF(at, struct command, in_hall);
        bool shares_ban = is_ban && text_equal(cmd->standing.manager, player);
        if (!(text_equal(cmd->actor.id, player) || shares_ban) ||
            (token && !text_equal(cmd->standing.token_id, token)))
            continue;
        cmd->revocation = is_ban ? ERR_FORBIDDEN : ERR_UNAUTHENTICATED;
        if (cmd->interrupt)
            cmd->interrupt(cmd);
    }
}

void hall_apply_identity_changes(struct hall *hall, const json_t *changes)
{
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        const char *player = field_text(change, "player", ""),
                   *token = field_text(change, "token", "");
        int64_t kind = field_integer(change, "kind", IDENTITY_REVOKED);
        if (!identities_take_change(&hall->identities, field_text(change, "id", ""), player,
                                    hall_now_ms(hall)))
            continue;
        if (kind >= IDENTITY_RECONNECT && hall->disconnect)
            hall->disconnect(hall->context, player, token[0] ? token : NULL);
        if (kind >= IDENTITY_REVOKED)
            revoke_queries(hall, player, token[0] ? token : NULL, kind == IDENTITY_BANNED);
    }
}

static void answer_changes(struct hall *hall, const json_t *args, json_t *answers)
{
    hall_apply_identity_changes(hall, json_object_get(args, "identities"));
    rooms_answer_deletion(hall, json_object_get(args, "deleted"), answers);
}

static const struct question_spec common_questions[] = {
    {"changes", answer_changes},
    {"summaries", lists_answer_summaries},
    {"costs", costs_answer},
    {"feed_growth", feeds_answer_growth},
    {0},
};

static void answer_from(const struct question_spec *specs, struct hall *hall, const char *question,
                        const json_t *args, json_t *answers)
{
    for (; specs && specs->name; specs++)
        if (text_equal(specs->name, question))
            specs->answer(hall, args, answers);
}

void hall_answer(struct hall *hall, const char *question, const json_t *args, json_t *answers)
{
    answer_from(common_questions, hall, question, args, answers);
    for (const struct game *const *game = hall->games; *game; game++)
        answer_from((*game)->questions, hall, question, args, answers);
}

void hall_gather(struct hall *hall, const char *question, json_t *args, gather_callback *done,
                 void *context)
{
    json_t *answers = json_array();
    hall_answer(hall, question, args, answers);
    if (hall->cluster) {
        /* Answers may share JSON with rooms, which go on changing meanwhile. */
        cluster_gather(hall->cluster, question, args, json_deep_copy(answers), done, context);
    } else {
        done(context, answers, true);
    }
    json_decref(answers);
    json_decref(args);
}

void hall_tell(struct hall *hall, const char *question, json_t *args)
{
    json_t *answers = json_array();
    hall_answer(hall, question, args, answers);
    if (hall->cluster)
        cluster_tell(hall->cluster, question, args);
    json_decref(answers);
    json_decref(args);
}

void hall_announce(struct hall *hall, json_t *identity_changes, json_t *deleted_rooms,
                   gather_callback *done, void *context)
{
    hall_gather(hall, "changes",
                json_pack("{s:O*, s:O*}", "identities", identity_changes, "deleted", deleted_rooms),
                done, context);
}
