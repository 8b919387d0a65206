/* Every kernel path and engine against the naive reference, on seeded random worlds. */
#include "engine/life/kernel/kernel.h"
#include "engine/life/rules/hensel.h"
#include "tests/engine/life/naive.h"

enum { WORLDS = 240, REACH = 128, SOUP_REACH = 72, MAX_GENERATIONS = REACH - SOUP_REACH - 2 };

static void append_terms(struct buffer *text, struct random *random, int first, int last,
                         bool has_letters)
{
    for (int count = first; count <= last; count++) {
        if (random_below(random, count < 2 ? 5 : 3))
            continue;
        buffer_printf(text, "%d", count);
        for (const char *letter = hensel_letters(LIFE_MOORE, count); has_letters && *letter;
             letter++)
            if (random_below(random, 2))
                buffer_append_byte(text, *letter);
    }
}

static void append_transitions(struct buffer *text, struct random *random)
{
    /* These settle, which puts tiles to sleep. Random rules seldom do. */
    static const char *const calm[] = {"B3/S23",     "B3/S23",       "B36/S125",
                                       "B3/S2-i34q", "B4678/S35678", "B0124/S0134"};
    static const char *const endings[] = {"", "", "", "V", "H"};
    if (random_below(random, 3) == 0) {
        buffer_append_text(text, calm[random_below(random, COUNT_OF(calm))]);
        return;
    }
    uint32_t family = random_below(random, COUNT_OF(endings));
    int last = family == 3 ? 4 : family == 4 ? 6 : 8;
    bool has_ages = random_below(random, 3) == 0;
    buffer_append_text(text, "B");
    append_terms(text, random, has_ages, last, family == 0);
    buffer_append_text(text, "/S");
    append_terms(text, random, 0, last, family == 0);
    if (has_ages)
        buffer_printf(text, "/C%u", 3 + random_below(random, random_below(random, 4) ? 7 : 254));
    buffer_append_text(text, endings[family]);
}

static int random_side(struct random *random)
{
    static const int awkward[] = {1, 2, 3, 63, 64, 65, 126, 127, 128, 128, 128, 129, 130, 131};
    return random_below(random, 2) ? awkward[random_below(random, COUNT_OF(awkward))]
                                   : 1 + (int)random_below(random, 200);
}

static void append_space(struct buffer *text, struct random *random, int kind)
{
    static const char *const forms[] = {
        ":P%1$d,%2$d",      ":T%1$d,%2$d",      ":K%1$d*,%2$d", ":K%1$d,%2$d*",
        ":C%1$d,%2$d",      ":M%1$d,%2$d",      ":T%1$d,0",     ":P0,%1$d",
        ":T%1$d%3$+d,%2$d", ":T%1$d,%2$d%3$+d", ":T0,%1$d",     ":T128,256",
    };
    int width = random_side(random), height = random_side(random);
    if (kind < (int)COUNT_OF(forms))
        buffer_printf(text, forms[kind], width, height, (int)random_below(random, 141) - 70);
}

/* The same world on each path and engine. */
struct trial {
    struct naive naive;
    struct life_world *worlds[8];
    const char *paths[8];
    int count;
};

static struct trial begin_trial(const struct life_rule *rule)
{
    struct trial trial = {naive_create(rule, REACH)};
    for (const struct kernel_path *const *path = kernel_paths; *path; path++)
        for (int i = 0; (*path)->is_supported() && i < (rule->space ? 1 : 2); i++) {
            kernel_force_path(*path);
            trial.paths[trial.count] = (*path)->name;
            trial.worlds[trial.count] = life_world_create(rule, ROOMY);
            life_world_set_engine(trial.worlds[trial.count++], i ? LIFE_HASHLIFE : LIFE_TILES);
        }
    kernel_force_path(NULL);
    return trial;
}

/* Rewrites a random rectangle, which wraps so that edges get their share. */
static void scribble(struct trial *trial, struct random *random, uint32_t max_side)
{
    struct naive *naive = &trial->naive;
    int width = naive->rule.width ? naive->width : 2 * SOUP_REACH;
    int height = naive->rule.height ? naive->height : 2 * SOUP_REACH;
    int left = (int)random_below(random, (uint32_t)width);
    int top = (int)random_below(random, (uint32_t)height);
    int side = 1 + (int)random_below(random, max_side);
    uint32_t density = random_below(random, 5);
    for (int i = 0; i < side * side; i++) {
        int x = (left + i % side) % width - width / 2, y = (top + i / side) % height - height / 2;
        int state = random_below(random, 6) < density;
        if (state && random_below(random, 3) == 0)
            state += (int)random_below(random, (uint32_t)naive->rule.states - 1);
        naive_set(naive, x, y, state);
        for (int w = 0; w < trial->count; w++)
            set_cell(trial->worlds[w], x, y, state);
    }
}

static void compare(const struct trial *trial, int seed)
{
    static uint8_t pixels[2 * REACH][2 * REACH], expected[2 * REACH][2 * REACH];
    const struct naive *naive = &trial->naive;
    life_count population = 0;
    memset(expected, 0, sizeof expected);
    for (int y = naive->top; y < naive->top + naive->height; y++)
        for (int x = naive->left; x < naive->left + naive->width; x++)
            population += (expected[y + REACH][x + REACH] = (uint8_t)naive_get(naive, x, y)) != 0;
    for (int w = 0; w < trial->count; w++) {
        struct life_world *world = trial->worlds[w];
        life_world_render(world, &(struct life_viewport){0, -REACH, -REACH, 2 * REACH, 2 * REACH},
                          pixels[0]);
        if (memcmp(pixels, expected, sizeof pixels) != 0 ||
            life_world_population(world) != population)
            fail_msg("seed %d, %s, %s on %s, generation %d", seed, naive->rule.text,
                     trial->paths[w],
                     life_world_engine_in_use(world) == LIFE_TILES ? "tiles" : "HashLife",
                     (int)life_world_generation(world));
        assert_same_world(world, trial->worlds[0]);
    }
}

static void run_trial(int seed)
{
    struct random random = random_from_seed((uint64_t)seed);
    struct buffer text = {0};
    append_transitions(&text, &random);
    append_space(&text, &random, seed % 16);
    struct life_rule rule = rule_of(text.data);
    struct trial trial = begin_trial(&rule);
    for (int i = 0; i < 3; i++)
        scribble(&trial, &random, 60);
    for (int left = MAX_GENERATIONS, generations; left > 0; left -= generations) {
        generations = 1 + (int)random_below(&random, random_below(&random, 2) ? 3 : (uint32_t)left);
        generations = MIN_OF(generations, left);
        for (int i = 0; i < generations; i++)
            naive_step(&trial.naive);
        for (int w = 0; w < trial.count; w++)
            advance_in_slices(trial.worlds[w], generations, NULL);
        compare(&trial, seed);
        if (random_below(&random, 2))
            scribble(&trial, &random, 8);
    }
    for (int w = 0; w < trial.count; w++)
        life_world_destroy(trial.worlds[w]);
    free(trial.naive.cells);
    buffer_free(&text);
}

TEST(every_path_and_engine_agrees_with_the_reference)
{
    for (int seed = 0; seed < trial_count(WORLDS); seed++)
        run_trial(seed);
}

TEST(a_spaceship_returns_mirrored_around_a_mobius_strip)
{
    struct life_world *world = world_of("#CXRLE Pos=0,-8\nx = 5, y = 4, rule = B3/S23:M40,20\n"
                                        "o2bo$4bo$o3bo$b4o!");
    struct life_world *mirrored =
        world_of("#CXRLE Pos=0,4 Gen=80\nx = 5, y = 4, rule = B3/S23:M40,20\n"
                 "b4o$o3bo$4bo$o2bo!");
    advance(world, 80);
    assert_same_world(world, mirrored);
    life_world_destroy(world);
    life_world_destroy(mirrored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_and_engine_agrees_with_the_reference),
        cmocka_unit_test(a_spaceship_returns_mirrored_around_a_mobius_strip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
