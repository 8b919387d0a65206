/* Every pattern of the library is run to see that it does what its row says. */
#include "engine/life/files.h"
#include "server/games/life/cells/library.h"
#include "tests/support/testing.h"

enum { MEMORY_CAP = 64 << 20, GLIDER_CELLS = 5, GROWTH_SETTLES = 12000 };

static struct life_world *open_at(const struct classic *classic, int64_t generation)
{
    struct error err;
    char *file = library_file(classic);
    struct life_world *cells =
        life_file_read(file, strlen(file), &(struct life_read_options){MEMORY_CAP}, NULL, &err);
    free(file);
    if (!cells || !life_world_advance(cells, generation, NULL, NULL, &err))
        fail_msg("%s: %s", classic->id, err.detail);
    return cells;
}

/* Returns the population before the step. */
static int64_t step(struct life_world *cells, int64_t generations)
{
    struct error err;
    int64_t population = (int64_t)life_world_population(cells);
    assert_true(life_world_advance(cells, generations, NULL, NULL, &err));
    return population;
}

/* The digest of the cells moved to the origin, and where they were. */
static uint64_t shape_of(struct life_world *cells, struct life_box *box)
{
    struct error err;
    struct life_world *moved = life_world_create(life_world_rule(cells), MEMORY_CAP);
    life_world_bounds(cells, box);
    assert_true(life_world_stamp(moved, cells, 0, 0, &err));
    uint64_t digest = life_world_digest(moved);
    life_world_destroy(moved);
    return digest;
}

static bool first_recurs_as_stated(const struct classic *classic)
{
    struct life_world *cells = open_at(classic, classic->kind == CLASSIC_MACHINE ? 200 : 0);
    struct life_box before = {0}, after = {0};
    uint64_t shape = shape_of(cells, &before);
    int period = 0;
    do
        step(cells, 1);
    while (++period <= classic->period && shape_of(cells, &after) != shape);
    life_world_destroy(cells);
    return period == classic->period && MAX_OF(llabs(after.left - before.left),
                                               llabs(after.top - before.top)) == classic->distance;
}

static bool grows_as_stated(const struct classic *classic, int64_t from, int gain)
{
    struct life_world *cells = open_at(classic, from);
    int64_t first = step(cells, classic->period),
            second = step(cells, 9 * (int64_t)classic->period);
    int64_t last = step(cells, 0);
    life_world_destroy(cells);
    if (second - first != gain || last - second != 9 * (int64_t)gain)
        print_error("gains %d, then %d\n", (int)(second - first), (int)(last - second));
    return second - first == gain && last - second == 9 * (int64_t)gain;
}

/* How many cells differ between now and 120 generations later. */
static int64_t unrest(struct life_world *cells)
{
    struct error err;
    struct life_box box;
    struct life_world *later = life_world_clone(cells);
    int64_t sum = step(later, 120);
    sum += step(later, 0);
    if (life_world_bounds(cells, &box))
        assert_true(life_world_stamp(later, cells, box.left, box.top, &err));
    int64_t differing = 2 * step(later, 0) - sum;
    life_world_destroy(later);
    return differing;
}

/* Once it has settled, only the escaping gliders differ, and always by as much. */
static bool settles_as_stated(const struct classic *classic)
{
    struct life_world *cells = open_at(classic, classic->period - 1);
    int64_t before = unrest(cells);
    step(cells, 1);
    int64_t settled = unrest(cells);
    step(cells, 1001);
    bool is_true =
        before > settled && settled == unrest(cells) && settled % (2 * GLIDER_CELLS) == 0;
    life_world_destroy(cells);
    return is_true;
}

TEST(each_pattern_is_what_it_says)
{
    int count = 0, wrong = 0;
    for (const struct classic *each = library; each->id; each++, count++) {
        bool is_true = each->kind == CLASSIC_GUN ? grows_as_stated(each, each->period, GLIDER_CELLS)
                       : each->kind == CLASSIC_GROWTH
                           ? grows_as_stated(each, GROWTH_SETTLES, each->distance)
                       : each->kind == CLASSIC_METHUSELAH ? settles_as_stated(each)
                                                          : first_recurs_as_stated(each);
        is_true &= (each->kind == CLASSIC_STILL) == (each->period == 1 && !each->distance) &&
                   library_find(each->id) == each;
        if (!is_true)
            print_error("%s is not what it says\n", each->id);
        wrong += !is_true;
    }
    assert_int_equal(wrong, 0);
    assert_true(count >= 40);
}

/* A period alone does not tell a still life, or a ship of the same speed, from another. */
TEST(namesakes_have_their_known_sizes)
{
    static const struct {
        const char *id;
        int population, width, height;
    } cases[] = {
        {"block", 4, 2, 2},  {"beehive", 6, 4, 3}, {"loaf", 7, 4, 4},
        {"boat", 5, 3, 3},   {"ship", 6, 3, 3},    {"tub", 4, 3, 3},
        {"pond", 8, 4, 4},   {"snake", 6, 4, 2},   {"aircraft-carrier", 6, 4, 3},
        {"eater", 7, 4, 4},  {"blinker", 3, 3, 1}, {"toad", 6, 4, 2},
        {"beacon", 8, 4, 4}, {"clock", 6, 4, 4},   {"glider", 5, 3, 3},
        {"lwss", 9, 5, 4},   {"mwss", 11, 6, 5},   {"hwss", 13, 7, 5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct life_world *cells = open_at(library_find(cases[i].id), 0);
        struct life_box box;
        life_world_bounds(cells, &box);
        if (step(cells, 0) != cases[i].population || box.right - box.left + 1 != cases[i].width ||
            box.bottom - box.top + 1 != cases[i].height)
            fail_msg("%s has another size", cases[i].id);
        life_world_destroy(cells);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pattern_is_what_it_says),
        cmocka_unit_test(namesakes_have_their_known_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
