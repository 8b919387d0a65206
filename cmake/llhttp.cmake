# The target llhttp: the system's library, or else the sources that Debian's node-llhttp ships.
pkg_check_modules(libllhttp QUIET IMPORTED_TARGET libllhttp)
if(libllhttp_FOUND)
  add_library(llhttp ALIAS PkgConfig::libllhttp)
else()
  find_path(LLHTTP_SOURCES llhttp.c PATHS /usr/share/llhttp REQUIRED)
  find_path(LLHTTP_HEADERS llhttp.h PATHS /usr/share/include/llhttp REQUIRED)
  add_library(llhttp STATIC ${LLHTTP_SOURCES}/llhttp.c ${LLHTTP_SOURCES}/api.c
              ${LLHTTP_SOURCES}/http.c)
  target_include_directories(llhttp SYSTEM PUBLIC ${LLHTTP_HEADERS})
  target_compile_options(llhttp PRIVATE -w)
endif()
