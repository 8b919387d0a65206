#include "engine/crossword/generate/layout.h"

#include "engine/base/alloc.h"
#include "engine/crossword/words/kinship.h"

#include <string.h>

struct shape shape_bent(const struct word *word, struct random *random)
{
    int steps = word->length - 1;
    int before = 1 + (int)random_below(random, (uint32_t)MIN_OF(3, steps - 3));
    int after = 1 + (int)random_below(random, (uint32_t)MIN_OF(3, steps - before - 2));
    return (struct shape){before, steps - before - after, after};
}

/* Whether the step from the path's cell `at` to the next goes across. */
static bool steps_across(struct shape shape, int at)
{
    return at >= shape.down_before && at < shape.down_before + shape.across;
}

unsigned shape_axes(struct shape shape, int at)
{
    unsigned axes = 0;
    if (at > 0)
        axes |= steps_across(shape, at - 1) ? AXIS_ACROSS : AXIS_DOWN;
    if (at < shape.down_before + shape.across + shape.down_after)
        axes |= steps_across(shape, at) ? AXIS_ACROSS : AXIS_DOWN;
    return axes;
}

int layout_fences(struct strip strip, const struct placement *placement, int fences[6])
{
    const int16_t *cells = placement->entry.cells;
    struct shape shape = placement->shape;
    const int legs[] = {shape.down_before, shape.across, shape.down_after};
    int count = 0;
    for (int leg = 0, at = 0; leg < 3 && !shape.loops; at += legs[leg++]) {
        if (!legs[leg])
            continue;
        fences[count] = (leg == 1 ? strip_left : strip_up)(strip, cells[at]);
        count += fences[count] != STRIP_NOWHERE;
        fences[count] = (leg == 1 ? strip_right : strip_down)(strip, cells[at + legs[leg]]);
        count += fences[count] != STRIP_NOWHERE;
    }
    return count;
}

static bool is_on_path(const struct crossword_entry *entry, int count, int cell)
{
    for (int i = 0; i < count; i++)
        if (entry->cells[i] == cell)
            return true;
    return false;
}

static bool has_room_for_fences(const struct layout *layout, const struct placement *placement)
{
    int fences[6];
    for (int i = layout_fences(layout->strip, placement, fences); i--;)
        if (layout_shows_letter(layout, fences[i]) ||
            is_on_path(&placement->entry, placement->entry.count, fences[i]))
            return false;
    return true;
}

bool layout_trace(const struct layout *layout, struct placement *placement, int at, int cell)
{
    struct strip strip = layout->strip;
    struct shape shape = placement->shape;
    struct crossword_entry *entry = &placement->entry;
    const struct word *word = placement->word;
    while (at-- && cell != STRIP_NOWHERE)
        cell = steps_across(shape, at) ? strip_left(strip, cell) : strip_up(strip, cell);
    entry->direction = !shape.across       ? CROSSWORD_DOWN
                       : shape.down_before ? CROSSWORD_BENT
                                           : CROSSWORD_ACROSS;
    entry->loops = shape.loops;
    entry->count = word->length;
    bool may_meet_itself = shape.across >= strip.length;
    for (int i = 0; i < word->length; i++) {
        if (cell == STRIP_NOWHERE || (layout->axes[cell] & shape_axes(shape, i)) ||
            (layout->letters[cell] && layout->letters[cell] != word->letters[i]) ||
            (may_meet_itself && is_on_path(entry, i, cell)))
            return false;
        entry->cells[i] = (int16_t)cell;
        cell = steps_across(shape, i) || shape.loops ? strip_right(strip, cell)
                                                     : strip_down(strip, cell);
    }
    enum word_place place = word_place_of(strip, entry);
    return (word->places & place) && (entry->direction != CROSSWORD_BENT || place == PLACE_SEAM) &&
           (!shape.loops || cell == entry->cells[0]) && has_room_for_fences(layout, placement);
}

bool layout_has_kin(const struct layout *layout, const struct word *word)
{
    bool has_forms = !word_is_users(word) && !crossword_is_syllable(word->letters[0]);
    for (size_t i = 0; i < layout->count; i++) {
        const struct word *other = layout->placements[i].word;
        if (other == word ||
            (other->length == word->length &&
             kinship_is_reversal(other->letters, word->letters, word->length)) ||
            (has_forms && other->letters[0] == word->letters[0] &&
             kinship_family(other->letters, other->length) ==
                 kinship_family(word->letters, word->length)))
            return true;
    }
    return false;
}

static void mark(struct layout *layout, const struct placement *placement)
{
    const struct crossword_entry *entry = &placement->entry;
    for (int i = 0; i < entry->count; i++) {
        layout->letters[entry->cells[i]] = placement->word->letters[i];
        layout->axes[entry->cells[i]] |= (uint8_t)shape_axes(placement->shape, i);
    }
    int fences[6];
    for (int i = layout_fences(layout->strip, placement, fences); i--;)
        layout->letters[fences[i]] = CROSSWORD_BLOCK;
    layout->seam_words += crossword_crosses_seam(layout->strip, entry);
}

void layout_add(struct layout *layout, const struct placement *placement)
{
    layout->placements =
        xgrow(layout->placements, &layout->capacity, layout->count + 1, sizeof *placement);
    layout->placements[layout->count++] = *placement;
    mark(layout, placement);
}

void layout_truncate(struct layout *layout, size_t count)
{
    *layout = (struct layout){layout->strip, .placements = layout->placements, .count = count,
                              .capacity = layout->capacity, .given = layout->given};
    if (layout->given)
        memcpy(layout->letters, layout->given, sizeof layout->letters);
    for (size_t i = 0; i < count; i++)
        mark(layout, &layout->placements[i]);
}

void layout_give_entries(const struct layout *layout, struct crossword *puzzle)
{
    crossword_free(puzzle);
    for (size_t i = 0; i < layout->count; i++)
        *crossword_add_entry(puzzle) = layout->placements[i].entry;
    crossword_complete_entries(puzzle);
}
