#include "server/games/life/cells/seeds.h"

#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/base/text.h"

#include "server/games/life/cells/library.h"
#include "server/games/life/files/notes.h"

#include <sodium.h>

enum { DEFAULT_SOUP_SIDE = 128, MAX_SOUP_SIDE = 2048 };

bool seed_settle(json_t *args, struct error *err)
{
    static const char *const sources[] = {"pattern", "pattern_base64", "preset", "soup", "fork"};
    const char *first = NULL;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (!field_is_given(args, sources[i]))
            continue;
        if (first)
            return error_field(err, sources[i], "give %s or %s, not both", first, sources[i]);
        first = sources[i];
    }
    json_t *soup = json_object_get(args, "soup");
    if (json_is_object(soup) && !field_is_given(soup, "seed"))
        json_object_set_new(soup, "seed", json_integer(randombytes_random()));
    return true;
}

static int64_t soup_side(const json_t *soup, const char *name, int64_t space)
{
    int64_t side =
        field_integer(soup, name, space ? MIN_OF(space, MAX_SOUP_SIDE) : DEFAULT_SOUP_SIDE);
    return space ? MIN_OF(side, space) : side;
}

static struct life_world *make_soup(const json_t *soup, const struct life_rule *rule,
                                    size_t memory_cap, struct error *err)
{
    struct life_world *cells = life_world_create(rule, memory_cap);
    struct random random = random_from_seed((uint64_t)field_integer(soup, "seed", 0));
    double density = field_number(soup, "density", 0.35);
    int64_t width = soup_side(soup, "width", rule->width);
    int64_t height = soup_side(soup, "height", rule->height);
    for (int64_t i = 0; i < width * height; i++) {
        if (random_unit(&random) >= density)
            continue;
        /* In a table no state is the live one. */
        int state = rule->family == LIFE_TABLE
                        ? 1 + (int)random_below(&random, (uint32_t)rule->states - 1)
                        : 1;
        if (!life_world_set(cells, i % width - width / 2, i / width - height / 2, state, err)) {
            life_world_destroy(cells);
            return NULL;
        }
    }
    return cells;
}

static struct life_world *read_base64(const char *text, const struct life_read_options *options,
                                      struct life_file_notes *notes, struct error *err)
{
    size_t length = strlen(text), size;
    unsigned char *bytes = xmalloc(length + 1);
    struct life_world *cells = NULL;
    if (sodium_base642bin(bytes, length, text, length, " \r\n", &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) == 0)
        cells = life_file_read((const char *)bytes, size, options, notes, err);
    else
        error_format(err, ERR_INVALID, "invalid_field", "pattern_base64 is not base64");
    free(bytes);
    return cells;
}

static struct life_world *blame(struct life_world *cells, const char *field, struct error *err)
{
    if (cells)
        return cells;
    error_name_field(err, field);
    /* So that a client can name the line in its own language. */
    if (text_equal(err->facts[0].name, "line") && !err->facts[1].name)
        error_add_fact(err, "cause", "at_line");
    return NULL;
}

static struct life_world *make_cells(const json_t *args, const struct life_rule *rule,
                                     size_t memory_cap, struct life_file_notes *notes,
                                     struct error *err)
{
    if (field_is_given(args, "soup"))
        return blame(make_soup(json_object_get(args, "soup"), rule, memory_cap, err), "soup", err);
    struct life_read_options options = {.memory_cap = memory_cap,
                                        .rule = field_is_given(args, "rule") ? rule : NULL,
                                        .rule_source = field_text(args, "rule_file", NULL),
                                        .shelf = rules_shelf()};
    if (field_is_given(args, "pattern_base64")) {
        options.encoding = field_text(args, "encoding", NULL);
        options.member = field_text(args, "member", NULL);
        return blame(read_base64(field_text(args, "pattern_base64", ""), &options, notes, err),
                     "pattern_base64", err);
    }
    const char *text = field_text(args, "pattern", "");
    if (field_is_given(args, "preset")) {
        const struct classic *classic = library_find(field_text(args, "preset", ""));
        if (!classic) {
            error_format(err, ERR_INVALID, "invalid_field",
                         "there is no such preset; GET /api/v1/life/patterns lists them");
            return blame(NULL, "preset", err);
        }
        /* A rule file of the same name as a built-in one may number its states otherwise. */
        options.shelf = NULL;
        char *file = library_file(classic);
        struct life_world *cells = life_file_read(file, strlen(file), &options, NULL, err);
        free(file);
        return blame(cells, "preset", err);
    }
    return *text ? blame(life_file_read(text, strlen(text), &options, notes, err), "pattern", err)
                 : life_world_create(rule, memory_cap);
}

struct life_world *seed_cells(const json_t *args, size_t memory_cap, json_t **notes,
                              struct error *err)
{
    struct life_rule rule;
    if (!rules_open(args, NULL, &rule, err))
        return NULL;
    struct life_file_notes read = {0};
    struct life_world *cells = make_cells(args, &rule, memory_cap, &read, err);
    life_rule_close(&rule);
    if (cells)
        *notes = notes_take(&read);
    return cells;
}
