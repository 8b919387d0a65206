#include "engine/base/html.h"
#include "tests/support/testing.h"

TEST(html_reads_as_a_browser_shows_it)
{
    static const struct {
        const char *html, *line, *safe;
        unsigned losses; /* of the line */
    } cases[] = {
        {"", "", ""},
        {"S&atilde;o, &euro;5 &times; 2, It&#146;s &#x1F600;", "São, €5 × 2, It’s 😀",
         "São, €5 × 2, It’s 😀"},
        {"10<sup>2</sup> H<sub>2</sub>O 1<SUP>st</SUP> e<sup>-x</sup>", "10² H₂O 1ˢᵗ e⁻ˣ",
         "10<sup>2</sup> H<sub>2</sub>O 1<sup>st</sup> e<sup>-x</sup>"},
        {"2<sup>Q</sup> x<sub>yz</sub>", "2^Q x_(yz)", "2<sup>Q</sup> x<sub>yz</sub>"},
        {"R&B, x<y, y>z, <3, a<b", "R&B, x<y, y>z, <3, a<b",
         "R&amp;B, x&lt;y, y&gt;z, &lt;3, a&lt;b"},
        {"<p>One</p>\n<p>two<br/> three</p><!-- no -->", "One two three", "One<br>two<br>three"},
        {"<i class=x>Emma", "Emma", "<i>Emma</i>", HTML_LOST_FORMATTING},
        {"<a href='javascript:x()'>Go</a>", "Go", "Go", HTML_LOST_FORMATTING},
        {"A<script>if (a<b) x('<i>')</script>B", "AB", "AB", HTML_LOST_CONTENT},
        {"A<img src=x onerror=x()><svg onload=x()>", "A", "A", HTML_LOST_CONTENT},
        {"&lt;script&gt;", "<script>", "&lt;script&gt;"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        unsigned losses = 0, ignored = 0;
        char *line = html_to_line(cases[i].html, &losses);
        char *safe = html_make_safe(cases[i].html, &ignored);
        if (!text_equal(line, cases[i].line) || !text_equal(safe, cases[i].safe) ||
            losses != cases[i].losses)
            fail_msg("%s: \"%s\", \"%s\", losses %u", cases[i].html, line, safe, losses);
        free(line);
        free(safe);
    }
}

TEST(deep_nesting_loses_no_word)
{
    struct buffer html = {0};
    for (int i = 0; i < 50000; i++)
        buffer_append_text(&html, "<b><sup><table>");
    buffer_append_text(&html, "end");
    unsigned losses = 0;
    char *safe = html_make_safe(html.data, &losses);
    assert_non_null(strstr(safe, ">end</"));
    free(safe);
    buffer_free(&html);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(html_reads_as_a_browser_shows_it),
        cmocka_unit_test(deep_nesting_loses_no_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
