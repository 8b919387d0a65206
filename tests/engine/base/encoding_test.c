#include "engine/base/encoding.h"
#include "tests/support/testing.h"

#define BYTES(literal) literal, sizeof(literal) - 1

TEST(text_is_in_the_declared_encoding_or_is_refused)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *name, *text, *code;
    } cases[] = {
        {BYTES(""), NULL, ""},
        {BYTES("熊猫 café"), NULL, "熊猫 café"},
        {BYTES("\xef\xbb\xbf熊"), "big5", "熊"},
        {BYTES("\xff\xfez\0\x8a\x71"), NULL, "z熊"},
        {BYTES("\xfe\xff\0z\x71\x8a"), "gb18030", "z熊"},
        {BYTES("\xff\xfe\0\0z\0\0\0"), NULL, "z"},
        {BYTES("\xba\xb5\xbf\xdf"), "big5", "熊貓"},
        {BYTES("\xd0\xdc\xc3\xa8"), "GB18030", "熊猫"},
        {BYTES("caf\xe9"), "windows-1252", "café"},
        {BYTES("viet"), "windows-1258", "viet"},
        {BYTES("z\0y\0"), "utf-16le", "zy"},
        {BYTES("\xba\xb5\xbf\xdf"), .code = "bad_encoding"},
        {BYTES("caf\xe9"), .code = "bad_encoding"},
        {BYTES("z\0y\0"), .code = "bad_encoding"},
        {BYTES("\xed\xa0\x80"), .code = "bad_encoding"},
        {BYTES("\xf4\x90\x80\x80"), .code = "bad_encoding"},
        {BYTES("\xff\xfez"), .code = "bad_encoding"},
        {BYTES("PK\3\4"), "windows-1252", .code = "not_text"},
        {BYTES("z"), "klingon", .code = "unknown_encoding"},
        {BYTES("\xe9"), "utf-8//IGNORE", .code = "unknown_encoding"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buffer text = {0};
        struct error err = {0};
        bool ok = encoding_decode(cases[i].bytes, cases[i].size, cases[i].name, &text, &err);
        if (!(ok ? text_equal(text.data, cases[i].text) : text_equal(err.code, cases[i].code)))
            fail_msg("row %zu: %s", i, ok ? text.data : err.detail);
        buffer_free(&text);
    }
}

TEST(a_refusal_names_the_line_far_into_a_file)
{
    struct buffer bytes = {0}, text = {0};
    struct error err;
    for (int line = 0; line < 9000; line++)
        buffer_append_text(&bytes, "熊猫\r\n");
    buffer_append_text(&bytes, "caf\xe9\r\n");
    assert_false(encoding_decode(bytes.data, bytes.size, NULL, &text, &err));
    assert_non_null(strstr(err.detail, "line 9001 is not text in the encoding UTF-8"));
    buffer_free(&bytes);
    buffer_free(&text);
}

TEST(replaced_bytes_are_counted)
{
    struct buffer text = {0};
    struct error err;
    size_t replaced;
    assert_true(
        encoding_decode_replacing(BYTES("#O G\xf6sta\0\xe9"), NULL, &text, &replaced, &err));
    assert_string_equal(text.data, "#O G\uFFFDsta\uFFFD\uFFFD");
    assert_int_equal(replaced, 3);
    buffer_free(&text);
}

TEST(lines_come_to_end_alike)
{
    struct buffer text = {0};
    buffer_append_text(&text, "a\r\nb\rc\r\r\n\uFEFFd\n\x1a");
    encoding_unify_lines(&text);
    assert_string_equal(text.data, "a\nb\nc\nd\n");
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_in_the_declared_encoding_or_is_refused),
        cmocka_unit_test(a_refusal_names_the_line_far_into_a_file),
        cmocka_unit_test(replaced_bytes_are_counted),
        cmocka_unit_test(lines_come_to_end_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
