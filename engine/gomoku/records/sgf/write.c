#include "engine/gomoku/records/sgf/write.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/sgf/syntax.h"

enum { MOVES_PER_LINE = 12 };

static void write_property(const struct record_property *property, struct buffer *file)
{
    buffer_append_text(file, property->name);
    for (const char *value = NULL; (value = property_next_value(property, value));) {
        /* In a label, the first colon ends the point and any other is text. */
        const char *text = text_equal(property->name, "LB") ? strchr(value, ':') : NULL;
        buffer_append_byte(file, '[');
        for (const char *at = value; *at; at++) {
            if (*at == ']' || *at == '\\' || (*at == ':' && text && at > text))
                buffer_append_byte(file, '\\');
            buffer_append_byte(file, *at);
        }
        buffer_append_byte(file, ']');
    }
}

/* A node may have each name once, so one that recurs starts a node without a move. */
static void write_properties(const struct record_properties *list, struct buffer *file)
{
    for (int i = 0, node = 0; i < list->count; i++) {
        if (properties_find(&(struct record_properties){list->items + node, i - node},
                            list->items[i].name)) {
            buffer_append_byte(file, ';');
            node = i;
        }
        write_property(&list->items[i], file);
    }
}

static void write_point(int point, int size, struct buffer *file)
{
    if (point == GOMOKU_PASS)
        buffer_append_text(file, "[]");
    else
        buffer_printf(file, "[%c%c]", 'a' + gomoku_x(point), 'a' + size - 1 - gomoku_y(point));
}

static void write_setup(const struct record *record, struct buffer *file)
{
    for (int color = 0; color < 2; color++) {
        const char *name = color ? "AW" : "AB";
        for (int i = color; i < record->setup; i += 2) {
            if (record->steps[i].point == GOMOKU_PASS)
                continue;
            buffer_append_text(file, name);
            write_point(record->steps[i].point, record->size, file);
            name = "";
        }
    }
    if (record->setup)
        buffer_append_text(file, record->setup % 2 ? "PL[W]" : "PL[B]");
}

/* For each step, whether another move is played in its place further on in the record. */
static bool *find_alternatives(const struct record *record)
{
    bool *has_alternative = xcalloc((size_t)record->count + 1, sizeof *has_alternative);
    int later[RECORD_MAX_MOVES], count = 0; /* plies at which later steps leave the line, rising */
    for (int i = record->count - 1; i >= 0; i--) {
        int ply = record->steps[i].ply;
        while (count && later[count - 1] > ply)
            count--;
        has_alternative[i] = count && later[count - 1] == ply;
        if (!has_alternative[i])
            later[count++] = ply;
    }
    return has_alternative;
}

static void write_moves(const struct record *record, struct buffer *file)
{
    int open_at[RECORD_MAX_MOVES], depth = 0; /* the ply at which each open bracket starts */
    bool *has_alternative = find_alternatives(record);
    for (int i = record->setup; i < record->count; i++) {
        struct record_step step = record->steps[i];
        bool branches = i > record->setup && step.ply <= record->steps[i - 1].ply;
        for (; depth && open_at[depth - 1] >= step.ply; depth--)
            buffer_append_byte(file, ')');
        if (branches || has_alternative[i]) {
            open_at[depth++] = step.ply;
            buffer_append_text(file, "\n(");
        } else if ((step.ply - record->setup) % MOVES_PER_LINE == 0) {
            buffer_append_byte(file, '\n');
        }
        buffer_append_text(file, step.ply % 2 ? ";W" : ";B");
        write_point(step.point, record->size, file);
        write_properties(&record->steps[i].properties, file);
    }
    for (; depth; depth--)
        buffer_append_byte(file, ')');
    free(has_alternative);
}

/* The record's own RU stays, since it may say more, such as the opening rule. Where it does not
 * name the rule, the private property XR does. */
static void write_rule(const struct record *record, struct buffer *file)
{
    static const char *const rules[] = {"Renju", "Freestyle", "Standard"};
    const struct record_property *own = properties_find(&record->start, "RU");
    enum gomoku_rule named;
    if (!own || !record_rule_from_text(own->values.data, &named) || named != record->rule)
        buffer_printf(file, "%s[%s]", own ? "XR" : "RU", rules[record->rule]);
}

void sgf_write(const struct record *record, struct buffer *file)
{
    buffer_printf(file, "(;FF[4]GM[4]SZ[%d]CA[UTF-8]", record->size);
    if (!properties_find(&record->start, "AP"))
        buffer_append_text(file, "AP[" SGF_APPLICATION "]");
    write_rule(record, file);
    /* Also private, so that a game in which a foul went unclaimed reads back. */
    if (record->fouls == RECORD_FOULS_CLAIM)
        buffer_printf(file, "XF[%s]", record_fouls_names[record->fouls]);
    write_setup(record, file);
    write_properties(&record->start, file);
    write_moves(record, file);
    buffer_append_text(file, ")\n");
}
