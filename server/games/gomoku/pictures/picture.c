#include "engine/image/lettering.h"
#include "server/games/gomoku/match.h"
#include "server/games/gomoku/pictures/queries.h"
#include "server/games/pictures/drawing.h"

#include <stdio.h>
#include <string.h>

enum {
    WOOD = 0xe8c689,
    LINE = 0x917548,
    INK = 0x5c4320,
    MARK = 0xd92d20,
    MARK_ON_BLACK = 0xff9d94
};
enum { BLACK_STONE = 0x1c1e20, WHITE_STONE = 0xfbfbf9, WHITE_RIM = 0x8d7c5b };
/* In pixels between two lines. */
enum { LEAST_LETTERED_PITCH = 14 };

static const float STONE_RADIUS = 0.465F;

static const struct picture_order usual_still = {.width = 800, .height = 800};
static const struct picture_order usual_film = {
    .width = 560, .height = 560, .frame_ms = 700, .last_frame_ms = 3000};

struct board_painter {
    struct painter painter;
    int size, moves[MATCH_MAX_MOVES], move_count;
    bool is_winning[GOMOKU_POINTS], has_numbers;
    int pitch, left, top; /* in pixels: between lines, and of the top left point */
    int shown;            /* how many moves the canvas has */
};

static struct canvas_point spot_at(const struct board_painter *board, float column, float row)
{
    return (struct canvas_point){(float)board->left + column * (float)board->pitch + 0.5F,
                                 (float)board->top + row * (float)board->pitch + 0.5F};
}

static struct canvas_point spot_of(const struct board_painter *board, int point)
{
    return spot_at(board, (float)gomoku_x(point), (float)(board->size - 1 - gomoku_y(point)));
}

static void paint_coordinates(const struct board_painter *board, struct canvas *canvas)
{
    float height = 0.3F * (float)board->pitch;
    for (int i = 0; i < board->size; i++) {
        char number[12], letter[] = {(char)('a' + i), '\0'};
        snprintf(number, sizeof number, "%d", board->size - i);
        canvas_text(canvas, spot_at(board, -0.8F, (float)i), height, number, INK);
        canvas_text(canvas, spot_at(board, (float)i, (float)board->size - 0.22F), height, letter,
                    INK);
    }
}

static void paint_empty_board(struct board_painter *board, struct canvas *canvas)
{
    int size = board->size, pitch = MIN_OF(canvas->width, canvas->height) * 2 / (2 * size + 3);
    int length = (size - 1) * pitch;
    int left = board->left = (canvas->width - length) / 2;
    int top = board->top = (canvas->height - length) / 2;
    board->pitch = pitch;
    canvas_clear(canvas, WOOD);
    for (int i = 0; i < size; i++) {
        int spread = (pitch >= 60) + (pitch >= 40 && i % (size - 1) == 0), width = 2 * spread + 1;
        canvas_rectangle(canvas, left + i * pitch - spread, top - spread, width, length + width,
                         LINE);
        canvas_rectangle(canvas, left - spread, top + i * pitch - spread, length + width, width,
                         LINE);
    }
    int near = size < 13 ? 2 : 3, far = size - 1 - near;
    const int stars[] = {gomoku_point(near, near), gomoku_point(near, far), gomoku_point(far, near),
                         gomoku_point(far, far), gomoku_center(size)};
    for (int i = 0; i < 4 + size % 2; i++)
        canvas_disc(canvas, spot_of(board, stars[i]), 0.09F * (float)pitch, INK);
    if (pitch >= LEAST_LETTERED_PITCH)
        paint_coordinates(board, canvas);
}

/* Paints what lies inside a stone's rim, so that it can be painted again. */
static void paint_face(const struct board_painter *board, struct canvas *canvas, int move,
                       bool is_last, bool is_winning)
{
    float pitch = (float)board->pitch, radius = STONE_RADIUS * pitch - 1;
    struct canvas_point centre = spot_of(board, board->moves[move]);
    bool is_black = move % 2 == 0;
    if (is_winning)
        canvas_disc(canvas, centre, radius + 1, MARK);
    canvas_disc(canvas, centre, is_winning ? radius - 0.07F * pitch : radius,
                is_black ? BLACK_STONE : WHITE_STONE);
    if (board->has_numbers && board->pitch >= LEAST_LETTERED_PITCH) {
        static const colour inks[2][2] = {{BLACK_STONE, MARK}, {WHITE_STONE, MARK_ON_BLACK}};
        char number[12];
        snprintf(number, sizeof number, "%d", move + 1);
        canvas_text(canvas, centre, (move < 99 ? 0.34F : 0.28F) * pitch, number,
                    inks[is_black][is_last]);
    } else if (is_last) {
        canvas_disc(canvas, centre, 0.13F * pitch, MARK);
    }
}

static void paint_next_move(struct board_painter *board, struct canvas *canvas)
{
    int move = board->shown++;
    if (move && board->moves[move - 1] != GOMOKU_PASS)
        paint_face(board, canvas, move - 1, false, false);
    if (board->moves[move] == GOMOKU_PASS)
        return;
    canvas_disc(canvas, spot_of(board, board->moves[move]), STONE_RADIUS * (float)board->pitch,
                move % 2 ? WHITE_RIM : BLACK_STONE);
    paint_face(board, canvas, move, true, false);
}

static bool paint_position(struct painter *painter, struct canvas *canvas, int frame,
                           const struct budget *budget, struct error *err)
{
    (void)budget, (void)err;
    struct board_painter *board = (struct board_painter *)painter;
    int count = board->move_count - (painter->order.frames - 1 - frame);
    if (!frame)
        paint_empty_board(board, canvas);
    while (board->shown < count)
        paint_next_move(board, canvas);
    for (int move = 0; count == board->move_count && move < count; move++)
        if (board->moves[move] != GOMOKU_PASS && board->is_winning[board->moves[move]])
            paint_face(board, canvas, move, move == count - 1, true);
    return true;
}

static void release_painter(struct painter *painter)
{
    free(painter);
}

static void note_winning_line(struct board_painter *board, const json_t *line)
{
    int point;
    for (size_t i = 0; i < json_array_size(line); i++)
        if (gomoku_point_from_name(json_string_value(json_array_get(line, i)), board->size, &point))
            board->is_winning[point] = true;
}

void match_answer_picture(struct room *room, struct command *cmd)
{
    const struct match *match = room->state;
    struct board_painter board = {{picture_is_animated(cmd->args) ? usual_film : usual_still,
                                   paint_position, release_painter},
                                  match->board.size,
                                  .move_count =
                                      (int)field_integer(cmd->args, "moves", match->move_count),
                                  .has_numbers = field_boolean(cmd->args, "numbers", false)};
    board.painter.order.frames = board.move_count + 1;
    struct error err;
    bool ok = board.move_count <= match->move_count ||
              error_field(&err, "moves", "the match has only %d moves", match->move_count);
    if (!ok || !picture_admit(cmd, &board.painter.order, &err)) {
        command_fail(cmd, &err);
        return;
    }
    memcpy(board.moves, match->moves, sizeof board.moves);
    if (board.move_count == match->move_count)
        note_winning_line(&board, json_object_get(match->result, "line"));
    picture_submit(room, cmd, xmemdup(&board, sizeof board));
}
