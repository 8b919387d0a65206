add_layer(engine_gomoku . engine_base)
embed_files(engine_gomoku gomoku_network_files ${CMAKE_CURRENT_SOURCE_DIR}/ai/network.bin)
embed_files(engine_gomoku gomoku_problem_files ${CMAKE_CURRENT_SOURCE_DIR}/tactics/problems.txt)

# The network needs its loops vectorised. A level's blur must round alike everywhere.
target_compile_options(engine_gomoku PRIVATE -ffp-contract=off)
if(NOT GRIDHALL_SANITIZE)
  target_compile_options(engine_gomoku PRIVATE -O3)
endif()
