# bench_gomoku reads and plays the same games.
add_library(trainer_games STATIC games.c program.c)
target_link_libraries(trainer_games PUBLIC server_runtime engine_gomoku)

add_executable(gomoku_trainer main.c gradient.c model.c samples.c selfplay.c train.c
                              ${PROJECT_SOURCE_DIR}/server/cli/cli.c)
target_link_libraries(gomoku_trainer PRIVATE trainer_games)
# It runs where it is built. No sum is fused or reordered, so the vector width changes no result.
target_compile_options(gomoku_trainer PRIVATE -O3 -march=native -ffp-contract=off -fno-math-errno
                                              -fno-trapping-math)
set_target_properties(gomoku_trainer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
