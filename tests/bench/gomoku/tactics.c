/* Searches positions that have a proven win, and counts the answers that the case lists. */
#include "engine/base/text.h"
#include "engine/gomoku/ai/search.h"
#include "server/runtime/deadline.h"
#include "tests/bench/gomoku/bench.h"

#include <stdio.h>

static bool read_case(const json_t *row, struct gomoku_search *search)
{
    int rule = text_index(gomoku_rule_names, json_string_value(json_object_get(row, "rule")));
    json_int_t size = json_integer_value(json_object_get(row, "size"));
    if (rule < 0 || size < GOMOKU_MIN_SIZE || size > GOMOKU_MAX_SIZE)
        return false;
    *search = (struct gomoku_search){.board = {rule, (int)size}, .to_move = GOMOKU_BLACK};
    const json_t *moves = json_object_get(row, "moves");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        int point;
        if (!gomoku_point_from_name(json_string_value(json_array_get(moves, i)), (int)size, &point))
            return false;
        if (point != GOMOKU_PASS)
            search->board.stones[point] = search->to_move;
        search->to_move = gomoku_opponent(search->to_move);
    }
    return true;
}

static bool lists(const json_t *names, const char *name)
{
    for (size_t i = 0; i < json_array_size(names); i++)
        if (text_equal(json_string_value(json_array_get(names, i)), name))
            return true;
    return false;
}

int tactics_main(int argc, char **argv)
{
    const char *path = NULL;
    int64_t ms = 1000;
    const struct cli_option options[] = {
        {"ms", "for each case", .integer = &ms, .min = 1, .max = 600000},
        {0},
    };
    cli_parse(&(struct cli_syntax){"tactics FILE [OPTION...]", options, &path}, argc, argv);
    struct buffer file = program_read_text(path);
    int cases = 0, listed = 0, proven = 0;
    char *rest;
    for (char *line = strtok_r(file.data, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        if (!line[strspn(line, " \t")])
            continue;
        json_error_t error;
        json_t *row = json_loads(line, 0, &error);
        struct gomoku_search search;
        cases++;
        if (!row)
            program_fail("%s: case %d is not JSON: %s", path, cases, error.text);
        if (!read_case(row, &search))
            program_fail("%s: case %d needs a rule, a size and moves on the board", path, cases);
        struct deadline deadline = deadline_after(ms, NULL);
        search.budget = &deadline.budget;
        struct gomoku_findings findings;
        gomoku_search(&search, &findings);

        char name[GOMOKU_NAME_SIZE];
        gomoku_point_name(findings.lines[0].moves[0], name);
        int plies = gomoku_plies_to_end(findings.lines[0].score);
        bool is_listed = lists(json_object_get(row, "winning"), name);
        if (!is_listed || plies <= 0)
            fprintf(stderr, "case %d: %s is %s and scores %d\n", cases, name,
                    is_listed ? "listed" : "not listed", findings.lines[0].score);
        listed += is_listed;
        proven += plies > 0;
        json_decref(row);
    }
    if (!cases)
        program_fail("%s has no case", path);
    printf("| Cases | A listed move | Proven a win | CPU ms a case |\n| --- | --- | --- | --- |\n"
           "| %d | %d | %d | %.0f |\n",
           cases, listed, proven, 1000 * program_cpu_seconds() / cases);
    buffer_free(&file);
    return 0;
}
