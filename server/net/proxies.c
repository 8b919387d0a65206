#include "server/net/proxies.h"

#include <arpa/inet.h>
#include <string.h>

bool proxies_trust(const struct address_ranges *proxies, const char *address)
{
    struct ip_address parsed;
    return proxies->count && ip_address_parse(address, &parsed) && ranges_hold(proxies, parsed);
}

void proxies_find_client(const struct address_ranges *proxies, const char *peer,
                         char *forwarded_for, char *client, size_t size)
{
    struct ip_address address, earlier;
    ip_address_parse(peer, &address);
    while (forwarded_for && ranges_hold(proxies, address)) {
        char *comma = strrchr(forwarded_for, ','), *last = comma ? comma + 1 : forwarded_for;
        last += strspn(last, " ");
        last[strcspn(last, " ")] = '\0';
        if (!ip_address_parse(last, &earlier))
            break;
        address = earlier;
        if (!comma)
            break;
        *comma = '\0';
    }
    bool is_ipv4 = ip_address_is_ipv4(address);
    if (!is_ipv4)
        memset(address.bytes + 8, 0, 8);
    inet_ntop(is_ipv4 ? AF_INET : AF_INET6, address.bytes + (is_ipv4 ? IPV4_OFFSET : 0), client,
              (socklen_t)size);
}
