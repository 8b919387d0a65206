add_layer(server_runtime runtime engine_base Threads::Threads PkgConfig::jansson
          PkgConfig::libsodium)

# The tables that check requests come from the API description.
set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB description CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/openapi.yaml
     ${PROJECT_SOURCE_DIR}/docs/api/*.yaml ${PROJECT_SOURCE_DIR}/tools/web/*.ts)
add_tool_output("${generated}/api_fields.c;${generated}/api_fields.h;${generated}/api_constants.h"
                tools/web/fields.ts ${description})
add_library(server_api STATIC ${generated}/api_fields.c)
target_include_directories(server_api PUBLIC ${PROJECT_BINARY_DIR})
target_link_libraries(server_api PUBLIC server_runtime)

add_late_library(libpq libpq-fe.h libpq.so.5)
add_late_library(libcurl curl/curl.h libcurl.so.4)

add_layer(server_store store server_runtime PkgConfig::sqlite3 late_libpq)
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/*.sql)
embed_files(server_store migration_files ${migrations})
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/migrations/postgres/*.sql)
embed_files(server_store shared_migration_files ${migrations})

add_layer(server_bus bus server_runtime PkgConfig::libnats)
add_layer(server_players players server_store)
add_layer(server_room room server_api server_players server_bus PkgConfig::zlib)
add_layer(server_games games server_room engine_life engine_gomoku engine_crossword engine_image
          engine_tournament)

add_layer(server_gomocup gomocup server_runtime engine_gomoku)
target_compile_definitions(server_gomocup PUBLIC GRIDHALL_VERSION="${PROJECT_VERSION}")

add_layer(server_bot bot server_gomocup server_games late_libcurl)

add_layer(server_webhooks webhooks server_room late_libcurl)
add_layer(server_site site server_webhooks engine_gomoku)

include(${PROJECT_SOURCE_DIR}/cmake/llhttp.cmake)
add_layer(server_net net server_site llhttp PkgConfig::libwebsockets PkgConfig::libuv
          PkgConfig::openssl)
embed_files(server_net web_files ${PROJECT_BINARY_DIR}/web/web.pack)
add_dependencies(server_net web)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(gridhall ${cli_sources})
target_link_libraries(gridhall PRIVATE server_net server_games server_bot)
set_target_properties(gridhall PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
