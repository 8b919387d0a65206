file(GLOB_RECURSE inputs CONFIGURE_DEPENDS src/* static/* ${PROJECT_SOURCE_DIR}/docs/*.yaml
     ${PROJECT_SOURCE_DIR}/tools/web/*)
add_tool_output(${CMAKE_CURRENT_BINARY_DIR}/web.pack tools/web/pack.ts ${inputs})
add_custom_target(web DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/web.pack)

# Only editors and tools/lint read the types, and only the tests' packages can make them.
if(GRIDHALL_TESTS)
  file(GLOB_RECURSE description ${PROJECT_SOURCE_DIR}/docs/*.yaml ${PROJECT_SOURCE_DIR}/tools/web/*)
  add_tool_output(${PROJECT_BINARY_DIR}/generated/api.d.ts tools/web/types.ts ${description})
  add_custom_target(api_types ALL DEPENDS ${PROJECT_BINARY_DIR}/generated/api.d.ts)
endif()
