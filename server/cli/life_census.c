#include "server/cli/life_census.h"

#include "engine/life/census/marks.h"
#include "server/cli/life_input.h"
#include "server/games/life/census/report.h"
#include "server/runtime/deadline.h"
#include "server/runtime/team.h"

#include <inttypes.h>
#include <sodium.h>
#include <unistd.h>

enum {
    MAX_THREADS = 256,
    SOUPS_PER_TURN = 16,
    PROGRESS_INTERVAL_MS = 250,
    CENSUS_GENERATIONS = 1 << 20,
    CENSUS_BYTES_PER_CELL = 256,
};

#define MAX_SOUPS INT64_C(1000000000000)

static struct life_world *read_unmarked(const struct life_input *input, int64_t memory_mb,
                                        struct error *err)
{
    struct life_world *world = life_input_read(input, (size_t)memory_mb << 20, NULL, err);
    if (world)
        marks_remove(world);
    return world;
}

int life_identify_main(int argc, char **argv)
{
    struct life_input input = {0};
    int64_t generations = IDENTIFY_GENERATIONS, seconds = 60, memory_mb = life_default_memory_mb();
    const struct cli_option options[] = {
        LIFE_INPUT_OPTIONS(input),
        {"generations", "how long to watch it", .integer = &generations, .min = 1,
         .max = INT32_MAX},
        {"seconds", "how long to try", .integer = &seconds, .min = 1, .max = INT32_MAX},
        {"memory", "the cap in MB", .integer = &memory_mb, .min = 1, .max = 1 << 20},
        {0},
    };
    cli_parse(&(struct cli_syntax){"life identify FILE", options, &input.path}, argc, argv);
    struct error err;
    struct life_world *world = read_unmarked(&input, memory_mb, &err);
    if (!world)
        return cli_fail(&err);
    struct deadline deadline = deadline_after(seconds * 1000, NULL);
    struct identification found = identify_pattern(world, generations, &deadline.budget);
    cli_print_json(report_identification(&found, life_world_rule(world)));
    free(found.apgcode);
    life_world_destroy(world);
    return 0;
}

struct census_request {
    struct life_input input;
    const char *seed;
    int64_t soups, threads, generations, memory_mb;
    bool has_details;
};

static json_t *describe(const struct census_request *request, const struct catalogue *catalogue,
                        const struct life_rule *rule)
{
    json_t *json = json_pack("{s:I, s:s}", "soups", (json_int_t)request->soups, "rule", rule->text);
    json_object_update_new(json, request->has_details
                                     ? report_census(catalogue, SIZE_MAX)
                                     : json_pack("{s:o}", "objects", report_counts(catalogue)));
    return json;
}

static int count_file(const struct census_request *request)
{
    struct error err;
    size_t memory_cap = (size_t)request->memory_mb << 20;
    struct life_world *world = read_unmarked(&request->input, request->memory_mb, &err);
    struct catalogue *catalogue = world ? catalogue_create(life_world_rule(world), &err) : NULL;
    if (!catalogue) {
        life_world_destroy(world);
        return cli_fail(&err);
    }
    const struct life_rule *rule = life_world_rule(world);
    struct settling settling = {catalogue, request->generations,
                                MIN_OF(memory_cap / CENSUS_BYTES_PER_CELL, ASH_MAX_CELLS)};
    enum ending ending = settle_world(world, &settling);
    settle_tally(ending, &settling, 0);
    json_t *json = describe(request, catalogue, rule);
    json_object_set_new(json, "settled", json_boolean(ending == ENDING_SETTLED));
    cli_print_json(json);
    ash_free(&settling.ash);
    catalogue_destroy(catalogue);
    life_world_destroy(world);
    return 0;
}

struct shared_census {
    struct soup_search *searches[MAX_THREADS];
    int64_t soups;
    _Atomic int64_t next;
};

static void count_soups_in_turn(void *context, int index)
{
    struct shared_census *census = context;
    bool shows_progress = index == 0 && isatty(STDERR_FILENO);
    int64_t shown_us = monotonic_us();
    for (int64_t first;
         (first = atomic_fetch_add(&census->next, SOUPS_PER_TURN)) < census->soups;) {
        for (int64_t soup = first; soup < MIN_OF(first + SOUPS_PER_TURN, census->soups); soup++)
            soup_search_count(census->searches[index], (uint64_t)soup, NULL);
        if (shows_progress && monotonic_us() - shown_us > PROGRESS_INTERVAL_MS * 1000) {
            fprintf(stderr, "\r\033[K%" PRId64 " of %" PRId64 " soups", first, census->soups);
            shown_us = monotonic_us();
        }
    }
    if (shows_progress)
        fputs("\r\033[K", stderr);
}

static int count_soups(const struct census_request *request)
{
    char random_seed[16];
    snprintf(random_seed, sizeof random_seed, "%" PRIu32, randombytes_random());
    const char *seed = request->seed ? request->seed : random_seed;
    struct shared_census census = {.soups = request->soups};
    struct life_rule rule;
    struct error err;
    if (!soup_rule_parse(request->input.rule, &rule, &err) ||
        !(census.searches[0] = soup_search_create(&rule, seed, &err)))
        return cli_fail(&err);
    struct parallel *team = team_create((int)request->threads);
    for (int i = 1; i < team->threads; i++)
        census.searches[i] = soup_search_create(&rule, seed, &err);
    team->run(team, count_soups_in_turn, &census);

    struct soup_search *search = census.searches[0];
    for (int i = 1; i < team->threads; i++) {
        soup_search_merge(search, census.searches[i]);
        soup_search_destroy(census.searches[i]);
    }
    json_t *json = describe(request, soup_search_catalogue(search), &rule);
    report_add_soups(json, search, &rule);
    json_object_set_new(json, "seed", json_string(seed));
    cli_print_json(json);
    soup_search_destroy(search);
    team_destroy(team);
    return 0;
}

int life_census_main(int argc, char **argv)
{
    struct census_request request = {
        .threads = 1, .generations = CENSUS_GENERATIONS, .memory_mb = life_default_memory_mb()};
    const struct cli_option options[] = {
        {"soups", "how many soups to count, in place of a file", .integer = &request.soups,
         .min = 1, .max = MAX_SOUPS},
        {"seed", "any text; the same one gives the same soups", &request.seed},
        LIFE_INPUT_OPTIONS(request.input),
        {"threads", "for soups", .integer = &request.threads, .min = 1, .max = MAX_THREADS},
        {"details", "describe each object, with a soup that makes it",
         .flag = &request.has_details},
        {"generations", "how long a file may take to settle", .integer = &request.generations,
         .min = 1, .max = INT32_MAX},
        {"memory", "the cap in MB for a file", .integer = &request.memory_mb, .min = 1,
         .max = 1 << 20},
        {0},
    };
    cli_parse(&(struct cli_syntax){"life census FILE | --soups N", options, &request.input.path,
                                   .operand_is_optional = true},
              argc, argv);
    if (!request.input.path == !request.soups) {
        fputs("gridhall: give either a FILE or --soups N\n", stderr);
        return EXIT_BAD_USAGE;
    }
    return request.input.path ? count_file(&request) : count_soups(&request);
}
