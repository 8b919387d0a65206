cmake_minimum_required(VERSION 3.20)
project(gridhall VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_program(CMAKE_C_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_C_COMPILER_LAUNCHER)
  unset(CMAKE_C_COMPILER_LAUNCHER CACHE)
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Assertions guard stored data, so they stay on in every build.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")

option(GRIDHALL_WERROR "Treat warnings as errors" OFF)
option(GRIDHALL_TESTS "Build the tests, the benchmarks and the trainer" OFF)
option(GRIDHALL_FUZZ "Build the libFuzzer targets too; needs clang" OFF)
set(GRIDHALL_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -Wno-missing-field-initializers -fstack-protector-strong
                    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
if(GRIDHALL_WERROR)
  add_compile_options(-Werror)
endif()
if(GRIDHALL_SANITIZE)
  add_compile_options(-fsanitize=${GRIDHALL_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GRIDHALL_SANITIZE})
  add_compile_definitions(GRIDHALL_SANITIZED)
endif()

if(GRIDHALL_FUZZ)
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
foreach(library libwebsockets libcurl openssl libuv jansson sqlite3 libpq libnats libsodium zlib libzip libutf8proc gumbo)
  pkg_check_modules(${library} REQUIRED IMPORTED_TARGET ${library})
endforeach()

include(cmake/layers.cmake)
include(cmake/node.cmake)

add_subdirectory(engine)
add_subdirectory(web)
add_subdirectory(server)
include(cmake/packaging.cmake)
if(GRIDHALL_TESTS)
  enable_testing()
  add_subdirectory(tools/problems)
  add_subdirectory(tools/trainer)
  add_subdirectory(tests)
endif()
