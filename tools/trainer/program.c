#include "tools/trainer/program.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

void program_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_BAD_INPUT);
}

struct buffer program_read(const char *path)
{
    struct buffer bytes = {0};
    struct error err;
    if (!cli_read_file(path, (size_t)1 << 30, &bytes, &err))
        program_fail("%s", err.detail);
    return bytes;
}

struct buffer program_read_text(const char *path)
{
    struct buffer text = program_read(path);
    if (strlen(text.data) != text.size)
        program_fail("%s is not UTF-8 text", path);
    if (strncmp(text.data, "\xef\xbb\xbf", 3) == 0) {
        text.size -= 3;
        memmove(text.data, text.data + 3, text.size + 1);
    }
    return text;
}

void program_read_exactly(const char *path, void *bytes, size_t size)
{
    struct buffer file = program_read(path);
    if (file.size != size)
        program_fail("%s has %zu bytes where %zu are expected", path, file.size, size);
    memcpy(bytes, file.data, size);
    buffer_free(&file);
}

void program_write(const char *path, const void *bytes, size_t size)
{
    struct buffer draft = {0};
    buffer_printf(&draft, "%s.new", path);
    FILE *file = fopen(draft.data, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) || rename(draft.data, path))
        program_fail("cannot write %s: %s", path, strerror(errno));
    buffer_free(&draft);
}

double program_cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}
