#include "engine/life/rules/hensel.h"
#include "tests/engine/life/worlds.h"

TEST(every_spelling_has_one_canonical_form)
{
    static const char *const cases[][2] = {
        {"B3/S23", "B3/S23"},
        {"b3/s23", "B3/S23"},
        {"23/3", "B3/S23"},
        {"S245/B368", "B368/S245"},
        {"b36s23", "B36/S23"},
        {"B63/S32", "B36/S23"},
        {" B3 / S23 ", "B3/S23"},
        {"Life", "B3/S23"},
        {"B2", "B2/S"},
        {"/2", "B2/S"},
        {"/0", "B0/S"},
        {"23/3/2", "B3/S23"},
        {"B3_S23-a4ei6", "B3/S23-a4ei6"},
        {"B3/2a34", "B3/S2a34"},
        {"B2nic/S", "B2cin/S"},
        {"B2ceikn/S", "B2-a/S"},
        {"B4-qjrtwz/S", "B4aceikny/S"},
        {"B2aceikn3/S", "B23/S"},
        {"B2-aceikn3/S", "B3/S"},
        {"345/2/4", "345/2/4"},
        {"B2/S345/C4", "345/2/4"},
        {"B2/S345/4", "345/2/4"},
        {"g4b2s345", "345/2/4"},
        {"2-i34q/3/256", "2-i34q/3/256"},
        {"b2/s34h", "B2/S34H"},
        {"013/2V", "B2/S013V"},
        {"34/2/5H", "34/2/5H"},
        {"B3/S23:t30,20", "B3/S23:T30,20"},
        {"B3/S23:T30", "B3/S23:T30,30"},
        {"B3/S23:T0,20", "B3/S23:T0,20"},
        {"B3/S23:T0,0", "B3/S23"},
        {"B3/S23:T30+35,20", "B3/S23:T30+5,20"},
        {"B3/S23:T30,20-2", "B3/S23:T30,20-2"},
        {"B3/S23:K30*,20", "B3/S23:K30*,20"},
        {"B3/S23:K30,20", "B3/S23:K30,20*"},
        {"/2/3:C2000000000,1", "/2/3:C2000000000,1"},
        {"B3/S23:m40,10", "B3/S23:M40,10"},
        {"B3/S23:s30", "B3/S23:S30"},
        {"HighLife", "B36/S23"},
        {"b2o/s2m34h", "B2o/S2m34H"},
        {"B2op3/S2mop4-mH", "B2op3/S24opH"},
        {"b3s23history", "LifeHistory"},
        {"LifeSuper:T9", "LifeSuper:T9,9"},
        {"B36/S23History", "B36/S23History"},
        {"w110", "W110"},
        {"mapARYXfg==/3", "MAPARYXfg/3"},
        {"r5,c1,m1,s34..58,b34..45,nm", "R5,C0,M1,S34..58,B34..45,NM"},
        {"5,34,45,34,58:T40", "R5,C0,M1,S34..58,B34..45,NM:T40,40"},
        {"r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"},
        {"R3,C0,S0,7-12,B8-8,NM", "R3,C2,S0,7-12,B8"},
        {"R2,C3,S,B3,N@8918F1h", "R2,C3,S,B3,N@8918f1H"},
        {"jvn-29", "JvN29"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct life_rule rule = rule_of(cases[i][0]), again = rule_of(rule.text);
        assert_string_equal(rule.text, cases[i][1]);
        assert_memory_equal(rule.births, again.births, sizeof rule.births);
        assert_memory_equal(rule.survivals, again.survivals, sizeof rule.survivals);
    }
}

TEST(other_rules_are_refused_by_name)
{
    static const char *const cases[][2] = {
        {"", "written like"},
        {"23", "written like"},
        {"WireWorld", "written like"},
        {"Banks-I", "written like"},
        {"B3/S23/B4", "written like"},
        {"1/2/3/4", "written like"},
        {"LifeInvestigator", "Investigator"},
        {"/2/3History", "two states"},
        {"B03/S23Super", "need S8"},
        {"W111", "even number"},
        {"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDog", "86, 22 or 6"},
        {"R501,C2,S3,B3", "1 to 500"},
        {"R5,C2,S9-3,B3", "written like"},
        {"R5,C3,S3,B0", "B0"},
        {"R2,C2,S3,B3,N@ff", "number of digits"},
        {"R1,C3,S3,B3,NW111101111,012", "weights for states"},
        {"R5,C2,S3,B3:T9,40", "twice the range"},
        {"R5,C2,S3,B3:S40", "spheres"},
        {"B9/S23", "more neighbours"},
        {"B5/S2V", "more neighbours"},
        {"B1a/S", "Hensel"},
        {"B2a/S2H", "o, m and p"},
        {"23/3/257", "256 states"},
        {"23/3/1", "256 states"},
        {"23/03/4", "B0"},
        {"B3/S23:S30,20", "sphere"},
        {"B3/S23:K30*+1,20", "shifted Klein"},
        {"B3/S23:T30+1,20+1", "one side only"},
        {"B3/S23:K30*,20*", "one side"},
        {"B3/S23:M0,10", "side of 0"},
        {"B3/S23:T2000000001,3", "at most"},
        {"B3/S23:", "must start with"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err = {0};
        if (life_rule_parse(cases[i][0], &(struct life_rule){0}, &err) ||
            !text_equal(err.code, "bad_rule") || !strstr(err.detail, cases[i][0]) ||
            !strstr(err.detail, cases[i][1]))
            fail_msg("\"%s\": %s", cases[i][0], err.detail);
    }
}

TEST(each_ring_has_a_letter_of_its_count_and_each_letter_a_ring)
{
    for (int is_hexagonal = 0; is_hexagonal < 2; is_hexagonal++) {
        enum life_neighbourhood kind = is_hexagonal ? LIFE_HEXAGONAL : LIFE_MOORE;
        bool is_used[9][128] = {0};
        int shapes = 0;
        for (unsigned ring = 0; ring < 256; ring++) {
            int count = __builtin_popcount(ring & (is_hexagonal ? 0xdd : 0xff));
            char letter = hensel_letter_of(kind, ring);
            const char *letters = hensel_letters(kind, count);
            assert_true(*letters ? letter && strchr(letters, letter) : !letter);
            shapes += !is_used[count][(int)letter];
            is_used[count][(int)letter] = true;
        }
        assert_int_equal(shapes, is_hexagonal ? 13 : 51);
    }
}

TEST(hexagonal_letters_mean_ortho_meta_and_para)
{
    enum { N = 1, E = 4, SE = 8, S = 16, W = 64, NW = 128 };
    static const unsigned rings[] = {NW | N,         N | SE,         NW | SE,
                                     W | NW | N,     N | E | S,      N | SE | W,
                                     N | E | SE | S, N | E | SE | W, N | E | S | W};
    for (size_t i = 0; i < COUNT_OF(rings); i++)
        assert_int_equal(hensel_letter_of(LIFE_HEXAGONAL, rings[i]), "omp"[i % 3]);
}

TEST(a_map_rule_lists_its_neighbourhoods_in_reading_order)
{
    struct life_rule life = rule_of("B3/S23");
    struct life_rule map = rule_of("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICA"
                                   "AIAAaIDogIAAgACAAIAAAAAAAA");
    assert_memory_equal(life.births, map.births, sizeof life.births);
    assert_memory_equal(life.survivals, map.survivals, sizeof life.survivals);
    struct life_world *world = world_of("x = 1, y = 1, rule = W30\no!");
    advance(world, 3);
    assert_string_equal(cells_of(world), "3bo$2b3o$b2o2bo$2ob4o!");
    life_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_has_one_canonical_form),
        cmocka_unit_test(other_rules_are_refused_by_name),
        cmocka_unit_test(each_ring_has_a_letter_of_its_count_and_each_letter_a_ring),
        cmocka_unit_test(hexagonal_letters_mean_ortho_meta_and_para),
        cmocka_unit_test(a_map_rule_lists_its_neighbourhoods_in_reading_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
