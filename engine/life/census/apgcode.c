/* A code spells the cells in strips of five rows, a character for each column. Of all phases and
 * orientations it takes the shortest spelling, and of those the first in ASCII. */
#include "engine/life/census/apgcode.h"

#include <inttypes.h>
#include <string.h>

enum {
    STRIP_ROWS = 5,
    LONGEST_GAP = 39,
    MAX_SPELLING = 1280,
    /* An object with so long a spelling in one phase is taken to have no short one in any. */
    HOPELESS_SPELLING = 2 * MAX_SPELLING,
};

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

static void spell_gap(int64_t columns, struct buffer *out)
{
    for (; columns > LONGEST_GAP && out->size <= HOPELESS_SPELLING; columns -= LONGEST_GAP)
        buffer_append_text(out, "yz");
    if (columns > 3) {
        buffer_append_byte(out, 'y');
        buffer_append_byte(out, digits[MIN_OF(columns, LONGEST_GAP) - 4]);
    } else if (columns > 0) {
        buffer_append_byte(out, "0wx"[columns - 1]);
    }
}

/* `cells` are in any order, with their top left at the origin. Stops once it is too long. */
static void spell(const struct cell_list *cells, struct cell_list *scratch, struct buffer *out)
{
    scratch->count = out->size = 0;
    for (size_t i = 0; i < cells->count; i++)
        cells_add(scratch, cells->items[i].x * STRIP_ROWS + cells->items[i].y % STRIP_ROWS,
                  cells->items[i].y / STRIP_ROWS);
    cells_sort(scratch);
    int64_t strip = 0, x = 0;
    for (const struct live_cell *at = scratch->items, *end = at + scratch->count;
         at < end && out->size <= HOPELESS_SPELLING; x++) {
        for (; strip < at->y; strip++, x = 0)
            buffer_append_byte(out, 'z');
        spell_gap(at->x / STRIP_ROWS - x, out);
        x = at->x / STRIP_ROWS;
        unsigned column = 0;
        for (; at < end && at->y == strip && at->x / STRIP_ROWS == x; at++)
            column |= 1u << at->x % STRIP_ROWS;
        buffer_append_byte(out, digits[column]);
    }
}

static void turn(const struct cell_list *cells, struct symmetry symmetry, struct cell_list *out)
{
    out->count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        int64_t x = cells->items[i].x - cells->items->x, y = cells->items[i].y - cells->items->y;
        cells_add(out, symmetry.xx * x + symmetry.xy * y, symmetry.yx * x + symmetry.yy * y);
    }
    struct life_box box = cells_bounds(out);
    for (size_t i = 0; i < out->count; i++) {
        out->items[i].x -= box.left;
        out->items[i].y -= box.top;
    }
}

struct best_spelling {
    struct buffer text; /* empty while there is none */
    struct cell_list cells;
    bool is_hopeless;
};

static bool could_be_best(const struct cell_list *phase, const struct best_spelling *best)
{
    struct life_box box = cells_bounds(phase);
    return !best->is_hopeless &&
           phase->count <= STRIP_ROWS * (best->text.size ? best->text.size : MAX_SPELLING) &&
           MAX_OF(box.right - box.left, box.bottom - box.top) < MAX_SPELLING * LONGEST_GAP;
}

static void try_phase(const struct plain_rule *rule, const struct cell_list *phase,
                      struct best_spelling *best)
{
    struct cell_list turned = {0}, scratch = {0};
    struct buffer text = {0};
    best->is_hopeless = !best->text.size;
    for (int i = 0; i < rule->symmetry_count; i++) {
        turn(phase, rule->symmetries[i], &turned);
        spell(&turned, &scratch, &text);
        best->is_hopeless &= text.size > HOPELESS_SPELLING;
        size_t to_beat = best->text.size ? best->text.size : MAX_SPELLING + 1;
        if (text.size > MAX_SPELLING || text.size > to_beat ||
            (text.size == to_beat && memcmp(text.data, best->text.data, to_beat) >= 0))
            continue;
        best->text.size = 0;
        buffer_append(&best->text, text.data, text.size);
        cells_swap(&best->cells, &turned);
    }
    cells_free(&turned);
    cells_free(&scratch);
    buffer_free(&text);
}

void apgcode_write_class(int64_t period, struct live_cell shift, life_count population,
                         struct buffer *code)
{
    char text[LIFE_COUNT_SIZE];
    if (shift.x || shift.y || period > 1)
        buffer_printf(code, "%c%" PRId64, shift.x || shift.y ? 'q' : 'p', period);
    else
        buffer_printf(code, "s%s", life_count_text(population, text));
}

bool apgcode_write(const struct plain_rule *rule, const struct life_box *walls,
                   const struct cell_list *cells, int64_t period, struct effort *effort,
                   struct buffer *code, struct cell_list *picture)
{
    struct best_spelling best = {0};
    struct cell_list phase = {0}, next = {0};
    cells_append(&phase, cells, 0, 0);
    bool ok = true;
    for (int64_t i = 0; ok && i < period && phase.count; i++) {
        bool is_tried = could_be_best(&phase, &best);
        if (is_tried)
            try_phase(rule, &phase, &best);
        plain_rule_step(rule, walls, &phase, &next);
        cells_swap(&phase, &next);
        ok = effort_spend(effort, phase.count * (is_tried ? 4 * rule->symmetry_count : 1));
    }
    struct live_cell shift;
    ok = ok && cells_match(cells, &phase, &shift);
    if (ok) {
        buffer_append_text(code, best.text.size ? "x" : "ov_");
        apgcode_write_class(period, shift, cells->count, code);
        if (best.text.size)
            buffer_printf(code, "_%s", best.text.data);
    }
    if (ok && picture) {
        cells_sort(&best.cells);
        cells_swap(picture, &best.cells);
    }
    cells_free(&phase);
    cells_free(&next);
    cells_free(&best.cells);
    buffer_free(&best.text);
    return ok;
}
