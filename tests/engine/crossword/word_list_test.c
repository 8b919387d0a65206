#include "engine/crossword/words/kinship.h"
#include "engine/crossword/words/spelling.h"
#include "tests/engine/crossword/grids.h"
#include "tests/support/testing.h"

/* Words as "ANSWER(enumeration)=clue@score", then skipped rows as "line:code", what was left out as
 * "-code", and a doubt as "?code". */
static bool reads_as(struct list_format format, const char *bytes, size_t size,
                     const char *expected)
{
    struct word_list list = {.format = format, .max_rows = 100, .max_skipped = 100};
    struct buffer text = {0};
    struct error err;
    if (!word_list_read(&list, bytes, size, &err))
        buffer_append_text(&text, err.code);
    for (size_t i = 0; i < list.vocabulary.count; i++) {
        const struct word *word = &list.vocabulary.words[i];
        buffer_printf(&text, "%s%s", i ? "|" : "", text_of(word->letters, word->length));
        if (word_is_phrase(word))
            buffer_printf(&text, "(%s)", word->enumeration);
        if (word_has_clue(word))
            buffer_printf(&text, "=%s", word->clues);
        if (word->merit != MERIT_DEFAULT)
            buffer_printf(&text, "@%d", word->merit);
    }
    for (size_t i = 0; i < list.skipped_count; i++)
        buffer_printf(&text, " %zu:%s", list.skipped[i].line,
                      skip_notes[list.skipped[i].reason].code);
    for (enum omission_kind kind = 0; kind < OMISSION_KINDS; kind++)
        if (list.omissions[kind].rows)
            buffer_printf(&text, " -%s", omission_notes[kind].code);
    buffer_printf(&text, "%s%s", list.doubt.code ? " ?" : "",
                  list.doubt.code ? list.doubt.code : "");
    bool is_right = text_equal(text.data, expected);
    if (!is_right)
        print_error("\"%s\" gave \"%s\", not \"%s\"\n", bytes, text.data, expected);
    buffer_free(&text);
    word_list_free(&list);
    return is_right;
}

static void assert_reads_as(const char *bytes, size_t size, const char *expected)
{
    assert_true(reads_as((struct list_format){0}, bytes, size, expected));
}

static void assert_all_read(const char *const cases[][2], size_t count)
{
    size_t right = 0;
    for (size_t i = 0; i < count; i++)
        right += reads_as((struct list_format){0}, cases[i][0], strlen(cases[i][0]), cases[i][1]);
    assert_int_equal(right, count);
}

TEST(lists_load_as_people_save_them)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"cat\nDog\n\n  EMU  ", "CAT|DOG|EMU"},
        {"cat,Pet\ndog,Barker", "CAT=Pet|DOG=Barker"},
        {"cat;Pet, furry\ndog;Barker, say", "CAT=Pet, furry|DOG=Barker, say"},
        {"cat,Pet; furry\ndog,Barker; say", "CAT=Pet; furry|DOG=Barker; say"},
        {"cat\tPet, furry; soft\ndog\tBarker", "CAT=Pet, furry; soft|DOG=Barker"},
        {"cat,Pet, furry\ndog,Barker,,", "CAT=Pet, furry|DOG=Barker"},
        {"\xef\xbb\xbfWord,Clue\r\ncat,Pet\r\n,\r\n\r\ndog,Barker\r\n",
         "CAT=Pet|DOG=Barker 1:heading"},
        {"cat,Pet\rdog,Barker\r", "CAT=Pet|DOG=Barker"},
        {"My list\n\nNo;Clue;Answer\n1;Pet;cat", "CAT=Pet 1:heading 3:heading -cell"},
        {"My pets\ncat;60\ndog;50\nemu;50", "CAT@60|DOG|EMU 1:heading"},
        {"Milky Way\ncat,Pet\ndog", "MILKYWAY(5,3)|CAT=Pet|DOG"},
        {"```csv\ncat,Pet\n```", "CAT=Pet 1:comment 3:comment"},
        {"cat\ndog\ncat\nant\ndog\n", "CAT|DOG|ANT 3:duplicate 5:duplicate"},
        {"sep=;\ncat;Pet", "CAT=Pet 1:heading"},
        {"1,cat,Pet\n2,dog,Barker", "CAT=Pet|DOG=Barker -cell"},
        {"\"cat\",\"A \"\"pet\"\",\nfurry\"\n\"x\",y", "CAT=A \"pet\", furry 3:too_short"},
        {"cat,\"Tom\" is one\ndog,Barker", "CAT=\"Tom\" is one|DOG=Barker"},
        {"CAT;60\nDOG;25\nEMU", "CAT@60|DOG@25|EMU"},
        {"CAT;60;Pet\nDOG;250;Barker", "CAT=Pet@60|DOG=Barker@100 -score"},
        {"CAT;6.0E+01\nDOG;２５\nEMU;49,5\nYAK;1e999", "CAT@60|DOG@25|EMU@49|YAK@100 -score"},
        {"orwell,1984\ncat,Pet\ndog,Barker", "ORWELL=1984|CAT=Pet|DOG=Barker"},
        {"cat, dog, emu, yak", "CAT|DOG|EMU|YAK"},
        {"café\ncafe\xcc\x81s\nStraße\nŒuvre\nＣＡＴ", "CAFE|CAFES|STRASSE|OEUVRE|CAT"},
        {"Milky  Way\njack-in-the box\no’clock", "MILKYWAY(5,3)|JACKINTHEBOX(4-2-3,3)|OCLOCK"},
        {"йод\nγάτα\nがっこう", "ЙОД|ΓΑΤΑ|がっこう"},
        {"答案，提示\n彗星，有尾巴，会飞\n星，单字", "彗星=有尾巴，会飞 1:heading 3:too_short"},
        {"# pets\ncat,Pet\nR2D2,Droid\nox,Beast\n,Lost\nCat,Again",
         "CAT=Pet 1:comment 3:not_letters 4:too_short 5:no_answer 6:duplicate"},
        {"PK\3\4", "not_text"},
    };
    assert_all_read(cases, COUNT_OF(cases));
}

TEST(typed_separators_part_an_answer_from_its_clue)
{
    static const char *const cases[][2] = {
        {"cat - Pet, furry\ndog – Barker - loud\nemu—Bird",
         "CAT=Pet, furry|DOG=Barker - loud|EMU=Bird"},
        {"x-ray - Scan\nyo-yo -- Toy", "XRAY(1-3)=Scan|YOYO(2-2)=Toy"},
        {"cat: Pet: furry\ndog:Barker\nemu", "CAT=Pet: furry|DOG=Barker|EMU"},
        {"cat = Pet\ndog => Barker", "CAT=Pet|DOG=Barker"},
        {"cat -> Pet\ndog -> \"Barker\"", "CAT=Pet|DOG=Barker"},
        {"cat - Pet\ndog: Barker\nemu = Bird\nyak\tOx", "CAT=Pet|DOG=Barker|EMU=Bird|YAK=Ox"},
        {"cat,Pet\ndog,Barker\nemu - Bird\nyak: Ox, hairy",
         "CAT=Pet|DOG=Barker 3:unsplit 4:unsplit"},
        {"cat (pet, furry)\n熊猫（国宝）", "CAT=pet, furry|熊猫=国宝"},
        {"cat     Pet, furry\nbadger  Digger\nemu     Bird",
         "CAT=Pet, furry|BADGER=Digger|EMU=Bird"},
        {"ice cream 冰淇淋\napple苹果，水果\npear-梨",
         "ICECREAM(3,5)=冰淇淋|APPLE=苹果，水果|PEAR=梨"},
        {"apple [ˈæpl] n. 苹果\nrun v. 跑；奔", "APPLE=[ˈæpl] n. 苹果|RUN=v. 跑；奔"},
        {"苹果 apple\n老虎 tiger", "苹果=apple|老虎=tiger"},
        {"苹果 一种水果\n老虎　森林之王", "苹果=一种水果|老虎=森林之王"},
        {"苹果 一种水果，很甜\n老虎 森林之王，有斑纹", "苹果=一种水果，很甜|老虎=森林之王，有斑纹"},
        {"春节——农历新年\n熊猫-国宝", "春节=农历新年|熊猫=国宝"},
        {"春节，农历新年,热闹\n熊猫，国宝\n长城,古迹", "春节=农历新年,热闹|熊猫=国宝|长城=古迹"},
        {"三人行，必有我师\t论语\n卡拉OK\t唱歌", "三人行必有我师(3,4)=论语|卡拉OK=唱歌"},
        {"卡拉OK\n熊猫", "卡拉OK|熊猫"},
        {"cat 60\ndog 25", "CAT@60|DOG@25"},
        {"ice cream\nhot dog\ncat", "ICECREAM(3,5)|HOTDOG(3,3)|CAT"},
        {"abandon v.放弃\nability n.能力", "ABANDON=v.放弃|ABILITY=n.能力"},
        {"熊猫 xióngmāo panda\n老虎 lǎohǔ tiger", "熊猫=xióngmāo panda|老虎=lǎohǔ tiger"},
        {"熊猫（xióngmāo）：国宝\n老虎（lǎohǔ）：猛兽", "熊猫=国宝|老虎=猛兽 -remark"},
        {"【春节】农历新年\n【熊猫】国宝，黑白色", "春节=农历新年|熊猫=国宝，黑白色"},
        {"春节（chūn jié）农历新年\n熊猫(xióng māo) panda", "春节=农历新年|熊猫=panda -remark"},
        {"春节（chūn jié）：新年\n熊猫（xióng māo）：国宝", "春节=新年|熊猫=国宝 -remark"},
        {"run v. 跑 n. 赛跑\nfast adj. 快的 adv. 快", "RUN=v. 跑 n. 赛跑|FAST=adj. 快的 adv. 快"},
        {"cat ...... Pet\ndog… Barker\nemu / Bird", "CAT=Pet|DOG=Barker|EMU=Bird"},
        {"cat - Pet\n  that purrs\ndog - Barker", "CAT=Pet|DOG=Barker 2:no_answer"},
        {"cat\u00a0-\u00a0Pet\u00a0\ndog - Barker", "CAT=Pet|DOG=Barker"},
        {"\"cat\";\"Pet, furry\"\n\"dog\";\"Barker, loud\"", "CAT=Pet, furry|DOG=Barker, loud"},
        {"cat,\"Pet\ndog,Barker", "CAT=\"Pet|DOG=Barker"},
        {"cat, \"Pet, furry\"\ndog,Barker", "CAT=Pet, furry|DOG=Barker"},
    };
    assert_all_read(cases, COUNT_OF(cases));
}

TEST(a_line_may_hold_many_rows)
{
    static const char *const cases[][2] = {
        {"cat, ice cream, dog, emu", "CAT|ICECREAM(3,5)|DOG|EMU"},
        {"cat; dog; emu", "CAT|DOG|EMU"},
        {"春节、熊猫", "春节|熊猫"},
        {"春节，熊猫，长城，月饼", "春节|熊猫|长城|月饼"},
        {"春节 熊猫 长城", "春节|熊猫|长城"},
        {"春节、熊猫、长城\n月饼、饺子、灯笼、", "春节|熊猫|长城|月饼|饺子|灯笼"},
        {"cat\tPet;dog\tBarker, loud;emu\tBird;", "CAT=Pet|DOG=Barker, loud|EMU=Bird"},
        {"cat - Pet, dog - Barker, emu - Bird", "CAT=Pet|DOG=Barker|EMU=Bird"},
        {"cat,Pet; furry", "CAT=Pet; furry"},
        {"cat,A pet that purrs, and sleeps", "CAT=A pet that purrs, and sleeps"},
        {"cat - Pet, furry, soft", "CAT=Pet, furry, soft"},
        {"cat: Furry pet", "CAT=Furry pet"},
        {"cat, furry pet", "CAT=furry pet"},
        {"cat (a furry pet)", "CAT=a furry pet"},
        {"cat\tA furry pet", "CAT=A furry pet"},
        {"[cat 熊猫", " 1:not_letters"},
        {"cat,Pet,60", "CAT=Pet@60"},
    };
    assert_all_read(cases, COUNT_OF(cases));
}

TEST(headers_numbers_and_other_columns_are_left_out_and_said)
{
    static const char *const cases[][2] = {
        {"Animal,Description\ncat,Pet", "CAT=Pet 1:heading"},
        {"Beast,Sound\ncat,purr\ndog,bark", "CAT=purr|DOG=bark 1:heading"},
        {"动物,叫声\ncat,喵\ndog,汪", "CAT=喵|DOG=汪 1:heading"},
        {"term,School period\nword,A unit of language",
         "TERM=School period|WORD=A unit of language"},
        {"#,Word,Part of speech,Meaning,Example\n1,cat,n.,Pet,I pat it", "CAT=Pet 1:heading -cell"},
        {"序号,单词,音标,中文释义\n1,cat,/kæt/,猫", "CAT=猫 1:heading -cell"},
        {"Word,Clue\ncat,Pet\nWord,Clue\ndog,Barker", "CAT=Pet|DOG=Barker 1:heading 3:heading"},
        {"Word,Clue,Score\ncat,Pet, furry,60\ndog,Barker,high",
         "DOG=Barker 1:heading 2:extra_cells -score"},
        {"Word,Score\ncat,60\ndog,70\nTotal,130", "CAT@60|DOG@70 1:heading 4:heading"},
        {"Word,Clue,Score", " 1:heading"},
        {"Time,Word,Clue\n2024/1/1 10:00,cat,Pet\n2024/1/1 10:01,dog,Barker",
         "CAT=Pet|DOG=Barker 1:heading -cell"},
        {"Across\n1. cat - Pet\n2. emu - Bird\nDown\n1. dog - Barker",
         "CAT=Pet|EMU=Bird|DOG=Barker 1:heading 4:heading -numbering"},
        {"一、词语\n1、春节：新年\n2、熊猫：国宝\n二、成语\n1、画蛇添足：多余",
         "春节=新年|熊猫=国宝|画蛇添足=多余 1:heading 4:heading -numbering"},
        {"一、春节\n二、熊猫", "春节|熊猫 -numbering"},
        {"Name: _____ Date: _____\ncat: Pet\nlord: ___ of the Rings",
         "CAT=Pet|LORD=___ of the Rings 1:heading"},
        {"Spelling words\ncat\ndog", "CAT|DOG 1:heading"},
        {"Pets:\ncat\nBirds:\nemu", "CAT|EMU 1:heading 3:heading"},
        {"Animals\n1) cat - Pet\n2) dog - Barker", "CAT=Pet|DOG=Barker 1:heading -numbering"},
        {"a. cat\nb. dog\n(c) emu\niv. yak", "CAT|DOG|EMU|YAK -numbering"},
        {"- cat: Pet\n* dog: Barker\n• emu: Bird", "CAT=Pet|DOG=Barker|EMU=Bird -numbering"},
        {"1、春节：新年\n2、熊猫：国宝\n③长城：古迹", "春节=新年|熊猫=国宝|长城=古迹 -numbering"},
        {"1. cat\tn.\tPet\n2. run\tv.\tDash", "CAT=Pet|RUN=Dash -numbering -cell"},
        {"1. cat\t60\tPet\n2. dog\t70\tBarker", "CAT=Pet@60|DOG=Barker@70 -numbering"},
        {"1.\tcat\n2.\tdog", "CAT|DOG -numbering"},
        {"1 - cat - Pet\n2 - dog - Barker", "CAT=Pet|DOG=Barker -numbering"},
        {"1. **cat** - Pet\n2. **dog** - Barker", "CAT=Pet|DOG=Barker -numbering -markup"},
        {"brisk (adj.) - Quick\nponder v. - Think", "BRISK=Quick|PONDER=Think -remark"},
        {"| Word | Clue |\n|---|---|\n| cat | Pet |", "CAT=Pet 1:heading 2:comment"},
        {"Pets,cat,Purrer\nPets,dog,Barker\nPets,emu,Bird", "CAT=Purrer|DOG=Barker|EMU=Bird -cell"},
        {"cat\tA furry pet\tI pat my cat\ndog\tIt barks a lot\tWalk the dog",
         "CAT=A furry pet|DOG=It barks a lot -cell"},
        {"一种红色的水果,苹果\n森林里的百兽之王,老虎", "苹果=一种红色的水果|老虎=森林里的百兽之王"},
        {"cat[sound:cat.mp3]\t\"Pet<br>furry <img src=\"\"c.png\"\">\"", "CAT=Pet furry -media"},
        {"#separator:Semicolon\n#html:false\ncat;<b>Pet</b>, a &amp; b",
         "CAT=<b>Pet</b>, a &amp; b 1:comment 2:comment"},
    };
    assert_all_read(cases, COUNT_OF(cases));
}

TEST(what_reads_two_ways_is_doubted)
{
    static const char *const cases[][2] = {
        {"cat a furry pet\ndog it barks", "CAT=a furry pet|DOG=it barks ?spaces"},
        {"CAT Pet\nDOG Barker", "CAT=Pet|DOG=Barker ?spaces"},
        {"gato cat\nperro dog\noso bear", "GATO=cat|PERRO=dog|OSO=bear ?spaces"},
        {"cat-pet\ndog-barker", "CAT=pet|DOG=barker ?hyphens"},
        {"cat\nA furry pet\n\ndog\nIt barks, loudly",
         "CAT=A furry pet|DOG=It barks, loudly ?lines"},
        {"Terms in this set (3)\ncat\nA furry pet\ndog\nIt barks\nemu\nBig bird",
         "CAT=A furry pet|DOG=It barks|EMU=Big bird 1:heading ?lines"},
        {"Word\nClue\ncat\nA pet\ndog\nIt barks\nemu\nBig bird\nyak\nAn ox",
         "CAT=A pet|DOG=It barks|EMU=Big bird|YAK=An ox 1:heading 2:heading ?lines"},
        {"1. cat\t3. emu\n2. dog\t4. yak", "CAT=3. emu|DOG=4. yak -numbering ?several"},
        {"cat 猫 emu 鸸鹋\ndog 狗 yak 牦牛", "CAT=猫 emu 鸸鹋|DOG=狗 yak 牦牛 ?several"},
        {"cat dog emu", "CAT|DOG|EMU ?rows"},
        {"cat, dog, emu\nyak, ant, bee", "CAT|DOG|EMU|YAK|ANT|BEE ?rows"},
        {"A pet,cat\nIt barks,dog\nBig bird,emu", "CAT=A pet|DOG=It barks|EMU=Big bird ?order"},
        {"熊猫\txióngmāo\tpanda\n老虎\tlǎohǔ\ttiger", "熊猫=xióngmāo|老虎=lǎohǔ -cell ?texts"},
        {"waterloo,1815\nhastings,1066", "WATERLOO@100|HASTINGS@100 -score ?numbers"},
    };
    assert_all_read(cases, COUNT_OF(cases));
}

TEST(a_choice_that_is_given_is_never_guessed_or_doubted)
{
    static const struct {
        struct list_format format;
        const char *text, *expected;
    } cases[] = {
        {{{[CHOICE_SEPARATOR] = true}},
         "break a leg\nwait: see, go",
         "BREAKALEG(5,1,3)|WAITSEEGO(4,3,2)"},
        {{{[CHOICE_SEPARATOR] = true}, SEPARATOR_SPACE}, "cat a pet", "CAT=a pet"},
        {{{[CHOICE_SEPARATOR] = true}, SEPARATOR_COMMA}, "Look: out,Beware", "LOOKOUT(4,3)=Beware"},
        {{{[CHOICE_HEADER] = true}}, "word,clue\ncat,Pet", "WORD=clue|CAT=Pet"},
        {{{[CHOICE_HEADER] = true}, .header_rows = 1}, "Beast,Kind\nCat,Pet", "CAT=Pet 1:heading"},
        {{{[CHOICE_COLUMNS] = true}, .column_count = 2, .roles = {COLUMN_CLUE, COLUMN_ANSWER}},
         "1815,waterloo",
         "WATERLOO=1815"},
        {{{[CHOICE_NUMBERED] = true}}, "E. coli", "ECOLI(1,4)"},
        {{{[CHOICE_HTML] = true}, .has_html = true}, "cat\t<b>Pet</b>", "CAT=Pet -markup"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_true(
            reads_as(cases[i].format, cases[i].text, strlen(cases[i].text), cases[i].expected));
}

TEST(utf16_is_read_and_binary_is_refused)
{
    assert_reads_as("\xff\xfe"
                    "c\0a\0t\0\t\0\xe9\0",
                    12, "CAT=é");
    assert_reads_as("caf\xe9,Bar", 8, "bad_encoding");
    assert_reads_as("\xfe\xff\0c\0a\0t", 8, "CAT");
    assert_reads_as("cat\0dog", 7, "bad_encoding");
}

TEST(oversized_rows_and_lists_are_named)
{
    struct buffer text = {0};
    buffer_printf(&text, "cat,%0301d\ndog,Barker\nemu,Bird\n%081d,x", 0, 0);
    for (char *at = text.data; *at; at++)
        *at = *at == '0' ? 'a' : *at;
    assert_reads_as(text.data, text.size, "DOG=Barker|EMU=Bird 1:long_clue 4:too_long");
    for (int i = 0; i < 100; i++)
        buffer_append_text(&text, "\nyak");
    assert_reads_as(text.data, text.size, "too_large");
    buffer_free(&text);
}

TEST(accents_can_be_kept)
{
    struct spelling spelling;
    assert_int_equal(spelling_read("an\xcc\x83o", 5, true, &spelling), SPELLING_OK);
    assert_string_equal(text_of(spelling.letters, spelling.length), "AÑO");
}

static uint64_t family_of(const char *text)
{
    struct spelling spelling;
    spelling_read(text, strlen(text), false, &spelling);
    return kinship_family(spelling.letters, spelling.length);
}

TEST(forms_of_a_word_are_one_family)
{
    static const char *const kin[][2] = {
        {"bake", "baking"}, {"bakes", "baked"}, {"stop", "stopped"}, {"city", "cities"},
        {"box", "boxes"},   {"pass", "passes"}, {"use", "uses"},     {"happy", "happiest"}};
    for (size_t i = 0; i < COUNT_OF(kin); i++) {
        assert_true(family_of(kin[i][0]) == family_of(kin[i][1]));
        assert_true(family_of(kin[i][0]) != family_of(kin[(i + 2) % COUNT_OF(kin)][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_load_as_people_save_them),
        cmocka_unit_test(typed_separators_part_an_answer_from_its_clue),
        cmocka_unit_test(a_line_may_hold_many_rows),
        cmocka_unit_test(headers_numbers_and_other_columns_are_left_out_and_said),
        cmocka_unit_test(what_reads_two_ways_is_doubted),
        cmocka_unit_test(a_choice_that_is_given_is_never_guessed_or_doubted),
        cmocka_unit_test(utf16_is_read_and_binary_is_refused),
        cmocka_unit_test(oversized_rows_and_lists_are_named),
        cmocka_unit_test(accents_can_be_kept),
        cmocka_unit_test(forms_of_a_word_are_one_family),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
