/* The grid on paper. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/crossword/print/parts.h"

#include <stdio.h>
#include <string.h>

/* Angles on the page, in degrees. */
enum page_angle { ANGLE_RIGHT = 0, ANGLE_DOWN = 90, ANGLE_LEFT = 180, ANGLE_UP = 270 };

struct signs {
    char label[CROSSWORD_LABEL_SIZE];
    bool starts_down, is_circled, continues, turns;
    enum page_angle turn;
};

static enum page_angle heading_between(struct strip strip, int from, int to)
{
    return to == strip_right(strip, from)  ? ANGLE_RIGHT
           : to == strip_down(strip, from) ? ANGLE_DOWN
           : to == strip_up(strip, from)   ? ANGLE_UP
                                           : ANGLE_LEFT;
}

static void add_signs(struct strip strip, const struct crossword_entry *entry, struct signs *signs)
{
    const int16_t *path = entry->cells;
    snprintf(signs[path[0]].label, CROSSWORD_LABEL_SIZE, "%d", entry->number);
    signs[path[0]].is_circled |= entry->loops;
    for (int i = 1; i < entry->count; i++) {
        enum page_angle heading = heading_between(strip, path[i - 1], path[i]);
        signs[path[i]].continues |= heading == ANGLE_RIGHT && strip_x(strip, path[i]) == 0;
        if (i == 1) {
            signs[path[0]].starts_down |= heading == ANGLE_DOWN;
        } else if (heading != heading_between(strip, path[i - 2], path[i - 1])) {
            signs[path[i - 1]].turns = true;
            signs[path[i - 1]].turn = heading;
        }
    }
}

static void draw_arrow(struct pages *pages, const struct panel *panel, double x, double y,
                       enum page_angle heading)
{
    buffer_printf(pages_current(pages),
                  "<path d=\"M-1-1.3L1 0-1 1.3z\" "
                  "transform=\"translate(%.2f %.2f)rotate(%d)scale(%.2f)\"/>\n",
                  x, y, panel->flipped ? -(int)heading : (int)heading, panel->cell_height * 0.07);
}

static void draw_signs(struct pages *pages, const struct panel *panel, double x, double y,
                       const struct signs *signs)
{
    double width = panel->cell_width, height = panel->cell_height, inset = height * 0.14;
    if (signs->is_circled)
        buffer_printf(pages_current(pages),
                      "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\" fill=\"none\" stroke=\"#777\" "
                      "stroke-width=\".2\"/>\n",
                      x + width / 2, y + height / 2, height * 0.46);
    double size = 1.2 + height * 0.14;
    if (signs->label[0])
        pages_write(pages, x + 0.5, y + size, (struct lettering){size}, signs->label);
    if (signs->continues)
        draw_arrow(pages, panel, x + inset, y + height * 0.58, ANGLE_RIGHT);
    if (signs->starts_down && panel->marks_downs)
        draw_arrow(pages, panel, x + width - inset, y + inset, ANGLE_DOWN);
    if (signs->turns)
        draw_arrow(pages, panel, x + width - inset, y + height - inset, signs->turn);
}

static void draw_letter(struct pages *pages, const struct print_job *job, const struct panel *panel,
                        double x, double y, int cell)
{
    const struct crossword *puzzle = job->puzzle;
    char text[CROSSWORD_CELL_SIZE] = "";
    if (puzzle->styles[cell] & CELL_GIVEN)
        crossword_cell_text(&puzzle->rebuses, puzzle->cells[cell], text);
    else if (job->letters)
        crossword_cell_text(job->rebuses, job->letters[cell], text);
    if (!text[0])
        return;
    /* A rebus is narrowed to its cell, which leaves it taller than a smaller size would. */
    double height = panel->cell_height, room = panel->cell_width * 0.86, ems = pages_text_ems(text);
    double size = MIN_OF(height * 0.58, MAX_OF(room / ems, height * 0.3));
    char attributes[128] = CENTRED "class=\"letter\"";
    if (size > room / ems)
        snprintf(attributes + strlen(attributes), sizeof attributes - strlen(attributes),
                 " textLength=\"%.2f\" lengthAdjust=\"spacingAndGlyphs\"", room);
    pages_write(pages, x + panel->cell_width / 2, y + height * 0.8,
                (struct lettering){size, attributes}, text);
}

static void draw_bar(struct pages *pages, double x, double y, char line, double length)
{
    buffer_printf(pages_current(pages),
                  "<path class=\"bar\" d=\"M%.2f %.2f%c%.2f\" stroke=\"#000\" stroke-width=\".9\" "
                  "stroke-linecap=\"square\"/>\n",
                  x, y, line, length);
}

static void find_signs(const struct crossword *puzzle, struct signs *signs)
{
    for (size_t i = 0; !crossword_is_variety(puzzle) && i < puzzle->entry_count; i++)
        add_signs(puzzle->strip, &puzzle->entries[i], signs);
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++) {
        signs[cell].is_circled |= puzzle->styles[cell] & CELL_CIRCLED;
        if (crossword_is_variety(puzzle))
            TEXT_COPY(signs[cell].label, puzzle->labels[cell]);
    }
}

void print_panel(struct pages *pages, const struct print_job *job, const struct panel *panel)
{
    const struct crossword *puzzle = job->puzzle;
    struct strip strip = puzzle->strip;
    struct signs signs[STRIP_MAX_CELLS] = {0};
    find_signs(puzzle, signs);

    for (int row = 0; row < strip.width; row++) {
        for (int column = 0; column < panel->columns; column++) {
            int cell = strip_cell(strip, panel->first_column + column,
                                  panel->flipped ? strip.width - 1 - row : row);
            bool is_block = puzzle->cells[cell] == CROSSWORD_BLOCK;
            double width = panel->cell_width, x = panel->left + column * width;
            double height = panel->cell_height, y = panel->top + row * height;
            buffer_printf(pages_current(pages),
                          "<rect class=\"%s\" x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" "
                          "fill=\"%s\" stroke=\"#000\" stroke-width=\".2\"/>\n",
                          is_block ? "block" : "cell", x, y, width, height,
                          is_block                             ? "#555"
                          : puzzle->styles[cell] & CELL_SHADED ? "#d8d8d8"
                                                               : "none");
            draw_signs(pages, panel, x, y, &signs[cell]);
            if (!is_block)
                draw_letter(pages, job, panel, x, y, cell);
            /* A bar is drawn with the later of its two cells, whose shading would cover it. */
            if (column && puzzle->styles[cell - 1] & CELL_BAR_RIGHT)
                draw_bar(pages, x, y, 'v', height);
            if (cell >= strip.length && puzzle->styles[cell - strip.length] & CELL_BAR_BELOW)
                draw_bar(pages, x, y, 'h', width);
        }
    }
}
