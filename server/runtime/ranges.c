#include "server/runtime/ranges.h"

#include "engine/base/text.h"

#include <arpa/inet.h>

static const struct ip_address any_ipv4 = {{[10] = 0xff, [11] = 0xff}};

bool ip_address_parse(const char *text, struct ip_address *address)
{
    *address = any_ipv4;
    return inet_pton(AF_INET, text, address->bytes + IPV4_OFFSET) == 1 ||
           inet_pton(AF_INET6, text, address->bytes) == 1;
}

struct ip_address ip_address_from_ipv4(const void *four_bytes)
{
    struct ip_address address = any_ipv4;
    memcpy(address.bytes + IPV4_OFFSET, four_bytes, 4);
    return address;
}

bool ip_address_is_ipv4(struct ip_address address)
{
    return memcmp(address.bytes, any_ipv4.bytes, IPV4_OFFSET) == 0;
}

static bool parse_range(char *text, struct address_range *range)
{
    const char *address = strsep(&text, "/");
    int64_t most = strchr(address, ':') ? 128 : 32, bits = most;
    if (!ip_address_parse(address, &range->start) || (text && !text_to_int64(text, &bits)) ||
        bits < 0 || bits > most)
        return false;
    range->bits = (int)(bits + 128 - most);
    return true;
}

bool ranges_parse(const char *list, const char *option, struct address_ranges *ranges,
                  struct error *err)
{
    *ranges = (struct address_ranges){0};
    for (size_t length; list += strspn(list, ", "), (length = strcspn(list, ", "));
         list += length) {
        char text[64];
        text_copy(text, length < sizeof text ? length + 1 : 1, list);
        if (ranges->count == MAX_ADDRESS_RANGES)
            return error_set(err, ERR_INVALID, "bad_usage",
                             "%s takes at most %d addresses; use ranges", option,
                             MAX_ADDRESS_RANGES);
        if (!parse_range(text, &ranges->items[ranges->count++]))
            return error_set(err, ERR_INVALID, "bad_usage",
                             "in %s, %.*s is not an address or a range such as 10.0.0.0/8", option,
                             (int)length, list);
    }
    return true;
}

bool ranges_hold(const struct address_ranges *ranges, struct ip_address address)
{
    for (size_t i = 0; i < ranges->count; i++) {
        const uint8_t *start = ranges->items[i].start.bytes;
        int whole = ranges->items[i].bits / 8, rest = ranges->items[i].bits % 8;
        if (memcmp(address.bytes, start, (size_t)whole) == 0 &&
            (!rest || (address.bytes[whole] ^ start[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}
