#include "server/runtime/json_speed.h"

#include "engine/base/alloc.h"

#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>

static int append_piece(const char *bytes, size_t size, void *text)
{
    buffer_append(text, bytes, size);
    return 0;
}

static void append_by_jansson(struct buffer *text, const json_t *json, size_t flags)
{
    json_dump_callback(json, append_piece, text, flags | JSON_COMPACT | JSON_ENCODE_ANY);
}

static void append_string(struct buffer *text, const char *string, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)string[i] < ' ' || string[i] == '"' || string[i] == '\\') {
            json_t *escaped = json_stringn_nocheck(string, length);
            append_by_jansson(text, escaped, 0);
            json_decref(escaped);
            return;
        }
    }
    buffer_reserve(text, length + 2);
    char *quoted = text->data + text->size;
    quoted[0] = '"';
    memcpy(quoted + 1, string, length);
    memcpy(quoted + 1 + length, "\"", 2);
    text->size += length + 2;
}

static void append_members(struct buffer *text, const json_t *json, size_t flags)
{
    const char *key, *separator = "{";
    json_t *value;
    json_object_foreach ((json_t *)json, key, value) {
        buffer_append_byte(text, *separator);
        append_string(text, key, strlen(key));
        buffer_append_byte(text, ':');
        json_append(text, value, flags);
        separator = ",";
    }
    buffer_append_text(text, json_object_size(json) ? "}" : "{}");
}

void json_append(struct buffer *text, const json_t *json, size_t flags)
{
    if (json_is_string(json)) {
        append_string(text, json_string_value(json), json_string_length(json));
    } else if (json_is_integer(json)) {
        buffer_append_integer(text, json_integer_value(json));
    } else if (json_is_array(json)) {
        for (size_t i = 0; i < json_array_size(json); i++) {
            buffer_append_byte(text, i ? ',' : '[');
            json_append(text, json_array_get(json, i), flags);
        }
        buffer_append_text(text, json_array_size(json) ? "]" : "[]");
    } else if (json_is_object(json) && !(flags & JSON_SORT_KEYS && json_object_size(json) > 1)) {
        append_members(text, json, flags);
    } else if (json_is_object(json) || json_is_real(json)) {
        append_by_jansson(text, json, flags);
    } else {
        buffer_append_text(text, json_is_true(json)    ? "true"
                                 : json_is_false(json) ? "false"
                                                       : "null");
    }
}

/* Classes of 24, 40, ... 136 bytes, which are the sizes that glibc's blocks really have. */
enum { SMALLEST = 24, STEP = 16, CLASSES = 8, MOST_SPARE = 4096 };

struct spare_block {
    struct spare_block *next;
};

static _Thread_local struct spare_blocks {
    struct spare_block *first[CLASSES];
    int counts[CLASSES];
    bool is_registered;
} spares;
static pthread_key_t at_thread_exit;

static void *allocate(size_t size)
{
    size_t kind = size <= SMALLEST ? 0 : (size - SMALLEST + STEP - 1) / STEP;
    struct spare_block *block = kind < CLASSES ? spares.first[kind] : NULL;
    if (!block)
        return malloc(size);
    spares.first[kind] = block->next;
    spares.counts[kind]--;
    return block;
}

static void release(void *block)
{
    size_t size = malloc_usable_size(block), kind = (size - SMALLEST) / STEP;
    if (size < SMALLEST || kind >= CLASSES || spares.counts[kind] == MOST_SPARE) {
        free(block);
        return;
    }
    if (!spares.is_registered)
        spares.is_registered = pthread_setspecific(at_thread_exit, &spares) == 0;
    *(struct spare_block *)block = (struct spare_block){spares.first[kind]};
    spares.first[kind] = block;
    spares.counts[kind]++;
}

static void free_spares(void *unused)
{
    (void)unused;
    for (size_t kind = 0; kind < CLASSES; kind++)
        while (spares.counts[kind])
            free(allocate(SMALLEST + kind * STEP));
}

void json_keep_spare_blocks(void)
{
    pthread_key_create(&at_thread_exit, free_spares);
    json_set_alloc_funcs(allocate, release);
}
