#include "server/games/life/cells/seeds.h"

#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/life/files.h"
#include "server/games/life/cells/library.h"

#include <sodium.h>

enum { DEFAULT_SOUP_SIDE = 128, MAX_SOUP_SIDE = 2048 };

const struct field soup_fields[] = {
    {"density", FIELD_NUMBER, 0, 1},
    {"seed", FIELD_INTEGER, 0, INT64_MAX},
    {"width", FIELD_INTEGER, 1, MAX_SOUP_SIDE},
    {"height", FIELD_INTEGER, 1, MAX_SOUP_SIDE},
    {0},
};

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
        if (random_unit(&random) < density &&
            !life_world_set(cells, i % width - width / 2, i / width - height / 2, 1, err)) {
            life_world_destroy(cells);
            return NULL;
        }
    }
    return cells;
}

static struct life_world *read_base64(const char *text, const struct life_rule *rule,
                                      size_t memory_cap, struct error *err)
{
    size_t length = strlen(text), size;
    unsigned char *bytes = xmalloc(length + 1);
    struct life_world *cells = NULL;
    if (sodium_base642bin(bytes, length, text, length, " \r\n", &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) == 0)
        cells = life_world_read((const char *)bytes, size, rule, memory_cap, err);
    else
        error_format(err, ERR_INVALID, "invalid_field", "pattern_base64 is not base64");
    free(bytes);
    return cells;
}

static struct life_world *blame(struct life_world *cells, const char *field, struct error *err)
{
    if (!cells)
        error_name_field(err, field);
    return cells;
}

struct life_world *seed_cells(const json_t *args, size_t memory_cap, struct error *err)
{
    struct life_rule rule;
    if (!life_rule_parse(field_text(args, "rule", "B3/S23"), &rule, err))
        return blame(NULL, "rule", err);
    const struct life_rule *given = field_is_given(args, "rule") ? &rule : NULL;
    if (field_is_given(args, "soup"))
        return blame(make_soup(json_object_get(args, "soup"), &rule, memory_cap, err), "soup", err);
    if (field_is_given(args, "pattern_base64"))
        return blame(read_base64(field_text(args, "pattern_base64", ""), given, memory_cap, err),
                     "pattern_base64", err);
    const char *text = field_text(args, "pattern", "");
    if (field_is_given(args, "preset")) {
        const struct classic *classic = library_find(field_text(args, "preset", ""));
        if (!classic) {
            error_format(err, ERR_INVALID, "invalid_field",
                         "there is no such preset; GET /api/v1/life/patterns lists them");
            return blame(NULL, "preset", err);
        }
        text = classic->rle;
    }
    return *text
               ? blame(life_world_read(text, strlen(text), given, memory_cap, err), "pattern", err)
               : life_world_create(&rule, memory_cap);
}
