#include "engine/gomoku/records/properties.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"

#include <ctype.h>

bool property_is_markup(const char *name)
{
    static const char *const names[] = {"LB", "TR", "SQ", "CR", "MA", "SL", "AR", "LN", NULL};
    return text_index(names, name) >= 0;
}

const struct record_property *properties_find(const struct record_properties *list,
                                              const char *name)
{
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return &list->items[i];
    return NULL;
}

static void append_printable(struct buffer *values, const char *text)
{
    while (*text) {
        size_t start = values->size, length = strcspn(text, "\r\n\t\f\v");
        buffer_append(values, text, length);
        text_make_printable(values->data + start);
        text += length;
        if (*text)
            buffer_append_byte(values, strchr("\r\n", *text) ? '\n' : ' ');
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
}

static struct record_property *add_property(struct record_properties *list, const char *name)
{
    list->items = xrealloc(list->items, (size_t)(list->count + 1) * sizeof *list->items);
    struct record_property *property = &list->items[list->count++];
    *property = (struct record_property){0};
    TEXT_COPY(property->name, name);
    return property;
}

void properties_add(struct record_properties *list, const char *name, const char *value,
                    bool continues)
{
    bool is_comment = text_equal(name, "C");
    if (is_comment && !*(value += strspn(value, " \t\r\n\f\v")))
        return;
    const struct record_property *same = is_comment || property_is_markup(name)
                                             ? properties_find(list, name)
                                         : continues && list->count ? &list->items[list->count - 1]
                                                                    : NULL;
    struct record_property *property = same && text_equal(same->name, name)
                                           ? list->items + (same - list->items)
                                           : add_property(list, name);
    struct buffer *values = &property->values;
    if (is_comment && values->size) {
        values->size--;
        buffer_append_text(values, "\n\n");
    }
    append_printable(values, value);
    while (is_comment && isspace((unsigned char)values->data[values->size - 1]))
        values->size--;
    buffer_append_byte(values, '\0');
}

const char *property_next_value(const struct record_property *property, const char *value)
{
    const char *next = value ? value + strlen(value) + 1 : property->values.data;
    return next < property->values.data + property->values.size ? next : NULL;
}

void properties_free(struct record_properties *list)
{
    for (int i = 0; i < list->count; i++)
        buffer_free(&list->items[i].values);
    free(list->items);
    *list = (struct record_properties){0};
}
