/* Where webhooks may go, as a pure function: nothing here opens a socket. */
#include "server/webhooks/reach.h"
#include "tests/support/testing.h"

static struct address_ranges ranges(const char *list)
{
    struct address_ranges parsed;
    struct error err;
    assert_true(ranges_parse(list, "the list", &parsed, &err));
    return parsed;
}

static void only_public_or_allowed_addresses_are_reached(void **state)
{
    (void)state;
    static const struct {
        const char *address, *allowed;
        bool is_reached;
    } cases[] = {
        {"9.255.255.255", "", true},
        {"10.0.0.0", "", false},
        {"10.255.255.255", "", false},
        {"11.0.0.0", "", true},
        {"0.0.0.0", "", false},
        {"100.63.255.255", "", true},
        {"100.64.0.0", "", false},
        {"100.128.0.0", "", true},
        {"127.0.0.1", "", false},
        {"127.9.9.9", "", false},
        {"169.254.0.1", "", false},
        {"172.15.255.255", "", true},
        {"172.16.0.0", "", false},
        {"172.31.255.255", "", false},
        {"172.32.0.0", "", true},
        {"192.168.1.1", "", false},
        {"198.19.0.1", "", false},
        {"223.255.255.255", "", true},
        {"224.0.0.1", "", false},
        {"255.255.255.255", "", false},
        {"::", "", false},
        {"::1", "", false},
        {"::127.0.0.1", "", false},
        {"::ffff:127.0.0.1", "", false},
        {"::ffff:11.0.0.0", "", true},
        {"64:ff9b::10.0.0.1", "", false},
        {"64:ff9b::11.0.0.1", "", true},
        {"64:ff9b:1::1", "", false},
        {"2002:7f00:1::", "", false},
        {"2001::1", "", false},
        {"2001:200::1", "", true},
        {"2a00::1", "", true},
        {"fd00::1", "", false},
        {"fe80::1", "", false},
        {"fec0::1", "", false},
        {"ff02::1", "", false},
        {"127.0.0.1", "127.0.0.1", true},
        {"127.0.0.2", "127.0.0.1", false},
        {"::1", "127.0.0.0/8", false},
        {"10.1.2.3", "::1, 10.1.0.0/16", true},
        {"fd00::1", "fd00::/8", true},
        {"10.2.0.0", "::1, 10.1.0.0/16", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ip_address address;
        struct address_ranges allowed = ranges(cases[i].allowed);
        assert_true(ip_address_parse(cases[i].address, &address));
        if (webhook_may_reach(address, &allowed) != cases[i].is_reached)
            fail_msg("%s, with \"%s\" allowed", cases[i].address, cases[i].allowed);
    }
}

static void urls_are_taken_or_refused(void **state)
{
    (void)state;
    static const struct {
        const char *url;
        bool is_taken;
    } cases[] = {
        {"https://club.example/hook?a=1", true},
        {"HTTP://user:word@club.example:8080", true},
        {"http://10.1.0.1/", true},
        {"http://10.2.0.1/", false},
        {"http://127.1/", false},
        {"http://2130706433/", false},
        {"http://[::1]:80/", false},
        {"club.example/hook", false},
        {"ftp://club.example/", false},
        {"file:///hook", false},
        {"https://club.example/a b", false},
    };
    struct address_ranges allowed = ranges("10.1.0.0/16");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err;
        if (webhook_check_url(cases[i].url, &allowed, &err) != cases[i].is_taken)
            fail_msg("%s", cases[i].url);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_public_or_allowed_addresses_are_reached),
        cmocka_unit_test(urls_are_taken_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
