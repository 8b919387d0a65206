# add_layer(TARGET DIRECTORY [LIBRARY...]): a static library of every C file under DIRECTORY.
function(add_layer target directory)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.c)
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

# embed_files(TARGET SYMBOL FILE...): defines `const struct embedded_file SYMBOL[]` in TARGET,
# in the order given and ended by a row with no name. See engine/base/embedded.h.
function(embed_files target symbol)
  set(source "#include \"engine/base/embedded.h\"\n")
  set(rows "")
  set(index 0)
  foreach(path IN LISTS ARGN)
    get_filename_component(name ${path} NAME)
    set(label ${symbol}_${index})
    string(APPEND source
      "__asm__(\".pushsection .rodata\\n.balign 64\\n${label}: .incbin \\\"${path}\\\"\\n\"\n"
      "        \"${label}_end: .byte 0\\n.popsection\");\n"
      "extern const char ${label}[], ${label}_end[];\n")
    string(APPEND rows "    {\"${name}\", ${label}, ${label}_end},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  string(APPEND source "const struct embedded_file ${symbol}[] = {\n${rows}    {0}};\n")
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  file(CONFIGURE OUTPUT ${output} CONTENT "${source}" @ONLY)
  set_source_files_properties(${output} PROPERTIES OBJECT_DEPENDS "${ARGN}")
  target_sources(${target} PRIVATE ${output})
endfunction()

# add_late_library(PACKAGE HEADER SONAME): the target late_PACKAGE and "generated/PACKAGE.h", which
# stands for HEADER and turns each call into one through server/runtime/late_library.h.
function(add_late_library package header soname)
  execute_process(COMMAND ${CMAKE_NM} --dynamic --defined-only ${${package}_LINK_LIBRARIES}
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " T [A-Za-z0-9_]+" functions "${symbols}")
  set(source "#pragma once\n#include \"server/runtime/late_library.h\"\n#include <${header}>\n")
  foreach(function IN LISTS functions)
    string(SUBSTRING "${function}" 3 -1 name)
    string(APPEND source
           "#undef ${name}\n#define ${name}(...) LATE(\"${soname}\", ${name})(__VA_ARGS__)\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${package}.h CONTENT "${source}" @ONLY)
  add_library(late_${package} INTERFACE)
  target_include_directories(late_${package} INTERFACE ${PROJECT_BINARY_DIR})
  target_include_directories(late_${package} SYSTEM INTERFACE ${${package}_INCLUDE_DIRS})
  target_link_libraries(late_${package} INTERFACE server_runtime ${CMAKE_DL_LIBS})
endfunction()
