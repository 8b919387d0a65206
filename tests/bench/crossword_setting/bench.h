/* What a setter waits for. Each part prints a Markdown table. */
#pragma once

#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/crossword/generate/generator.h"

enum { MAX_RUNS = 1000 };

struct timings {
    double times_ms[MAX_RUNS];
    int count;
};

double cpu_ms(void);

/* Prints "| median | slowest |" and ends the row. */
void print_timings(struct timings *timings);

/* Whether `puzzle` breaks no rule. It also tells whether it is truly twisted. */
bool is_valid(const struct crossword *puzzle, bool *is_twisted);

void bench_lists(int runs);
void bench_chinese(int runs);
void bench_autofill(int runs);
void bench_dailies(int days);
void bench_cancelling(int runs);
