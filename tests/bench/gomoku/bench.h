/* The subcommands of bench_gomoku, which measures the AI. */
#pragma once

#include "tools/trainer/program.h"

int match_main(int argc, char **argv);
int openings_main(int argc, char **argv);
int tactics_main(int argc, char **argv);
int ladder_main(int argc, char **argv);
