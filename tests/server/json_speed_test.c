#include "engine/base/alloc.h"
#include "server/runtime/json_speed.h"
#include "tests/support/testing.h"

/* Receipts hold digests of this text, so it must not differ by a byte. */
TEST(text_is_what_jansson_would_write)
{
    static const char *const documents[] = {
        "{}",
        "[]",
        "[[],{},null,true,false,0,-1,9223372036854775807,-9223372036854775808]",
        "{\"b\":{\"z\":1,\"a\":[0.1,1e300,2.0]},\"a\":{\"only\":\"\"}}",
        "{\"q\\\"\\n\":\"\\u0001\\t\\\\/\\u007f春\"}",
    };
    static const size_t flags[] = {0, JSON_SORT_KEYS, JSON_REAL_PRECISION(10)};
    json_keep_spare_blocks();
    for (size_t i = 0; i < COUNT_OF(documents) * COUNT_OF(flags); i++) {
        json_t *json = json_loads(documents[i / COUNT_OF(flags)], 0, NULL);
        char *expected = json_dumps(json, JSON_COMPACT | flags[i % COUNT_OF(flags)]);
        struct buffer text = {0};
        json_append(&text, json, flags[i % COUNT_OF(flags)]);
        assert_string_equal(text.data, expected);
        buffer_free(&text);
        free(expected);
        json_decref(json);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(text_is_what_jansson_would_write)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
