/* Problems as JSON, and the choice of one from the trainer's list. */
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "server/games/gomoku/match.h"
#include "server/games/gomoku/tactics/workbook.h"

#include <sodium.h>

/* Any problem this near to a rating is as good as another. */
enum { RATING_SPREAD = 150, TRIED_PENALTY = 10000 };

static const char *const goal_names[] = {"win", "defend", NULL};

json_t *problem_to_json(const struct problem *problem)
{
    char id[PROBLEM_ID_SIZE];
    problem_id(problem, id);
    return json_pack("{s:s, s:s, s:s, s:i, s:o, s:o, s:o*}", "id", id, "goal",
                     goal_names[problem->goal], "rule", gomoku_rule_names[problem->rule], "size",
                     problem->size, "moves",
                     gomoku_points_to_json(problem->moves, problem->move_count), "answers",
                     gomoku_points_to_json(problem->answers, problem->answer_count), "rating",
                     problem->rating ? json_integer(problem->rating) : NULL);
}

static int read_points(const json_t *names, int *points, int capacity)
{
    int count = 0;
    while (count < capacity &&
           gomoku_point_from_name(json_string_value(json_array_get(names, (size_t)count)),
                                  GOMOKU_MAX_SIZE, &points[count]))
        count++;
    return count;
}

void problem_from_json(const json_t *json, struct problem *problem)
{
    *problem = (struct problem){
        (enum gomoku_rule)field_choice(json, "rule", gomoku_rule_names, GOMOKU_RENJU),
        (int)field_integer(json, "size", GOMOKU_MAX_SIZE),
        (enum problem_goal)field_choice(json, "goal", goal_names, GOAL_WIN),
        (int)field_integer(json, "rating", 0)};
    problem->move_count =
        read_points(json_object_get(json, "moves"), problem->moves, PROBLEM_MAX_MOVES);
    problem->answer_count =
        read_points(json_object_get(json, "answers"), problem->answers, PROBLEM_MAX_ANSWERS);
}

struct listed_problem {
    char id[PROBLEM_ID_SIZE];
    enum gomoku_rule rule;
    int rating;
    const char *line;
};

/* An index of the list, made at its first use. Loop thread only. */
static struct listed_problem *listed;

size_t trainer_count(void)
{
    static size_t count, capacity;
    if (listed)
        return count;
    struct problem problem;
    for (const char *line = problem_list(), *next; (next = problem_read(line, &problem));
         line = next) {
        listed = xgrow(listed, &capacity, count + 1, sizeof *listed);
        listed[count] = (struct listed_problem){"", problem.rule, problem.rating, line};
        problem_id(&problem, listed[count++].id);
    }
    return count;
}

static json_t *read_listed(const struct listed_problem *entry)
{
    struct problem problem;
    return entry && problem_read(entry->line, &problem) ? problem_to_json(&problem) : NULL;
}

json_t *trainer_find(const char *id)
{
    for (size_t i = 0; i < trainer_count(); i++)
        if (text_equal(listed[i].id, id))
            return read_listed(&listed[i]);
    return NULL;
}

json_t *trainer_pick(int rating, const char *rule, const json_t *tried, const char *last)
{
    struct random random = random_from_seed(randombytes_random());
    const struct listed_problem *best = NULL;
    int least = INT32_MAX;
    for (size_t i = 0; i < trainer_count(); i++) {
        const struct listed_problem *entry = &listed[i];
        if ((rule && !text_equal(rule, gomoku_rule_names[entry->rule])) ||
            text_equal(entry->id, last))
            continue;
        int distance = MAX_OF(abs(entry->rating - rating), RATING_SPREAD) +
                       (int)random_below(&random, RATING_SPREAD) +
                       (json_object_get(tried, entry->id) ? TRIED_PENALTY : 0);
        if (distance < least) {
            least = distance;
            best = entry;
        }
    }
    return read_listed(best);
}
