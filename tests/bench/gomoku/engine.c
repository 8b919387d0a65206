#include "tests/bench/gomoku/engine.h"

#include "engine/base/buffer.h"
#include "server/runtime/deadline.h"
#include "tests/bench/gomoku/bench.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FAREWELL_MS = 1000, READY_TRIES = 100, READY_WAIT_US = 50000 };

void engine_start(struct engine *engine, const char *command)
{
    int input[2], output[2];
    if (pipe2(input, O_CLOEXEC) || pipe2(output, O_CLOEXEC))
        program_fail("cannot make a pipe");
    *engine = (struct engine){.input = input[1], .output = output[0]};
    struct buffer script = {0};
    buffer_printf(&script, "exec %s", command);
    engine->pid = fork();
    if (engine->pid == 0) {
        /* Some engines spin for ever at the end of their input, so none may outlive the runner. */
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", script.data, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    if (engine->pid < 0)
        program_fail("cannot run %s", command);
    buffer_free(&script);
    close(input[0]);
    close(output[1]);
}

void engine_stop(struct engine *engine)
{
    if (!engine->pid)
        return;
    char line[ENGINE_LINE_SIZE];
    engine_send(engine, "END");
    engine_read_answer(engine, FAREWELL_MS, line);
    kill(engine->pid, SIGKILL);
    waitpid(engine->pid, NULL, 0);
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

static bool read_line(struct engine *engine, int64_t end_us, char line[ENGINE_LINE_SIZE])
{
    for (;;) {
        engine->pending[engine->pending_size] = '\0';
        size_t length = strcspn(engine->pending, "\r\n");
        if (length < engine->pending_size || length == ENGINE_LINE_SIZE - 1) {
            memcpy(line, engine->pending, length);
            line[length] = '\0';
            length += length < engine->pending_size;
            engine->pending_size -= length;
            memmove(engine->pending, engine->pending + length, engine->pending_size);
            return true;
        }
        int64_t left_ms = (end_us - monotonic_us()) / 1000;
        if (left_ms < 0 || poll(&(struct pollfd){engine->output, POLLIN}, 1, (int)left_ms) <= 0)
            return false;
        ssize_t size = read(engine->output, engine->pending + engine->pending_size,
                            ENGINE_LINE_SIZE - 1 - engine->pending_size);
        if (size <= 0)
            return false;
        engine->pending_size += size;
    }
}

static bool is_move(const char *line)
{
    char *end;
    strtol(line, &end, 10);
    return end != line && *end == ',';
}

bool engine_read_answer(struct engine *engine, int64_t patience_ms, char line[ENGINE_LINE_SIZE])
{
    int64_t end_us = monotonic_us() + patience_ms * 1000;
    while (read_line(engine, end_us, line))
        if (is_move(line) || !strncmp(line, "OK", 2) || !strncmp(line, "ERROR", 5))
            return true;
    return false;
}

void engine_await_ready(struct engine *engine)
{
    char line[ENGINE_LINE_SIZE];
    for (int tries = 0; tries < READY_TRIES; tries++) {
        engine_send(engine, "ABOUT");
        for (int64_t end_us = monotonic_us() + READY_WAIT_US; read_line(engine, end_us, line);)
            if (line[0] && strncmp(line, "MESSAGE", 7) != 0 && strncmp(line, "DEBUG", 5) != 0)
                return;
    }
}

int64_t engine_cpu_us(const struct engine *engine)
{
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(engine->pid, &clock) || clock_gettime(clock, &time))
        return 0;
    return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}
