#include "engine/gomoku/ai/alphabeta.h"

#include "engine/base/alloc.h"
#include "engine/gomoku/ai/fours.h"
#include "engine/gomoku/ai/moves.h"

#include <string.h>

const struct ai_tuning ai_default_tuning = {
#define X(name, value, step) value,
    AI_TUNING(X)
#undef X
};

enum { REMEMBERED_FAILURES = 16, USUAL_SWING = 240, SHARED_DEPTH = 2 * AI_PLY, MOST_PUT_OFF = 16 };

struct search_node {
    int alpha, beta, depth;
    bool on_best_line; /* its window is open */
    bool expects_cut;
    bool threatened; /* with an open four */
    struct ai_entry entry;

    int best_score, best_move;
    int tried;
    uint16_t failures[REMEMBERED_FAILURES];
};

static int search(struct ai_worker *worker, int alpha, int beta, int depth, bool expects_cut);

/* Moves the point from which a forced result counts its plies. */
static int shift_proof(int score, int plies)
{
    return score >= AI_PROVEN ? score + plies : score <= -AI_PROVEN ? score - plies : score;
}

static void extend_line(struct ai_worker *worker, int move)
{
    struct ai_line *line = &worker->lines[worker->position.ply];
    line->count = MIN_OF(line[1].count + 1, GOMOKU_MAX_LINE_MOVES);
    line->cells[0] = move;
    memcpy(&line->cells[1], line[1].cells, (line->count - 1) * sizeof line->cells[0]);
}

static bool is_proof(int score, enum ai_bound bound)
{
    return (score >= AI_PROVEN && bound & AI_AT_LEAST) ||
           (score <= -AI_PROVEN && bound & AI_AT_MOST);
}

static int remember(struct ai_worker *worker, struct search_node *node, int score,
                    enum ai_bound bound)
{
    struct ai_entry *entry = &node->entry;
    if (worker->stopped)
        return 0;
    if (node->best_move != AI_NO_CELL)
        entry->move = node->best_move;
    bool is_weaker = is_proof(entry->score, entry->bound) ||
                     (bound != AI_EXACT && node->depth + 2 * AI_PLY < entry->depth * AI_DEPTH_UNIT);
    if (bound != AI_NO_BOUND && (!is_weaker || is_proof(score, bound))) {
        entry->score = shift_proof(score, worker->position.ply);
        entry->depth =
            MIN_OF((node->depth + AI_DEPTH_UNIT - 1) / AI_DEPTH_UNIT, AI_MOST_DEPTH_UNITS);
        entry->bound = bound;
    }
    ai_memory_write(worker->memory, ai_position_key(&worker->position), *entry);
    return score;
}

static void add_history(int16_t *history, int bonus)
{
    *history += bonus - *history * abs(bonus) / AI_HISTORY_LIMIT;
}

static void learn_refutation(struct ai_worker *worker, const struct search_node *node)
{
    const struct ai_position *position = &worker->position;
    int16_t *history = worker->history[position->turn];
    int bonus = MIN_OF(16 + node->depth / 4, AI_HISTORY_LIMIT / 4);
    if (!node->threatened) {
        add_history(&history[node->best_move], bonus);
        for (int i = 0; i < MIN_OF(node->tried - 1, REMEMBERED_FAILURES); i++)
            add_history(&history[node->failures[i]], -bonus);
        worker->killers[position->ply] = node->best_move;
    }
    worker->counters[position->turn][ai_position_recent(position, 0)] = node->best_move;
}

static int reduction_of(const struct ai_tuning *tuning, const struct search_node *node,
                        int surprise)
{
    int doublings = ai_log2(node->tried + 1) * ai_log2(node->depth / AI_PLY + 1) / AI_BIT;
    int reduction = tuning->reduction_base + (tuning->reduction_per_bit * surprise +
                                              tuning->reduction_per_doubling * doublings) /
                                                 AI_BIT;
    if (node->expects_cut)
        reduction += tuning->reduction_when_cutting;
    if (!node->on_best_line)
        reduction += tuning->reduction_off_best_line;
    return MAX_OF(reduction - AI_PLY, 0);
}

static int search_move(struct ai_worker *worker, const struct search_node *node, int move,
                       int surprise)
{
    struct ai_position *position = &worker->position;
    const struct ai_tuning *tuning = &worker->tuning;
    enum ai_threat threat = position->threats[position->turn][move];
    if (threat == AI_FIVE) {
        worker->lines[position->ply + 1].count = 0;
        return ai_win_in(position, 1);
    }
    int cost = threat >= AI_FOUR  ? tuning->four_cost
               : node->threatened ? tuning->defence_cost
                                  : AI_PLY;
    int depth = node->depth - cost - tuning->surprise_cost * MIN_OF(surprise, 3 * AI_BIT) / AI_BIT;
    int alpha = node->alpha, score = alpha + 1;

    __builtin_prefetch(ai_memory_bucket(worker->memory, ai_position_key_after(position, move)));
    ai_position_play(position, move);
    int reduction = node->tried && depth > 0 ? reduction_of(tuning, node, surprise) : 0;
    if (reduction)
        score = -search(worker, -alpha - 1, -alpha, depth - reduction, true);
    if (score > alpha && (node->tried || !node->on_best_line))
        score = -search(worker, -alpha - 1, -alpha, depth, !node->expects_cut);
    if (score > alpha && node->on_best_line && (!node->tried || score < node->beta))
        score = -search(worker, -node->beta, -alpha, depth, false);
    ai_position_undo(position);
    return score;
}

/* Threads search the same tree, and meet in the table. So that they seldom do the same work, each
 * marks the moves that it is inside, and puts off those that another has marked. A node's first
 * move is never put off: the others are searched only if it fails, and against its score. */
static _Atomic uint64_t *mark_of(const struct ai_worker *worker, const struct search_node *node,
                                 int move, uint64_t *key)
{
    if (!worker->crew || !node->tried || node->depth < SHARED_DEPTH)
        return NULL;
    *key = ai_position_key_after(&worker->position, move);
    return &worker->crew->occupied[*key % AI_OCCUPIED_SLOTS];
}

static bool is_occupied(const struct ai_worker *worker, const struct search_node *node, int move)
{
    uint64_t key;
    _Atomic uint64_t *mark = mark_of(worker, node, move, &key);
    return mark && atomic_load_explicit(mark, memory_order_relaxed) == key;
}

static int occupy_move(struct ai_worker *worker, const struct search_node *node, int move,
                       int surprise)
{
    uint64_t key, nodes = worker->nodes;
    _Atomic uint64_t *mark = mark_of(worker, node, move, &key);
    if (mark)
        atomic_store_explicit(mark, key, memory_order_relaxed);
    int score = search_move(worker, node, move, surprise);
    if (mark)
        atomic_store_explicit(mark, 0, memory_order_relaxed);
    if (!worker->position.ply)
        worker->root_nodes[move] += worker->nodes - nodes;
    return score;
}

/* True if the node needs no more moves. */
static bool try_move(struct ai_worker *worker, struct search_node *node, int move, int surprise)
{
    struct ai_position *position = &worker->position;
    if (position->ply && ai_position_is_foul(position, position->turn, move))
        return false;
    int score = occupy_move(worker, node, move, surprise);
    if (worker->stopped)
        return true;
    if (node->tried < REMEMBERED_FAILURES)
        node->failures[node->tried] = move;
    node->tried++;
    node->best_score = MAX_OF(node->best_score, score);
    if (score <= node->alpha)
        return false;
    node->alpha = score;
    node->best_move = move;
    if (node->on_best_line)
        extend_line(worker, move);
    if (!position->ply)
        worker->root_score = score;
    if (score >= node->beta)
        learn_refutation(worker, node);
    return score >= node->beta || (score >= AI_PROVEN && position->ply);
}

/* Unlikely moves are left out only once some move avoids a forced loss, so a loss is a proof. */
static void try_moves(struct ai_worker *worker, struct search_node *node, struct ai_cells *cells,
                      int hint)
{
    struct ai_position *position = &worker->position;
    const struct ai_tuning *tuning = &worker->tuning;
    if (ai_cells_have(cells, hint) && try_move(worker, node, hint, AI_BIT))
        return;
    struct ai_moves *moves = &worker->moves[position->ply];
    ai_moves_start(moves, worker, cells);
    int limit = tuning->surprise_limit + tuning->surprise_limit_per_ply * node->depth / AI_PLY;
    if (!position->ply)
        limit += 2 * AI_BIT;
    bool may_narrow = !node->threatened && position->ply;
    struct {
        int move, surprise;
    } put_off[MOST_PUT_OFF];
    int surprise, waiting = 0;
    for (int move; (move = ai_moves_take(moves, &surprise)) != AI_NO_CELL;) {
        if (node->best_score > -AI_PROVEN && surprise > limit)
            break;
        if (may_narrow && node->tried && node->best_score <= -AI_PROVEN) {
            may_narrow = false;
            int plies = ai_fours_narrow_defence(worker, cells);
            if (plies)
                node->best_score = MAX_OF(node->best_score, -ai_win_in(position, plies));
        }
        if (move == hint || !ai_cells_have(cells, move))
            continue;
        if (waiting < MOST_PUT_OFF && is_occupied(worker, node, move)) {
            put_off[waiting].move = move;
            put_off[waiting++].surprise = surprise;
        } else if (try_move(worker, node, move, surprise)) {
            return;
        }
    }
    for (int i = 0; i < waiting; i++)
        if (try_move(worker, node, put_off[i].move, put_off[i].surprise))
            return;
}

static bool entry_settles(const struct search_node *node, int score)
{
    const struct ai_entry *entry = &node->entry;
    bool fits = entry->bound & (score >= node->beta ? AI_AT_LEAST : AI_AT_MOST);
    if (node->on_best_line)
        return fits && is_proof(score, entry->bound) &&
               (score >= node->beta || score <= node->alpha);
    return fits && (entry->depth * AI_DEPTH_UNIT >= node->depth || is_proof(score, entry->bound));
}

/* The network's value, corrected by an earlier search of the position. */
static int estimate(struct ai_worker *worker, struct search_node *node)
{
    struct ai_entry *entry = &node->entry;
    if (entry->value == AI_NO_VALUE) {
        struct ai_appraisal appraisal = ai_evaluate(&worker->evaluator, &worker->position);
        entry->value = appraisal.value;
        entry->fall = MIN_OF(appraisal.fall / AI_SWING_UNIT, AI_MOST_SWING_UNITS);
        entry->rise = MIN_OF(appraisal.rise / AI_SWING_UNIT, AI_MOST_SWING_UNITS);
    }
    bool corrects = abs(entry->score) < AI_PROVEN &&
                    entry->bound & (entry->score > entry->value ? AI_AT_LEAST : AI_AT_MOST);
    return corrects ? entry->score : entry->value;
}

/* A margin is wider where the network expects a search to move the value further. */
static int scale_margin(int margin, int swing_units, int trust_percent)
{
    int excess = swing_units * AI_SWING_UNIT + AI_SWING_UNIT / 2 - USUAL_SWING;
    return margin + margin * excess / USUAL_SWING * MIN_OF(trust_percent, 100) / 100;
}

static bool lead_is_safe(const struct ai_tuning *tuning, const struct search_node *node, int value)
{
    if (node->depth <= 0)
        return value >= node->beta;
    int margin = tuning->lead_margin + tuning->lead_margin_per_ply * node->depth / AI_PLY +
                 (node->threatened ? tuning->threatened_margin : 0);
    margin = scale_margin(margin, node->entry.fall, tuning->trust_in_fall);
    return !node->on_best_line && node->beta > -AI_PROVEN && value - margin >= node->beta;
}

static bool deficit_is_hopeless(const struct ai_tuning *tuning, const struct search_node *node,
                                int value)
{
    int margin = tuning->deficit_margin + tuning->deficit_margin_per_ply * node->depth / AI_PLY;
    margin = scale_margin(margin, node->entry.rise, tuning->trust_in_rise);
    return !node->on_best_line && node->alpha < AI_PROVEN && value + margin <= node->alpha;
}

static bool survives_passing(struct ai_worker *worker, const struct search_node *node, int value)
{
    struct ai_position *position = &worker->position;
    if (node->on_best_line || node->threatened || node->beta <= -AI_PROVEN ||
        value < node->beta + worker->tuning.pass_margin ||
        ai_position_recent(position, 0) == AI_NO_CELL)
        return false;
    int depth = node->depth * 3 / 4 - worker->tuning.pass_reduction;
    ai_position_play(position, AI_NO_CELL);
    int score = -search(worker, -node->beta, -node->beta + 1, depth, !node->expects_cut);
    ai_position_undo(position);
    return score >= node->beta;
}

static int search(struct ai_worker *worker, int alpha, int beta, int depth, bool expects_cut)
{
    struct ai_position *position = &worker->position;
    const struct ai_tuning *tuning = &worker->tuning;
    worker->lines[position->ply].count = 0;

    /* 1. The shapes may decide the game, or a faster win may be known already. */
    int forced, plies = ai_plain_outcome(position, &forced);
    if (plies)
        return plies > 0 ? ai_win_in(position, plies) : -ai_win_in(position, -plies);
    if (!ai_worker_visit(worker) || position->ply >= AI_MAX_PLY)
        return 0;
    if (alpha >= ai_win_in(position, 3))
        return alpha;
    if (beta <= -ai_win_in(position, 4))
        return beta;

    /* 2. Blocking a four costs no depth. */
    if (ai_position_count(position, !position->turn, AI_FIVE)) {
        __builtin_prefetch(
            ai_memory_bucket(worker->memory, ai_position_key_after(position, forced)));
        ai_position_play(position, forced);
        int score = -search(worker, -beta, -alpha, depth, beta - alpha == 1 && !expects_cut);
        ai_position_undo(position);
        if (beta - alpha > 1)
            extend_line(worker, forced);
        return score;
    }

    /* 3. An earlier search may have the answer. */
    struct search_node node = {
        .alpha = alpha,
        .beta = beta,
        .depth = MAX_OF(depth, 0),
        .on_best_line = beta - alpha > 1,
        .expects_cut = expects_cut,
        .entry = ai_memory_read(worker->memory, ai_position_key(position)),
        .best_score = -AI_INFINITE,
    };
    int remembered = shift_proof(node.entry.score, -position->ply);
    if (entry_settles(&node, remembered))
        return remembered;

    /* 4. So may the network, if the lead is large for the depth left. */
    node.threatened = ai_open_four_cell(position, !position->turn) != AI_NO_CELL;
    int value = estimate(worker, &node);
    if (lead_is_safe(tuning, &node, value))
        return remember(worker, &node, node.depth ? (value + beta) / 2 : value, AI_NO_BOUND);

    /* 5. Look for a win by fours. */
    if (!node.entry.has_no_fours_win) {
        struct ai_fours fours = {.nodes_left = tuning->fours_nodes};
        plies = ai_fours_solve(worker, &fours);
        if (plies) {
            node.best_move = fours.move;
            return remember(worker, &node, ai_win_in(position, plies), AI_AT_LEAST);
        }
        node.entry.has_no_fours_win = true;
    }

    /* 6. Stop at the horizon, when far behind, or when even a pass keeps the lead. */
    if (!node.depth || deficit_is_hopeless(tuning, &node, value))
        return remember(worker, &node, value, AI_NO_BOUND);
    if (survives_passing(worker, &node, value))
        return remember(worker, &node, beta, AI_AT_LEAST);

    /* 7. Try the moves. */
    if (node.entry.move == AI_NO_CELL && node.depth > 3 * AI_PLY)
        node.depth -= tuning->reduction_without_hint;
    worker->killers[position->ply + 2] = AI_NO_CELL;
    struct ai_cells cells = ai_candidates(position);
    try_moves(worker, &node, &cells, node.entry.move);
    if (!node.tried)
        return node.threatened ? -ai_win_in(position, 4) : 0;
    enum ai_bound bound = node.best_move == AI_NO_CELL                 ? AI_AT_MOST
                          : node.best_score >= MIN_OF(beta, AI_PROVEN) ? AI_AT_LEAST
                                                                       : AI_EXACT;
    return remember(worker, &node, node.best_score, bound);
}

int ai_search_root(struct ai_worker *worker, int alpha, int beta, int depth)
{
    struct ai_position *position = &worker->position;
    struct search_node node = {
        .alpha = alpha,
        .beta = beta,
        .depth = depth,
        .on_best_line = true,
        .threatened = ai_open_four_cell(position, !position->turn) != AI_NO_CELL,
        .best_score = -AI_INFINITE,
    };
    struct ai_cells cells = worker->root_moves;
    try_moves(worker, &node, &cells, worker->root_hint);
    return node.best_score;
}
