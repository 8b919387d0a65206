/* Makes signed posts through libcurl, any number at once, on a thread of its own. Call from the
 * loop thread. */
#pragma once

#include "server/runtime/loop.h"
#include "server/runtime/ranges.h"

enum { POST_TIMEOUT_MS = 15000 };

struct courier;

/* Embed it. It and its texts belong to the courier until `done`. */
struct post {
    const char *url, *secret, *id, *body;
    void (*done)(struct post *post); /* on the loop; may free it */

    int status;          /* the receiver's, or 0 */
    const char *failure; /* without a status, a static word for the cause */
    int64_t duration_ms;

    /* The courier's own. */
    struct loop_message message;
    const struct address_ranges *allowed;
    void *transfer, *headers;
    bool was_blocked, has_connected;
    size_t answer_bytes;
};

/* `allowed` must outlive it. */
struct courier *courier_create(struct loop *loop, const struct address_ranges *allowed);
void courier_send(struct courier *courier, struct post *post);
/* Posts that are under way end with the failure "stopped", in a later turn of the loop. */
void courier_destroy(struct courier *courier);
