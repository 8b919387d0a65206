pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_layer(test_support support server_games server_net PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC GRIDHALL_TESTS_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}")

# What the suites run, without the benchmarks and tools, which are slow to build under sanitizers.
add_custom_target(tested)
add_dependencies(tested gridhall failing_sync)

# Each NAME_test.c is a program. The other C files beside it are its helpers.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS engine/*_test.c server/*_test.c)
foreach(source IN LISTS tests)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX REPLACE "\\.c$" "" name ${name})
  string(REPLACE "/" "_" name ${name})
  get_filename_component(directory ${source} DIRECTORY)
  file(GLOB helpers CONFIGURE_DEPENDS ${directory}/*.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  add_executable(${name} ${source} ${helpers})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  add_dependencies(tested ${name})
endforeach()

# Each directory of C files under bench/ is the program bench_DIRECTORY.
file(GLOB benchmarks CONFIGURE_DEPENDS LIST_DIRECTORIES true bench/*)
foreach(directory IN LISTS benchmarks)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.c)
  if(sources)
    get_filename_component(name ${directory} NAME)
    add_executable(bench_${name} ${sources} ${PROJECT_SOURCE_DIR}/server/cli/cli.c)
    target_link_libraries(bench_${name} PRIVATE server_games)
  endif()
endforeach()
target_link_libraries(bench_gomoku PRIVATE trainer_games server_gomocup)

# Every build compiles the fuzz targets, so that they are linted; only GRIDHALL_FUZZ links them.
add_layer(fuzz_targets fuzz test_support server_gomocup)
if(GRIDHALL_FUZZ)
  add_executable(fuzzer fuzz/main.c)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

add_library(failing_sync MODULE faults/failing_sync.c)
