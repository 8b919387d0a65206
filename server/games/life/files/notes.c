#include "server/games/life/files/notes.h"

#include "server/runtime/fields.h"

json_t *notes_take(struct life_file_notes *notes)
{
    const struct life_credits *credits = &notes->credits;
    json_t *json = notes_none();
    if (credits->name || credits->author || credits->comments)
        json_object_set_new(json, "credits",
                            json_pack("{s:s*, s:s*, s:s*}", "name", credits->name, "author",
                                      credits->author, "comments", credits->comments));
    for (int i = 0; i < notes->omission_count; i++)
        json_array_append_new(json_object_get(json, "left_out"),
                              json_pack("{s:s, s:s}", "code", notes->omissions[i].code, "detail",
                                        notes->omissions[i].detail));
    life_file_notes_free(notes);
    return json;
}

json_t *notes_none(void)
{
    return json_pack("{s:n, s:[]}", "credits", "left_out");
}

struct life_credits notes_credits(const json_t *notes)
{
    const json_t *credits = json_object_get(notes, "credits");
    return (struct life_credits){field_text(credits, "name", NULL),
                                 field_text(credits, "author", NULL),
                                 field_text(credits, "comments", NULL)};
}
