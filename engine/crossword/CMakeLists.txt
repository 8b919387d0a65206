find_library(csv_library csv REQUIRED) # libcsv has no pkg-config file
add_layer(engine_crossword . engine_base ${csv_library})

# In the order of enum crossword_language.
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/lexicon/*)
foreach(language english chinese)
  set(table ${CMAKE_CURRENT_BINARY_DIR}/${language}.tsv)
  add_tool_output(${table} tools/lexicon/${language}.ts ${inputs})
  list(APPEND tables ${table})
endforeach()
embed_files(engine_crossword crossword_lexicon_files ${tables})

set(glossary ${CMAKE_CURRENT_BINARY_DIR}/glossary.tsv)
list(FILTER inputs EXCLUDE REGEX "/lexicon/.*/") # the sheets of clues do not go into it
add_tool_output(${glossary} tools/lexicon/glossary.ts ${inputs})
embed_files(engine_crossword crossword_glossary_files ${glossary})
