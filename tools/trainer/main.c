#include "tools/trainer/trainer.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    static const struct subcommand subcommands[] = {
        {"selfplay", "print games to train on, and tune the search", selfplay_main},
        {"train", "fit the network to games", train_main},
        {0},
    };
    setvbuf(stdout, NULL, _IOLBF, 0);
    return cli_dispatch("gomoku_trainer", subcommands, argc - 1, argv + 1);
}
