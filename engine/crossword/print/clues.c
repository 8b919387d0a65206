/* The clues on paper, in columns. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/grid/lengths.h"
#include "engine/crossword/print/parts.h"

#include <stdio.h>

#define NARROWEST_COLUMN 62.0 /* with its gap */
#define COLUMN_GAP 5.0
#define NUMBER_WIDTH 7.5
#define HEADING_HEIGHT 7.0
#define CLUE_GAP 1.0

static const struct lettering heading_style = {4.2, BOLD}, clue_style = {3.3},
                              number_style = {3.3, BOLD "text-anchor=\"end\""},
                              note_style = {2.8, GREY};

/* Where the next clue goes. */
struct flow {
    struct pages *pages;
    int columns, column;
    double column_width, top, y;
};

static double flow_left(const struct flow *flow)
{
    return PAGE_MARGIN + flow->column * (flow->column_width + COLUMN_GAP);
}

static void make_room(struct flow *flow, double height)
{
    double bottom = flow->pages->height - PAGE_MARGIN;
    if (flow->y + height <= bottom)
        return;
    if (++flow->column == flow->columns || flow->top + height > bottom) {
        pages_turn(flow->pages);
        flow->column = 0;
        flow->top = PAGE_MARGIN;
    }
    flow->y = flow->top;
}

/* Says where an entry goes, if that is not plain from the grid. */
static void append_note(struct buffer *note, const struct print_job *job,
                        const struct crossword_entry *entry)
{
    const struct phrases *phrases = phrases_for(job);
    struct strip strip = job->puzzle->strip;
    if (!crossword_crosses_seam(strip, entry))
        return;
    phrase_append(note, phrases->starts, strip_y(strip, entry->cells[0]) + 1,
                  strip_x(strip, entry->cells[0]) + 1);
    for (int i = 1, crossings = 0; i < entry->count; i++) {
        int step = strip_x(strip, entry->cells[i]) - strip_x(strip, entry->cells[i - 1]);
        if (step < -1 || step > 1)
            phrase_append(note, crossings++ ? phrases->crosses_again : phrases->crosses,
                          strip_y(strip, entry->cells[i]) + 1, 0);
    }
    if (entry->loops)
        buffer_append_text(note, phrases->loops);
    if (entry->direction == CROSSWORD_BENT)
        buffer_append_text(note, phrases->bends);
    buffer_append_text(note, phrases->stop);
}

/* Writes one clue at `x` and `top`, and returns its height. With NULL for `pages` it measures. */
static double write_clue(struct pages *pages, double x, double top, double column_width,
                         const struct print_job *job, const struct crossword_entry *entry)
{
    struct buffer clue = {0}, note = {0};
    char number[16];
    snprintf(number, sizeof number, "%d", entry->count);
    buffer_append_text(&clue, entry->clue ? entry->clue : "");
    if (!crossword_clue_has_lengths(entry))
        buffer_printf(&clue, " (%s)", entry->enumeration[0] ? entry->enumeration : number);
    append_note(&note, job, entry);
    snprintf(number, sizeof number, "%d", entry->number);

    double left = x + NUMBER_WIDTH, width = column_width - NUMBER_WIDTH;
    if (pages)
        pages_write(pages, left - 1.8, top + number_style.size, number_style,
                    crossword_is_variety(job->puzzle) ? entry->label : number);
    double height = pages_paragraph(pages, left, top, width, clue_style, clue.data);
    if (note.size)
        height += pages_paragraph(pages, left, top + height, width, note_style, note.data);
    buffer_free(&clue);
    buffer_free(&note);
    return height + CLUE_GAP;
}

/* `heading`, which may be NULL, stays with the clue. */
static void flow_clue(struct flow *flow, const struct print_job *job,
                      const struct crossword_entry *entry, const char *heading)
{
    if (heading && flow->y > flow->top)
        flow->y += 3 * CLUE_GAP;
    make_room(flow, (heading ? HEADING_HEIGHT : 0) +
                        write_clue(NULL, 0, 0, flow->column_width, job, entry));
    if (heading) {
        pages_write(flow->pages, flow_left(flow) + NUMBER_WIDTH, flow->y + heading_style.size,
                    heading_style, heading);
        flow->y += HEADING_HEIGHT;
    }
    flow->y += write_clue(flow->pages, flow_left(flow), flow->y, flow->column_width, job, entry);
}

static struct flow flow_in_columns(struct pages *pages, int columns, double top)
{
    double room = pages->width - 2 * PAGE_MARGIN + COLUMN_GAP;
    return (struct flow){pages, columns, 0, room / columns - COLUMN_GAP, top, top};
}

/* True if the across clues fit in the first column of `flow`, and all others in the second. */
static bool fits_side_by_side(const struct flow *flow, const struct print_job *job)
{
    double heights[2] = {HEADING_HEIGHT, 2 * HEADING_HEIGHT + 3 * CLUE_GAP};
    for (size_t i = 0; i < job->puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &job->puzzle->entries[i];
        heights[entry->direction != CROSSWORD_ACROSS] +=
            write_clue(NULL, 0, 0, flow->column_width, job, entry);
    }
    return flow->top + MAX_OF(heights[0], heights[1]) < flow->pages->height - PAGE_MARGIN;
}

void print_clues(struct pages *pages, const struct print_job *job, double top)
{
    struct flow flow = flow_in_columns(pages, 2, top);
    bool is_variety = crossword_is_variety(job->puzzle);
    bool is_side_by_side = !is_variety && fits_side_by_side(&flow, job);
    if (!is_side_by_side)
        flow = flow_in_columns(pages, (int)((pages->width - PAGE_MARGIN) / NARROWEST_COLUMN), top);
    const char *last_heading = NULL;
    for (size_t i = 0; i < job->puzzle->entry_count; i++) {
        const struct crossword_entry *entry = &job->puzzle->entries[i];
        const char *heading =
            entry->list[0] ? entry->list : phrases_for(job)->directions[entry->direction];
        if (is_variety && !(entry->clue && entry->clue[0]))
            continue;
        if (is_side_by_side && entry->direction != CROSSWORD_ACROSS && !flow.column) {
            flow.column = 1;
            flow.y = top;
        }
        flow_clue(&flow, job, entry, text_equal(heading, last_heading) ? NULL : heading);
        last_heading = heading;
    }
}
