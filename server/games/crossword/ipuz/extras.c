#include "server/games/crossword/ipuz/extras.h"

#include "engine/base/html.h"
#include "engine/base/text.h"
#include "server/runtime/fields.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

const char *extras_cell_key(struct strip strip, int cell, char key[EXTRAS_KEY_SIZE])
{
    snprintf(key, EXTRAS_KEY_SIZE, "%d,%d", strip_x(strip, cell), strip_y(strip, cell));
    return key;
}

const char *extras_path_key(struct strip strip, const struct crossword_entry *entry,
                            char key[EXTRAS_KEY_SIZE])
{
    snprintf(key, EXTRAS_KEY_SIZE, "%s %d,%d+%d", crossword_direction_names[entry->direction],
             strip_x(strip, entry->cells[0]), strip_y(strip, entry->cells[0]), entry->count);
    return key;
}

json_t *extras_unknown_members(const json_t *object, const char *const *known)
{
    json_t *members = json_object(), *value;
    const char *name;
    json_object_foreach ((json_t *)object, name, value)
        if (text_index(known, name) < 0)
            json_object_set_new(members, name, json_deep_copy(value));
    return members;
}

/* Browsers pass over spaces and control characters in a link's scheme, and decode its entities. */
static bool is_script_link(const char *html)
{
    static const char *const starts[] = {"javascript:", "vbscript:", "data:text/html", NULL};
    unsigned ignored = 0;
    char *text = html_to_line(html, &ignored), start[16] = {0};
    bool is_script = false;
    for (size_t i = 0, used = 0; text[i] && used < sizeof start - 1; i++) {
        if (text[i] != ' ')
            start[used++] = (char)tolower((unsigned char)text[i]);
        is_script |= text_index(starts, start) >= 0;
    }
    free(text);
    return is_script;
}

static json_t *safe_text(const char *html, unsigned *losses)
{
    if (strpbrk(html, ":&") && is_script_link(html)) {
        *losses |= HTML_LOST_CONTENT;
        return json_string("");
    }
    if (!strchr(html, '<'))
        return json_string(html);
    char *safe = html_make_safe(html, losses);
    json_t *string = json_string(safe);
    free(safe);
    return string;
}

// NOLINTNEXTLINE(misc-no-recursion): parsing has bounded the depth.
static json_t *safe_copy(const json_t *json, unsigned *losses)
{
    if (json_is_string(json))
        return safe_text(json_string_value(json), losses);
    if (!json_is_array(json) && !json_is_object(json))
        return json_deep_copy(json);
    json_t *copy = json_is_array(json) ? json_array() : json_object(), *value;
    for (size_t i = 0; i < json_array_size(json); i++)
        json_array_append_new(copy, safe_copy(json_array_get(json, i), losses));
    const char *name;
    json_object_foreach ((json_t *)json, name, value) {
        if (strchr(name, '<'))
            *losses |= HTML_LOST_CONTENT;
        else
            json_object_set_new(copy, name, safe_copy(value, losses));
    }
    return copy;
}

json_t *extras_make_safe(const json_t *extras, unsigned *losses)
{
    if (!extras || field_boolean(extras, "safe", false))
        return json_incref((json_t *)extras);
    json_t *safe = safe_copy(extras, losses);
    json_object_set_new(safe, "safe", json_true());
    return safe;
}

bool extras_cut(char *text, size_t most)
{
    for (size_t count = 0; *text; text++) {
        if ((*text & 0xc0) != 0x80 && count++ == most) {
            *text = '\0';
            return true;
        }
    }
    return false;
}

json_t *extras_plain_field(const json_t *extras, const char *name)
{
    char html[8 * EXTRAS_MAX_SHOWN];
    TEXT_COPY(html, field_text(json_object_get(extras, "fields"), name, ""));
    unsigned ignored = 0;
    char *text = html_to_text(html, &ignored);
    bool is_cut = extras_cut(text, EXTRAS_MAX_SHOWN - 1);
    json_t *string = *text ? json_sprintf("%s%s", text, is_cut ? "…" : "") : NULL;
    free(text);
    return string;
}

json_t *extras_html_of(const char *text)
{
    struct buffer html = {0};
    html_append_escaped(&html, text ? text : "");
    json_t *string = json_string(html.data);
    buffer_free(&html);
    return string;
}
