#include "server/runtime/message.h"

#include "engine/base/alloc.h"
#include "server/runtime/json_speed.h"

#include <assert.h>
#include <string.h>

struct message *message_from_bytes(const void *bytes, size_t size, bool binary)
{
    struct message *message = xmalloc(sizeof *message + size);
    *message = (struct message){.references = 1, .binary = binary, .size = size};
    if (size)
        memcpy(message->bytes, bytes, size);
    return message;
}

struct message *message_from_json(json_t *json)
{
    struct buffer text = {0};
    assert(json);
    buffer_reserve(&text, 255);
    json_append(&text, json, JSON_REAL_PRECISION(10));
    struct message *message = message_from_bytes(text.data, text.size, false);
    buffer_free(&text);
    json_decref(json);
    return message;
}

struct message *message_retain(struct message *message)
{
    message->references++;
    return message;
}

void message_release(struct message *message)
{
    if (message && --message->references == 0)
        free(message);
}
