#include "engine/base/alloc.h"
#include "tools/trainer/gradient.h"
#include "tools/trainer/trainer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    BATCH = 512,
    HELD_OUT_RUN = 10, /* neighbouring games share their starts, so they are held out together */
    HELD_OUT_PERIOD = 1000,
    WARM_UP_STEPS = 30,
};
#define SHARE_OF_A_GAME 0.2

static struct model model;
static struct ai_weights weights;
static struct role_weights combined[2], gradients[2];
static struct sample samples[BATCH];
static int64_t hindsight_percent = 75, row_decay = 4;

static bool is_held_out(size_t index)
{
    return index % HELD_OUT_PERIOD >= HELD_OUT_PERIOD - HELD_OUT_RUN;
}

static void combine_for(enum gomoku_rule rule)
{
    for (int color = 0; color < 2; color++)
        model_combine(&model, ai_role_of(rule, color), &combined[color]);
}

static void train_batch(const struct played_games *all, float rate, struct random *random,
                        struct losses *losses)
{
    enum gomoku_rule rule = all->games[random_below(random, all->count)].rule;
    combine_for(rule);
    memset(gradients, 0, sizeof gradients);
    for (int done = 0, tries = 0; done < BATCH && tries < 100 * BATCH; tries++) {
        size_t index = random_below(random, all->count);
        if (is_held_out(index) || all->games[index].rule != rule)
            continue;
        int count = samples_of(&all->games[index], SHARE_OF_A_GAME, hindsight_percent / 100.0,
                               random, samples, BATCH - done);
        for (int i = 0; i < count; i++)
            gradient_add(combined, &samples[i], gradients, losses);
        done += count;
    }
    model_step(&model, rule, gradients, rate, (float)row_decay);
}

static struct losses validate(const struct played_games *all, struct random *random)
{
    struct losses losses = {0};
    int combined_rule = -1;
    for (size_t index = 0; index < all->count; index++) {
        if (!is_held_out(index))
            continue;
        if ((int)all->games[index].rule != combined_rule)
            combine_for(combined_rule = all->games[index].rule);
        int count =
            samples_of(&all->games[index], 1, hindsight_percent / 100.0, random, samples, BATCH);
        for (int i = 0; i < count; i++)
            gradient_add(combined, &samples[i], NULL, &losses);
    }
    return losses;
}

static void print_losses(const char *label, const struct losses *losses)
{
    if (losses->policies)
        printf("%s: value %.4f (swings %.2f, %.2f), policy %.3f (first look %.3f, %.1f second "
               "looks), best move first %.1f%%; ",
               label, losses->value / losses->samples, losses->fall / losses->samples,
               losses->rise / losses->samples, losses->policy / losses->policies,
               losses->first_look / losses->policies,
               (double)losses->second_looks / losses->policies,
               100.0 * losses->best_first / losses->policies);
}

static void load_model(const char *path, uint64_t seed)
{
    struct random random = random_from_seed(seed);
    if (access(path, F_OK) == 0)
        program_read_exactly(path, &model, sizeof model);
    else
        model_start(&model, &random);
}

int train_main(int argc, char **argv)
{
    const char *games_path = NULL, *model_path = NULL, *weights_path = NULL;
    int64_t batches = 2000, rate_millionths = 2000, seed = 1;
    const struct cli_option options[] = {
        {"games", "what selfplay printed", .text = &games_path, .required = true},
        {"model", "the trainer's state, made if missing", .text = &model_path, .required = true},
        {"weights", "where to write the network", .text = &weights_path, .required = true},
        {"seed", "decides a new model and the batches", .integer = &seed, .max = INT64_MAX},
        {"batches", "of 512 positions", .integer = &batches, .max = INT32_MAX},
        {"rate", "of learning at first, in millionths", .integer = &rate_millionths, .max = 100000},
        {"row-decay", "how hard the rows are drawn to zero", .integer = &row_decay, .max = 1000},
        {"hindsight", "per cent of a value that later searches decide",
         .integer = &hindsight_percent, .max = 100},
        {0},
    };
    cli_parse(&(struct cli_syntax){.usage = "train [OPTION...]", .options = options}, argc, argv);
    struct played_games all = games_read(games_path);
    load_model(model_path, seed);
    struct random random = random_from_seed(random_mix(seed) + model.steps);

    struct losses losses = {0};
    for (int64_t batch = 0; all.count && batch < batches; batch++) {
        if (batch == batches * 9 / 10)
            losses = (struct losses){0};
        double warmth = MIN_OF(1.0, (batch + 1.0) / WARM_UP_STEPS);
        double rate = 1e-6 * rate_millionths * warmth * (1 - (double)batch / batches);
        train_batch(&all, (float)rate, &random, &losses);
    }
    print_losses("trained", &losses);
    losses = validate(&all, &random);
    print_losses("held out", &losses);
    printf("%zu games, %.0f s\n", all.count, program_cpu_seconds());

    model_export(&model, &weights);
    program_write(model_path, &model, sizeof model);
    program_write(weights_path, &weights, sizeof weights);
    free(all.games);
    return 0;
}
