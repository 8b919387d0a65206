/* Calls into a library that is loaded when it is first used. libcurl and libpq bring some 35 more
 * with them, which would double the start-up time and idle memory of every command that needs
 * neither. See add_late_library() in cmake/layers.cmake. */
#pragma once

/* Any thread. Ends the process if the library or the function is missing. */
void *late_function(const char *library, const char *name);

#define LATE(library, name)                                                                        \
    ({                                                                                             \
        static __typeof__(name) *_Atomic found;                                                    \
        if (!found)                                                                                \
            found = (__typeof__(name) *)late_function(library, #name);                             \
        (__typeof__(name) *)found;                                                                 \
    })
