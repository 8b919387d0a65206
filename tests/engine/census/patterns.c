#include "tests/engine/census/patterns.h"

#include "engine/life/files.h"

#include <inttypes.h>
#include <string.h>

struct life_rule rule_from(const char *text)
{
    struct life_rule rule;
    struct error err;
    if (!life_rule_parse(text, &rule, &err))
        fail_msg("%s", err.detail);
    return rule;
}

struct life_world *world_from(const char *rule, const char *pattern)
{
    struct life_rule parsed = rule_from(rule);
    struct error err;
    struct life_world *world = life_world_read(pattern, strlen(pattern), &parsed, 256 << 20, &err);
    if (!world)
        fail_msg("%s: %s", pattern, err.detail);
    return world;
}

static int compare_codes(const void *a, const void *b)
{
    return strcmp((*(struct species *const *)a)->apgcode, (*(struct species *const *)b)->apgcode);
}

const char *counts_text(const struct catalogue *catalogue)
{
    static struct buffer text;
    text.size = 0;
    buffer_append_text(&text, "");
    size_t count = catalogue->species_count;
    if (!count)
        return "";
    struct species **sorted = xmemdup(catalogue->species, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_codes);
    for (size_t i = 0; i < count; i++)
        if (sorted[i]->count)
            buffer_printf(&text, "%s%s*%" PRIu64, text.size ? " " : "", sorted[i]->apgcode,
                          sorted[i]->count);
    free(sorted);
    return text.data;
}
