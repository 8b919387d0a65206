#include "server/games/gomoku/study/record_json.h"

#include "engine/base/text.h"
#include "engine/gomoku/records/check.h"
#include "engine/gomoku/records/sgf/syntax.h"
#include "server/games/gomoku/match.h"
#include "server/games/gomoku/study/findings.h"

/* The properties that are fields of their own. */
static const struct {
    const char *field, *property;
} facts[] = {{"black", "PB"}, {"white", "PW"}, {"date", "DT"}, {"result", "RE"}};

static bool add_line(struct record *record, int ply, const json_t *moves, struct error *err)
{
    for (size_t i = 0; i < json_array_size(moves); i++, ply++) {
        const char *name = json_string_value(json_array_get(moves, i));
        int point;
        if (!gomoku_point_from_name(name, record->size, &point))
            return error_field(err, "moves", "move %d is not a point of the %dx%d board",
                               ply - record->setup + 1, record->size, record->size);
        if (point == GOMOKU_PASS
                ? !record_add_pass(record, ply, err)
                : !record_add_stone(record, ply, gomoku_x(point), gomoku_y(point), name, err))
            return false;
    }
    return true;
}

static bool add_property(struct record *record, int step, const json_t *property, struct error *err)
{
    const char *name = field_text(property, "name", "");
    const json_t *values = json_object_get(property, "values");
    if (name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")] || sgf_is_structural(name) ||
        (step == RECORD_START && text_equal(name, "PL")))
        return error_field(err, "properties",
                           "\"%s\" must be capital letters, and not state terms, stones or moves",
                           name);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *value = json_string_value(json_array_get(values, i));
        if (!value)
            return error_field(err, "properties", "the values of %s must be strings", name);
        if (!record_add_value(record, step, name, value, i > 0, err))
            return false;
    }
    return true;
}

/* `field` is "comments" or "properties". They belong to the line that was added last. */
static bool add_remarks(struct record *record, const json_t *line, const char *field,
                        struct error *err)
{
    const json_t *remarks = json_object_get(line, field);
    int length = record->count ? record->steps[record->count - 1].ply + 1 : 0;
    for (size_t i = 0; i < json_array_size(remarks); i++) {
        const json_t *remark = json_array_get(remarks, i);
        int after = (int)field_integer(remark, "after", 0);
        if (after > length)
            return error_field(err, field, "%s[%zu] comes after %d moves, but its line has %d",
                               field, i, after, length);
        int step = record_step_after(record, after);
        const char *text = field_text(remark, "text", NULL);
        if (text ? !record_add_value(record, step, "C", text, false, err)
                 : !add_property(record, step, remark, err))
            return false;
    }
    return true;
}

static bool add_all_remarks(struct record *record, const json_t *line, struct error *err)
{
    return add_remarks(record, line, "properties", err) &&
           add_remarks(record, line, "comments", err);
}

static bool add_lines(struct record *record, const json_t *json, struct error *err)
{
    const json_t *variations = json_object_get(json, "variations");
    if (!add_line(record, 0, json_object_get(json, "moves"), err))
        return false;
    if (record->setup > record->count)
        return error_field(err, "setup", "setup must not exceed the number of moves");
    if (!add_all_remarks(record, json, err))
        return false;
    for (size_t i = 0; i < json_array_size(variations); i++) {
        const json_t *variation = json_array_get(variations, i);
        int after = (int)field_integer(variation, "after", 0);
        if (!record->count || after < record->setup || after > record->steps[record->count - 1].ply)
            return error_field(err, "variations",
                               "variations[%zu] must replace a move of the line before it", i);
        if (!add_line(record, after, json_object_get(variation, "moves"), err) ||
            !add_all_remarks(record, variation, err))
            return false;
    }
    return true;
}

bool record_from_json(const json_t *json, enum record_fouls default_fouls, struct record *record,
                      struct error *err)
{
    struct gomoku_board board;
    if (!gomoku_board_from_json(json, &board, err))
        return false;
    record->rule = board.rule;
    record->size = board.size;
    record->fouls =
        (enum record_fouls)field_choice(json, "fouls", record_fouls_names, (int)default_fouls);
    record->setup = (int)field_integer(json, "setup", 0);
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        const char *value = json_string_value(json_object_get(json, facts[i].field));
        if (value && !record_add_fact(record, facts[i].property, value, err))
            return false;
    }
    return add_lines(record, json, err) && record_check(record, err);
}

static void append_to(json_t *line, const char *field, json_t *item)
{
    if (!json_object_get(line, field))
        json_object_set_new(line, field, json_array());
    json_array_append_new(json_object_get(line, field), item);
}

static bool is_fact(const struct record *record, const struct record_property *property)
{
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        if (text_equal(property->name, facts[i].property))
            return property == properties_find(&record->start, property->name);
    return false;
}

static void append_properties(const struct record *record, int step, json_t *line)
{
    const struct record_properties *list = record_properties_at(record, step);
    int after = step == RECORD_START ? record->setup : record->steps[step].ply + 1;
    for (int i = 0; i < list->count; i++) {
        const struct record_property *property = &list->items[i];
        const char *value = property_next_value(property, NULL);
        if (text_equal(property->name, "C")) {
            append_to(line, "comments", json_pack("{s:i, s:s}", "after", after, "text", value));
            continue;
        }
        if (is_fact(record, property))
            value = property_next_value(property, value);
        if (!value)
            continue;
        json_t *values = json_array();
        for (; value; value = property_next_value(property, value))
            json_array_append_new(values, json_string(value));
        append_to(
            line, "properties",
            json_pack("{s:i, s:s, s:o}", "after", after, "name", property->name, "values", values));
    }
}

static json_t *notes_to_json(const struct record *record)
{
    json_t *notes = json_array();
    for (enum record_note_cause cause = 0; cause < NOTE_CAUSES; cause++) {
        const struct record_note *note = &record->notes[cause];
        struct buffer detail = {0};
        if (!note->count)
            continue;
        record_note_describe(record->notes, cause, &detail);
        json_array_append_new(notes, json_pack("{s:s, s:s, s:s, s:i}", "cause",
                                               record_note_names[cause], "detail", detail.data,
                                               "text", note->text, "count", note->count));
        buffer_free(&detail);
    }
    return notes;
}

static json_t *assumptions_to_json(const struct record *record)
{
    return json_pack("{s:s*, s:o*}", "rule",
                     record->has_rule ? NULL : gomoku_rule_names[record->rule], "size",
                     record->has_size ? NULL : json_integer(record->size));
}

json_t *record_to_json(const struct record *record)
{
    json_t *json =
        json_pack("{s:s, s:i, s:o, s:o, s:s, s:i, s:s, s:i, s:[], s:[]}", "format",
                  record_format_names[record->format], "games", record->games, "assumed",
                  assumptions_to_json(record), "notes", notes_to_json(record), "rule",
                  gomoku_rule_names[record->rule], "size", record->size, "fouls",
                  record_fouls_names[record->fouls], "setup", record->setup, "moves", "variations");
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        struct buffer value = {0};
        record_write_fact(record, facts[i].property, &value);
        json_object_set_new(json, facts[i].field, json_string(value.data));
        buffer_free(&value);
    }
    json_t *line = json;
    append_properties(record, RECORD_START, line);
    for (int i = 0; i < record->count; i++) {
        struct record_step step = record->steps[i];
        if (i && step.ply <= record->steps[i - 1].ply) {
            line = json_pack("{s:i, s:[]}", "after", step.ply, "moves");
            json_array_append_new(json_object_get(json, "variations"), line);
        }
        json_array_append_new(json_object_get(line, "moves"), study_point_to_json(step.point));
        append_properties(record, i, line);
    }
    return json;
}
