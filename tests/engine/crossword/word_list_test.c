#include "engine/crossword/words/kinship.h"
#include "engine/crossword/words/spelling.h"
#include "tests/engine/crossword/grids.h"
#include "tests/support/testing.h"

/* Words as "ANSWER(enumeration)=clue@score", then skipped rows as "line:code". */
static void assert_reads_as(const char *bytes, size_t size, const char *expected)
{
    struct word_list list = {.max_rows = 100};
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
                      skip_texts[list.skipped[i].reason].code);
    assert_string_equal(text.size ? text.data : "", expected);
    buffer_free(&text);
    word_list_free(&list);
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
        {"My list\n\nNo;Clue;Answer\n1;Pet;cat", "CAT=Pet 1:heading 3:heading"},
        {"My pets\ncat;60\ndog;50\nemu;50", "CAT@60|DOG|EMU 1:heading"},
        {"Milky Way\ncat,Pet\ndog", "MILKYWAY(5,3)|CAT=Pet|DOG"},
        {"```csv\ncat,Pet\n```", "CAT=Pet 1:comment 3:comment"},
        {"cat\ndog\ncat\nant\ndog\n", "CAT|DOG|ANT 3:duplicate 5:duplicate"},
        {"sep=;\ncat;Pet", "CAT=Pet 1:heading"},
        {"1,cat,Pet\n2,dog,Barker", "CAT=Pet|DOG=Barker"},
        {"A pet,cat\nIt barks,dog\nBig bird,emu", "CAT=A pet|DOG=It barks|EMU=Big bird"},
        {"\"cat\",\"A \"\"pet\"\",\nfurry\"\n\"x\",y", "CAT=A \"pet\", furry 3:too_short"},
        {"cat,\"Tom\" is one\ndog,Barker", "CAT=\"Tom\" is one|DOG=Barker"},
        {"CAT;60\nDOG;25\nEMU", "CAT@60|DOG@25|EMU"},
        {"CAT;60;Pet\nDOG;250;Barker", "CAT=Pet@60|DOG=Barker@100"},
        {"CAT;6.0E+01\nDOG;２５\nEMU;49,5\nYAK;1e999", "CAT@60|DOG@25|EMU@49|YAK@100"},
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
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_reads_as(cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

TEST(utf16_is_read_and_binary_is_refused)
{
    assert_reads_as("\xff\xfe"
                    "c\0a\0t\0\t\0\xe9\0",
                    12, "CAT=é");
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
        cmocka_unit_test(utf16_is_read_and_binary_is_refused),
        cmocka_unit_test(oversized_rows_and_lists_are_named),
        cmocka_unit_test(accents_can_be_kept),
        cmocka_unit_test(forms_of_a_word_are_one_family),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
