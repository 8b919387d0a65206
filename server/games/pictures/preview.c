#include "server/games/pictures/preview.h"

#include "server/room/queries.h"

const struct field preview_fields[] = {{"is_chinese", FIELD_BOOLEAN}, {0}};

const char *preview_phrase(const struct command *cmd, const char *english, const char *chinese)
{
    return field_boolean(cmd->args, "is_chinese", false) ? chinese : english;
}

void preview_answer(const struct room *room, struct command *cmd, const char *section,
                    json_t *title, json_t *description)
{
    json_t *picture = query_find(room->game, "picture")
                          ? json_sprintf("%s/%s/picture", room->game->collection, room->id)
                          : NULL;
    json_t *preview = json_pack("{s:s, s:o*, s:o*, s:o*}", "section", section, "title", title,
                                "description", description, "picture", picture);
    struct error err;
    if (access_may_watch(&room->common, &(struct player){0}, &err))
        command_answer(cmd, json_incref(preview));
    else
        command_fail(cmd, &err);
    json_decref(preview);
}
