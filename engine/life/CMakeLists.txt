add_layer(engine_life . engine_base PkgConfig::zlib PkgConfig::libzip PkgConfig::openssl)
file(GLOB builtin_rules CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/table/builtin/*.rule)
embed_files(engine_life life_builtin_rules ${builtin_rules})
