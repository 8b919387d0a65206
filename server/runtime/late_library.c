#include "server/runtime/late_library.h"

#include "server/runtime/log.h"

#include <dlfcn.h>
#include <stdlib.h>

void *late_function(const char *library, const char *name)
{
    void *handle = dlopen(library, RTLD_LAZY);
    void *function = handle ? dlsym(handle, name) : NULL;
    if (!function) {
        log_error("cannot use %s: %s", library, dlerror());
        _Exit(EXIT_FAILURE);
    }
    return function;
}
