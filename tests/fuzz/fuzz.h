/* The fuzz targets. Each gets its input with a NUL added, and aborts on a broken promise. */
#pragma once

#include <stddef.h>

typedef void fuzz_target(const char *text, size_t size);

fuzz_target fuzz_life_file, fuzz_life_rule, fuzz_life_checkpoint;
fuzz_target fuzz_gomoku_record, fuzz_gomoku_protocol;
fuzz_target fuzz_word_list, fuzz_crossword_grid, fuzz_ipuz, fuzz_puz;
fuzz_target fuzz_request, fuzz_dispatch;
