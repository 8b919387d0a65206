#include "server/cli/life_input.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/games/life/cells/rule_folder.h"

#include <unistd.h>

enum { MAX_FILE_BYTES = 1 << 30 };

struct life_world *life_input_read(const struct life_input *input, size_t memory_cap,
                                   struct life_file_notes *notes, struct error *err)
{
    struct rule_folder folder;
    struct life_rule rule = {0};
    struct life_read_options options = {memory_cap, input->rule ? &rule : NULL, input->encoding,
                                        .shelf = input->rules ? &folder.shelf : NULL,
                                        input->member};
    struct life_file_notes taken = {0};
    struct buffer bytes = {0};
    struct life_world *world = NULL;
    if ((!input->rules || rule_folder_open(&folder, input->rules, err)) &&
        (!input->rule || life_rule_open(input->rule, NULL, options.shelf, &rule, err)) &&
        cli_read_file(input->path, MAX_FILE_BYTES, &bytes, err))
        world = life_file_read(bytes.data, bytes.size, &options, &taken, err);
    buffer_free(&bytes);
    life_rule_close(&rule);
    for (int i = 0; i < taken.omission_count; i++)
        if (!text_equal(taken.omissions[i].code, "other_rule")) /* which the user asked for */
            fprintf(stderr, "gridhall: note: %s\n", taken.omissions[i].detail);
    if (notes)
        *notes = taken;
    else
        life_file_notes_free(&taken);
    return world;
}

int64_t life_default_memory_mb(void)
{
    int64_t machine_mb = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20;
    return machine_mb > 0 ? MIN_OF(machine_mb / 2, 4096) : 1024;
}
