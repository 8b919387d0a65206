find_program(NODE_PROGRAM NAMES node nodejs REQUIRED)
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/esbuild)
  find_program(NPM_PROGRAM npm REQUIRED)
  execute_process(COMMAND ${NPM_PROGRAM} ci --omit=dev WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                  COMMAND_ERROR_IS_FATAL ANY)
endif()

# add_tool_output(OUTPUT TOOL [INPUT...]): makes OUTPUT by running the TypeScript file TOOL from
# the source root with OUTPUT, which may be a list, as its arguments.
function(add_tool_output output tool)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${PROJECT_SOURCE_DIR}/tools/run ${tool} ${output}
    DEPENDS ${PROJECT_SOURCE_DIR}/${tool} ${PROJECT_SOURCE_DIR}/package-lock.json ${ARGN}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
endfunction()
