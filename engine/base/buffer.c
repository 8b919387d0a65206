#include "engine/base/buffer.h"

#include "engine/base/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void buffer_reserve(struct buffer *buffer, size_t size)
{
    if (!buffer->data || buffer->size + size >= buffer->capacity)
        buffer->data = xgrow(buffer->data, &buffer->capacity, buffer->size + size + 1, 1);
}

static char *extend(struct buffer *buffer, size_t size)
{
    buffer_reserve(buffer, size);
    char *start = buffer->data + buffer->size;
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return start;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    char *start = extend(buffer, size);
    if (size)
        memcpy(start, bytes, size);
}

void buffer_append_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_append_byte(struct buffer *buffer, int byte)
{
    *extend(buffer, 1) = (char)byte;
}

void buffer_append_integer(struct buffer *buffer, int64_t value)
{
    char digits[20], *start = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--start = '-';
    buffer_append(buffer, start, (size_t)(digits + sizeof digits - start));
}

void buffer_append_le(struct buffer *buffer, uint64_t value, size_t size)
{
    char *start = extend(buffer, size);
    for (size_t i = 0; i < size; i++)
        start[i] = (char)(value >> (8 * i));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(extend(buffer, size), size + 1, format, arguments);
    va_end(arguments);
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
