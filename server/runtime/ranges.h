/* IP addresses, and lists of their ranges. */
#pragma once

#include "engine/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_ADDRESS_RANGES = 32, IPV4_OFFSET = 12 };

/* IPv4 is held in its IPv6 form, ::ffff:a.b.c.d. */
struct ip_address {
    uint8_t bytes[16];
};

/* Zero-initialise it to hold none. */
struct address_ranges {
    struct address_range {
        struct ip_address start;
        int bits;
    } items[MAX_ADDRESS_RANGES];
    size_t count;
};

bool ip_address_parse(const char *text, struct ip_address *address);
struct ip_address ip_address_from_ipv4(const void *four_bytes);
bool ip_address_is_ipv4(struct ip_address address);

/* Reads addresses and CIDR ranges, separated by commas. `option` names the list in an error. */
bool ranges_parse(const char *list, const char *option, struct address_ranges *ranges,
                  struct error *err);
bool ranges_hold(const struct address_ranges *ranges, struct ip_address address);
