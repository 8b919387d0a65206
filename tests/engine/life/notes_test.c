/* What a file holds besides its cells: credits, rule files, and what reading leaves out. */
#include "tests/engine/life/worlds.h"

#include <zip.h>

#define FADE                                                                                       \
    "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n200000\n"

static struct life_world *read_with(const char *bytes, size_t size,
                                    struct life_read_options options, struct life_file_notes *notes)
{
    struct error err;
    options.memory_cap = ROOMY;
    struct life_world *world = life_file_read(bytes, size, &options, notes, &err);
    if (!world)
        fail_msg("%.200s: %s", bytes, err.detail);
    return world;
}

static void expect_credits(const char *file, struct life_credits expected)
{
    struct life_file_notes notes;
    life_world_destroy(read_with(file, strlen(file), (struct life_read_options){0}, &notes));
    assert_string_equal(notes.credits.name ? notes.credits.name : "", expected.name);
    assert_string_equal(notes.credits.author ? notes.credits.author : "", expected.author);
    assert_string_equal(notes.credits.comments, expected.comments);
    assert_int_equal(notes.omission_count, 0);
    life_file_notes_free(&notes);
}

TEST(every_format_gives_its_credits)
{
    static const struct {
        const char *file;
        struct life_credits credits;
    } cases[] = {
        {"#N Dot\n#O Ann\n#O Bo\n#C one\n#C\n#C   two\nx=1,y=1\no! three\nfour",
         {"Dot", "Ann", "Bo\none\n\n  two\nthree\nfour"}},
        {"A title\nx=1,y=1\n#C 滑翔机\x07\no!", {"", "", "A title\n滑翔机?"}},
        {"!Name: Dot\n!Author: Ann\n!one\nO", {"Dot", "Ann", "one"}},
        {"#Life 1.05\n#D one\n#N\n#P 0 0\n*", {"", "", "one"}},
        {"#MCell 4.20\n#D one\n#L A", {"", "", "one"}},
        {"[M2] (golly)\n#N Dot\n#C one\n*$", {"Dot", "", "one"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_credits(cases[i].file, cases[i].credits);
}

TEST(credits_survive_every_format_and_stay_comments)
{
    struct life_credits credits = {"Name: 点", "Ann",
                                   "x = 9, y = 9\n\n@RULE Fade\nRule: B2/S\n[code]\n3o!"};
    struct life_world *world = world_of(GLIDER);
    for (enum life_format format = LIFE_RLE; format <= LIFE_PLAINTEXT; format++) {
        struct buffer out = {0};
        assert_true(life_file_write(world,
                                    &(struct life_write_options){format, ROOMY, NULL, credits},
                                    &out, &(struct error){0}));
        expect_credits(out.data, credits);
        struct life_world *again = world_of(out.data);
        assert_same_world(world, again);
        life_world_destroy(again);
        buffer_free(&out);
    }
    life_world_destroy(world);
}

TEST(whatever_is_left_out_is_said)
{
    static const char *const cases[][2] = {
        {"#C caf\xe9\no!", "bad_bytes"},
        {"x=1,y=1\no!\nx=2,y=1\n2o!", "more_patterns"},
        {"See [code]o![/code]", "text_around_code"},
        {"x=1,y=1,h=3\no!", "header_fields"},
        {"#P 5 5\nx=1,y=1\no!", "position"},
        {"x=3,y=3\nbo$2bo", "cut_short"},
        {"#C rule B36/S23\no!", "rule_comment"},
        {"B36/S23\nx = 1, y = 1\no!", "rule_comment"},
        {"!Rule: unheard of\nO", "rule_comment"},
        {"x=1,y=1,rule=Life\no!\n" FADE, "unused_rule_file"},
        {"[M2]\n#FRAMES 1 0 2^0\n*$", "timeline"},
        {"#MCell 4.20\n#DIV #SYSTEM\n#L A", "diversities"},
        {"#MCell 4.20\n#SPEED 5\n#L A", "display_settings"},
        {"#MCell 4.20\n#L AB", "cell_colours"},
    };
    struct life_file_notes notes;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        life_world_destroy(
            read_with(cases[i][0], strlen(cases[i][0]), (struct life_read_options){0}, &notes));
        if (notes.omission_count != 1 || !text_equal(notes.omissions[0].code, cases[i][1]))
            fail_msg("%s: %d omissions", cases[i][0], notes.omission_count);
        life_file_notes_free(&notes);
    }
    struct buffer chatty = {0};
    while (chatty.size < 2 * LIFE_MAX_COMMENT_BYTES)
        buffer_append_text(&chatty, "#C and another thing\n");
    buffer_append_text(&chatty, "#O Ann\no!");
    life_world_destroy(read_with(chatty.data, chatty.size, (struct life_read_options){0}, &notes));
    assert_string_equal(notes.omissions[0].code, "long_comments");
    assert_string_equal(notes.credits.author, "Ann");
    assert_in_range(strlen(notes.credits.comments), LIFE_MAX_COMMENT_BYTES - 100,
                    LIFE_MAX_COMMENT_BYTES);
    life_file_notes_free(&notes);
    buffer_free(&chatty);
}

TEST(an_encoding_is_named_and_never_guessed)
{
    static const char wide[] = "3\0o\0!\0";
    struct error err;
    assert_null(life_world_read(wide, sizeof wide - 1, NULL, ROOMY, &err));
    assert_string_equal(err.code, "bad_encoding");
    struct life_world *world =
        read_with(wide, sizeof wide - 1, (struct life_read_options){.encoding = "utf-16le"}, NULL);
    assert_string_equal(cells_of(world), "3o!");
    life_world_destroy(world);
}

TEST(a_history_pattern_keeps_its_live_cells_under_a_plain_rule)
{
    static const char file[] = "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$AEAF!";
    struct life_rule life = rule_of("B3/S23");
    struct life_file_notes notes;
    struct life_world *world =
        read_with(file, strlen(file), (struct life_read_options){.rule = &life}, &notes);
    assert_string_equal(cells_of(world), GLIDER);
    assert_string_equal(notes.omissions[0].code, "other_rule");
    assert_string_equal(notes.omissions[1].code, "marks");
    life_file_notes_free(&notes);
    struct life_world *marked = world_of(file);
    assert_true(life_world_set_rule(marked, &life, &(struct error){0}));
    assert_same_world(marked, world);
    life_world_destroy(marked);
    life_world_destroy(world);
}

/* The cells are those that the release of format 1 made of each text. */
TEST(stamps_stored_by_format_1_replay_as_they_were_read)
{
    static const char *const cases[][2] = {
        {"x = 3, y = 3\n.OO\nOO.\n.O.\n", "4o2bo!"},
        {".O.\n###\nOOO\n", "bo$3o!"},
        {"!Name: Glider\nbo$2bo$3o!", "!"},
        {"x = 3, y = 1, rule = LifeHistory\nABC!", "ABC!"},
        {"> o!\n[code]o![/code]\nx = 2, y = 1\n2A!", "2o!"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct life_rule rule = rule_of(strchr(cases[i][1], 'A') ? "/2/4" : "B3/S23");
        struct life_world *world =
            read_with(cases[i][0], strlen(cases[i][0]),
                      (struct life_read_options){.rule = &rule, .is_format_1_stamp = true}, NULL);
        assert_string_equal(cells_of(world), cases[i][1]);
        life_world_destroy(world);
    }
}

static void expect_fading(struct life_world *world)
{
    assert_string_equal(life_world_rule(world)->text, "Fade");
    advance(world, 1);
    assert_string_equal(cells_of(world), "B!");
    life_world_destroy(world);
}

TEST(a_rule_file_may_be_pasted_on_either_side)
{
    static const char *const files[] = {
        "x = 1, y = 1, rule = Fade\nA!\n\n" FADE,
        FADE "#N Dot\nx = 1, y = 1, rule = fade\nA!",
        "x = 1, y = 1\nA!\n" FADE,
        "The rule: [code]" FADE "[/code] and a pattern: [code]x = 1, y = 1, rule = Fade\nA![/code]",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_fading(world_of(files[i]));
}

/* `members` has a name and then its text, for each, and ends with NULL. */
static struct buffer zipped(const char *const *members)
{
    zip_source_t *source = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = zip_open_from_source(source, ZIP_TRUNCATE, NULL);
    zip_source_keep(source);
    for (; *members; members += 2)
        assert_true(zip_file_add(zip, members[0],
                                 zip_source_buffer(zip, members[1], strlen(members[1]), 0),
                                 0) >= 0);
    assert_int_equal(zip_close(zip) | zip_source_open(source), 0);
    struct buffer bytes = {0};
    char chunk[4096];
    for (zip_int64_t size; (size = zip_source_read(source, chunk, sizeof chunk)) > 0;)
        buffer_append(&bytes, chunk, (size_t)size);
    zip_source_free(source);
    return bytes;
}

TEST(a_zip_gives_a_pattern_with_its_rule)
{
    struct buffer zip = zipped((const char *const[]){
        "read me.txt", "Hello", "__MACOSX/._dot.rle", "\1\2", "demo/dot.rle",
        "x=1,y=1,rule=Fade\nA!", "demo/line.rle", "3o!", "rules/Fade.rule", FADE, NULL});
    struct life_file_notes notes;
    expect_fading(read_with(zip.data, zip.size, (struct life_read_options){0}, &notes));
    assert_string_equal(notes.omissions[0].detail,
                        "\"demo/dot.rle\" was read, and 2 more of the archive's files left out");
    life_file_notes_free(&notes);
    struct life_world *line =
        read_with(zip.data, zip.size, (struct life_read_options){.member = "line.rle"}, NULL);
    assert_string_equal(cells_of(line), "3o!");
    life_world_destroy(line);

    struct error err;
    assert_null(life_file_read(zip.data, zip.size,
                               &(struct life_read_options){ROOMY, .member = "no.rle"}, NULL, &err));
    assert_non_null(strstr(err.detail, "no file no.rle"));
    assert_null(life_file_read(zip.data, zip.size, &(struct life_read_options){10}, NULL, &err));
    assert_string_equal(err.code, "memory_cap");
    assert_null(
        life_file_read(zip.data, zip.size / 2, &(struct life_read_options){ROOMY}, NULL, &err));
    assert_non_null(strstr(err.detail, "cut short"));
    buffer_free(&zip);
}

TEST(a_zip_is_read_as_people_pack_it)
{
    static const char dot[] = "x=1,y=1,rule=Fade\nA!";
    static const char *const archives[][7] = {
        {"._dot.rle", "\1\2", "dot.rle", dot, "Fade.rule", FADE},
        {"demo\\dot.rle", dot, "demo\\fade.RULE", FADE},
        {"dot.rle", dot, "Other.rule", "@RULE Other", "Fade (1).rule", FADE},
    };
    for (size_t i = 0; i < COUNT_OF(archives); i++) {
        struct buffer zip = zipped(archives[i]);
        expect_fading(read_with(zip.data, zip.size, (struct life_read_options){0}, NULL));
        buffer_free(&zip);
    }
    static const char empty[22] = "PK\5\6";
    struct error err;
    assert_null(
        life_file_read(empty, sizeof empty, &(struct life_read_options){ROOMY}, NULL, &err));
    assert_non_null(strstr(err.detail, "has no file"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_its_credits),
        cmocka_unit_test(credits_survive_every_format_and_stay_comments),
        cmocka_unit_test(whatever_is_left_out_is_said),
        cmocka_unit_test(an_encoding_is_named_and_never_guessed),
        cmocka_unit_test(a_history_pattern_keeps_its_live_cells_under_a_plain_rule),
        cmocka_unit_test(stamps_stored_by_format_1_replay_as_they_were_read),
        cmocka_unit_test(a_rule_file_may_be_pasted_on_either_side),
        cmocka_unit_test(a_zip_gives_a_pattern_with_its_rule),
        cmocka_unit_test(a_zip_is_read_as_people_pack_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
