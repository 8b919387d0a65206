#include "engine/gomoku/tactics/prover.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/study/proof.h"
#include "engine/gomoku/tactics/windows.h"

enum {
    TABLE_ENTRIES = 1 << 17,
    EXACT_LENGTHS = 12, /* a longer win may not be the shortest */
    MAX_PLIES = 120,    /* bounds the stack */
    FOUR_THEN_FIVE = 2,
    NODES_BETWEEN_LOOKS = 1024,
};

/* What is known of a position with the attacker to move. */
struct proof_entry {
    uint64_t key;
    int16_t result, move;
    int16_t moves_tried; /* if the result is unknown: there is no win of this length */
};

struct threat_prover {
    struct window_board windows;
    enum gomoku_color attacker, defender;
    const struct budget *budget;
    int64_t nodes, last_node;
    int plies;
    struct proof_entry table[TABLE_ENTRIES];
};

/* Moves, to be taken in order of their rank. A rank of 0 leaves a point out. */
struct ranked_moves {
    struct point_list list;
    int16_t ranks[GOMOKU_POINTS];
};

struct threat_prover *prover_create(const struct budget *budget)
{
    struct threat_prover *prover = xcalloc(1, sizeof *prover);
    prover->budget = budget;
    return prover;
}

void prover_destroy(struct threat_prover *prover)
{
    free(prover);
}

int64_t prover_nodes(const struct threat_prover *prover)
{
    return prover->nodes;
}

static void add_move(struct ranked_moves *moves, int point, int rank)
{
    if (!moves->ranks[point])
        moves->list.points[moves->list.count++] = (int16_t)point;
    moves->ranks[point] = (int16_t)MAX_OF(moves->ranks[point], rank);
}

static bool take_move(struct ranked_moves *moves, int *point)
{
    int16_t *points = moves->list.points;
    int best = 0;
    if (!moves->list.count)
        return false;
    for (int i = 1; i < moves->list.count; i++)
        if (moves->ranks[points[i]] > moves->ranks[points[best]])
            best = i;
    *point = points[best];
    points[best] = points[--moves->list.count];
    return true;
}

static bool is_foul(const struct threat_prover *prover, int point, enum gomoku_color color)
{
    return color == GOMOKU_BLACK && gomoku_foul_at(&prover->windows.board, point);
}

/* How much `point` is worth to an attack by `color`. */
static int promise(const struct threat_prover *prover, int point, enum gomoku_color color)
{
    return 3 * prover->windows.open[color][3][point] + prover->windows.open[color][2][point];
}

/* True if `color` may make a four on `point` that cannot be stopped, for it has two ends or its one
 * end is forbidden. Sets `ends` to them, or twice to the one. */
static bool is_winning_four(struct threat_prover *prover, int point, enum gomoku_color color,
                            int ends[2])
{
    struct window_board *windows = &prover->windows;
    bool may_trap = windows->board.rule == GOMOKU_RENJU && color == GOMOKU_WHITE;
    if (windows->open[color][3][point] < 2 && !may_trap)
        return false;
    int count = windows_fives_after(windows, point, color, ends);
    if (count != 1 || !may_trap)
        return count == 2 && !is_foul(prover, point, color);
    ends[1] = ends[0];
    windows->board.stones[point] = GOMOKU_WHITE;
    bool is_trap = is_foul(prover, ends[0], GOMOKU_BLACK);
    windows->board.stones[point] = GOMOKU_EMPTY;
    return is_trap;
}

/* GOMOKU_PASS if there is none. */
static int find_winning_four(struct threat_prover *prover, enum gomoku_color color)
{
    struct point_list fours;
    int ends[2];
    windows_list(&prover->windows, color, 3, &fours);
    for (int i = 0; i < fours.count; i++)
        if (is_winning_four(prover, fours.points[i], color, ends))
            return fours.points[i];
    return GOMOKU_PASS;
}

/* Whether a winning four depends on what is a foul, which a stone far away can change. */
static bool hangs_on_a_foul(const struct threat_prover *prover, int point, const int ends[2])
{
    const struct gomoku_board *board = &prover->windows.board;
    if (board->rule != GOMOKU_RENJU || prover->attacker == GOMOKU_WHITE)
        return ends[0] == ends[1];
    struct gomoku_proof proof;
    gomoku_prove(board, point, &proof);
    return proof.looks_forbidden;
}

/* Lists every move that may stop a three. False if the attacker has none. */
static bool list_defences(struct threat_prover *prover, struct ranked_moves *moves)
{
    struct point_list fours;
    uint8_t stopped[GOMOKU_POINTS] = {0};
    int ends[2], threats = 0, plain_threats = 0;
    windows_list(&prover->windows, prover->attacker, 3, &fours);
    for (int i = 0; i < fours.count; i++) {
        if (!is_winning_four(prover, fours.points[i], prover->attacker, ends))
            continue;
        threats++;
        if (hangs_on_a_foul(prover, fours.points[i], ends))
            continue;
        plain_threats++;
        stopped[fours.points[i]]++, stopped[ends[0]]++, stopped[ends[1]]++;
    }
    if (!threats)
        return false;
    *moves = (struct ranked_moves){0};
    for (int point = 0; point < GOMOKU_POINTS; point++)
        if (stopped[point] == plain_threats && gomoku_is_vacant(&prover->windows.board, point))
            add_move(moves, point,
                     2 + promise(prover, point, prover->attacker) +
                         2 * promise(prover, point, prover->defender));
    windows_list(&prover->windows, prover->defender, 3, &fours);
    for (int i = 0; i < fours.count; i++)
        add_move(moves, fours.points[i],
                 is_winning_four(prover, fours.points[i], prover->defender, ends) ? INT16_MAX : 1);
    return true;
}

typedef int proof_search(struct threat_prover *prover, int moves_left, int *move);
static proof_search attack, defend;

static int after_move(struct threat_prover *prover, int point, enum gomoku_color color,
                      int moves_left)
{
    int reply;
    if (++prover->nodes % NODES_BETWEEN_LOOKS == 0 && budget_is_spent(prover->budget))
        prover->last_node = 0;
    if (prover->nodes > prover->last_node || prover->plies == MAX_PLIES)
        return PROOF_UNKNOWN;
    prover->plies++;
    windows_place(&prover->windows, point, color);
    int result = (color == prover->attacker ? defend : attack)(prover, moves_left, &reply);
    windows_remove(&prover->windows, point);
    prover->plies--;
    return result;
}

static int defend(struct threat_prover *prover, int moves_left, int *move)
{
    int fives[2];
    *move = GOMOKU_PASS;
    if (windows_fives(&prover->windows, prover->defender, fives)) {
        *move = fives[0];
        return PROOF_NO_WIN;
    }
    int ends = windows_fives(&prover->windows, prover->attacker, fives);
    if (ends) {
        if (is_foul(prover, fives[0], prover->defender))
            return 1;
        *move = fives[0];
        return ends == 2 ? 1 : after_move(prover, fives[0], prover->defender, moves_left);
    }
    struct ranked_moves moves;
    if (!list_defences(prover, &moves))
        return PROOF_NO_WIN;
    int longest = FOUR_THEN_FIVE;
    for (int point; take_move(&moves, &point);) {
        if (is_foul(prover, point, prover->defender))
            continue;
        int result = after_move(prover, point, prover->defender, moves_left);
        if (result <= 0) {
            *move = result == PROOF_NO_WIN ? point : GOMOKU_PASS;
            return result;
        }
        if (result > longest || *move == GOMOKU_PASS) {
            longest = MAX_OF(longest, result);
            *move = point;
        }
    }
    return longest;
}

static int try_threats(struct threat_prover *prover, int moves_left, int *move)
{
    struct ranked_moves moves = {0};
    struct point_list points;
    for (int stones = 3; stones >= 2; stones--) {
        windows_list(&prover->windows, prover->attacker, stones, &points);
        for (int i = 0; i < points.count; i++)
            add_move(&moves, points.points[i], promise(prover, points.points[i], prover->attacker));
    }
    int outcome = PROOF_NO_WIN;
    while (take_move(&moves, move)) {
        if (is_foul(prover, *move, prover->attacker))
            continue;
        int result = after_move(prover, *move, prover->attacker, moves_left - 1);
        if (result > 0)
            return result + 1;
        outcome = MIN_OF(outcome, result);
    }
    return outcome;
}

static int attack(struct threat_prover *prover, int moves_left, int *move)
{
    int fives[2];
    if (windows_fives(&prover->windows, prover->attacker, fives)) {
        *move = fives[0];
        return 1;
    }
    int ends = windows_fives(&prover->windows, prover->defender, fives);
    if (ends) {
        *move = fives[0];
        return ends == 2 || is_foul(prover, *move, prover->attacker)
                   ? PROOF_NO_WIN
                   : after_move(prover, *move, prover->attacker, moves_left);
    }
    if ((*move = find_winning_four(prover, prover->attacker)) != GOMOKU_PASS)
        return FOUR_THEN_FIVE;

    uint64_t key = prover->windows.key + prover->attacker;
    struct proof_entry *entry = &prover->table[key % TABLE_ENTRIES];
    if (entry->key == key && entry->result != PROOF_UNKNOWN && entry->result <= moves_left) {
        *move = entry->move;
        return entry->result;
    }
    if (moves_left <= FOUR_THEN_FIVE || (entry->key == key && entry->moves_tried >= moves_left))
        return PROOF_UNKNOWN;
    int result = try_threats(prover, moves_left, move);
    if (result != PROOF_UNKNOWN || prover->nodes <= prover->last_node)
        *entry = (struct proof_entry){key, (int16_t)result, (int16_t)*move,
                                      (int16_t)(result == PROOF_UNKNOWN ? moves_left : 0)};
    return result;
}

static int deepen(struct threat_prover *prover, proof_search *search,
                  const struct gomoku_board *board, enum gomoku_color attacker, int64_t max_nodes,
                  int *move)
{
    int result = PROOF_UNKNOWN;
    windows_set(&prover->windows, board);
    prover->attacker = attacker;
    prover->defender = gomoku_opponent(attacker);
    prover->last_node = prover->nodes + max_nodes;
    for (int moves = FOUR_THEN_FIVE;
         result == PROOF_UNKNOWN && prover->nodes <= prover->last_node && moves <= MAX_PLIES;
         moves += moves < EXACT_LENGTHS ? 1 : moves)
        result = search(prover, moves, move);
    return result;
}

int prover_attack(struct threat_prover *prover, const struct gomoku_board *board,
                  enum gomoku_color attacker, int64_t max_nodes, int *move)
{
    return deepen(prover, attack, board, attacker, max_nodes, move);
}

int prover_defend(struct threat_prover *prover, const struct gomoku_board *board,
                  enum gomoku_color attacker, int64_t max_nodes, int *move)
{
    int result = deepen(prover, defend, board, attacker, max_nodes, move);
    if (result == FOUR_THEN_FIVE && *move == GOMOKU_PASS) {
        /* No move stops two threes, but a person would still block one. */
        int block = find_winning_four(prover, attacker);
        *move = is_foul(prover, block, prover->defender) ? GOMOKU_PASS : block;
    }
    return result;
}
