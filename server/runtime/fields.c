#include "server/runtime/fields.h"

#include "engine/base/buffer.h"
#include "engine/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { PATH_SIZE = 64 };

/* The path of an array's item until it proves wrong: spelling it out costs more than the checks.
 * It is not const, or a compiler may give it the address of any other empty string. */
static char unnamed[] = "";

static bool check_object(const json_t *object, const struct field *fields,
                         const struct field *also_known, const char *prefix, struct error *err);

bool json_to_int64(const json_t *value, int64_t *result)
{
    if (json_is_integer(value)) {
        *result = json_integer_value(value);
        return true;
    }
    if (json_is_real(value)) {
        double real = json_real_value(value);
        if (fabs(real) > 0x1p53 || real != floor(real))
            return false;
        *result = (int64_t)real;
        return true;
    }
    return json_is_string(value) && text_to_int64(json_string_value(value), result);
}

json_t *json_decimal(int64_t value)
{
    return json_sprintf("%" PRId64, value);
}

/* Follows error_field(), with what a page needs to say the same in its own words. */
static bool name_bounds(struct error *err, const char *cause, const struct field *field)
{
    error_add_fact(err, "cause", cause);
    error_add_number(err, "min", field->min);
    return error_number(err, "max", field->max);
}

static bool refuse_choice(const struct field *field, const char *path, struct error *err)
{
    struct buffer list = {0};
    for (size_t i = 0; field->choices[i]; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", field->choices[i]);
    error_format(err, ERR_INVALID, "invalid_field", "%s must be one of: %s", path, list.data);
    buffer_free(&list);
    return error_blame(err, path);
}

static bool check_line(const char *text, const struct field *field, const char *path,
                       struct error *err)
{
    if (!text)
        return error_field(err, path, "%s must be a string", path);
    int64_t length = text[strspn(text, " ")] ? (int64_t)text_count_characters(text) : 0;
    if (length < field->min || length > field->max || strlen(text) > (size_t)field->max * 4)
        return error_field(err, path, "%s must have %" PRId64 " to %" PRId64 " characters", path,
                           field->min, field->max) ||
               name_bounds(err, "characters", field);
    return text_is_one_line(text) ||
           error_field(err, path, "%s must be one line with no control characters", path) ||
           error_cause(err, "one_line");
}

static const char *extend_path(char longer[PATH_SIZE], const char *path, const char *suffix)
{
    if (path == unnamed)
        return unnamed;
    snprintf(longer, PATH_SIZE, "%s%s", path, suffix);
    return longer;
}

static bool check_members(const json_t *value, const struct field *field, const char *path,
                          struct error *err)
{
    if (!json_is_object(value))
        return error_field(err, path, "%s must be an object", path);
    char prefix[PATH_SIZE];
    return !field->members ||
           check_object(value, field->members, NULL, extend_path(prefix, path, "."), err);
}

static bool check_array(const json_t *value, const struct field *field, const char *path,
                        struct error *err)
{
    if (!json_is_array(value))
        return error_field(err, path, "%s must be an array", path);
    int64_t count = (int64_t)json_array_size(value);
    if (count < field->min || count > field->max)
        return error_field(err, path, "%s must have %" PRId64 " to %" PRId64 " items", path,
                           field->min, field->max) ||
               name_bounds(err, "items", field);
    for (size_t i = 0; field->members && i < json_array_size(value); i++) {
        char item_path[PATH_SIZE];
        if (check_members(json_array_get(value, i), field, unnamed, err))
            continue;
        snprintf(item_path, sizeof item_path, "%s[%zu]", path, i);
        return check_members(json_array_get(value, i), field, item_path, err);
    }
    return true;
}

static bool check_value(const json_t *value, const struct field *field, const char *path,
                        struct error *err)
{
    int64_t integer;
    switch (field->type) {
    case FIELD_BOOLEAN:
        return json_is_boolean(value) || error_field(err, path, "%s must be true or false", path);
    case FIELD_INTEGER:
        return (json_to_int64(value, &integer) && integer >= field->min && integer <= field->max) ||
               error_field(err, path, "%s must be a whole number from %" PRId64 " to %" PRId64,
                           path, field->min, field->max) ||
               name_bounds(err, "whole_number", field);
    case FIELD_NUMBER:
        return (json_is_number(value) && json_number_value(value) >= (double)field->min &&
                json_number_value(value) <= (double)field->max) ||
               error_field(err, path, "%s must be a number from %" PRId64 " to %" PRId64, path,
                           field->min, field->max) ||
               name_bounds(err, "number", field);
    case FIELD_LINE:
        return check_line(json_string_value(value), field, path, err);
    case FIELD_TEXT:
        if (!json_is_string(value))
            return error_field(err, path, "%s must be a string", path);
        return !field->max || json_string_length(value) <= (size_t)field->max ||
               error_field(err, path, "%s must be at most %" PRId64 " bytes", path, field->max) ||
               name_bounds(err, "bytes", field);
    case FIELD_CHOICE:
        return text_index(field->choices, json_string_value(value)) >= 0 ||
               refuse_choice(field, path, err);
    case FIELD_ARRAY:
        return check_array(value, field, path, err);
    case FIELD_OBJECT:
        return check_members(value, field, path, err);
    case FIELD_ANY:
        break;
    }
    return true;
}

static bool is_declared(const struct field *fields, const char *name)
{
    for (; fields && fields->name; fields++)
        if (text_equal(fields->name, name))
            return true;
    return false;
}

static bool check_declared(const json_t *object, const struct field *fields, const char *prefix,
                           struct error *err)
{
    for (; fields && fields->name; fields++) {
        char text[PATH_SIZE];
        const char *path = extend_path(text, prefix, fields->name);
        if (field_is_given(object, fields->name)) {
            if (!check_value(json_object_get(object, fields->name), fields, path, err))
                return false;
        } else if (fields->required) {
            return error_field(err, path, "%s is required", path) || error_cause(err, "required");
        }
    }
    return true;
}

static bool check_object(const json_t *object, const struct field *fields,
                         const struct field *also_known, const char *prefix, struct error *err)
{
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)object, name, value) {
        if (is_declared(fields, name) || is_declared(also_known, name))
            continue;
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s", prefix, name);
        error_format(err, ERR_INVALID, "unknown_field", "%s is not a known field here", path);
        return error_blame(err, path);
    }
    return check_declared(object, fields, prefix, err) &&
           check_declared(object, also_known, prefix, err);
}

bool fields_check(const json_t *object, const struct field *fields, const struct field *also_known,
                  struct error *err)
{
    return check_object(object, fields, also_known, "", err);
}

/* Runs before parsing, since a parsed value can take a hundred times the memory of its text. */
static bool check_shape(const char *text, size_t size, const struct limits *limits,
                        struct error *err)
{
    int64_t depth = 0, values = 1;
    bool quoted = false;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '"') {
            quoted = !quoted;
        } else if (quoted) {
            i += text[i] == '\\';
        } else {
            bool opens = text[i] == '[' || text[i] == '{';
            depth += opens - (text[i] == ']' || text[i] == '}');
            values += opens || text[i] == ',';
            if (depth > limits->max_nesting)
                return error_set(err, ERR_MALFORMED, "too_deep", "JSON may nest at most %d deep",
                                 (int)limits->max_nesting);
            if (values > limits->max_json_values)
                return error_set(err, ERR_TOO_LARGE, "too_large", "JSON may hold at most %d values",
                                 (int)limits->max_json_values);
        }
    }
    return true;
}

json_t *fields_parse(const char *text, size_t size, const struct limits *limits, struct error *err)
{
    if (size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) {
        text += 3;
        size -= 3;
    }
    if (!check_shape(text, size, limits, err))
        return NULL;
    json_error_t problem;
    json_t *json = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &problem);
    if (json_is_object(json))
        return json;
    if (json)
        error_format(err, ERR_MALFORMED, "bad_json", "the JSON must be an object");
    else
        error_format(err, ERR_MALFORMED, "bad_json", "invalid JSON at line %d, column %d: %s",
                     problem.line, problem.column, problem.text);
    json_decref(json);
    return NULL;
}

bool field_is_given(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    return value && !json_is_null(value);
}

bool field_boolean(const json_t *object, const char *name, bool fallback)
{
    return field_is_given(object, name) ? json_is_true(json_object_get(object, name)) : fallback;
}

int64_t field_integer(const json_t *object, const char *name, int64_t fallback)
{
    int64_t value;
    return json_to_int64(json_object_get(object, name), &value) ? value : fallback;
}

double field_number(const json_t *object, const char *name, double fallback)
{
    const json_t *value = json_object_get(object, name);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

const char *field_text(const json_t *object, const char *name, const char *fallback)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : fallback;
}

int field_choice(const json_t *object, const char *name, const char *const *choices, int fallback)
{
    int index = text_index(choices, field_text(object, name, NULL));
    return index < 0 ? fallback : index;
}
