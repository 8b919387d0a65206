/* The subcommands of gomoku_trainer, which makes the network of the AI by self-play. */
#pragma once

#include "tools/trainer/program.h"

int selfplay_main(int argc, char **argv);
int train_main(int argc, char **argv);
