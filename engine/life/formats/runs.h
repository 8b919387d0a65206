/* The runs of cells that RLE and MCell files are made of. */
#pragma once

#include "engine/life/formats/reader.h"

struct runs {
    struct reader *reader;
    bool is_mcell;
    int64_t left, x, y;
    uint64_t count; /* the digits so far, which may go on after a line break */
    bool has_ended, is_size_checked;
};

/* Reads to the end of `line`, a "!" or a comment, and leaves in it what follows. */
bool read_runs(struct runs *runs, struct line *line);
