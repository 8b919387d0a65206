#include "engine/life/space.h"
#include "tests/engine/life/worlds.h"

#include <zlib.h>

static struct life_world *reload(struct life_world *world, size_t memory_cap)
{
    struct buffer bytes = {0};
    struct error err;
    life_world_save(world, &bytes);
    struct life_world *loaded = life_world_load(bytes.data, bytes.size, memory_cap, &err);
    assert_non_null(loaded);
    buffer_free(&bytes);
    return loaded;
}

TEST(a_loaded_world_runs_on_as_the_saved_one_does)
{
    static const char *const rules[] = {"B3/S23",           "B03/S23", "B0123478/S01234678",
                                        "23/2/256",         "B/S",     "B2-a/S12:K90*,33",
                                        "345/2/4:T50+3,200"};
    for (size_t i = 0; i < 4 * COUNT_OF(rules); i++) {
        struct life_world *world = soup_of(rules[i / 4], 80, i);
        life_world_set_engine(world, i & 1 ? LIFE_HASHLIFE : LIFE_TILES);
        advance(world, 9);
        /* The cap is no reason to refuse. */
        struct life_world *loaded = reload(world, i & 2 ? 1 : ROOMY);
        assert_same_world(world, loaded);
        life_world_set_memory_cap(loaded, ROOMY);
        advance(world, 12);
        advance(loaded, 12);
        assert_same_world(world, loaded);
        life_world_destroy(world);
        life_world_destroy(loaded);
    }
}

TEST(a_huge_regular_world_has_a_small_checkpoint)
{
    struct life_world *world = world_of(GOSPER_GUN);
    struct buffer bytes = {0};
    advance(world, INT64_C(1) << 60);
    life_world_save(world, &bytes);
    assert_in_range(bytes.size, 100, 50000);
    struct life_world *loaded = reload(world, ROOMY);
    assert_same_world(world, loaded);
    life_world_destroy(world);
    life_world_destroy(loaded);
    buffer_free(&bytes);
}

/* The body with a true checksum after it. */
static struct life_world *load_sealed(const char *body, size_t size, struct error *err)
{
    struct buffer bytes = {0};
    buffer_append(&bytes, body, size);
    buffer_append_le(&bytes, crc32(0, (const Bytef *)body, (uInt)size), 4);
    struct life_world *world = life_world_load(bytes.data, bytes.size, 1 << 20, err);
    buffer_free(&bytes);
    return world;
}

TEST(version_1_stays_readable)
{
    char body[] = "GHLW\1\0\xac\2/2/3\0"
                  "\5\1\0\1\3\1\0\x10\3"
                  "\6\1\0\0\0"
                  "\7\0\0\0\1";
    struct error err;
    struct life_world *loaded = load_sealed(body, sizeof body - 1, &err);
    struct life_world *expected = world_of("#CXRLE Gen=300\nx=2,y=2,rule=/2/3\n2A$2B!");
    assert_non_null(loaded);
    assert_same_world(loaded, expected);
    body[4] = 3;
    assert_null(load_sealed(body, sizeof body - 1, &err));
    assert_non_null(strstr(err.detail, "later release"));
    life_world_destroy(loaded);
    life_world_destroy(expected);
}

TEST(damage_is_noticed_and_harmless_even_with_a_true_checksum)
{
    struct life_world *world = soup_of("345/2/4:T40,40", 12, 1);
    struct buffer bytes = {0};
    struct error err;
    life_world_save(world, &bytes);
    life_world_destroy(world);
    for (size_t at = 0; at < bytes.size; at++)
        for (int bit = 0; bit < 8; bit++) {
            assert_null(life_world_load(bytes.data, at, ROOMY, &err));
            bytes.data[at] = (char)(bytes.data[at] ^ 1 << bit);
            assert_null(life_world_load(bytes.data, bytes.size, ROOMY, &err));
            assert_string_equal(err.code, "bad_checkpoint");
            if ((world = load_sealed(bytes.data, bit ? bytes.size - 4 : at + 1, &err))) {
                struct life_box space = space_box(life_world_rule(world)), bounds;
                advance(world, 2);
                assert_true(!life_world_bounds(world, &bounds) || box_encloses(&space, &bounds));
                life_world_destroy(world);
            }
            bytes.data[at] = (char)(bytes.data[at] ^ 1 << bit);
        }
    buffer_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_runs_on_as_the_saved_one_does),
        cmocka_unit_test(a_huge_regular_world_has_a_small_checkpoint),
        cmocka_unit_test(version_1_stays_readable),
        cmocka_unit_test(damage_is_noticed_and_harmless_even_with_a_true_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
