/* What a decision owes to other rooms and to feeds. */
#include "engine/base/text.h"
#include "server/room/room.h"

#include <stdio.h>

void decision_send(struct decision *out, const char *room, const char *command, json_t *args)
{
    letters_add(&out->letters, room, command, args);
}

void decision_notify(struct decision *out, const char *player, const char *type, json_t *data)
{
    notices_add(&out->notices, player, type, data);
}

void decision_create(struct decision *out, const struct game *game, const char *creation,
                     const struct player *owner, json_t *args, char id[ID_SIZE])
{
    secret_generate(id, ID_SIZE);
    struct letter *letter = letters_add(&out->letters, id, creation, args);
    TEXT_COPY(letter->kind, game->kind);
    letter->sender = *owner;
}

void hall_personal_room(const struct hall *hall, const struct game *game, const char *player,
                        char id[ID_SIZE])
{
    char text[64];
    snprintf(text, sizeof text, "%s %s %s", hall->site_secret, game->kind, player);
    secret_derive_id(text, id);
}

void decision_send_personal(struct decision *out, const struct room *from, const struct game *game,
                            const struct player *owner, const char *command, json_t *args)
{
    char id[ID_SIZE];
    hall_personal_room(from->hall, game, owner->id, id);
    struct letter *founding = letters_add(&out->letters, id, "create", json_object());
    TEXT_COPY(founding->kind, game->kind);
    founding->sender = *owner;
    decision_send(out, id, command, args);
    out->unawaited_letters += 2;
}
