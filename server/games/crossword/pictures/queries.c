#include "server/games/crossword/pictures/queries.h"

#include "engine/image/lettering.h"
#include "server/games/crossword/solve/sheet.h"
#include "server/games/pictures/drawing.h"

#include <stdio.h>

enum { PAPER = 0xf4f2ee, OPEN = 0xffffff, SHADED = 0xd9dcdf, BLOCK = 0x262b30, RULING = 0x9aa0a6 };
enum { LEAST_NUMBERED_SIDE = 22 };

/* As on the page: a row's two ends are tagged alike where they meet over the seam. */
static const colour seam_colours[] = {0xc2410c, 0x2563eb, 0x15803d, 0x9333ea,
                                      0xbe185d, 0x0e7490, 0x8a6d0b, 0x5b6775};

static const struct picture_order usual_still = {.width = 1200, .height = 630};

struct grid_painter {
    struct painter painter;
    struct strip strip;
    bool is_block[STRIP_MAX_CELLS];
    uint8_t styles[STRIP_MAX_CELLS];
    int numbers[STRIP_MAX_CELLS];
    int side, left, top; /* in pixels */
};

static void write_number(struct canvas *canvas, struct canvas_point start, float height, int number,
                         colour ink)
{
    char text[12];
    snprintf(text, sizeof text, "%d", number);
    start.x += canvas_text_width(height, text) / 2;
    canvas_text(canvas, start, height, text, ink);
}

static void paint_cell(const struct grid_painter *grid, struct canvas *canvas, int cell)
{
    int side = grid->side, style = grid->styles[cell], bar = 1 + side / 12;
    int left = grid->left + strip_x(grid->strip, cell) * side;
    int top = grid->top + strip_y(grid->strip, cell) * side;
    float unit = (float)side;
    colour face = grid->is_block[cell] ? BLOCK : style & CELL_SHADED ? SHADED : OPEN;
    canvas_rectangle(canvas, left + 1, top + 1, side - 1, side - 1, face);
    if (style & CELL_CIRCLED) {
        struct canvas_point centre = {(float)left + (unit + 1) / 2, (float)top + (unit + 1) / 2};
        canvas_disc(canvas, centre, unit / 2 - 1, RULING);
        canvas_disc(canvas, centre, unit / 2 - 2, face);
    }
    if (style & CELL_BAR_RIGHT)
        canvas_rectangle(canvas, left + side + 1 - bar, top, bar, side + 1, BLOCK);
    if (style & CELL_BAR_BELOW)
        canvas_rectangle(canvas, left, top + side + 1 - bar, side + 1, bar, BLOCK);
    if (grid->numbers[cell] && side >= LEAST_NUMBERED_SIDE)
        write_number(canvas,
                     (struct canvas_point){(float)left + unit / 9, (float)top + unit * 0.22F},
                     unit * 0.21F, grid->numbers[cell], BLOCK);
}

/* `column` lies just outside the grid. The tag names the row that is entered there. */
static void paint_tag(const struct grid_painter *grid, struct canvas *canvas, int column, int row,
                      int entered)
{
    float side = (float)grid->side;
    struct canvas_point centre = {(float)grid->left + ((float)column + 0.5F) * side,
                                  (float)grid->top + ((float)row + 0.5F) * side};
    canvas_disc(canvas, centre, side * 0.32F,
                seam_colours[MIN_OF(entered, grid->strip.width - 1 - entered)]);
    char text[12];
    snprintf(text, sizeof text, "%d", entered + 1);
    if (grid->side >= LEAST_NUMBERED_SIDE)
        canvas_text(canvas, centre, side * 0.28F, text, OPEN);
}

static bool paint_grid(struct painter *painter, struct canvas *canvas, int frame,
                       const struct budget *budget, struct error *err)
{
    (void)frame, (void)budget, (void)err;
    struct grid_painter *grid = (struct grid_painter *)painter;
    struct strip strip = grid->strip;
    bool has_seam = strip_rules_of(strip)->has_seam;
    grid->side = MIN_OF(canvas->width / (strip.length + (has_seam ? 3 : 1)),
                        canvas->height / (strip.width + 1));
    int width = strip.length * grid->side, height = strip.width * grid->side;
    grid->left = (canvas->width - width) / 2;
    grid->top = (canvas->height - height) / 2;
    canvas_clear(canvas, PAPER);
    canvas_rectangle(canvas, grid->left - 1, grid->top - 1, width + 3, height + 3, BLOCK);
    canvas_rectangle(canvas, grid->left + 1, grid->top + 1, width - 1, height - 1, RULING);
    for (int cell = 0; cell < strip_cells(strip); cell++)
        paint_cell(grid, canvas, cell);
    for (int row = 0; has_seam && row < strip.width; row++) {
        paint_tag(grid, canvas, -1, row, row);
        paint_tag(grid, canvas, strip.length, row, strip.width - 1 - row);
    }
    return true;
}

static void release_painter(struct painter *painter)
{
    free(painter);
}

void sheet_answer_picture(struct room *room, struct command *cmd)
{
    const struct crossword *puzzle = &((const struct sheet *)room->state)->puzzle;
    struct grid_painter grid = {{usual_still, paint_grid, release_painter}, puzzle->strip};
    struct error err;
    if (!picture_admit(cmd, &grid.painter.order, &err)) {
        command_fail(cmd, &err);
        return;
    }
    for (int cell = 0; cell < strip_cells(puzzle->strip); cell++) {
        grid.is_block[cell] = puzzle->cells[cell] == CROSSWORD_BLOCK;
        grid.styles[cell] = puzzle->styles[cell];
    }
    for (size_t i = 0; !crossword_is_variety(puzzle) && i < puzzle->entry_count; i++)
        grid.numbers[puzzle->entries[i].cells[0]] = puzzle->entries[i].number;
    picture_submit(room, cmd, xmemdup(&grid, sizeof grid));
}

void sheet_answer_preview(struct room *room, struct command *cmd)
{
    const struct sheet *sheet = room->state;
    struct strip strip = sheet->puzzle.strip;
    const char *title = field_text(sheet->about, "title", "");
    const char *day = field_text(sheet->about, "daily", NULL);
    const char *author = field_text(
        sheet->about, "byline", field_text(json_object_get(sheet->about, "author"), "name", ""));
    const char *kind = strip_rules_of(strip)->has_seam
                           ? preview_phrase(cmd, "Möbius crossword", "莫比乌斯填字")
                           : preview_phrase(cmd, "Crossword", "填字");
    preview_answer(
        room, cmd, "crossword",
        !*title && day ? json_sprintf(preview_phrase(cmd, "Daily, %s", "每日一题 · %s"), day)
                       : json_string(*title ? title : kind),
        json_sprintf(
            preview_phrase(cmd, "%s %d × %d · %zu clues%s%s", "%s %d × %d · %zu 条提示%s%s"), kind,
            strip.length, strip.width, sheet->puzzle.entry_count, *author ? " · " : "", author));
}
