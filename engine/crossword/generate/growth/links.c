/* Brings in a word that can cross none of those laid, by way of a few linking words. The search is
 * led by letters, not by places, since the word may end up wherever there is room. */
#include "engine/base/alloc.h"
#include "engine/crossword/generate/growth/growth.h"

#include <string.h>

enum {
    MAX_LINKS = 3,
    LONGEST_LINK = 5,
    WORDS_PER_LETTER = 150, /* beyond which a sample will do */
    EFFORT = 6000,          /* traces for one word */
};

struct linking {
    struct growth *growth;
    const struct word *word;
    uint8_t *links; /* by the letter's code: how many links it is from the word, up to MAX_LINKS */
    int64_t last_trace;
};

static uint8_t *links_of(const struct linking *linking, uint32_t letter)
{
    return &linking->links[word_index_code(linking->growth->plan->index, letter)];
}

static void count_links(struct linking *linking)
{
    const struct word_index *index = linking->growth->plan->index;
    memset(linking->links, MAX_LINKS, (size_t)index->alphabet_size);
    for (int i = 0; i < linking->word->length; i++)
        *links_of(linking, linking->word->letters[i]) = 0;
    /* In an alphabet, one link reaches nearly every letter. */
    for (int links = 1; links < (index->digits > 1 ? MAX_LINKS : 2); links++) {
        for (int code = 0; code < index->alphabet_size; code++) {
            if (linking->links[code] != links - 1)
                continue;
            struct postings postings = growth_postings(linking->growth, index->alphabet[code]);
            for (int i = 0; i < MIN_OF(postings.count, (int)WORDS_PER_LETTER); i++) {
                const struct word *word = postings.items[i].word;
                for (int k = 0; k < word->length && word != linking->word; k++) {
                    uint8_t *known = links_of(linking, word->letters[k]);
                    *known = (uint8_t)MIN_OF(*known, links);
                }
                linking->growth->traces++;
            }
        }
    }
}

static bool leads_closer(const struct linking *linking, struct posting posting, int links)
{
    for (int i = 0; i < posting.word->length && posting.word->length <= LONGEST_LINK; i++)
        if (i != posting.at && *links_of(linking, posting.word->letters[i]) < links)
            return true;
    return false;
}

/* Lays exactly `links` words from `cell`, and then the word. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool link_from(struct linking *linking, int cell, int links)
{
    struct growth *growth = linking->growth;
    uint32_t letter = growth->layout.letters[cell];
    if (!growth_is_anchor(&growth->layout, cell) || *links_of(linking, letter) > links)
        return false;
    bool is_down = growth->layout.axes[cell] == AXIS_ACROSS;
    struct placement placement = {0};
    for (int at = 0; !links && at < linking->word->length; at++) {
        if (linking->word->letters[at] == letter &&
            growth_try(growth, (struct posting){linking->word, at}, cell, is_down, &placement)) {
            growth_add(growth, &placement);
            return true;
        }
    }
    struct postings postings = growth_postings(growth, letter);
    size_t laid = growth->layout.count;
    for (int turn = 0; links && turn < MIN_OF(postings.count, (int)WORDS_PER_LETTER) &&
                       growth->traces < linking->last_trace;
         turn++) {
        uint32_t pick = postings.count > WORDS_PER_LETTER
                            ? random_below(&growth->plan->random, (uint32_t)postings.count)
                            : (uint32_t)turn;
        struct posting posting = postings.items[pick];
        if (posting.word->merit < MERIT_FAVOURED / 2 || !leads_closer(linking, posting, links) ||
            !growth_try(growth, posting, cell, is_down, &placement))
            continue;
        growth_add(growth, &placement);
        for (int i = 0; i < placement.entry.count; i++)
            if (link_from(linking, placement.entry.cells[i], links - 1))
                return true;
        growth_truncate(growth, laid);
    }
    return false;
}

bool growth_link(struct growth *growth, const struct word *word)
{
    struct linking linking = {growth, word, xmalloc((size_t)growth->plan->index->alphabet_size)};
    count_links(&linking);
    linking.last_trace = growth->traces + EFFORT;
    int cells = strip_cells(growth->layout.strip),
        first = (int)random_below(&growth->plan->random, (uint32_t)cells);
    bool is_laid = false;
    for (int links = 1; links <= MAX_LINKS && !is_laid; links++)
        for (int i = 0; i < cells && !is_laid; i++)
            is_laid = link_from(&linking, (first + i) % cells, links);
    free(linking.links);
    return is_laid;
}
