/* Lays out the two print-outs. */
#include "engine/base/alloc.h"
#include "engine/crossword/print/parts.h"

#include <stdio.h>

#define LARGEST_CELL 12.0
#define SMALLEST_CELL 6.9
#define TAG_WIDTH 6.5
enum {
    LONGEST_UPRIGHT_GRID = STRIP_MAX_SIDE
}; /* columns; a longer one gets the paper turned sideways */

const char *const print_layout_names[] = {"flat", "strip", NULL};
const char *const print_paper_names[] = {"a4", "letter", NULL};
const char *const print_language_names[] = {"en", "zh", NULL};

static const struct {
    double short_side, long_side;
} papers[] = {[PRINT_A4] = {210, 297}, [PRINT_LETTER] = {215.9, 279.4}};

/* One for each pair of rows, as on the screen. */
static const char *const pair_colours[(STRIP_MAX_WIDTH + 1) / 2] = {
    "#c2410c", "#2563eb", "#15803d", "#9333ea", "#be185d", "#0e7490", "#8a6d0b", "#5b6775"};

/* These three return where the page goes on. */

static double write_across_page(struct pages *pages, double top, struct lettering style,
                                const char *text)
{
    return top +
           pages_paragraph(pages, PAGE_MARGIN, top, pages->width - 2 * PAGE_MARGIN, style, text);
}

static double write_heading(struct pages *pages, const struct print_job *job, const char *rule)
{
    const char *title = job->title && job->title[0]
                            ? job->title
                            : phrases_for(job)->titles[job->puzzle->strip.topology];
    double y = write_across_page(pages, PAGE_MARGIN, (struct lettering){6.5, BOLD}, title);
    if (job->byline)
        y = write_across_page(pages, y, (struct lettering){3.6}, job->byline);
    if (job->copyright)
        y = write_across_page(pages, y, (struct lettering){2.6, GREY}, job->copyright);
    if (job->intro)
        y = write_across_page(pages, y + 1, (struct lettering){3.1}, job->intro);
    return write_across_page(pages, y + 1, (struct lettering){3.1, GREY}, rule) + 4;
}

static double write_steps(struct pages *pages, const struct print_job *job, double y)
{
    const char *const *steps = phrases_for(job)->steps;
    for (int i = 0; steps[i]; i++) {
        struct buffer step = {0};
        buffer_printf(&step, "%d. %s", i + 1, steps[i]);
        y = write_across_page(pages, y, (struct lettering){3.6}, step.data) + 0.8;
        buffer_free(&step);
    }
    return y + 5;
}

/* The number of row `y`, on a tag that marks where that row is entered. */
static void draw_tag(struct pages *pages, struct strip strip, int y, double left, double middle)
{
    char number[16];
    snprintf(number, sizeof number, "%d", y + 1);
    buffer_printf(pages_current(pages),
                  "<path d=\"M%.2f %.2fh4l1.6 2.1-1.6 2.1h-4z\" fill=\"%s\"/>\n", left,
                  middle - 2.1, pair_colours[MIN_OF(y, strip.width - 1 - y)]);
    pages_write(pages, left + 2.3, middle + 1,
                (struct lettering){2.8, BOLD CENTRED "fill=\"#fff\""}, number);
}

static void lay_out_flat(struct pages *pages, const struct print_job *job)
{
    struct strip strip = job->puzzle->strip;
    bool has_seam = strip_rules_of(strip)->has_seam;
    double top = write_heading(pages, job, has_seam ? phrases_for(job)->flat_rule : "");
    double tallest = MAX_OF(pages->height / 2, SMALLEST_CELL * strip.width);
    if (top + tallest > pages->height - PAGE_MARGIN) {
        pages_turn(pages);
        top = PAGE_MARGIN;
    }
    double side = MIN_OF((pages->width - 2 * (PAGE_MARGIN + TAG_WIDTH)) / strip.length,
                         MIN_OF(LARGEST_CELL, tallest / strip.width));
    double left = (pages->width - side * strip.length) / 2;
    print_panel(pages, job,
                &(struct panel){.columns = strip.length,
                                .left = left,
                                .top = top,
                                .cell_width = side,
                                .cell_height = side});
    for (int y = 0; has_seam && y < strip.width; y++) {
        double middle = top + (y + 0.5) * side;
        draw_tag(pages, strip, y, left - TAG_WIDTH, middle);
        draw_tag(pages, strip, strip.width - 1 - y, left + side * strip.length + 0.9, middle);
    }
    print_clues(pages, job, top + side * strip.width + 7);
}

static void lay_out_strip(struct pages *pages, const struct print_job *job)
{
    double top = write_heading(pages, job, phrases_for(job)->strip_rule);
    print_clues(pages, job, write_steps(pages, job, top));
    print_pieces(pages, job);
}

bool crossword_print(const struct print_job *job, struct buffer *svg, struct error *err)
{
    if (job->layout == PRINT_STRIP && !strip_rules_of(job->puzzle->strip)->has_seam)
        return error_field(err, "layout", "a flat puzzle has no strip to glue; use layout flat");
    double short_side = papers[job->paper].short_side, long_side = papers[job->paper].long_side;
    bool is_upright =
        job->layout == PRINT_FLAT && job->puzzle->strip.length <= LONGEST_UPRIGHT_GRID;
    struct pages pages = {is_upright ? short_side : long_side, is_upright ? long_side : short_side};
    pages_turn(&pages);
    if (job->layout == PRINT_FLAT)
        lay_out_flat(&pages, job);
    else
        lay_out_strip(&pages, job);

    size_t count = pages.count;
    bool has_page = job->page >= 0 && (size_t)job->page <= count;
    if (has_page)
        pages_bind(&pages, job->page ? (size_t)job->page - 1 : 0, job->page ? 1 : count, svg);
    pages_free(&pages);
    return has_page || error_field(err, "page", "page must be from 1 to %zu", count);
}
