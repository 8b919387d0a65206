#include "engine/base/random.h"
#include "engine/gomoku/records/formats.h"
#include "tests/support/testing.h"

#define HEAD "(;FF[4]GM[4]SZ[15]CA[UTF-8]AP[gridhall:1]RU[Renju]"

static struct record record;
static struct error err;

static bool read_game(const char *text, int game)
{
    record_free(&record);
    record.size = 15;
    return record_read(text, game, &record, &err);
}

static void assert_written(enum record_format format, const char *expected)
{
    struct buffer file = {0};
    assert_true(record_write(&record, format, &file, &err));
    assert_string_equal(file.data, expected);
    buffer_free(&file);
}

TEST(one_game_reads_alike_however_it_was_saved_or_typed)
{
    static const char *const texts[] = {
        "h8 h9 i10",
        "H8H9I10",
        "h8,h9;i10.",
        "1. h8 h9 2. i10 1-0",
        "1.h8 2.h9?! 3.i10 *",
        "1) h8\r2) h9\r3) i10\r",
        "1\th8\n\n2\th9\n3\ti10",
        "h8-h9 – i10",
        "[\"h8\", \"h9\", \"i10\"]",
        "\xef\xbb\xbfh8\xc2\xa0h09 i10",
        "ｈ８，Ｈ９、ｉ１０",
        "黑h8 白h9 黑i10",
        "B: h8, W: h9, Black i10, white resigns",
        "Club night, round 2\nMoves: h8 {not g7} h9 # or a1\ni10",
        "[Event \"#1 {cup\"]\n[Black \"A1\"]\n\n1. h8 h9 2. i10 white 3. -- 1/2-1/2",
        "Black: h8 i10\nWhite: h9",
        "白方：h9\n黑方：1. h8 3. i10",
        "Black 1. h8 2. i10 White 1. h9",
        "Move,Black,White\n1,h8,h9\n2,i10,",
        "No;Point;Colour\n1;h8;black\n2;h9;white\n3;i10;black",
        "h8 (B) h9 (W) i10 (B)",
        "黑1 H8 白2 H9 黑3 I10",
        "第1手 黑棋 H8\n第2手 白棋 H9\n第3手 黑棋 I10\n黑胜",
        "#1 h8 #2 h9 #3 i10",
        "(1) h8 (2) h9 (3) i10",
        "(h8, h9) (i10)",
        "1. h8 1… h9 2. i10",
        "1. h8 h9 (1... i9 2. g7 (2. j10)) 2. i10 (2. g8)",
        "h8 (the centre) h9 (0:12) i10 (3s)",
        "[Black \"North\"] [White \"South\"] 1. h8 h9\n2. i10 [Result \"1-0\"]",
        "Black: Ann\nWhite: Bo Li\nRule: renju\n2024-05-01\nh8 h9 i10\nWhite lost on time",
        "D4\n1. h8 2. h9 3. i10",
        "I7\n1. h8 h9 2. i10",
        "Group B2, 15x15\n1. h8 h9 2. i10",
        "https://example.org/a1/b2\nh8 h9 i10",
        "see <http://localhost/gomoku/analysis?rule=renju&amp;size=15&amp;moves=h8h9i10#top>",
        "/gomoku/analysis?moves=h8%20h9+i10",
        "{[C5][甲][乙][先手胜][2024.05.01 10:00 某市][校赛];B(H,8);W(H,9)MARK[1];B(I,10)}",
        "｛【C5】【甲】【乙】；\r\nb（h， 8）；W(H,9);B(I,10);｝",
        "(;GM[4];QPR[hh,hg,if])",
        "(;GM[5]AP[ZJRenju];B[hh];W[hg];B[if];)",
        "(;GM[4]SZ[15];B[hh];W[hg];B[if])",
        "\xef\xbb\xbf( ;GaMe[4]\r\n SiZe [15:15] ; B [hh] C[a \\] (;B[aa\\]) b];W[HG] ;b[if] )\r\n",
        "From: club (Tuesday)\n(;GM[1]FF[4]SZ[15];B[hh];W[hg];B[if];W[resign])\nRegards",
        "(GM[4];B[h8];W[h9];B[i10])",
        "(;B[hh](;W[hg];B[if])(;W[aa]))",
        "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n8,7,15\r\n9,6,3\r\nONE.zip\r\nTWO.zip\r\n-1\r\n",
        "\xef\xbb\xbf\npiskvorky 15 × 15\n8, 8\n\n8;7;15\n\"9\"\t6\t3\n-1\n0,0",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!read_game(texts[i], 1))
            fail_msg("%s: %s", texts[i], err.detail);
        assert_written(RECORD_TEXT, "h8 h9 i10\n");
    }
}

TEST(a_bad_record_is_refused_with_the_move_and_the_reason)
{
    static const struct {
        const char *text, *detail;
    } cases[] = {
        {"h8 h9 h8", "move 3: h8 already holds a stone"},
        {"h8 p9", "move 2: p9 is off the 15x15 board"},
        {"h8 h99999999999999999999", "move 2: h99999999999999999999 is off"},
        {"h8 h9\nii8", "move 3: \"ii8\" on line 2 is not a point"},
        {"h8 b 9", "move 2: \"b\" on line 1 is not a point"},
        {"h8 8h", "move 2: \"h\" on line 1 is not a point"},
        {"h8 ? i9", "move 2: \"?\" on line 1 is not a point"},
        {"hh hg\nh8", "move 1: \"hh\" on line 1"},
        {"[\"h8\", \"abc\", \"i9\"]", "move 2: \"abc\""},
        {"h8\nthen later\nh9", "move 2: \"then\" on line 2"},
        {"h8 h9 10", "\"10\" on line 1 is not the number"},
        {"h8 h9 3", "\"3\" on line 1 is not the number"},
        {"1. h8 2. 3. i9", "\"3\" on line 1 is not the number"},
        {"1. h8 -- 2. i9 g7 3. g8", "\"3\" on line 1 is not the number"},
        {"1 h8 3 i9\n2 h9 4 g7", "\"3\" on line 1 is not the number"},
        {"5. h8 6. h9", "\"5\" on line 1 is not the number"},
        {"g4\n1. h8 h9 2. i9", "\"1\" on line 2 is not the number"},
        {"1. h8 h9 2. i9 (3. g7)", "\"3\" on line 1 is not the number"},
        {"h8 h9 (i9) g7", "\"(i9)\" on line 1 may be moves or a variation"},
        {"(h8 h9) g7", "\"g7\" on line 1 may be moves or a variation"},
        {"h8 (2. h9", "\"(\" on line 1 is never closed"},
        {"Black: h8 i9 g7", "\"Black\" on line 1 must label one move"},
        {"Black: h8 i9 g7\nWhite: a1", "\"Black\" on line 1 must label one move"},
        {"White,Black\nh8,h9", "\"White\" on line 1 heads the first column"},
        {"Move,Black,White\n1,h8,\n2,i9,", "move 2: black plays i9 out of turn"},
        {"Black: h8\nWhite: hh9", "move 2: \"hh9\" on line 2"},
        {"B: h8 B: h9", "move 2: black plays h9 out of turn"},
        {"White h8", "move 1: white plays h8 out of turn"},
        {"h8 h9 1-0\ng7 g8", "line 2 starts a second game"},
        {"1. h8 h9 2. i9 g7\n1. g8 a1", "line 2 starts a second game"},
        {"h8 h9\n[Black \"Ann\"]\ng7", "line 3 starts a second game"},
        {"[FEN \"15/15\"] h8", "sets up a position"},
        {"/gomoku/analysis?match=abc", "names a match"},
        {"/gomoku/analysis?moves=h8&setup=2", "the link's setup"},
        {"{[C5][a][b];B(H,8);B(H,9)}", "move 2: B(H,9) is played out of turn"},
        {"{[C5][a][b];B(H,8);W(9,9)}", "move 2: \"W(9,9)\" on line 1"},
        {"{[C5][a][b];B(H,8)", "cut short"},
        {"(;B[hh]);W[hg])", "outside every game"},
        {"h8 \xd1\x81"
         "9",
         "move 2: \"\xd1\x81"
         "9\" on line 1 is not a point"},
        {"h8 {h9", "never closed"},
        {"", "no moves were found"},
        {"a1 b1 a2 b2 a3 b3 a4 b4 a5 b5", "move 10: b5 comes after the end: black won with move 9"},
        {"Rule: Renju\nf8 a1 g8 a3 h9 a5 h10 a7 h8 a9",
         "move 9, h8, is forbidden to black in Renju (double-three)"},
        {"(;B[hh];B[hi])", "move 2: black plays B[hi] out of turn"},
        {"(;B[hh];W[zz])", "move 2: zz is off the 15x15 board"},
        {"(;B[hh];W[88])", "move 2: W[88] is not a point"},
        {"(;B[hh](;W[aa])(;W[bb];B[hh]))", "move 3 of variation 1: h8 already holds a stone"},
        {"(;AB[aa][bb];W[aa])", "move 1: a15 already holds a stone"},
        {"(;B[hh];W[h", "cut short"},
        {"(;B[hh]", "cut short"},
        {"(;GM[1]SZ[19];B[pd])", "GM[1] on a board of 19 is another game"},
        {"(;SZ[25])", "the board is 25x25"},
        {"Piskvorky 15x20, 0:0, 0\n", "the board is 15x20"},
        {"Piskvorky 15x15, 0:0, 0\n8,8,0\n0,3,0\n", "move 2: 0,3,0 is off the 15x15 board"},
        {"Piskvorky 15x15, 0:0, 0\n8,8,0\n8,x,0\n", "move 2: \"8,x,0\" on line 3 is not"},
        {"Piskvorky 15x15, 0:0, 0\n8,8,0\noops\n9,9,0\n", "move 2: \"oops\" on line 3 is not"},
        {"Piskvorky 15x15\n8,8,0\nPiskvorky 15x15\n9,9,0\n", "line 3 starts a second game"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (read_game(cases[i].text, 1) || !strstr(err.detail, cases[i].detail))
            fail_msg("%s: %s", cases[i].text, err.detail);
}

TEST(a_file_gives_its_rule_size_and_names)
{
    assert_true(
        read_game("Piskvorky 20x20, 0:0, 0\n1,1,0\n20,20,5\nAnn \n2pac\n-1\n1,Standard\n", 1));
    assert_written(RECORD_SGF, "(;FF[4]GM[4]SZ[20]CA[UTF-8]AP[gridhall:1]RU[Standard]"
                               "PB[Ann]PW[2pac]\n;B[aa];W[tt])\n");
    assert_true(read_game("(;SZ[9];B[aa])(;PB[8,8]PW[(;B[aa\\])]SZ[19];B[bb];W[tt])", 2));
    assert_int_equal(record.games, 2);
    assert_written(RECORD_TEXT, "b18 pass\n");
    static const char psq[] =
        "Piskvorky 19x19, 0:0, 0\r\n2,2,0\r\nhomo-8,8\r\nhomo-(;B[aa])\r\n-1\r\n0,freestyle\r\n";
    assert_written(RECORD_PSQ, psq);
    assert_true(read_game(psq, 1));
    assert_written(RECORD_PSQ, psq);
    assert_true(read_game("Piskvorky 15x15, 3:0, 1\n8,8,0\nbrain.exe\nhomo-2\n-1\n", 1));
    assert_written(RECORD_SGF, HEAD "PW[brain.exe]\n;B[hh])\n");
    assert_false(read_game("(;B[aa])", 2));
}

TEST(sgf_keeps_variations_set_up_stones_passes_and_awkward_names)
{
    static const char text[] =
        HEAD "XF[claim]AB[ac][ab][aa]AW[cc]PL[W]PB[a\\]b\\\\]PW[李]RE[W+R]"
             "\n(;W[hh]\n(;B[];W[ii])\n(;B[ii]\n(;W[jj])\n(;W[kk])))\n(;W[ii]))\n";
    assert_true(read_game(text, 1));
    assert_string_equal(properties_find(&record.start, "PB")->values.data, "a]b\\");
    assert_written(RECORD_TEXT, "a13 c13 a14 pass a15 h8 pass i7\n");
    assert_written(RECORD_SGF, text);
    assert_false(record_write(&record, RECORD_PSQ, &(struct buffer){0}, &err));
}

TEST(sgf_keeps_each_comment_with_its_position)
{
    assert_true(read_game("(;GC[Final]C[ Black\r\nto\\\r\n\twin \\] ]AB[aa];C[好]W[hh];C[more]"
                          "(;B[ii];W[jj]C[a\\\\])(;C[why not];B[kk]C[\x01]C[]))",
                          1));
    assert_written(RECORD_SGF, HEAD "AB[aa]PL[W]GC[Final]C[Black\nto win \\]]\n;W[hh]C[好\n\nmore]"
                                    "\n(;B[ii];W[jj]C[a\\\\])\n(;B[kk]C[why not\n\n?]))\n");
}

TEST(sgf_keeps_every_property)
{
    static const char text[] =
        "(;FF[4]GM[4]SZ[15]CA[UTF-8]XR[Renju]AP[Lib:2]RU[House]EV[Cup]RO[3]BR[4d]XY[1][2]\n"
        ";B[hh]N[one]LB[ii:A][jj:a\\:b]TR[aa:bb]BL[12.5]DO[];N[two];W[hg]PL[B])\n";
    assert_true(read_game(text, 1));
    assert_written(RECORD_SGF, text);
    assert_true(read_game("(;B[hh]LB[aa:1]N[x]LB[bb:2];LB[cc:3];W[hg];RE[B+])", 1));
    assert_written(RECORD_SGF, HEAD "RE[B+]\n;B[hh]LB[aa:1][bb:2][cc:3]N[x];W[hg])\n");
}

TEST(move_text_keeps_its_tags_comments_and_variations)
{
    assert_true(
        read_game("[Event \"Cup, 2\"][Odds \"none\"]\n1. h8 {好，稳} h9?! (1... i9 2. g7 (2. j10))"
                  " (1... g8) 2. i10!! (2. g8) white resigns",
                  1));
    assert_written(RECORD_SGF,
                   HEAD "EV[Cup, 2]C[Odds \"none\"]RE[B+R]\n;B[hh]C[好，稳]\n(;W[hg]DO[]\n"
                        "(;B[if]TE[2])\n(;B[gh]))\n(;W[ig]\n(;B[gi])\n(;B[jf]))\n(;W[gh]))\n");
    assert_true(read_game("{[C5][青队][红队][后手胜][2024.05.01 10:00 某市][校赛];B(H,8)}", 1));
    assert_written(RECORD_SGF,
                   HEAD "PB[青队]PW[红队]RE[W+]DT[2024.05.01 10:00]PC[某市]EV[校赛]\n;B[hh])\n");
    assert_true(read_game("/gomoku/analysis?rule=renju&setup=3&moves=h8passi9g7", 1));
    assert_written(RECORD_SGF, HEAD "AB[hh][ig]PL[W]\n;W[gi])\n");
}

TEST(set_up_stones_in_a_variation_or_after_a_move_are_a_game_of_their_own)
{
    static const char problems[] = "(;EV[Book]C[Preface](;AB[hh];AW[hg]C[1];B[aa])(;AB[cc]C[2]))";
    assert_true(read_game(problems, 1));
    assert_int_equal(record.games, 2);
    assert_int_equal(record.notes[NOTE_POSITIONS].count, 1);
    assert_written(RECORD_SGF, HEAD "AB[hh]AW[hg]PL[B]EV[Book]C[1]\n;B[aa])\n");
    assert_true(read_game(problems, 2));
    assert_written(RECORD_TEXT, "c13\n");
    assert_true(read_game("(;B[hh];W[hg];AE[hh]AB[aa];B[bb])", 2));
    assert_written(RECORD_SGF, HEAD "AB[aa]AW[hg]PL[B]\n;B[bb])\n");
}

TEST(a_reading_notes_what_it_assumed_or_left_out)
{
    static const struct {
        const char *text;
        enum record_note_cause cause;
        const char *note;
    } cases[] = {
        {"h8 h9", NOTE_RULE_ASSUMED, "renju"},
        {"f8 a1 g8 a3 h9 a5 h10 a7 h8", NOTE_RULE_ASSUMED, "renju"},
        {"f8 a1 g8 a3 h9 a5 h10 a7 h8 a9", NOTE_NOT_RENJU, "freestyle"},
        {"a8 a1 b8 a3 c8 a5 e8 c1 f8 c3 d8 1-0", NOTE_NOT_RENJU, "freestyle"},
        {"a8 a1 b8 a3 c8 a5 e8 c1 f8 c3 d8 o1", NOTE_NOT_RENJU, "standard"},
        {"19x19 h8", NOTE_RULE_ASSUMED, "freestyle"},
        {"(;RU[Renju]SZ[19])", NOTE_RENJU_SIZE, ""},
        {"Black: h8 i9\nWhite: h9", NOTE_BY_COLOR, ""},
        {"D4\n1. h8", NOTE_KEPT_AS_COMMENT, "D4"},
        {"(;B[hh])\nRegards,\nAnn", NOTE_LEFT_OUT, "Regards,"},
        {"Round 1\nPiskvorky 15x15\n8,8,0", NOTE_LEFT_OUT, "Round 1"},
        {"Piskvorky 15x15\n8,8,250", NOTE_TIMES, ""},
        {"(;B[hh])(;B[hg])", NOTE_OTHER_GAMES, "2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct record_note *note = &record.notes[cases[i].cause];
        if (!read_game(cases[i].text, 1) || !note->count || strcmp(note->text, cases[i].note) != 0)
            fail_msg("%s: \"%s\"", cases[i].text, note->text);
    }
    assert_true(read_game("(;RU[0];B[hh])\n", 1));
    assert_int_equal(record.rule, GOMOKU_FREESTYLE);
    for (int cause = 0; cause < NOTE_CAUSES; cause++)
        assert_int_equal(record.notes[cause].count, 0);
}

static const char *decode(const char *bytes, const char *encoding)
{
    static struct buffer text;
    buffer_free(&text);
    return record_decode(bytes, strlen(bytes), encoding, &text, &err) ? text.data : err.code;
}

TEST(bytes_are_in_the_encoding_that_is_declared)
{
    /* In Big5 the second byte of 功 is a backslash, and 濤 is in GBK but not in GB 2312. */
    assert_string_equal(decode("(;PB[\xa5\\]CA[Big5])", NULL), "(;PB[功]CA[Big5])");
    assert_string_equal(decode("(;CA[gb2312]C[\x9d\xfd](;B[hh]))\n(;GM[5]C[濤])", NULL),
                        "(;CA[gb2312]C[濤](;B[hh]))\n(;GM[5]C[濤])");
    assert_string_equal(decode("\xef\xbb\xbf(;CA[gb2312]C[濤])", NULL), "(;CA[gb2312]C[濤])");
    assert_string_equal(decode("(;CA[UTF-8]PB[\xa5\\])", "big5"), "(;CA[UTF-8]PB[功])");
    assert_string_equal(decode("(;PB[\xa5\\])", NULL), "bad_encoding");
    assert_string_equal(decode("(;CA[gb2312]C[好];B[hh]C[好])", NULL), "bad_encoding");
    assert_string_equal(decode("(;CA[runes])", NULL), "unknown_encoding");
}

static void write_library(int moves, struct buffer *text)
{
    buffer_append_text(text, "(;B[aa]");
    for (int i = 1; i < moves; i++)
        buffer_printf(text, "(;W[%c%c])", 'b' + i % 14, 'a' + i / 14 % 15);
    buffer_append_byte(text, ')');
}

TEST(a_library_opens_up_to_the_limit)
{
    struct buffer text = {0};
    write_library(RECORD_MAX_STEPS, &text);
    assert_true(read_game(text.data, 1));
    assert_int_equal(record.count, RECORD_MAX_STEPS);
    text.size = 0;
    write_library(RECORD_MAX_STEPS + 1, &text);
    assert_false(read_game(text.data, 1));
    assert_string_equal(err.facts[0].value, "too_long");
    text.size = 0;
    buffer_append_text(&text, "(;TR");
    for (int i = 0; i <= RECORD_MAX_VALUES; i++)
        buffer_append_text(&text, "[aa]");
    buffer_append_byte(&text, ')');
    assert_false(read_game(text.data, 1));
    assert_string_equal(err.facts[0].value, "long_comments");
    buffer_free(&text);
}

TEST(a_damaged_file_is_refused_or_reads_as_a_game_that_survives_saving)
{
    static const char *const samples[] = {
        "(;GM[4]SZ[15]PB[Ann]AB[aa:bb]PL[W]C[a];W[hh](;B[hi]C[b];W[])(;B[ii]))",
        "Piskvorky 15x15, 1:1, 0\n8,8,0\n9,9,1\nAnn\n-1\n1,Renju",
        "[Size \"15\"]\n1. h8 {x} h9 2. pass ｉ８",
        "(;EV[a](;AB[hh]N[b];W[aa];N[c];AW[bb])(;C[d];B[cc]LB[aa:e]))",
        "Cup\n1. h8! h9 (1... i9 (1. g7)) 2. i10 (so) white 3. -- 0-1",
        "B: 1. h8 2. i9 {x}\nW: h9 a1",
        "{[C5][a][b][c][1 d];B(H,8)MARK[1];W(H,9)}",
        "/gomoku/analysis?size=9&setup=1&moves=h8%20h9",
    };
    static const char damage[] = "()[];:\\\"{}\n ,-9aBW\xef\xc2";
    struct random random = random_from_seed(2);
    int accepted = 0;
    for (int round = 0; round < 16000; round++) {
        char text[100];
        TEXT_COPY(text, samples[round / 4 % COUNT_OF(samples)]);
        for (int hit = 0; hit <= round % 4 && *text; hit++)
            text[random_below(&random, strlen(text))] =
                damage[random_below(&random, sizeof damage)];
        if (!read_game(text, 1))
            continue;
        struct buffer file = {0};
        assert_true(record_write(&record, RECORD_SGF, &file, &err));
        if (!read_game(file.data, 1))
            fail_msg("%s: %s", text, err.detail);
        assert_written(RECORD_SGF, file.data);
        buffer_free(&file);
        accepted++;
    }
    assert_true(accepted > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_game_reads_alike_however_it_was_saved_or_typed),
        cmocka_unit_test(a_bad_record_is_refused_with_the_move_and_the_reason),
        cmocka_unit_test(a_file_gives_its_rule_size_and_names),
        cmocka_unit_test(sgf_keeps_variations_set_up_stones_passes_and_awkward_names),
        cmocka_unit_test(sgf_keeps_each_comment_with_its_position),
        cmocka_unit_test(sgf_keeps_every_property),
        cmocka_unit_test(move_text_keeps_its_tags_comments_and_variations),
        cmocka_unit_test(set_up_stones_in_a_variation_or_after_a_move_are_a_game_of_their_own),
        cmocka_unit_test(a_reading_notes_what_it_assumed_or_left_out),
        cmocka_unit_test(bytes_are_in_the_encoding_that_is_declared),
        cmocka_unit_test(a_library_opens_up_to_the_limit),
        cmocka_unit_test(a_damaged_file_is_refused_or_reads_as_a_game_that_survives_saving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
