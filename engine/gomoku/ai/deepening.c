#include "engine/gomoku/ai/deepening.h"

#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/gomoku/ai/alphabeta.h"
#include "engine/gomoku/ai/moves.h"
#include "engine/gomoku/ai/pace.h"
#include "engine/gomoku/ai/root.h"
#include "engine/gomoku/ai/threats.h"

#include <string.h>

enum {
    MAX_PASSES = 80,
    PASSES_AFTER_PROOF = 4, /* to look for a faster win or a longer defence */
    DEFAULT_MEMORY_BYTES = 16 << 20,
    BYTES_PER_NODE = 16,
    WHIM_HISTORY = AI_HISTORY_LIMIT / 4,
    NODES_PER_THREAT_NODE = 16,
    LEAST_THREAT_NODES = 100,
};

struct helper_job {
    const struct gomoku_search *search;
    const struct ai_setup *setup;
    struct gomoku_findings *findings; /* one for each thread */
    struct gomoku_memory *memory;
    int threads;
    struct ai_crew *crew;
    _Atomic uint64_t nodes;
};

struct ai_setup ai_default_setup(void)
{
    return (struct ai_setup){ai_network_built_in(), &ai_default_tuning, ai_vectors_available()};
}

static void start_worker(struct ai_worker *worker, struct helper_job *job)
{
    const struct gomoku_search *search = job->search;
    memset(worker, 0, offsetof(struct ai_worker, lines));
    worker->tuning = *job->setup->tuning;
    worker->memory = job->memory;
    worker->budget = search->budget;
    worker->crew = job->crew;
    worker->max_nodes = search->max_nodes ? search->max_nodes / job->threads : UINT64_MAX;
    for (int cell = 0; job->setup->whim && cell < AI_CELLS; cell++)
        worker->history[search->to_move == GOMOKU_WHITE][cell] =
            random_mix(job->setup->whim + cell) % WHIM_HISTORY;
    ai_position_set(&worker->position, &search->board, search->to_move);
    ai_evaluator_start(&worker->evaluator, job->setup->network, search->board.rule,
                       job->setup->vectors);
}

/* Searches with a narrow window round the line's last score, widening it until the score fits.
 * False if the worker was stopped before it had anything new. */
static bool search_line(struct ai_worker *worker, struct gomoku_best_line *line, int pass)
{
    int window = worker->tuning.window + abs(line->score) / 8;
    bool is_steady = pass > 3 && abs(line->score) < AI_PROVEN;
    int alpha = is_steady ? line->score - window : -AI_INFINITE;
    int beta = is_steady ? line->score + window : AI_INFINITE;
    worker->lines[0].count = 0;
    for (;; window *= 2) {
        int score = ai_search_root(worker, alpha, beta, pass * AI_PLY);
        if (worker->stopped || (score > alpha && score < beta))
            break;
        bool is_wild = abs(score) > AI_MAX_VALUE || window > AI_MAX_VALUE / 4;
        if (score <= alpha) {
            alpha = is_wild ? -AI_INFINITE : score - window;
        } else {
            beta = is_wild ? AI_INFINITE : score + window;
            worker->root_hint = worker->lines[0].cells[0];
        }
    }
    if (!worker->lines[0].count)
        return false;
    ai_root_write_line(worker, &worker->lines[0], worker->root_score, line);
    return true;
}

/* Puts `line` at `rank` or as far above as its score earns, in place of its move's older line. */
static void file_line(struct gomoku_findings *findings, int rank,
                      const struct gomoku_best_line *line)
{
    int replaced = rank;
    while (replaced < findings->count - 1 && findings->lines[replaced].moves[0] != line->moves[0])
        replaced++;
    while (rank > 0 && findings->lines[rank - 1].score < line->score)
        rank--;
    memmove(&findings->lines[rank + 1], &findings->lines[rank], (replaced - rank) * sizeof *line);
    findings->lines[rank] = *line;
}

static void run_pass(struct ai_worker *worker, const struct ai_cells *moves,
                     struct gomoku_findings *findings, int pass)
{
    struct gomoku_findings next = *findings;
    worker->root_moves = *moves;
    for (int rank = 0; rank < next.count && !worker->stopped; rank++) {
        struct gomoku_best_line line = next.lines[rank];
        worker->root_hint = ai_cell_of(line.moves[0]);
        if (!search_line(worker, &line, pass))
            break;
        /* A loss seen by half a pass says nothing of the moves not yet tried. */
        if (worker->stopped && line.score <= -AI_PROVEN)
            break;
        if (next.lines[rank].score < AI_PROVEN || line.score >= next.lines[rank].score)
            file_line(&next, rank, &line);
        for (int i = 0; i <= rank; i++)
            ai_cells_remove(&worker->root_moves, ai_cell_of(next.lines[i].moves[0]));
    }
    /* Lines that a stopped pass did not reach keep their places, so they cannot score higher. */
    for (int rank = 1; rank < next.count; rank++)
        next.lines[rank].score = MIN_OF(next.lines[rank].score, next.lines[rank - 1].score);
    next.depth = worker->stopped ? next.depth : pass;
    *findings = next;
}

/* Gives the solver of threats its share of a pass that took `nodes`. */
static void look_for_threats(struct ai_worker *worker, const struct ai_cells *moves,
                             struct ai_threats *threats, uint64_t nodes,
                             struct gomoku_findings *findings)
{
    int score = findings->lines[0].score;
    threats->nodes_left = nodes / NODES_PER_THREAT_NODE;
    if (threats->nodes_left < LEAST_THREAT_NODES || score < 0 || score >= AI_PROVEN)
        return;
    worker->root_moves = *moves;
    int plies = ai_threats_solve(worker, threats);
    if (!plies)
        return;
    struct gomoku_best_line line;
    ai_root_write_line(worker, &(struct ai_line){1, {threats->move}}, GOMOKU_SCORE_WIN - plies,
                       &line);
    file_line(findings, 0, &line);
}

static bool is_all_proven(const struct gomoku_findings *findings)
{
    for (int i = 0; i < findings->count; i++)
        if (abs(findings->lines[i].score) < AI_PROVEN)
            return false;
    return true;
}

static void deepen(struct ai_worker *worker, struct helper_job *job, int index,
                   struct gomoku_findings *findings)
{
    const struct gomoku_search *search = job->search;
    int lines = index ? 1 : MAX_OF(1, MIN_OF(search->lines, GOMOKU_MAX_LINES));
    struct ai_cells moves = ai_root_moves(worker, search, lines);
    int choices = ai_root_guess(worker, &moves, lines, findings);
    int last_pass = job->setup->max_passes ? job->setup->max_passes : MAX_PASSES;
    if (choices == 1 && search->stops_when_forced)
        last_pass = MIN_OF(last_pass, 2);
    struct ai_threats threats = {0};
    uint64_t counted = 0;
    struct ai_pace pace = {0};
    /* Every other thread skips passes, so that it fills the table ahead of the first. */
    for (int pass = 1; choices && pass <= last_pass && !worker->stopped; pass += 1 + index % 2) {
        memset(worker->root_nodes, 0, sizeof worker->root_nodes);
        run_pass(worker, &moves, findings, pass);
        const struct gomoku_best_line *best = &findings->lines[0];
        findings->worth_percent = ai_pace_after_pass(
            &pace, best, worker->root_nodes[ai_cell_of(best->moves[0])], worker->nodes - counted);
        if (!index && !job->setup->max_passes)
            look_for_threats(worker, &moves, &threats, worker->nodes - counted, findings);
        if (is_all_proven(findings))
            last_pass = MIN_OF(last_pass, pass + PASSES_AFTER_PROOF);
        atomic_fetch_add(&job->nodes, worker->nodes - counted);
        findings->nodes = atomic_load(&job->nodes);
        counted = worker->nodes;
        if (index)
            continue;
        if (search->report && !worker->stopped)
            search->report(search->context, findings);
        if (budget_is_spent(search->soft_budget) || budget_is_spent(search->budget))
            break;
    }
}

static void run_worker(void *context, int index)
{
    struct helper_job *job = context;
    const size_t alignment = _Alignof(struct ai_worker);
    char *block = xmalloc(sizeof(struct ai_worker) + alignment);
    struct ai_worker *worker = (void *)(block + -(uintptr_t)block % alignment);
    start_worker(worker, job);
    deepen(worker, job, index, &job->findings[index]);
    if (!index && job->crew)
        atomic_store(&job->crew->finished, true);
    free(block);
}

static size_t table_bytes(const struct gomoku_search *search)
{
    size_t bytes = search->memory_bytes ? search->memory_bytes : DEFAULT_MEMORY_BYTES;
    bool is_small = search->max_nodes && search->max_nodes < bytes / BYTES_PER_NODE;
    return is_small ? search->max_nodes * BYTES_PER_NODE : bytes;
}

/* A proof outweighs a guess, and otherwise the deeper search counts. */
static bool knows_better(const struct gomoku_findings *helper, const struct gomoku_findings *first)
{
    int score = helper->lines[0].score, known = first->lines[0].score;
    if (score >= AI_PROVEN || known >= AI_PROVEN)
        return score > known;
    return helper->depth > first->depth && known > -AI_PROVEN;
}

static void run_crew(struct helper_job *job, struct gomoku_findings *findings)
{
    struct ai_crew crew = {0};
    job->crew = &crew;
    job->findings = xcalloc(job->threads, sizeof *findings);
    job->search->parallel->run(job->search->parallel, run_worker, job);
    *findings = job->findings[0];
    for (int i = 1; i < job->threads && findings->count == 1; i++)
        if (knows_better(&job->findings[i], findings))
            *findings = job->findings[i];
    free(job->findings);
    job->crew = NULL;
}

void ai_deepen(const struct gomoku_search *search, const struct ai_setup *setup,
               struct gomoku_findings *findings)
{
    struct helper_job job = {
        .search = search,
        .setup = setup,
        .findings = findings,
        .memory = search->memory ? search->memory : gomoku_memory_create(table_bytes(search)),
        .threads = search->parallel ? MAX_OF(search->parallel->threads, 1) : 1,
    };
    job.memory->age++;
    if (job.threads > 1)
        run_crew(&job, findings);
    else
        run_worker(&job, 0);
    findings->nodes = atomic_load(&job.nodes);
    if (!search->memory)
        gomoku_memory_destroy(job.memory);
}
