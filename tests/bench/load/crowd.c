#include "tests/bench/load/load.h"

#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { OPCODE_PING = 9 };

struct crowd_reader {
    uint8_t header[10];
    size_t header_size;
    uint64_t unread; /* of the current payload */
};

static struct crowd_reader readers[MAX_SOCKETS];
static unsigned long long messages, payload_bytes, sockets;

static int open_socket(int port, const char *greeting)
{
    static const char upgrade[] =
        "GET /api/v1/ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
        "AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    struct sockaddr_in address = loopback(port);
    int descriptor = checked(socket(AF_INET, SOCK_STREAM, 0), "socket");
    char answer[512] = "";
    checked(connect(descriptor, (struct sockaddr *)&address, sizeof address), "connect");
    checked(write(descriptor, upgrade, sizeof upgrade - 1), "write");
    checked(read(descriptor, answer, sizeof answer - 1), "read");
    checked(strstr(answer, " 101 ") ? 0 : -1, answer);
    /* Masked with zeros. */
    uint8_t frame[6 + 125] = {0x81};
    size_t size = strlen(greeting);
    checked(size <= 125 ? 0 : -1, "the greeting is too long");
    frame[1] = (uint8_t)(0x80 | size);
    memcpy(frame + 6, greeting, frame[1] & 0x7f);
    checked(write(descriptor, frame, 6 + size), "write");
    return descriptor;
}

static void take_header_byte(int descriptor, uint8_t byte)
{
    struct crowd_reader *reader = &readers[descriptor];
    reader->header[reader->header_size++] = byte;
    uint8_t length = reader->header[1];
    size_t needed = length == 127 ? 10 : length == 126 ? 4 : 2;
    if (reader->header_size < needed)
        return;
    reader->unread = needed == 2 ? length : 0;
    for (size_t i = 2; i < needed; i++)
        reader->unread = reader->unread << 8 | reader->header[i];
    reader->header_size = 0;
    if ((reader->header[0] & 0xf) == OPCODE_PING) {
        /* The server's pings hold a full stop, which the pong must repeat. */
        checked(write(descriptor, "\x8a\x81\0\0\0\0.", 7), "write");
    } else {
        messages++;
        payload_bytes += reader->unread;
    }
}

static void drain(int descriptor)
{
    static uint8_t bytes[1 << 16];
    struct crowd_reader *reader = &readers[descriptor];
    ssize_t size = read(descriptor, bytes, sizeof bytes);
    if (size <= 0) {
        close(descriptor);
        sockets--;
    }
    for (ssize_t at = 0; at < size;) {
        uint64_t skipped =
            reader->unread < (uint64_t)(size - at) ? reader->unread : (uint64_t)(size - at);
        reader->unread -= skipped;
        at += (ssize_t)skipped;
        if (at < size)
            take_header_byte(descriptor, bytes[at++]);
    }
}

int run_crowd(int port, int count, const char *greeting)
{
    int poller = checked(epoll_create1(0), "epoll_create1");
    struct epoll_event events[1024];
    for (int opened = 0; opened < count; opened++, sockets++) {
        watch_descriptor(poller, open_socket(port, greeting));
        /* The first sockets must answer pings while the rest are opening. */
        for (int ready = epoll_wait(poller, events, 1024, 0); ready > 0; ready--)
            drain(events[ready - 1].data.fd);
    }
    watch_descriptor(poller, STDIN_FILENO);
    for (;;) {
        char line[64];
        int ready = checked(epoll_wait(poller, events, 1024, -1), "epoll_wait");
        for (int i = 0; i < ready; i++) {
            if (events[i].data.fd != STDIN_FILENO)
                drain(events[i].data.fd);
            else if (read(STDIN_FILENO, line, sizeof line) > 0)
                dprintf(STDOUT_FILENO, "%llu %llu %llu\n", messages, payload_bytes, sockets);
            else
                return 0;
        }
        /* Were it always waiting, the server would pay to wake it for every write. */
        if (ready < 1024)
            usleep(2000);
    }
}
