/* Holds the API description that the binary serves against the tables that route requests. */
#include "engine/base/embedded.h"
#include "generated/api_constants.h"
#include "generated/api_fields.h"
#include "server/games/games.h"
#include "server/room/queries.h"
#include "server/site/site.h"
#include "tests/support/testing.h"

#include <inttypes.h>
#include <stdio.h>

extern const struct embedded_file web_files[];

static json_t *read_description(void)
{
    const char *pack = web_files[0].start, *bytes = strchr(pack, '\n') + 1;
    json_t *index = json_loadb(pack, (size_t)(bytes - pack), 0, NULL);
    const json_t *file = json_object_get(json_object_get(index, "files"), "/openapi.json");
    json_t *description = json_loadb(bytes + field_integer(file, "start", 0),
                                     (size_t)field_integer(file, "size", 0), 0, NULL);
    json_decref(index);
    assert_non_null(description);
    return description;
}

/* Adds "METHOD PATH" and "METHOD PATH FIELD" for each field to the set `facts`. */
static void note(json_t *facts, const char *method, const char *path, const char *field)
{
    char fact[256];
    snprintf(fact, sizeof fact, "%s %s %s", strcasecmp(method, "get") == 0 ? "GET" : "POST", path,
             field);
    json_object_set_new(facts, fact, json_true());
}

static void note_route(json_t *facts, const char *method, const char *path,
                       const struct field *fields)
{
    note(facts, method, path, "");
    for (; fields && fields->name; fields++)
        note(facts, method, path, fields->name);
}

static void note_services(json_t *facts, const struct service_spec *services)
{
    for (; services && services->path; services++)
        note_route(facts, services->method, services->path, services->fields);
}

static void note_game(json_t *facts, const struct game *game)
{
    char path[128];
    snprintf(path, sizeof path, "/%s", game->collection);
    note_route(facts, "GET", path, api_list_rooms);
    note_route(facts, "POST", path, game->create.fields);
    note_route(facts, "POST", path, api_room_creation);
    for (int own = 0; own < 2; own++) {
        for (const struct query_spec *spec = own ? game->queries : common_queries;
             spec && spec->name; spec++) {
            if (spec->is_internal)
                continue;
            snprintf(path, sizeof path, "/%s/{id}%s%s", game->collection, spec->name[0] ? "/" : "",
                     spec->name);
            note_route(facts, "GET", path, spec->fields);
        }
        for (const struct command_spec *spec = own ? game->commands : common_commands; spec->name;
             spec++) {
            snprintf(path, sizeof path, "/%s/{id}/%s", game->collection, spec->name);
            if (spec->access != ACCESS_SERVER)
                note_route(facts, "POST", path, spec->fields);
        }
    }
    note_services(facts, game->services);
}

/* Follows `keys`, which are separated by spaces, and any reference on the way. */
static json_t *dig(json_t *description, json_t *node, const char *keys)
{
    char text[256];
    const char *reference = field_text(node, "$ref", NULL);
    if (reference) {
        TEXT_COPY(text, reference + strlen("#/"));
        for (char *slash = text; (slash = strchr(slash, '/'));)
            *slash = ' ';
        node = dig(description, description, text);
        if (!node)
            fail_msg("%s leads nowhere", reference);
    }
    size_t length = strcspn(keys, " ");
    return length ? dig(description, json_object_getn(node, keys, length),
                        keys + length + (keys[length] == ' '))
                  : node;
}

static void note_properties(json_t *facts, const char *method, const char *path,
                            json_t *description, json_t *schema)
{
    const char *name;
    json_t *property, *parts = dig(description, schema, "allOf");
    json_object_foreach (dig(description, schema, "properties"), name, property)
        note(facts, method, path, name);
    for (size_t i = 0; i < json_array_size(parts); i++)
        note_properties(facts, method, path, description, json_array_get(parts, i));
}

static void note_operation(json_t *facts, const char *method, const char *path, json_t *description,
                           json_t *operation)
{
    const json_t *parameters = json_object_get(operation, "parameters");
    note(facts, method, path, "");
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *parameter = dig(description, json_array_get(parameters, i), "");
        if (text_equal(field_text(parameter, "in", ""), "query"))
            note(facts, method, path, field_text(parameter, "name", ""));
    }
    note_properties(facts, method, path, description,
                    dig(description, operation, "requestBody content application/json schema"));
}

static int report_missing(json_t *facts, const json_t *others, const char *complaint)
{
    int missing = 0;
    const char *fact;
    json_t *value;
    json_object_foreach (facts, fact, value) {
        if (!json_object_get(others, fact)) {
            print_error("%s: %s\n", complaint, fact);
            missing++;
        }
    }
    return missing;
}

TEST(every_route_and_field_is_described_and_nothing_else)
{
    json_t *routed = json_object(), *described = json_object(), *description = read_description();
    note_route(routed, "GET", "/ws", NULL);
    for (size_t i = 0; all_games[i]; i++)
        note_game(routed, all_games[i]);
    for (size_t i = 0; site_services[i]; i++)
        note_services(routed, site_services[i]);
    const char *path, *method;
    json_t *item, *operation;
    json_object_foreach (json_object_get(description, "paths"), path, item)
        json_object_foreach (item, method, operation)
            note_operation(described, method, path, description, operation);
    assert_int_equal(report_missing(routed, described, "not described") +
                         report_missing(described, routed, "not routed"),
                     0);
    json_decref(routed);
    json_decref(described);
    json_decref(description);
}

static void check_number(const char *expression, int64_t value, int64_t described)
{
    if (value != described)
        fail_msg("%s is %" PRId64 ", and docs/api says %" PRId64, expression, value, described);
}

static void check_names(const char *array, const char *const *names, const char *const *described)
{
    size_t i = 0;
    while (names[i] && described[i] && text_equal(names[i], described[i]))
        i++;
    if (names[i] || described[i])
        fail_msg("%s and docs/api differ at item %zu", array, i);
}

/* Buffers are sized, and choices are read, by what C says; requests are let in by the description.
 */
TEST(described_constants_are_those_of_the_code)
{
#define SAME_NUMBER(expression, described) check_number(#expression, expression, described)
#define SAME_NAMES(array, described) check_names(#array, array, described)
    FOR_EACH_DESCRIBED_CONSTANT(SAME_NUMBER, SAME_NAMES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_and_field_is_described_and_nothing_else),
        cmocka_unit_test(described_constants_are_those_of_the_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
