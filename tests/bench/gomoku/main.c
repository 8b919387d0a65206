#include "tests/bench/gomoku/bench.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    static const struct subcommand subcommands[] = {
        {"match", "play two Gomocup engines against each other", match_main},
        {"openings", "print fresh balanced openings", openings_main},
        {"tactics", "look for the proven wins of a file of cases", tactics_main},
        {"ladder", "play each level against the one below", ladder_main},
        {0},
    };
    setvbuf(stdout, NULL, _IOLBF, 0);
    return cli_dispatch("bench_gomoku", subcommands, argc - 1, argv + 1);
}
