#include "tests/engine/life/worlds.h"

#include <zlib.h>

static struct error refusal(const char *bytes, size_t size, size_t memory_cap)
{
    struct error err = {0};
    if (life_world_read(bytes, size, NULL, memory_cap, &err))
        fail_msg("accepted: %.200s", bytes);
    return err;
}

static void expect_glider(const char *bytes, size_t size)
{
    struct error err;
    struct life_world *world = life_world_read(bytes, size, NULL, ROOMY, &err);
    if (!world || !text_equal(cells_of(world), GLIDER))
        fail_msg("%s: %s", bytes, world ? cells_of(world) : err.detail);
    life_world_destroy(world);
}

static struct buffer gzipped(const char *text, size_t size)
{
    uLong room = compressBound(size) + 32;
    z_stream stream = {.next_in = (Bytef *)text, (uInt)size, .next_out = xmalloc(room), (uInt)room};
    struct buffer packed = {(char *)stream.next_out, 0, room};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    packed.size = stream.total_out;
    deflateEnd(&stream);
    return packed;
}

static const char *const gliders[] = {
    "#N Glider\n#C caf\xc3\xa9\n\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nFound in 1969.\n",
    "x=3,y=3\nbob$\n#C between\n2b\no$ 3\no",
    "X = 0, Y = 0, Rule = Life\n.A$2.A$3A!",
    "Code: Select all\n  x = 3, y = 3, rule = b3/s23\n  bo$2bo$3o!",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "x\u00a0=\u00a03, y = 3\nbo$2bo$3o!\x1a",
    GLIDER,
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    "\n .*.\n ..*\n ***",
    " o\n  o\nooo\n",
    "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1\t1\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Glider\n#L .A$..A$\n#L 3A\n",
    "[M2] (golly 2.0)\n#R B3/S23\n$$..*$...*$.***$$$$\n4 0 1 0 0\n",
    "xq4_456\n",
    "https://catagolue.hatsya.com/object/xq4_456/b3s23/?from=forum#comments\n",
    "x = 3, y = 3, rule = B3/S23\n.O.\n..O\nOOO\n",
    "x = 3, y = 3\n.*\n..*\n***!\n",
    "x = 3, y = 3\nbo\n2bo\n3o!\n",
    "x = 3, y = 3\n.#.\n..#\n###\n",
    "# A glider\n.#.\n..#\n###\n",
    ".O.\n..O\nOOO!\n",
    ". O .\n. . O\nO O O\n",
    ". # .\n. . #\n# # #\n",
    "x = 3, y = 3\n. O .\n. . O\nO O O\n",
    "\tO\t\n\t\tO\nO\tO\tO\n",
    "010\n001\n111\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "0\t1\t0\n0\t0\t1\n1\t1\t1\n",
    "!Name: Glider\n!\nbo$2bo$3o!\n",
    "#Pattern of 1969\n#R a rule of thumb\n!Rule: unknown\n.O # the tip\n..O\nOOO\n",
    "#R -1 -1\nx = 3, y = 3, h = -1, rule = B3/S23, v = -1 # Life\nbo$2bo$ # two rows\n3o!",
    "#R Nonsense\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "Look at this! [code]x = 3, y = 3\nbo$2bo$3o![/code] Is it new?",
    "Try\n```rle\n.O\n..O\nOOO\n```\nand see.",
    "Found with <code>gfind</code>\nx = 3, y = 3\nbo$2bo$3o!",
    "You wrote:\n> x = 3, y = 3\n> bo$2bo$\n> 3o!\n",
};

TEST(every_format_reads_however_it_was_saved)
{
    static const char *const endings[] = {"\n", "\r\n", "\r", " \t\n"};
    for (size_t i = 0; i < COUNT_OF(gliders); i++)
        for (size_t e = 0; e < COUNT_OF(endings); e++) {
            struct buffer text = {0}, wide = {0};
            buffer_append_text(&text, e % 2 ? "\xef\xbb\xbf" : "");
            buffer_append_le(&wide, e % 2 ? 0xfeff : 0xfffe, 2);
            for (const char *at = gliders[i]; *at; at++)
                buffer_append(&text, *at == '\n' ? endings[e] : at,
                              *at == '\n' ? strlen(endings[e]) : 1);
            for (const char *at = gliders[i]; *at; at++)
                if (*at != '\xc2')
                    buffer_append_le(&wide, (uint64_t)(unsigned char)*at << (e % 2 ? 0 : 8), 2);
            struct buffer packed = gzipped(text.data, text.size);
            expect_glider(text.data, text.size);
            expect_glider(wide.data, wide.size);
            expect_glider(packed.data, packed.size);
            buffer_free(&text);
            buffer_free(&wide);
            buffer_free(&packed);
        }
}

TEST(files_give_cells_places_rules_and_generations)
{
    static const struct {
        const char *file;
        int generations;
        const char *cells, *rule;
        int64_t left, top, generation;
    } cases[] = {
        {"2o$2o3$o!", 0, "2o$2o3$o!", "B3/S23"},
        {"O O\n O\n", 0, "obo$bo!", "B3/S23"},
        {"0 1\n1 1\n", 0, "2o!", "B3/S23", 0, 1},
        {"4o!", 2, "b2o$o2bo$b2o!", "B3/S23", 0, -1, 2},
        {"x=4, y=3, rule=B3/S23\n3ob$4b$4b!", 1, "o$o$o!", "B3/S23", 1, -1, 1},
        {"x=2, y=1, rule=B2/S\n2o!", 1, "2o2$2o!", "B2/S", 0, -1, 1},
        {"x=1, y=1, rule=/0\no!", 2, "o!", "B0/S", 0, 0, 2},
        {"x=3, y=3, rule=B3/S23:P3,3\no$o$o!", 2, "!", "B3/S23:P3,3", 0, 0, 2},
        {"x = 0, y = 0, rule = B3/S23\n!", 0, "!", "B3/S23"},
        {"#Life 1.06\n5 7\n6 7\n7 7", 0, "3o!", "B3/S23", 5, 7},
        {"#Life 1.05\n#R 23/36\n#P 4 -9\n*\n\n*", 0, "o2$o!", "B36/S23", 4, -9},
        {"#r 23/36\nx = 1, y = 1\no!", 0, "o!", "B36/S23"},
        {"#CXRLE Pos=-5,4611686018427387903 Gen=77\nx=1,y=1\no!", 0, "o!", "B3/S23", -5,
         LIFE_MAX_COORDINATE, 77},
        {"x=4,y=1,rule=/2/256\nX2pAyO!", 0, "X2pAyO!", "/2/256"},
        {"x=1,y=1\no4000000000000000000bo!", 0, "o4000000000000000000bo!", "B3/S23"},
        {"x=3,y=1,rule=B3/S23:T9,9\n3o!", 0, "3o!", "B3/S23:T9,9", -1},
        {"#MCell 4.00\n#GAME Generations\n#RULE 2/2/40\n#BOARD 10x8\n#WRAP 0\n#L AaB", 0, "ApB!",
         "2/2/40:P10,8", -1, 0},
        {"[M2]\n#R /2/3\n#G 9\n1 0 1 2 0\n2 0 0 0 1", 0, ".A$B!", "/2/3", 0, 1, 9},
        {"xp2_1w1y11zx1", 0, "o2bo5bo5$3bo!", "B3/S23"},
        {"xs4_33/b36s23", 0, "2o$2o!", "B36/S23"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct life_world *world = world_of(cases[i].file);
        struct life_box box;
        advance(world, cases[i].generations);
        assert_string_equal(cells_of(world), cases[i].cells);
        assert_string_equal(life_world_rule(world)->text, cases[i].rule);
        assert_int_equal(life_world_generation(world), cases[i].generation);
        if (life_world_bounds(world, &box) &&
            (box.left != cases[i].left || box.top != cases[i].top))
            fail_msg("%s is at %lld, %lld", cases[i].file, (long long)box.left, (long long)box.top);
        life_world_destroy(world);
    }
}

TEST(a_long_line_is_read_whole)
{
    struct buffer text = {0};
    for (int i = 0; i < 2500; i++)
        buffer_append_text(&text, "ob");
    struct life_world *world = world_of(text.data);
    assert_true(life_world_population(world) == 2500);
    life_world_destroy(world);
    buffer_free(&text);
}

TEST(a_bad_file_gets_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {"", "the text is empty"},
        {"#C only this\n", "all comments"},
        {"x = 3, y = 3\n", "line 1: there is no pattern"},
        {"hello", "line 1: \"h\" has no meaning"},
        {"x = 3, y = 3\r\nbo$\r\n2b?$3o!", "line 3: \"?\" has no meaning"},
        {"\x89PNG\r\n", "line 1: this is not text in the encoding UTF-8"},
        {"PK\3\4", "zip archive"},
        {"\x1f\x8b\x08", "cut short"},
        {"#C\nx = three\no!", "line 2: the header must be"},
        {"#C\nx = 1, y = 1, rule = WireWorld\nA!", "line 2: cannot run the rule \"WireWorld\""},
        {"x = 1, y = 1, rule = /2/3\nAC!", "line 2: a cell is in state 3"},
        {"x = 9, y = 1\n3o12", "line 2: the pattern ends with a number"},
        {"99999999999999999999o!", "line 1: a run is too long"},
        {"4611686018427387904bo!", "line 1: a cell lies more than 2^62"},
        {"9223372036854775807$$o!", "line 1: the pattern reaches more than 2^62"},
        {"#CXRLE Gen=9223372036854775808\nx=1,y=1\no!", "line 1: the generation"},
        {"#CXRLE Pos=1\nx=1,y=1\no!", "line 1: Pos must be"},
        {"x = 5, y = 1, rule = B3/S23:T4,4\n5o!", "5 by 1 cells, which does not fit"},
        {".O\n.?\n", "line 2: \"?\" has no meaning"},
        {"#Life 1.06\n1 2\n3\n", "line 3: a cell must be two whole numbers"},
        {"#Life 1.05\n#P x\n*\n", "line 2: a block must start"},
        {"#MCell 4.00\n#GAME Margolus\n#L A", "line 2: MCell's game \"Margolus\""},
        {"[M2]\n*$\n4 1 2 0 0", "line 3: node 2 has not been defined"},
        {"[M2]\n*$\n5 1 0 0 0", "line 3: node 1 is not half the size"},
        {"[M2]\n.........*$", "line 2: a leaf is larger"},
        {"[M2]\n*$\n4 1 0", "line 3: a node must be"},
        {"[M2]\n*$\n4 1 0 0 0\n4 0 1 0 0\n", "line 4: the last node is not the largest"},
        {"https://conwaylife.com/wiki/Glider", "line 1: this link does not spell out any cells"},
        {"o\u25a0o!", "line 1: \"\u25a0\" has no meaning"},
        {"xq4_1y", "line 1: in an apgcode, y"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err = refusal(cases[i][0], strlen(cases[i][0]), ROOMY);
        if (!strstr(err.detail, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], err.detail);
    }
}

/* A full square of side 2^level. */
static struct buffer solid_macrocell(const char *rule, int level)
{
    struct buffer text = {0};
    buffer_printf(&text, "[M2]\n#R %s\n1 1 1 1 1\n", rule);
    for (int i = 1; i < level; i++)
        buffer_printf(&text, "%d %d %d %d %d\n", i + 1, i, i, i, i);
    return text;
}

/* With this cap, expanding any of them would take the machine's memory. */
TEST(what_cannot_fit_is_refused_unexpanded)
{
    const size_t terabyte = (size_t)1 << 40;
    struct buffer rows = {0}, bounded = solid_macrocell("B3/S23:T2000000000,2000000000", 30);
    for (int i = 0; i < 2000; i++)
        buffer_append_text(&rows, "1000000000o64$");
    assert_string_equal(refusal(rows.data, rows.size, terabyte).code, "memory_cap");
    assert_string_equal(refusal("999999999999999o!", 17, terabyte).code, "memory_cap");
    assert_string_equal(refusal(bounded.data, bounded.size, terabyte).code, "memory_cap");

    char *blank = memset(xmalloc(1 << 21), ' ', 1 << 21);
    struct buffer bomb = gzipped(blank, 1 << 21);
    assert_string_equal(refusal(bomb.data, bomb.size, 1 << 20).code, "memory_cap");
    free(blank);
    buffer_free(&bomb);
    buffer_free(&rows);
    buffer_free(&bounded);
}

TEST(a_huge_macrocell_stays_small_and_is_written_only_as_one)
{
    struct buffer text = solid_macrocell("B3/S23", 62), out = {0};
    struct life_world *world = world_of(text.data);
    struct error err;
    assert_true(life_world_population(world) == (life_count)1 << 124);
    assert_true(life_world_memory(world) < 100000);
    for (int i = 0; i < 2; i++) {
        assert_false(
            life_world_write(world, i ? LIFE_RLE : LIFE_PLAINTEXT, NULL, ROOMY, &out, &err));
        assert_string_equal(err.code, "too_large");
        assert_int_equal(out.size, 0);
    }
    assert_true(
        life_world_write(world, LIFE_PLAINTEXT, &(struct life_box){9, 9, 11, 10}, 99, &out, &err));
    assert_string_equal(out.data, "!Rule: B3/S23\nOOO\nOOO\n");
    out.size = 0;
    assert_true(life_world_write(world, LIFE_MACROCELL, NULL, 20000, &out, &err));
    struct life_world *again = world_of(out.data);
    assert_same_world(world, again);
    life_world_destroy(world);
    life_world_destroy(again);
    buffer_free(&text);
    buffer_free(&out);
}

TEST(what_is_written_reads_back)
{
    static const char *const rules[] = {"B3/S23",
                                        "B03/S23",
                                        "345/2/4",
                                        "23/2/256",
                                        "B2/S34H:T70,9",
                                        "B3/S23:M40,10",
                                        "B/S",
                                        "LifeHistory:S40",
                                        "LifeSuper",
                                        "B2o/S2m34H:T40,40",
                                        "2m34/2o/3H",
                                        "B2o/S2m34HSuper",
                                        "MAPDC4HGIIs5Hyox0EH5myw5A",
                                        "JvN29",
                                        "WireWorld",
                                        "Banks-I:T50,50",
                                        "R2,C5,S3-7,B4-5,NN"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct life_world *world = soup_of(rules[i], 100, i);
        advance(world, 7);
        char *cells = xstrdup(cells_of(world));
        for (enum life_format format = LIFE_RLE; format <= LIFE_PLAINTEXT; format++) {
            struct buffer out = {0};
            struct error err;
            bool is_possible = format != LIFE_PLAINTEXT || (life_world_rule(world)->states == 2 &&
                                                            !life_world_rule(world)->table);
            assert_false(life_world_write(world, format, NULL, 10, &out, &err));
            assert_int_equal(life_world_write(world, format, NULL, ROOMY, &out, &err), is_possible);
            struct life_world *again = is_possible ? world_of(out.data) : life_world_clone(world);
            assert_string_equal(cells_of(again), cells);
            assert_string_equal(life_world_rule(again)->text, rules[i]);
            if (format != LIFE_PLAINTEXT)
                assert_same_world(world, again);
            life_world_destroy(again);
            buffer_free(&out);
        }
        free(cells);
        life_world_destroy(world);
    }
}

TEST(a_garbled_file_is_read_or_refused)
{
    static const char noise[] = "0123456789$!#-.,=*obxyzpAO \n\xff";
    struct random random = random_from_seed(1);
    for (int round = 0; round < 6000; round++) {
        const char *sample = gliders[(size_t)round % COUNT_OF(gliders)];
        uint32_t size = (uint32_t)strlen(sample);
        size -= random_below(&random, 2) * random_below(&random, size);
        char *bytes = xmemdup(sample, size);
        for (uint32_t changes = random_below(&random, 4); changes; changes--)
            bytes[random_below(&random, size)] = noise[random_below(&random, sizeof noise)];
        struct error err = {0};
        struct life_world *world = life_world_read(bytes, size, NULL, 1 << 20, &err);
        assert_true(world ? life_world_advance(world, 2, NULL, NULL, &err) : *err.detail);
        life_world_destroy(world);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_reads_however_it_was_saved),
        cmocka_unit_test(files_give_cells_places_rules_and_generations),
        cmocka_unit_test(a_long_line_is_read_whole),
        cmocka_unit_test(a_bad_file_gets_its_line_and_cause),
        cmocka_unit_test(what_cannot_fit_is_refused_unexpanded),
        cmocka_unit_test(a_huge_macrocell_stays_small_and_is_written_only_as_one),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(a_garbled_file_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
