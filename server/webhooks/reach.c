#include "server/webhooks/reach.h"

#include "engine/base/text.h"
#include "generated/libcurl.h"

// clang-format off
#define IPV4(a, b, c, bits) {{{[10] = 0xff, 0xff, a, b, c}}, 96 + (bits)}
#define RANGES(...) {{__VA_ARGS__}, sizeof((struct address_range[]){__VA_ARGS__}) / sizeof(struct address_range)}
// clang-format on

static const struct address_ranges unicast = RANGES(IPV4(0, 0, 0, 0), {{{0x20}}, 3});

/* A gateway turns these into the IPv4 address in their last four bytes. */
static const struct address_ranges nat64 = RANGES({{{0, 0x64, 0xff, 0x9b}}, 96});

static const struct address_ranges special =
    RANGES(IPV4(0, 0, 0, 8),                 /* this host */
           IPV4(10, 0, 0, 8),                /* private */
           IPV4(100, 64, 0, 10),             /* shared by a carrier or an overlay network */
           IPV4(127, 0, 0, 8),               /* loopback */
           IPV4(169, 254, 0, 16),            /* link-local */
           IPV4(172, 16, 0, 12),             /* private */
           IPV4(192, 0, 0, 24),              /* protocol assignments */
           IPV4(192, 0, 2, 24),              /* documentation */
           IPV4(192, 88, 99, 24),            /* 6to4 relays */
           IPV4(192, 168, 0, 16),            /* private */
           IPV4(198, 18, 0, 15),             /* benchmarks */
           IPV4(198, 51, 100, 24),           /* documentation */
           IPV4(203, 0, 113, 24),            /* documentation */
           IPV4(224, 0, 0, 3),               /* multicast, reserved and broadcast */
           {{{0x20, 0x01}}, 23},             /* protocol assignments, with Teredo's tunnels */
           {{{0x20, 0x01, 0x0d, 0xb8}}, 32}, /* documentation */
           {{{0x20, 0x02}}, 16},             /* 6to4's tunnels */
           {{{0x3f, 0xff}}, 20}              /* documentation */
    );

bool webhook_may_reach(struct ip_address address, const struct address_ranges *allowed)
{
    if (ranges_hold(allowed, address))
        return true;
    if (ranges_hold(&nat64, address))
        address = ip_address_from_ipv4(address.bytes + IPV4_OFFSET);
    return ranges_hold(&unicast, address) && !ranges_hold(&special, address);
}

static bool check_host(char *host, const struct address_ranges *allowed, struct error *err)
{
    struct ip_address address;
    host += host[0] == '[';
    host[strcspn(host, "]")] = '\0';
    return !ip_address_parse(host, &address) || webhook_may_reach(address, allowed) ||
           error_field(err, "url",
                       "%s is not a public address, and --webhook-allow does not name it", host) ||
           error_cause(err, "not_public");
}

bool webhook_check_url(const char *url, const struct address_ranges *allowed, struct error *err)
{
    CURLU *parts = curl_url();
    char *scheme = NULL, *host = NULL;
    bool is_web = !curl_url_set(parts, CURLUPART_URL, url, 0) &&
                  !curl_url_get(parts, CURLUPART_SCHEME, &scheme, 0) &&
                  (text_equal(scheme, "http") || text_equal(scheme, "https")) &&
                  !curl_url_get(parts, CURLUPART_HOST, &host, 0);
    bool ok = is_web ? check_host(host, allowed, err)
                     : error_field(err, "url", "url must be a whole http:// or https:// address") ||
                           error_cause(err, "not_http");
    curl_free(scheme);
    curl_free(host);
    curl_url_cleanup(parts);
    return ok;
}
