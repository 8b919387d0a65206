#include "tests/bench/load/load.h"

#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum relay_stage { UNUSED, CONNECTED, UPGRADED, WATCHING };

static enum relay_stage stages[MAX_SOCKETS];

/* Relies on the benchmark to send one whole frame at a time, masked with zeros. */
static void relay(int sender, uint8_t *frame, size_t size)
{
    size_t header_size = frame[1] == 0xfe ? 4 : 2;
    frame[1] &= 0x7f;
    memmove(frame + 4, frame, header_size);
    for (int descriptor = 0; descriptor < MAX_SOCKETS; descriptor++)
        if (stages[descriptor] == WATCHING && descriptor != sender)
            checked(write(descriptor, frame + 4, size - 4), "write");
}

static void serve(int descriptor)
{
    static const char upgraded[] = "HTTP/1.1 101 Switching Protocols\r\n\r\n";
    static uint8_t bytes[1 << 16];
    ssize_t size = read(descriptor, bytes, sizeof bytes);
    if (size <= 0) {
        close(descriptor);
        stages[descriptor] = UNUSED;
    } else if (stages[descriptor] == WATCHING) {
        relay(descriptor, bytes, (size_t)size);
    } else if (++stages[descriptor] == UPGRADED) {
        checked(write(descriptor, upgraded, sizeof upgraded - 1), "write");
    } else {
        checked(write(descriptor, "\x81\x02{}", 4), "write");
    }
}

int run_bare_relay(void)
{
    struct sockaddr_in address = loopback(0);
    int listener = checked(socket(AF_INET, SOCK_STREAM, 0), "socket");
    int poller = checked(epoll_create1(0), "epoll_create1");
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    checked(bind(listener, (struct sockaddr *)&address, sizeof address), "bind");
    checked(listen(listener, SOMAXCONN), "listen");
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    dprintf(STDOUT_FILENO, "%d\n", ntohs(address.sin_port));
    watch_descriptor(poller, listener);
    watch_descriptor(poller, STDIN_FILENO);
    for (;;) {
        struct epoll_event event;
        checked(epoll_wait(poller, &event, 1, -1), "epoll_wait");
        if (event.data.fd == STDIN_FILENO)
            return 0;
        if (event.data.fd != listener) {
            serve(event.data.fd);
            continue;
        }
        int descriptor = checked(accept(listener, NULL, NULL), "accept");
        watch_descriptor(poller, descriptor);
        stages[descriptor] = CONNECTED;
    }
}
