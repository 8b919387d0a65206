#include "server/gomocup/engine.h"

#include "engine/base/alloc.h"
#include "server/runtime/deadline.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANCEL_CHECK_MS = 100 };

/* Writes the errno to `failures` if the program cannot be run. */
static _Noreturn void become_engine(char *const *command, int input, int output, int failures)
{
    /* Some engines spin for ever at the end of their input, so none may outlive its caller. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGTTOU, SIG_IGN);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    close_range(STDERR_FILENO + 1, ~0u, CLOSE_RANGE_CLOEXEC);
    execvp(command[0], command);
    int cause = errno;
    _exit(write(failures, &cause, sizeof cause) > 0 ? EXIT_FAILURE : EXIT_FAILURE + 1);
}

bool engine_start(struct engine *engine, char *const *command, const atomic_bool *cancelled,
                  struct error *err)
{
    int input[2] = {-1, -1}, output[2] = {-1, -1}, failures[2] = {-1, -1};
    bool has_pipes =
        !pipe2(input, O_CLOEXEC) && !pipe2(output, O_CLOEXEC) && !pipe2(failures, O_CLOEXEC);
    pid_t pid = has_pipes ? fork() : -1;
    int cause = errno;
    if (pid == 0)
        become_engine(command, input[0], output[1], failures[1]);
    close(input[0]);
    close(output[1]);
    close(failures[1]);
    bool is_running = pid > 0 && read(failures[0], &cause, sizeof cause) <= 0;
    close(failures[0]);
    if (is_running) {
        fcntl(input[1], F_SETFL, O_NONBLOCK);
        *engine = (struct engine){pid, input[1], output[0], cancelled};
        return true;
    }
    if (pid > 0)
        waitpid(pid, NULL, 0);
    close(input[1]);
    close(output[0]);
    return error_set(err, ERR_INVALID, "no_engine", "cannot run %s: %s", command[0],
                     strerror(cause));
}

void engine_stop(struct engine *engine, int64_t patience_ms)
{
    if (!engine->pid)
        return;
    char line[ENGINE_LINE_SIZE];
    engine_send(engine, "END");
    engine->cancelled = NULL;
    for (int64_t end_us = monotonic_us() + patience_ms * 1000;
         engine_read_line(engine, end_us, line);)
        continue;
    kill(-engine->pid, SIGKILL);
    kill(engine->pid, SIGKILL);
    while (waitpid(engine->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(engine->input);
    close(engine->output);
    engine->pid = 0;
}

void engine_send(struct engine *engine, const char *format, ...)
{
    char line[ENGINE_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    dprintf(engine->input, "%s\r\n", line);
}

int engine_rule_bits(enum gomoku_rule rule)
{
    return rule == GOMOKU_RENJU ? 4 : rule == GOMOKU_STANDARD;
}

static bool take_pending_line(struct engine *engine, char line[ENGINE_LINE_SIZE])
{
    size_t length = 0;
    while (length < engine->pending_size && engine->pending[length] != '\r' &&
           engine->pending[length] != '\n')
        length++;
    if (length == engine->pending_size && length < ENGINE_LINE_SIZE - 1)
        return false;
    memcpy(line, engine->pending, length);
    line[length] = '\0';
    length += length < engine->pending_size;
    engine->pending_size -= length;
    memmove(engine->pending, engine->pending + length, engine->pending_size);
    return true;
}

bool engine_read_line(struct engine *engine, int64_t end_us, char line[ENGINE_LINE_SIZE])
{
    while (!take_pending_line(engine, line)) {
        int64_t left_ms = (end_us - monotonic_us()) / 1000;
        if (left_ms <= 0 || (engine->cancelled && atomic_load(engine->cancelled)))
            return false;
        struct pollfd output = {engine->output, POLLIN};
        if (poll(&output, 1, (int)MIN_OF(left_ms, CANCEL_CHECK_MS)) <= 0)
            continue;
        ssize_t size = read(engine->output, engine->pending + engine->pending_size,
                            ENGINE_LINE_SIZE - 1 - engine->pending_size);
        if (size <= 0)
            return false;
        engine->pending_size += size;
    }
    return true;
}

/* Returns what follows "x,y", or NULL if `text` does not start so. */
static const char *read_pair(const char *text, long *x, long *y)
{
    char *comma, *end;
    *x = strtol(text, &comma, 10);
    if (comma == text || *comma != ',')
        return NULL;
    *y = strtol(comma + 1, &end, 10);
    return end == comma + 1 ? NULL : end;
}

bool engine_read_answer(struct engine *engine, int64_t end_us, char line[ENGINE_LINE_SIZE])
{
    static const char *const words[] = {"OK", "SWAP", "SUGGEST", "ERROR", "UNKNOWN"};
    while (engine_read_line(engine, end_us, line)) {
        long x, y;
        if (read_pair(line, &x, &y))
            return true;
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if (strncasecmp(line, words[i], strlen(words[i])) == 0)
                return true;
    }
    return false;
}

int engine_parse_points(const char *line, int size, int most, int *points)
{
    int count = 0;
    for (long x, y; count < most && (line = read_pair(line, &x, &y));) {
        if (MIN_OF(x, y) < 0 || MAX_OF(x, y) >= size)
            return 0;
        points[count++] = gomoku_point((int)x, (int)y);
    }
    return count;
}
