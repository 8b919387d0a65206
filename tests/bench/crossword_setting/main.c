/* usage: bench_crossword_setting lists|chinese|autofill|dailies|cancelling [COUNT] */
#include "engine/base/text.h"
#include "engine/crossword/grid/validator.h"
#include "tests/bench/crossword_setting/bench.h"

#include <stdio.h>
#include <time.h>

double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

void print_timings(struct timings *timings)
{
    qsort(timings->times_ms, (size_t)timings->count, sizeof(double), compare_times);
    printf("| %.0f | %.0f |\n", timings->times_ms[timings->count / 2],
           timings->times_ms[timings->count - 1]);
    fflush(stdout);
}

bool is_valid(const struct crossword *puzzle, bool *is_twisted)
{
    struct findings findings = {0};
    crossword_validate(puzzle, false, NULL, &findings);
    bool valid = findings.is_valid;
    *is_twisted = findings.is_twisted;
    findings_free(&findings);
    return valid;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(int count);
        int count;
    } parts[] = {{"lists", bench_lists, 50},
                 {"chinese", bench_chinese, 20},
                 {"autofill", bench_autofill, 100},
                 {"dailies", bench_dailies, 120},
                 {"cancelling", bench_cancelling, 1}};
    long count = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    for (size_t i = 0; argc > 1 && count >= 0 && count <= MAX_RUNS && i < COUNT_OF(parts); i++) {
        if (text_equal(argv[1], parts[i].name)) {
            parts[i].run(count ? (int)count : parts[i].count);
            return 0;
        }
    }
    fputs("usage: bench_crossword_setting lists|chinese|autofill|dailies|cancelling [COUNT]\n",
          stderr);
    return 2;
}
