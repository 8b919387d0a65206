#include "engine/gomoku/tactics/problem.h"

#include "engine/base/embedded.h"
#include "engine/base/random.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const struct embedded_file gomoku_problem_files[];

struct gomoku_board problem_board(const struct problem *problem)
{
    struct gomoku_board board = {problem->rule, problem->size};
    for (int i = 0; i < problem->move_count; i++)
        if (problem->moves[i] != GOMOKU_PASS)
            board.stones[problem->moves[i]] = (uint8_t)problem_color_of_move(i);
    return board;
}

void problem_id(const struct problem *problem, char id[PROBLEM_ID_SIZE])
{
    uint64_t hash = random_mix((uint64_t)problem->size << 32 | problem->rule << 16);
    for (int i = 0; i < problem->move_count; i++)
        hash += random_mix((uint64_t)problem->moves[i] * GOMOKU_EDGE + problem_color_of_move(i));
    snprintf(id, PROBLEM_ID_SIZE, "%08x", (unsigned)(hash >> 32));
}

static void write_points(const int *points, int count, struct buffer *text)
{
    char name[GOMOKU_NAME_SIZE];
    buffer_append_byte(text, ' ');
    for (int i = 0; i < count; i++)
        buffer_append_text(text, gomoku_point_name(points[i], name));
}

void problem_write(const struct problem *problem, struct buffer *text)
{
    buffer_printf(text, "%s %d %d", gomoku_rule_names[problem->rule], problem->size,
                  problem->rating);
    write_points(problem->moves, problem->move_count, text);
    write_points(problem->answers, problem->answer_count, text);
    buffer_append_byte(text, '\n');
}

/* Passes over the space before them. */
static int read_points(char **text, int *points, int capacity)
{
    int count = 0;
    for (++*text; islower((unsigned char)**text); count++) {
        int x = **text - 'a';
        assert(count < capacity);
        points[count] = gomoku_point(x, (int)strtol(*text + 1, text, 10) - 1);
    }
    return count;
}

const char *problem_read(const char *text, struct problem *problem)
{
    if (!*text)
        return NULL;
    char *rest = strchr(text, ' ');
    *problem = (struct problem){.goal = GOAL_WIN};
    while (strncmp(text, gomoku_rule_names[problem->rule], (size_t)(rest - text)) != 0)
        problem->rule++;
    problem->size = (int)strtol(rest, &rest, 10);
    problem->rating = (int)strtol(rest, &rest, 10);
    problem->move_count = read_points(&rest, problem->moves, PROBLEM_MAX_MOVES);
    problem->answer_count = read_points(&rest, problem->answers, PROBLEM_MAX_ANSWERS);
    return rest + 1;
}

const char *problem_list(void)
{
    return gomoku_problem_files[0].start;
}
