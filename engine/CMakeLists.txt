add_layer(engine_base base m PkgConfig::libutf8proc PkgConfig::gumbo)
add_subdirectory(life)
add_subdirectory(gomoku)
add_subdirectory(crossword)
