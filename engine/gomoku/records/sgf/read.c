#include "engine/gomoku/records/sgf/read.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/faults.h"
#include "engine/gomoku/records/sgf/syntax.h"

#include <ctype.h>
#include <strings.h>

enum { LARGEST_SIZE_WITH_TT_PASS = 19, GAME_GO = 1, GAME_GOMOKU = 4, GAME_OF_ZJRENJU = 5 };

/* What a node is to the games of its tree. */
struct node_role {
    bool sets_up, moves;
    bool is_opening; /* nothing has been played or has branched since its game's first node */
    int head;        /* its game's first node */
    int played;      /* moves of its game up to and including it, once it has been read */
};

struct sgf_reader {
    struct sgf_tree tree;
    struct node_role *roles;
    struct sgf_cursor cursor;
    struct record *record;
    struct error *err;
    struct gomoku_board setup;
    enum gomoku_color first; /* to move after the set-up, if the file says */
    bool has_moved;
    int waiting; /* so many of the latest nodes wait for a move to speak of */
};

static const char *const SETUPS[] = {"AE", "AB", "AW", NULL}; /* in the order of the colours */

static void visit(struct sgf_reader *reader, int node)
{
    reader->cursor.at = reader->tree.nodes[node].text;
}

/* The value without the space around it. */
static char *trimmed(struct sgf_cursor *cursor)
{
    struct buffer *value = &cursor->value;
    while (value->size && isspace((unsigned char)value->data[value->size - 1]))
        value->data[--value->size] = '\0';
    return value->data + strspn(value->data, " \t\r\n");
}

/* Gomoku Quest gives the first three stones as QPR[hh,ig,jj], and white's fourth as QSLW[ii]. */
static bool is_move(struct sgf_cursor *cursor)
{
    static const char *const names[] = {"B", "W", "QPR", "QSLW", NULL};
    return text_index(names, cursor->name) >= 0 && strcasecmp(trimmed(cursor), "swap") != 0 &&
           strncasecmp(trimmed(cursor), "resign", strlen("resign")) != 0;
}

/* Reads "hh", or "h8" as some programs write it. The place may be off the board. */
static bool read_place(const char *text, int size, int *x, int *y)
{
    int64_t row;
    if (!isalpha((unsigned char)text[0]))
        return false;
    *x = tolower((unsigned char)text[0]) - 'a';
    if (isalpha((unsigned char)text[1]) && (!text[2] || text[2] == ':'))
        *y = size - 1 - (tolower((unsigned char)text[1]) - 'a');
    else if (text_to_int64(text + 1, &row) && row >= 0 && row < 100)
        *y = (int)row - 1;
    else
        return false;
    return true;
}

static bool is_pass(const char *value, int size)
{
    return !*value || strcasecmp(value, "pass") == 0 ||
           (strcasecmp(value, "tt") == 0 && size <= LARGEST_SIZE_WITH_TT_PASS);
}

/* A point, or a rectangle such as "aa:cc". */
static bool set_up(struct sgf_reader *reader, const char *value, enum gomoku_color color)
{
    const char *colon = strchr(value, ':');
    int size = reader->record->size, left, top, right, bottom;
    if (!read_place(value, size, &left, &top) ||
        !read_place(colon ? colon + 1 : value, size, &right, &bottom) || left > right ||
        bottom > top || right >= size || top >= size || bottom < 0)
        return record_illegal(reader->err, FAULT("off_board", .text = value),
                              "the set-up stones: %s[%.20s] is off the %dx%d board",
                              reader->cursor.name, value, size, size);
    for (int y = bottom; y <= top; y++)
        for (int x = left; x <= right; x++)
            reader->setup.stones[gomoku_point(x, y)] = (uint8_t)color;
    return true;
}

static bool read_setup(struct sgf_reader *reader, int node)
{
    struct sgf_cursor *cursor = &reader->cursor;
    for (visit(reader, node); sgf_next_value(cursor);) {
        int color = text_index(SETUPS, cursor->name);
        if (text_equal(cursor->name, "PL"))
            reader->first = strpbrk(cursor->value.data, "Ww2") ? GOMOKU_WHITE : GOMOKU_BLACK;
        if (color >= 0 && *trimmed(cursor) &&
            !set_up(reader, trimmed(cursor), (enum gomoku_color)color))
            return false;
    }
    return true;
}

/* Turns the set-up stones into the record's first moves, leaving `first` to play. */
static bool finish_setup(struct sgf_reader *reader, enum gomoku_color first)
{
    struct record *record = reader->record;
    uint8_t *stones = reader->setup.stones;
    int left = gomoku_count_stones(&reader->setup);
    reader->has_moved = true;
    while (left || (first && record->count % 2 != (first == GOMOKU_WHITE))) {
        uint8_t *stone = memchr(stones, record->count % 2 ? GOMOKU_WHITE : GOMOKU_BLACK,
                                sizeof reader->setup.stones);
        int point = stone ? (int)(stone - stones) : GOMOKU_PASS;
        if (stone ? !record_add_stone(record, record->count, gomoku_x(point), gomoku_y(point), "",
                                      reader->err)
                  : !record_add_pass(record, record->count, reader->err))
            return false;
        if (stone) {
            *stone = GOMOKU_EMPTY;
            left--;
        }
    }
    record->setup = record->count;
    return true;
}

/* `played` counts the moves of this line since the set-up. NULL lays the stone into the set-up. */
static bool read_move(struct sgf_reader *reader, const char *value, enum gomoku_color color,
                      int *played)
{
    struct record *record = reader->record;
    const char *name = reader->cursor.name;
    if (!played) {
        reader->first = gomoku_opponent(color);
        return is_pass(value, record->size) || set_up(reader, value, color);
    }
    if (!reader->has_moved && !finish_setup(reader, color))
        return false;
    int ply = record->setup + (*played)++, x, y;
    if ((color == GOMOKU_WHITE) != ply % 2)
        return record_illegal(reader->err, FAULT("out_of_turn", *played, .text = value),
                              "move %d: %s plays %s[%.20s] out of turn", *played,
                              gomoku_color_name(color), name, value);
    if (is_pass(value, record->size))
        return record_add_pass(record, ply, reader->err);
    if (!read_place(value, record->size, &x, &y))
        return record_unreadable(reader->err, FAULT("not_a_point", *played, .text = value),
                                 "move %d: %s[%.20s] is not a point", *played, name, value);
    return record_add_stone(record, ply, x, y, value, reader->err);
}

static bool read_moves(struct sgf_reader *reader, int node, int *played)
{
    struct sgf_cursor *cursor = &reader->cursor;
    for (visit(reader, node); sgf_next_value(cursor);) {
        if (!is_move(cursor))
            continue;
        bool is_list = text_equal(cursor->name, "QPR");
        enum gomoku_color color = strchr(cursor->name, 'W') ? GOMOKU_WHITE : GOMOKU_BLACK;
        for (char *rest = trimmed(cursor); rest; color = gomoku_opponent(color))
            if (!read_move(reader, strsep(&rest, is_list ? "," : ""), color, played))
                return false;
    }
    return true;
}

/* True of what sgf_write() states by itself. */
static bool is_implied(const struct record *record, const char *name, const char *value, int step)
{
    return sgf_is_structural(name) ||
           (step == RECORD_START &&
            (text_equal(name, "PL") ||
             (text_equal(name, "AP") && text_equal(value, SGF_APPLICATION)) ||
             (text_equal(name, "RU") && strcasecmp(value, gomoku_rule_names[record->rule]) == 0)));
}

/* Keeps what a node says, for the position after so many moves. The root's comment and markup are
 * not of another position's game, but its other properties are. */
static bool keep_properties(struct sgf_reader *reader, int node, int played, bool is_inherited)
{
    static const char *const facts[] = {"PB", "PW", "DT", "RE", NULL};
    struct record *record = reader->record;
    struct sgf_cursor *cursor = &reader->cursor;
    int moves = record->setup + played;
    for (visit(reader, node); sgf_next_value(cursor);) {
        const char *name = cursor->name, *value = cursor->value.data;
        int step = record_step_after(record, moves);
        if ((text_equal(name, "B") || text_equal(name, "W")) && !is_move(cursor))
            name = "C";
        if (is_implied(record, name, value, step) ||
            (is_inherited &&
             (text_equal(name, "C") || text_equal(name, "N") || property_is_markup(name))))
            continue;
        /* Some programs give the result after the last move. */
        if (text_index(facts, name) >= 0 && moves == record->count &&
            !properties_find(&record->start, name))
            step = RECORD_START;
        if (!record_add_value(record, step, name, value, cursor->continues, reader->err))
            return false;
    }
    return true;
}

/* A node without a move speaks of the move before it. At the head of a variation it speaks of the
 * move that follows, since the one before is shared with the other variations. */
static bool read_node(struct sgf_reader *reader, int node)
{
    const struct sgf_node *nodes = reader->tree.nodes;
    struct node_role *role = &reader->roles[node];
    int parent = node == role->head ? SGF_NO_NODE : nodes[node].parent;
    role->played = parent == SGF_NO_NODE ? 0 : reader->roles[parent].played;
    if ((role->is_opening && !read_setup(reader, node)) ||
        (role->moves && !read_moves(reader, node, &role->played)))
        return false;
    bool heads_variation = parent != SGF_NO_NODE && (nodes[parent].children > 1 || reader->waiting);
    if (heads_variation && !role->moves && nodes[node].children == 1 &&
        reader->roles[node + 1].head == role->head) {
        reader->waiting++;
        return true;
    }
    for (; reader->waiting; reader->waiting--)
        if (!keep_properties(reader, node - reader->waiting, role->played, false))
            return false;
    return keep_properties(reader, node, role->played, false);
}

static bool read_term(struct sgf_reader *reader, long *game_type, bool *has_own_rule)
{
    struct record *record = reader->record;
    const char *name = reader->cursor.name, *value = trimmed(&reader->cursor);
    if (text_equal(name, "SZ")) {
        char *end;
        long width = strtol(value, &end, 10);
        return record_set_size(record, width, *end ? strtol(end + 1, NULL, 10) : width,
                               reader->err);
    }
    if (text_equal(name, "GM"))
        *game_type = strtol(value, NULL, 10);
    else if (text_equal(name, "XR") || (text_equal(name, "RU") && !*has_own_rule))
        *has_own_rule = record_set_rule(record, value);
    else if (text_equal(name, "XF") && text_index(record_fouls_names, value) >= 0)
        record->fouls = (enum record_fouls)text_index(record_fouls_names, value);
    return true;
}

/* The size and the rule may follow the stones that they apply to, but not the first move. */
static bool read_terms(struct sgf_reader *reader)
{
    long game_type = GAME_GOMOKU;
    bool has_own_rule = false;
    for (int node = 0; node < reader->tree.count && (!node || !reader->roles[node - 1].moves);
         node++)
        for (visit(reader, node); sgf_next_value(&reader->cursor);)
            if (!read_term(reader, &game_type, &has_own_rule))
                return false;
    /* People record Gomoku in Go editors, and nobody plays Go on this size or by these rules. */
    bool is_surely_ours = reader->record->size == RECORD_RENJU_SIZE || has_own_rule;
    if (game_type == GAME_GOMOKU ||
        (is_surely_ours && (game_type == GAME_GO || game_type == GAME_OF_ZJRENJU)))
        return true;
    return record_unreadable(reader->err, FAULT("other_game"),
                             "GM[%ld] on a board of %d is another game; Gomoku and Renju are GM[4]",
                             game_type, reader->record->size);
}

/* Lays out the position that the nodes above `head` lead to. */
static bool read_ancestors(struct sgf_reader *reader, int head)
{
    int *path = xcalloc((size_t)head + 1, sizeof *path), count = 0;
    for (int node = head; (node = reader->tree.nodes[node].parent) != SGF_NO_NODE;)
        path[count++] = node;
    bool is_read = true;
    while (is_read && count--)
        is_read = read_setup(reader, path[count]) && read_moves(reader, path[count], NULL);
    free(path);
    return is_read;
}

static bool read_game(struct sgf_reader *reader, int head)
{
    if (!read_terms(reader) || !read_ancestors(reader, head) ||
        (head && !keep_properties(reader, 0, 0, true)))
        return false;
    for (int node = head; node < reader->tree.count; node++)
        if (reader->roles[node].head == head && !read_node(reader, node))
            return false;
    return reader->has_moved || finish_setup(reader, reader->first);
}

/* Gives each node its game. Returns whether the root's has no stone or move, and only holds others.
 */
static bool assign_roles(struct sgf_reader *reader)
{
    const struct sgf_node *nodes = reader->tree.nodes;
    bool has_others = false, has_play = false;
    free(reader->roles);
    reader->roles = xcalloc((size_t)reader->tree.count + 1, sizeof *reader->roles);
    for (int node = 0; node < reader->tree.count; node++) {
        struct node_role *role = &reader->roles[node];
        for (visit(reader, node); sgf_next_value(&reader->cursor);) {
            role->moves |= is_move(&reader->cursor);
            role->sets_up |=
                text_index(SETUPS, reader->cursor.name) >= 0 && *trimmed(&reader->cursor);
        }
        int parent = nodes[node].parent;
        bool goes_on = parent != SGF_NO_NODE && reader->roles[parent].is_opening &&
                       !reader->roles[parent].moves && nodes[parent].children == 1;
        bool is_head = parent == SGF_NO_NODE || (role->sets_up && !goes_on);
        role->is_opening = is_head || goes_on;
        role->head = is_head ? node : reader->roles[parent].head;
        has_others |= role->head > 0;
        has_play |= !role->head && (role->moves || role->sets_up);
    }
    return has_others && !has_play;
}

static bool read_tree(struct sgf_reader *reader, int game)
{
    struct record *record = reader->record;
    int games_before = record->games, wanted = SGF_NO_NODE;
    for (int node = assign_roles(reader); node < reader->tree.count; node++)
        if (reader->roles[node].head == node && ++record->games == game)
            wanted = node;
    if (wanted == SGF_NO_NODE)
        return true;
    if (record->games > games_before + 1)
        record_note_add(record->notes, NOTE_POSITIONS, "");
    return read_game(reader, wanted);
}

/* Text between the trees is left out, unless it has moves that a stray bracket has cut off. */
static bool pass_over(const char *start, const char *end, struct record *record, struct error *err)
{
    for (const char *at = start; at + 2 < end; at++)
        if (at[0] == ';' && strchr("BW", at[1]) && at[2] == '[')
            return record_unreadable(
                err, FAULT("syntax", .text = at),
                "the SGF makes no sense at \"%.20s\", which is outside every game", at);
    while (start < end && (isspace((unsigned char)*start) || ispunct((unsigned char)*start) ||
                           iscntrl((unsigned char)*start)))
        start++;
    if (start < end && strncmp(start, "\xef\xbb\xbf(", 4) != 0) {
        char text[sizeof record->notes->text];
        text_copy(text, MIN_OF(sizeof text, (size_t)(end - start) + 1), start);
        record_note_add(record->notes, NOTE_LEFT_OUT, text);
    }
    return true;
}

bool sgf_read(const char *text, int game, struct record *record, struct error *err)
{
    struct sgf_reader reader = {.record = record, .err = err};
    bool is_read = true;
    for (const char *start; is_read && (start = sgf_find_tree(text)); text = start)
        is_read = pass_over(text, start, record, err) &&
                  sgf_parse_tree(&start, &reader.tree, err) && read_tree(&reader, game);
    free(reader.tree.nodes);
    free(reader.roles);
    buffer_free(&reader.cursor.value);
    return is_read && pass_over(text, text + strlen(text), record, err);
}
