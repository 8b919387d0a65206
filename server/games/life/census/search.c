/* A stretch of a soup search. The caller keeps the totals, and asks for the next stretch. */
#include "server/games/life/census/queries.h"
#include "server/games/life/census/rarity.h"
#include "server/games/life/census/report.h"

#include <inttypes.h>
#include <sodium.h>

enum { DEFAULT_MS = 1000 };

static void write_finds(struct computation *work, struct soup_search *search,
                        const struct life_rule *rule, int64_t first, int64_t next)
{
    struct catalogue *catalogue = soup_search_catalogue(search);
    json_t *body = report_census(catalogue, REPORT_MOST_KINDS), *item;
    size_t index;
    report_add_soups(body, search, rule);
    json_array_foreach (json_object_get(body, "details"), index, item)
        if (catalogue->rule.is_conway)
            rarity_describe(&(struct rarity){0}, field_text(item, "apgcode", ""), item);
    json_object_update_new(body,
                           json_pack("{s:I, s:I, s:s, s:s}", "soups", (json_int_t)(next - first),
                                     "next", (json_int_t)next, "rule", rule->text, "seed",
                                     field_text(work->cmd->args, "seed", "")));
    inspection_write(work, body);
}

static bool search_soups(struct computation *work, struct evolution *live, struct error *err)
{
    (void)live;
    const json_t *args = work->cmd->args;
    struct life_rule rule;
    struct soup_search *search = NULL;
    if (!soup_rule_parse(field_text(args, "rule", NULL), &rule, err) ||
        !(search = soup_search_create(&rule, field_text(args, "seed", ""), err)))
        return error_blame(err, "rule");
    int64_t allowed_ms = work->hall->limits.step_ms;
    int64_t wanted_ms = field_integer(args, "budget_ms", DEFAULT_MS);
    struct deadline allowed = task_deadline(&work->task, allowed_ms);
    struct deadline wanted = task_deadline(&work->task, MIN_OF(wanted_ms, allowed_ms));
    int64_t first = field_integer(args, "first", 0), next = first;
    int64_t most = field_integer(args, "soups", INT64_MAX);
    /* A soup that has begun may finish, or the next stretch would stick at the same one. The
     * stretch ends early rather than find more kinds than it can report. */
    while (soup_search_count(search, (uint64_t)next, &allowed.budget) && ++next - first < most &&
           soup_search_catalogue(search)->species_count < REPORT_MOST_KINDS / 2 &&
           !budget_is_spent(&wanted.budget))
        continue;
    if (next > first)
        write_finds(work, search, &rule, first, next);
    soup_search_destroy(search);
    return next > first ||
           error_set(err, ERR_INVALID, "over_budget",
                     "soup %" PRId64 " takes more than the %g s of computing allowed", first,
                     (double)allowed_ms / 1000);
}

void answer_soup_search(struct hall *hall, struct command *cmd)
{
    struct error err;
    if (!hall_admit_job(hall, cmd, hall->simulation, &err)) {
        command_fail(cmd, &err);
        return;
    }
    if (!field_is_given(cmd->args, "seed"))
        json_object_set_new(cmd->args, "seed", json_decimal(randombytes_random()));
    struct computation *work = computation_create(hall, NULL, inspection_done);
    work->cmd = cmd;
    work->depart = search_soups;
    work->is_bulk = true;
    computation_start(work);
}
