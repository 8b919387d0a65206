#include "server/gomocup/brain.h"

#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "server/runtime/deadline.h"
#include "server/runtime/team.h"

#include <string.h>

enum {
    RULE_EXACT = 1,
    RULE_RENJU = 4,
    RESERVED_BYTES = 14 << 20, /* for the program and its libraries */
    THREAD_BYTES = 3 << 19,
    TABLE_BYTES_PER_MS = 64 << 10,
    MOVES_TO_PLAN_FOR = 16,
    USUAL_PERCENT_OF_TURN = 60,
    EVEN_SCORE = 20,
    SWAP2_TRIALS = 24,
};

void brain_clear(struct brain *brain)
{
    memset(brain->fields, BRAIN_EMPTY, sizeof brain->fields);
    brain->opener = BRAIN_EMPTY;
}

void brain_free(struct brain *brain)
{
    gomoku_memory_destroy(brain->memory);
    team_destroy(brain->team);
}

void brain_prepare(struct brain *brain)
{
    int64_t bytes = MIN_OF(MAX_OF(brain->turn_ms, 64), 4096) * TABLE_BYTES_PER_MS * brain->threads;
    bytes = MIN_OF(bytes, INT64_C(1) << 31);
    if (brain->memory_bytes)
        bytes = MIN_OF(bytes, brain->memory_bytes - RESERVED_BYTES - brain->threads * THREAD_BYTES);
    size_t wanted = MAX_OF(bytes, 64 << 10);
    if (wanted > 2 * brain->table_bytes || wanted < brain->table_bytes / 2 ||
        (brain->memory_bytes && wanted < brain->table_bytes)) {
        gomoku_memory_destroy(brain->memory);
        brain->memory = gomoku_memory_create(wanted);
        brain->table_bytes = wanted;
    }
    if (brain->threads != (brain->team ? brain->team->threads : 1)) {
        team_destroy(brain->team);
        brain->team = brain->threads > 1 ? team_create((int)brain->threads) : NULL;
    }
}

void brain_place(struct brain *brain, int point, enum brain_field field)
{
    brain->fields[point] = field;
    if (brain->opener == BRAIN_EMPTY && field != BRAIN_BLOCKED)
        brain->opener = field;
}

/* The protocol names no colours. Counts tell them, unless passes or an editor upset the counts. */
static enum gomoku_color own_color(const struct brain *brain)
{
    int lead = 0;
    for (int point = 0; point < GOMOKU_POINTS; point++)
        lead += (brain->fields[point] == BRAIN_OWN) - (brain->fields[point] == BRAIN_OPPONENT);
    bool is_black = lead == 0 || (lead != -1 && brain->opener == BRAIN_OWN);
    return is_black ? GOMOKU_BLACK : GOMOKU_WHITE;
}

static struct gomoku_search search_of(struct brain *brain, enum gomoku_color own)
{
    brain_prepare(brain);
    struct gomoku_search search = {
        .board.rule = brain->rule & RULE_RENJU   ? GOMOKU_RENJU
                      : brain->rule & RULE_EXACT ? GOMOKU_STANDARD
                                                 : GOMOKU_FREESTYLE,
        .board.size = MAX_OF(brain->width, brain->height),
        .to_move = own,
        .level = (int)brain->level,
        .seed = brain->seed++,
        .max_nodes = brain->max_nodes,
        .memory = brain->memory,
        .stops_when_forced = true,
        .parallel = brain->team,
    };
    const uint8_t stones[] = {GOMOKU_EMPTY, own, gomoku_opponent(own), GOMOKU_EDGE};
    for (int y = 0; y < search.board.size; y++) {
        for (int x = 0; x < search.board.size; x++) {
            int point = gomoku_point(x, y);
            bool inside = x < brain->width && y < brain->height;
            search.board.stones[point] = inside ? stones[brain->fields[point]] : GOMOKU_EDGE;
        }
    }
    return search;
}

/* The most that a move may take, less a margin for the pipes and the scheduler. */
static int64_t allowance_ms(const struct brain *brain)
{
    int64_t limit = MIN_OF(brain->turn_ms, brain->left_ms * 3 / MOVES_TO_PLAN_FOR);
    if (brain->level)
        limit = MIN_OF(limit, gomoku_level_think_ms((int)brain->level));
    return MAX_OF(limit - MIN_OF(limit / 4, 30 + limit / 100), 0);
}

/* The time after which no deeper pass starts, which moves with what the position is worth. */
struct pacing {
    struct deadline soft;
    int64_t start_us, usual_us;
};

static void set_pace(void *context, const struct gomoku_findings *findings)
{
    struct pacing *pacing = context;
    pacing->soft.end_us = pacing->start_us + pacing->usual_us * findings->worth_percent / 100;
}

static void think(const struct brain *brain, struct gomoku_search *search, int64_t ms,
                  struct gomoku_findings *findings)
{
    int64_t share_ms = brain->left_ms / MOVES_TO_PLAN_FOR * 3 / 4;
    /* A level or a count of nodes asks for a set amount of thought. */
    bool is_paced = !search->level && !search->max_nodes;
    struct deadline hard = deadline_after(ms, NULL);
    struct pacing pacing = {deadline_after(share_ms, NULL), monotonic_us(),
                            MIN_OF(share_ms * 1000, ms * 10 * USUAL_PERCENT_OF_TURN)};
    struct gomoku_search timed = *search;
    timed.budget = &hard.budget;
    timed.soft_budget = &pacing.soft.budget;
    timed.report = is_paced ? set_pace : NULL;
    timed.context = &pacing;
    gomoku_search(&timed, findings);
}

struct gomoku_best_line brain_move(struct brain *brain, struct gomoku_findings *findings)
{
    int64_t start_us = monotonic_us();
    struct gomoku_search search = search_of(brain, own_color(brain));
    think(brain, &search, allowance_ms(brain) - (monotonic_us() - start_us) / 1000, findings);
    struct gomoku_best_line line = findings->lines[0];
    for (int point = 0; !line.count && point < GOMOKU_POINTS; point++)
        if (gomoku_is_vacant(&search.board, point))
            line = (struct gomoku_best_line){1 - GOMOKU_SCORE_WIN, 1, {point}};
    if (line.count)
        brain_place(brain, line.moves[0], BRAIN_OWN);
    brain->left_ms -= brain->match_ms ? (monotonic_us() - start_us) / 1000 : 0;
    return line;
}

/* Adds random stones near the centre, and keeps the trial that leaves the game most even. */
static void add_even_stones(struct brain *brain, struct gomoku_search search, int count, int64_t ms,
                            int *added)
{
    struct random random = random_from_seed(brain->seed++);
    const struct gomoku_board before = search.board;
    int first_color = gomoku_count_stones(&before) % 2, least = INT32_MAX;
    search.to_move = GOMOKU_WHITE;
    search.level = 0;
    for (int trial = 0; trial < SWAP2_TRIALS && (!trial || ms); trial++) {
        int points[3];
        search.board = before;
        for (int i = 0; i < count;) {
            int x = brain->width / 2 - 4 + (int)random_below(&random, 9);
            int y = brain->height / 2 - 4 + (int)random_below(&random, 9);
            if (gomoku_at(&search.board, x, y) == GOMOKU_EMPTY) {
                points[i] = gomoku_point(x, y);
                search.board.stones[points[i]] = GOMOKU_BLACK + (first_color + i) % 2;
                i++;
            }
        }
        struct gomoku_findings findings;
        think(brain, &search, ms / SWAP2_TRIALS, &findings);
        if (abs(findings.lines[0].score) < least) {
            least = abs(findings.lines[0].score);
            memcpy(added, points, count * sizeof *added);
        }
    }
}

int brain_swap2(struct brain *brain, const int *stones, int count, int added[3])
{
    brain_clear(brain);
    for (int i = 0; i < count; i++)
        brain_place(brain, stones[i], i % 2 ? BRAIN_OWN : BRAIN_OPPONENT);
    struct gomoku_search search = search_of(brain, GOMOKU_WHITE);
    int64_t ms = allowance_ms(brain) * 9 / 10;
    if (!count) {
        add_even_stones(brain, search, 3, ms, added);
        return 3;
    }
    struct gomoku_findings findings;
    think(brain, &search, count == 3 ? ms / 2 : ms, &findings);
    int score = findings.lines[0].score;
    /* In an even game, more stones hand the opponent a choice that it may get wrong. */
    if (count == 3 && abs(score) < EVEN_SCORE) {
        add_even_stones(brain, search, 2, ms / 2, added);
        return 2;
    }
    if (score < 0) {
        for (int i = 0; i < count; i++)
            brain->fields[stones[i]] = i % 2 ? BRAIN_OPPONENT : BRAIN_OWN;
        brain->opener = BRAIN_OWN;
        return 0;
    }
    added[0] = findings.lines[0].moves[0];
    brain_place(brain, added[0], BRAIN_OWN);
    return 1;
}
