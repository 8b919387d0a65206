/* Judges a puzzle, and says in which cells each fault lies. */
#pragma once

#include "engine/crossword/grid/puzzle.h"

enum finding_kind {
    FINDING_NO_ENTRIES,
    FINDING_BAD_PATH,
    FINDING_RUN_WITHOUT_ENTRY,
    FINDING_EMPTY_CELLS,
    FINDING_CROSSING_DISAGREES,
    FINDING_REPEATED_PATH,
    /* From here on they are errors only where the topology is strict. */
    FINDING_SHORT_ENTRY,
    FINDING_UNCROSSED_ENTRY,
    FINDING_DISCONNECTED,
    FINDING_REPEATED_ANSWER,
    FINDING_REVERSED_ANSWER,
    FINDING_PERIODIC_LOOP,
    /* From here on they are warnings, which leave a puzzle valid. */
    FINDING_NO_SEAM_WORD,
    FINDING_NOT_TWISTED,
    FINDING_MISSING_CLUE,
    FINDING_CLUE_HOLDS_ANSWER,
};

/* Their stable names, by kind. */
extern const char *const finding_codes[];

struct finding {
    enum finding_kind kind;
    bool is_error;
    char detail[160];
    int16_t *cells; /* owned */
    int cell_count;
};

/* Zero-initialise it. */
struct findings {
    struct finding *items;
    size_t count, capacity;
    enum finding_kind first_warning;
    bool is_valid;
    bool is_twisted; /* some cycle of open cells crosses the seam an odd number of times */
};

/* What an entry's author says that it reads, to hold against the grid. */
struct stated_answer {
    int length; /* 0 if nothing is stated */
    uint32_t letters[CROSSWORD_MAX_ENTRY];
};

/* Entries may have two cells if `is_chinese` or their letters are. `answers` is NULL, or has an
 * item for each entry. Every entry must have a cell, and all of its cells on the strip. A
 * variety puzzle has rules of its own, so only its letters and open paths are judged. */
void crossword_validate(const struct crossword *puzzle, bool is_chinese,
                        const struct stated_answer *answers, struct findings *findings);

void findings_free(struct findings *findings);

static inline bool finding_is_error(const struct finding *finding)
{
    return finding->is_error;
}

/* True if the open cells are one region and truly twisted. It needs no entries. */
bool crossword_is_one_twisted_region(const struct crossword *puzzle);
