#include "tests/engine/life/worlds.h"

#include <stdio.h>

#include "engine/life/space.h"
#include "engine/life/state.h"
#include "server/games/life/cells/rule_folder.h"

static bool always(const struct budget *budget)
{
    (void)budget;
    return true;
}

const struct budget no_time = {always};

int trial_count(int usual)
{
    const char *asked = getenv("LIFE_TRIALS");
    int64_t count = getenv("GRIDHALL_SANITIZED") ? usual / 4 : usual;
    assert_true(!asked || text_to_int64(asked, &count));
    return (int)count;
}

struct life_rule rule_of(const char *text)
{
    struct life_rule rule = {0};
    struct error err;
    if (!life_rule_open(text, NULL, NULL, &rule, &err))
        fail_msg("%s", err.detail);
    return rule;
}

struct life_world *world_of(const char *file)
{
    struct error err;
    struct life_world *world =
        life_file_read(file, strlen(file), &(struct life_read_options){ROOMY}, NULL, &err);
    if (!world)
        fail_msg("%.200s: %s", file, err.detail);
    return world;
}

struct life_world *read_golly_file(const char *name)
{
    char path[512], chunk[65536];
    snprintf(path, sizeof path, "/usr/share/golly/Patterns/%s", name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    struct buffer bytes = {0};
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file));)
        buffer_append(&bytes, chunk, size);
    fclose(file);
    struct error err;
    struct rule_folder rules;
    assert_true(rule_folder_open(&rules, "/usr/share/golly/Rules", &err));
    struct life_world *world =
        life_file_read(bytes.data, bytes.size,
                       &(struct life_read_options){ROOMY, .shelf = &rules.shelf}, NULL, &err);
    if (!world)
        fail_msg("%s: %s", name, err.detail);
    buffer_free(&bytes);
    return world;
}

struct life_world *soup_of(const char *rule_text, int side, uint64_t seed)
{
    struct life_rule rule = rule_of(rule_text);
    struct life_world *world = life_world_create(&rule, ROOMY);
    life_rule_close(&rule);
    struct life_box space = space_box(&rule);
    struct random random = random_from_seed(seed);
    for (int y = -side / 2; y < side - side / 2; y++)
        for (int x = -side / 2; x < side - side / 2; x++) {
            uint32_t draw = random_below(&random, 8);
            int state = draw ? 1 : 1 + (int)random_below(&random, (uint32_t)rule.states - 1);
            if (draw < 3 && box_contains(&space, x, y))
                set_cell(world, x, y, state);
        }
    return world;
}

struct life_world *as_tree(struct life_world *world)
{
    struct life_world *clone = life_world_clone(world);
    if (clone->tiles)
        assert_true(handover_continue(clone, NULL));
    assert_int_equal(life_world_engine_in_use(clone), LIFE_HASHLIFE);
    clone->has_census = false;
    return clone;
}

void set_cell(struct life_world *world, int64_t x, int64_t y, int state)
{
    struct error err;
    if (!life_world_set(world, x, y, state, &err))
        fail_msg("%s", err.detail);
}

void advance(struct life_world *world, int64_t generations)
{
    struct error err;
    int64_t target = life_world_generation(world) + generations;
    if (!life_world_advance(world, generations, NULL, NULL, &err))
        fail_msg("%s", err.detail);
    assert_int_equal(life_world_generation(world), target);
}

int advance_in_slices(struct life_world *world, int64_t generations, struct parallel *parallel)
{
    struct error err;
    int calls = 0;
    for (int64_t target = life_world_generation(world) + generations;
         life_world_generation(world) < target; calls++)
        if (!life_world_advance(world, target - life_world_generation(world), &no_time, parallel,
                                &err))
            fail_msg("%s", err.detail);
    return calls;
}

const char *cells_of(struct life_world *world)
{
    static struct buffer text;
    struct error err;
    text.size = 0;
    assert_true(life_world_write(world, LIFE_RLE, NULL, ROOMY, &text, &err));
    char *end = text.data;
    for (const char *at = strchr(strstr(text.data, "rule = "), '\n'), *last = strchr(at, '!');
         at <= last; at++)
        if (*at != '\n')
            *end++ = *at;
    *end = '\0';
    return text.data;
}

void assert_same_world(struct life_world *a, struct life_world *b)
{
    struct life_box boxes[2] = {0};
    assert_string_equal(life_world_rule(a)->text, life_world_rule(b)->text);
    assert_int_equal(life_world_generation(a), life_world_generation(b));
    assert_true(life_world_population(a) == life_world_population(b));
    assert_int_equal(life_world_bounds(a, &boxes[0]), life_world_bounds(b, &boxes[1]));
    assert_memory_equal(&boxes[0], &boxes[1], sizeof boxes[0]);
    assert_int_equal(life_world_digest(a), life_world_digest(b));
}
