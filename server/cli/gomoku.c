/* gridhall gomoku: the AI and the records without the server. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/formats.h"
#include "server/bot/bot.h"
#include "server/cli/cli.h"
#include "server/gomocup/brain.h"
#include "server/runtime/deadline.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static int brain_main(int argc, char **argv)
{
    struct brain brain = {.turn_ms = 5000, .left_ms = INT32_MAX, .threads = 1};
    int64_t seed = monotonic_us();
    const struct cli_option options[] = {
        {"level", "play as this opponent; 0 is full strength", .integer = &brain.level,
         .max = GOMOKU_MAX_LEVEL},
        {"threads", "how many search", .integer = &brain.threads, .min = 1,
         .max = BRAIN_MAX_THREADS},
        {"nodes", "the most for a move; 0 is no limit", .integer = &brain.max_nodes,
         .max = INT64_MAX},
        {"seed", "repeats a level's play and Swap2 openings", .integer = &seed, .max = INT64_MAX},
        {0},
    };
    cli_parse(&(struct cli_syntax){.usage = "gomoku brain [OPTION...]", .options = options}, argc,
              argv);
    brain.seed = seed;
    brain_converse(&brain);
    brain_free(&brain);
    return 0;
}

static atomic_bool bot_is_stopping;

static void stop_bot(int number)
{
    (void)number;
    atomic_store(&bot_is_stopping, true);
}

static bool read_rules(const char *list, unsigned *rules, struct error *err)
{
    for (const char *name = list; *(name += strspn(name, ", "));) {
        char word[16];
        size_t length = strcspn(name, ", ");
        snprintf(word, sizeof word, "%.*s", (int)length, name);
        int rule = text_index(gomoku_rule_names, word);
        if (rule < 0)
            return error_field(err, "rules", "--rules takes renju, freestyle and standard, not %s",
                               word);
        *rules |= 1u << rule;
        name += length;
    }
    return true;
}

static int bot_main(int argc, char **argv)
{
    struct bot_options bot = {.games = 4, .move_ms = 5000};
    const char *rules = "renju,freestyle,standard";
    char **engine = NULL;
    const struct cli_option options[] = {
        {"server", "the site's address", &bot.server, .required = true},
        {"token", "of the bot's own account, which gets marked as a bot", &bot.token,
         .required = true},
        {"rules", "to take challenges in, with commas between", &rules},
        {"games", "decline challenges while so many are being played", .integer = &bot.games,
         .max = 100},
        /* With the grace for an overrun, a move stays within the time that counts as present. */
        {"move-ms", "the most for a move, if the clock allows", .integer = &bot.move_ms, .min = 1,
         .max = 45000},
        {"tournament", "the link of one to enter", &bot.tournament},
        {0},
    };
    cli_parse(
        &(struct cli_syntax){.usage = "gomoku bot --server URL --token T [OPTION...] -- ENGINE...",
                             .options = options,
                             .reads_environment = true,
                             .rest = &engine},
        argc, argv);
    struct error err;
    if (!engine[0])
        error_format(&err, ERR_INVALID, "no_engine", "name the engine's command after --");
    if (!engine[0] || !read_rules(rules, &bot.rules, &err)) {
        cli_fail(&err);
        return EXIT_BAD_USAGE;
    }
    /* The engine is someone else's program, and has no use for the token. */
    char *token = xstrdup(bot.token);
    unsetenv("GRIDHALL_TOKEN");
    bot.token = token;
    bot.engine = engine;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGINT, stop_bot);
    signal(SIGTERM, stop_bot);
    bool has_run = bot_run(&bot, &bot_is_stopping, &err);
    free(token);
    return has_run ? 0 : cli_fail(&err);
}

static const struct {
    enum gomoku_rule rule;
    int size;
    const char *moves;
} bench_positions[] = {
    {GOMOKU_FREESTYLE, 15, "h8 i5 k11"},
    {GOMOKU_FREESTYLE, 15, "h8 j7 i9 h5 e11 i6 g4 k8 l9 j6"},
    {GOMOKU_FREESTYLE, 20, "c3 e4 d6 f6 f5 g7 e7 h6"},
    {GOMOKU_STANDARD, 15, "h8 g8 k9 g7 g9 h7 i7 f7"},
    {GOMOKU_RENJU, 15, "h8 i9 j6 i8 i7 g9"},
    {GOMOKU_RENJU, 15, "h8 h9 h6 i10 i6 i9 g9 g8 j11 i7"},
};

static struct gomoku_search bench_search(size_t index)
{
    struct gomoku_search search = {
        .board = {bench_positions[index].rule, bench_positions[index].size},
        .to_move = GOMOKU_BLACK,
    };
    char name[GOMOKU_NAME_SIZE];
    const char *moves = bench_positions[index].moves;
    for (int length, point; sscanf(moves, "%7s%n", name, &length) == 1; moves += length) {
        if (gomoku_point_from_name(name, search.board.size, &point))
            search.board.stones[point] = search.to_move;
        search.to_move = gomoku_opponent(search.to_move);
    }
    return search;
}

static void keep_nodes(void *context, const struct gomoku_findings *findings)
{
    *(uint64_t *)context = findings->nodes;
}

/* The signature counts the nodes of the passes that finished, which any change to the search or
 * the network moves. */
static int bench_main(int argc, char **argv)
{
    int64_t max_nodes = 500000;
    const struct cli_option options[] = {
        {"nodes", "for each position", .integer = &max_nodes, .min = 1, .max = INT32_MAX},
        {0},
    };
    cli_parse(&(struct cli_syntax){.usage = "gomoku bench [OPTION...]", .options = options}, argc,
              argv);
    uint64_t signature = 0, nodes = 0;
    int64_t start_us = monotonic_us();
    puts("| Rule | Size | Depth | Move | Score |\n| --- | --- | --- | --- | --- |");
    for (size_t i = 0; i < COUNT_OF(bench_positions); i++) {
        uint64_t finished_nodes = 0;
        struct gomoku_search search = bench_search(i);
        search.max_nodes = max_nodes;
        search.report = keep_nodes;
        search.context = &finished_nodes;
        struct gomoku_findings findings;
        gomoku_search(&search, &findings);
        char name[GOMOKU_NAME_SIZE];
        printf("| %s | %d | %d | %s | %d |\n", gomoku_rule_names[search.board.rule],
               search.board.size, findings.depth,
               gomoku_point_name(findings.lines[0].moves[0], name), findings.lines[0].score);
        signature += finished_nodes;
        nodes += findings.nodes;
    }
    printf("\nsignature %" PRIu64 "\nnodes per second %.0f\n", signature,
           1e6 * (double)nodes / (double)(monotonic_us() - start_us + 1));
    return 0;
}

static void print_notes(const struct record *record)
{
    for (enum record_note_cause cause = 0; cause < NOTE_CAUSES; cause++) {
        struct buffer sentence = {0};
        if (!record->notes[cause].count)
            continue;
        record_note_describe(record->notes, cause, &sentence);
        fprintf(stderr, "note: %s\n", sentence.data);
        buffer_free(&sentence);
    }
}

static int convert_main(int argc, char **argv)
{
    const char *path = NULL, *format = "sgf", *encoding = NULL, *rule = NULL, *fouls = "lose";
    int64_t size = 0, game = 1;
    const struct cli_option options[] = {
        {"format", "to print; only SGF keeps variations and comments", &format,
         .choices = record_format_names},
        {"encoding", "of the file, if it declares none and is not UTF-8", &encoding},
        {"rule", "if the record names none", &rule, .choices = gomoku_rule_names},
        {"size", "if the record names none", .integer = &size, .min = GOMOKU_MIN_SIZE,
         .max = GOMOKU_MAX_SIZE},
        {"fouls", "what a black foul does in Renju", &fouls, .choices = record_fouls_names},
        {"game", "which game of an SGF file", .integer = &game, .min = 1, .max = RECORD_MAX_BYTES},
        {0},
    };
    cli_parse(&(struct cli_syntax){"gomoku convert FILE [OPTION...]", options, &path}, argc, argv);
    struct record record = {rule ? (enum gomoku_rule)text_index(gomoku_rule_names, rule)
                                 : GOMOKU_RENJU,
                            size ? (int)size : RECORD_RENJU_SIZE, rule != NULL, size != 0,
                            (enum record_fouls)text_index(record_fouls_names, fouls)};
    struct buffer bytes = {0}, text = {0}, file = {0};
    struct error err;
    bool is_done =
        cli_read_file(path, RECORD_MAX_BYTES, &bytes, &err) &&
        record_decode(bytes.data, bytes.size, encoding, &text, &err) &&
        record_read(text.size ? text.data : "", (int)game, &record, &err) &&
        record_write(&record, (enum record_format)text_index(record_format_names, format), &file,
                     &err);
    if (is_done) {
        fputs(file.data, stdout);
        print_notes(&record);
    }
    record_free(&record);
    buffer_free(&bytes);
    buffer_free(&text);
    buffer_free(&file);
    return is_done ? 0 : cli_fail(&err);
}

int gomoku_main(int argc, char **argv)
{
    static const struct subcommand table[] = {
        {"brain", "play by the Gomocup protocol on standard input and output", brain_main},
        {"bot", "seat a Gomocup engine at a server", bot_main},
        {"convert", "read a game's record, check it, and print it in another format", convert_main},
        {"bench", "print the search's signature and speed", bench_main},
        {0},
    };
    return cli_dispatch("gridhall gomoku", table, argc, argv);
}
