/* Bytes for clients, serialised once and shared by reference. Counts are not atomic: a worker may
 * make a message, but from then on it belongs to the loop thread. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { MESSAGE_HEADROOM = 16 };

struct message {
    unsigned references;
    bool binary, is_state;
    size_t size;
    int64_t seq;                              /* of the event or state that it carries, or 0 */
    unsigned char headroom[MESSAGE_HEADROOM]; /* the socket layer writes its frame header here */
    unsigned char bytes[];
};

struct message *message_from_bytes(const void *bytes, size_t size, bool binary);
/* Takes the reference to `json`. */
struct message *message_from_json(json_t *json);
struct message *message_retain(struct message *message);
/* Accepts NULL. */
void message_release(struct message *message);
