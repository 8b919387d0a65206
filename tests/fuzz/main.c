/* One libFuzzer program for all the targets. FUZZ_TARGET names one, as under tests/fuzz/seeds. */
#include "engine/base/buffer.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/testing.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static fuzz_target *chosen_target(void)
{
    static const struct {
        const char *name;
        fuzz_target *run;
    } targets[] = {
        {"life-file", fuzz_life_file},
        {"life-rule", fuzz_life_rule},
        {"life-checkpoint", fuzz_life_checkpoint},
        {"gomoku-record", fuzz_gomoku_record},
        {"gomoku-protocol", fuzz_gomoku_protocol},
        {"word-list", fuzz_word_list},
        {"crossword-grid", fuzz_crossword_grid},
        {"ipuz", fuzz_ipuz},
        {"puz", fuzz_puz},
        {"request", fuzz_request},
        {"dispatch", fuzz_dispatch},
    };
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (text_equal(targets[i].name, getenv("FUZZ_TARGET")))
            return targets[i].run;
    fputs("FUZZ_TARGET must name a directory under tests/fuzz/seeds\n", stderr);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = xcalloc(size + 1, 1);
    memcpy(text, bytes, size);
    chosen_target()(text, size);
    free(text);
    return 0;
}
