/* Busy worlds run on a bitmap. Single steps never do, and reference_test.c vouches for those. */
#include "engine/base/alloc.h"
#include "engine/life/kernel/kernel.h"
#include "tests/engine/life/worlds.h"

static const struct kernel_path *real_path;
static size_t stripes;

static void count_stripe(const struct transition *transition, const uint64_t *cells, uint64_t *next,
                         ptrdiff_t width, ptrdiff_t stride)
{
    stripes++;
    real_path->step_stripe(transition, cells, next, width, stride);
}

static void run_backwards(struct parallel *parallel, void (*body)(void *, int), void *context)
{
    for (int i = parallel->threads; i--;)
        body(context, i);
}

static void compare_with_single_steps(const char *rule, int side, int threads)
{
    struct life_world *fast = soup_of(rule, side, 1), *slow = soup_of(rule, side, 1);
    life_world_set_engine(fast, LIFE_TILES);
    life_world_set_engine(slow, LIFE_TILES);
    stripes = 0;
    for (int generations = 75; generations <= 120; generations += 15) {
        struct error err;
        assert_true(life_world_advance(fast, generations, NULL,
                                       &(struct parallel){threads, run_backwards}, &err));
        size_t before = stripes;
        for (int i = 0; i < generations; i++)
            advance(slow, 1);
        assert_int_equal(stripes, before);
        assert_same_world(fast, slow);
        for (int x = 0; x < 3; x++) {
            set_cell(fast, x, generations - 100, 1);
            set_cell(slow, x, generations - 100, 1);
        }
    }
    if (!stripes)
        fail_msg("%s never ran on a bitmap", rule);
    life_world_destroy(fast);
    life_world_destroy(slow);
}

TEST(a_bitmap_agrees_with_tiles)
{
    static const struct {
        const char *rule;
        int side, threads;
    } cases[] = {
        {"B3/S23:T128,128", 128, 1},
        {"B3/S23:T512,128", 512, 1},
        {"B36/S23:T640,256", 640, 1},
        {"B0123478/S01234678:T256,256", 256, 1},
        {"B3678/S34678:T1024,1280", 1280, 3},
        {"B3/S23", 440, 1},
        {"B3678/S34678", 700, 1},
        /* These grow at the speed of light, and so use up their margin. */
        {"B1/S", 300, 1},
        {"B2/S", 447, 1},
    };
    for (const struct kernel_path *const *path = kernel_paths; *path; path++) {
        struct kernel_path counting = *(real_path = *path);
        counting.step_stripe = count_stripe;
        kernel_force_path(&counting);
        for (size_t i = 0; real_path->is_supported() && i < COUNT_OF(cases); i++)
            compare_with_single_steps(cases[i].rule, cases[i].side, cases[i].threads);
    }
    kernel_force_path(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bitmap_agrees_with_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
