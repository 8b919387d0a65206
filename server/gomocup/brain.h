/* The AI as a player of one Gomocup game. gomoku_protocol.c reads the commands that drive it. */
#pragma once

#include "engine/gomoku/ai/memory.h"
#include "engine/gomoku/ai/search.h"

enum { BRAIN_MAX_THREADS = 256 };

/* What a field of the manager's board holds, by its number in the BOARD command. */
enum brain_field { BRAIN_EMPTY, BRAIN_OWN, BRAIN_OPPONENT, BRAIN_BLOCKED };

/* Points are numbered from the manager's x and y as they are: the rules have no top or bottom. */
struct brain {
    int width, height; /* 0 before START */
    uint8_t fields[GOMOKU_POINTS];
    enum brain_field opener; /* whose stone came first */

    int64_t rule; /* the protocol's bits */
    int64_t turn_ms, match_ms, left_ms, memory_bytes, threads, max_nodes, level;
    uint64_t seed;

    struct gomoku_memory *memory;
    size_t table_bytes;
    struct parallel *team;
};

void brain_clear(struct brain *brain);
void brain_free(struct brain *brain);

/* Makes the table and the threads that the limits call for, if they are not there yet. */
void brain_prepare(struct brain *brain);

/* `point` is vacant, unless `field` is BRAIN_EMPTY. */
void brain_place(struct brain *brain, int point, enum brain_field field);

/* Chooses the brain's move and plays it. The count is 0 if the board is full. With only fouls
 * left it plays one, as the protocol has no pass. */
struct gomoku_best_line brain_move(struct brain *brain, struct gomoku_findings *findings);

/* Takes its turn in Swap2, after 0, 3 or 5 stones, which are black's and white's in turn. Writes
 * the stones that it adds and returns their number; 0 is a swap. */
int brain_swap2(struct brain *brain, const int *stones, int count, int added[3]);

/* Answers the manager on standard input and output until END. */
void brain_converse(struct brain *brain);
