/* The files of MCell, for those of its games that Golly runs. */
#include "engine/base/alloc.h"
#include "engine/life/formats/runs.h"

#include <stdio.h>

struct board {
    int64_t width, height, wraps; /* the width is -1 if not given */
    struct reader game;           /* at the game's name, if there is one */
    bool has_golly_rule;
};

static bool check_game(const struct reader *reader, const struct board *board)
{
    struct reader at_game = board->game;
    struct line name = at_game.line;
    return !name.start || reader->options.rule || board->has_golly_rule ||
           line_take(&name, "Life") || line_take(&name, "Generations") ||
           line_take(&name, "Larger than Life") ||
           reader_fail(&at_game, "MCell's game \"%.*s\" is not supported",
                       (int)MIN_OF(line_length(name), 60), name.start);
}

static void read_remark(struct reader *reader, struct line line)
{
    if (line_take(&line, "#DIV"))
        note_omission(reader->notes, "diversities",
                      "MCell's diversities, which add and remove cells as it runs, were left out");
    else if (line_take(&line, "#SPEED") || line_take(&line, "#CCOLORS") ||
             line_take(&line, "#COLORING") || line_take(&line, "#PALETTE"))
        note_omission(reader->notes, "display_settings", "MCell's speed and palette were left out");
    else if (!line_take(&line, "#MCell"))
        note_comment(reader->notes, line);
}

static bool read_mcell_setting(struct reader *reader, struct board *board)
{
    struct line line = reader->line;
    if (line_take(&line, "#GAME")) {
        board->game = *reader;
        board->game.line = line;
        return true;
    }
    /* Golly's own line stands for a #RULE after it that only MCell can read. */
    if (line_take(&line, "#GOLLY")) {
        board->has_golly_rule = true;
        return reader_take_rule(reader, line);
    }
    if (line_take(&line, "#RULE"))
        return board->has_golly_rule ||
               (check_game(reader, board) && reader_take_rule(reader, line));
    if (line_take(&line, "#BOARD"))
        return (line_take_integer(&line, &board->width) && line_take(&line, "x") &&
                line_take_integer(&line, &board->height)) ||
               reader_fail(reader, "the board must be like \"#BOARD 200x100\"");
    if (line_take(&line, "#WRAP"))
        return line_take_integer(&line, &board->wraps) ||
               reader_fail(reader, "#WRAP must be 0 or 1");
    read_remark(reader, line);
    return line_is_empty(line) || *line.start == '#' ||
           reader_fail(reader, "every line of an MCell file starts with #");
}

static bool take_board(struct reader *reader, const struct board *board)
{
    if (board->width < 0 || reader->options.rule || reader->rule.space != LIFE_UNBOUNDED)
        return true;
    char text[2 * LIFE_RULE_TEXT_SIZE];
    int length =
        snprintf(text, sizeof text, "%s:%c%lld,%lld", reader->rule.text, board->wraps ? 'T' : 'P',
                 (long long)board->width, (long long)board->height);
    return reader_take_rule(reader, (struct line){text, text + length});
}

bool read_mcell(struct reader *reader)
{
    struct runs runs = {reader, .is_mcell = true};
    struct board board = {.width = -1};
    bool has_cells = false;
    reader->wants_centring = reader->centres_as_mcell = true;
    while (reader_next_line(reader)) {
        struct line line = reader->line;
        bool is_cells = line_take(&line, "#L");
        if (is_cells && !has_cells && !(check_game(reader, &board) && take_board(reader, &board)))
            return false;
        has_cells |= is_cells;
        if (!(is_cells ? read_runs(&runs, &line) : read_mcell_setting(reader, &board)))
            return false;
    }
    return has_cells || reader_fail(reader, "there is no pattern: no line starts with #L");
}
