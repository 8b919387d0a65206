add_executable(gomoku_problems main.c ${PROJECT_SOURCE_DIR}/server/cli/cli.c)
target_link_libraries(gomoku_problems PRIVATE server_runtime engine_gomoku)
set_target_properties(gomoku_problems PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
