/* A growable run of bytes. Zero-initialise it; once written to, `data` ends in an uncounted NUL. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_append_text(struct buffer *buffer, const char *text);
void buffer_append_byte(struct buffer *buffer, int byte);
void buffer_append_integer(struct buffer *buffer, int64_t value);
/* Makes room for `size` more bytes at once. */
void buffer_reserve(struct buffer *buffer, size_t size);
/* Appends the low `size` bytes of `value`, least significant first. */
void buffer_append_le(struct buffer *buffer, uint64_t value, size_t size);
void buffer_printf(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void buffer_free(struct buffer *buffer);
