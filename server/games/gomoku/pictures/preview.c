#include "engine/base/text.h"
#include "server/games/gomoku/match.h"
#include "server/games/gomoku/pictures/queries.h"

static const char *colour_phrase(const struct command *cmd, enum gomoku_color color)
{
    return color == GOMOKU_BLACK ? preview_phrase(cmd, "Black", "黑方")
                                 : preview_phrase(cmd, "White", "白方");
}

static void name_player(const struct match *match, const struct command *cmd,
                        enum gomoku_color color, struct buffer *text)
{
    const struct player *player = match_seat(match, color);
    if (match->opponent == OPPONENT_SELF)
        buffer_append_text(text, colour_phrase(cmd, color));
    else if (match_ai_color(match) == color)
        buffer_printf(text, preview_phrase(cmd, "AI level %d", "电脑 %d 级"), match->level);
    else
        buffer_append_text(text,
                           player->id[0] ? player->name : preview_phrase(cmd, "Open seat", "空位"));
}

static void tell_status(const struct match *match, const struct command *cmd, struct buffer *text)
{
    enum gomoku_color winner = gomoku_color_from_name(field_text(match->result, "winner", ""));
    const char *reason = field_text(match->result, "reason", "");
    if (match->status == MATCH_WAITING)
        buffer_append_text(text, preview_phrase(cmd, "Waiting for an opponent", "等待对手"));
    else if (match->status == MATCH_PLAYING)
        buffer_printf(text, preview_phrase(cmd, "%s to move", "轮到%s"),
                      colour_phrase(cmd, match_turn(match)));
    else if (winner)
        buffer_printf(text, preview_phrase(cmd, "%s wins", "%s胜"), colour_phrase(cmd, winner));
    else if (text_equal(reason, "aborted") || text_equal(reason, "expired"))
        buffer_append_text(text, preview_phrase(cmd, "Not played", "未进行"));
    else
        buffer_append_text(text, preview_phrase(cmd, "Draw", "和棋"));
}

void match_answer_preview(struct room *room, struct command *cmd)
{
    const struct match *match = room->state;
    struct buffer title = {0}, description = {0};
    name_player(match, cmd, GOMOKU_BLACK, &title);
    buffer_append_text(&title, " – ");
    name_player(match, cmd, GOMOKU_WHITE, &title);
    buffer_printf(&description, "%s %d×%d · ",
                  match->board.rule == GOMOKU_RENJU ? preview_phrase(cmd, "Renju", "连珠")
                                                    : preview_phrase(cmd, "Gomoku", "五子棋"),
                  match->board.size, match->board.size);
    tell_status(match, cmd, &description);
    preview_answer(room, cmd, "gomoku", json_string(title.data), json_string(description.data));
    buffer_free(&title);
    buffer_free(&description);
}
