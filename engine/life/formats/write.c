#include "engine/life/formats/writer.h"

static void keep_only(struct tree *tree, const struct life_box *box)
{
    const int64_t far = LIFE_MAX_COORDINATE;
    struct life_box kept = {MAX_OF(box->left, -far), MAX_OF(box->top, -far),
                            MIN_OF(box->right, far), MIN_OF(box->bottom, far)};
    if (kept.left > kept.right || kept.top > kept.bottom)
        tree->root.id = 0;
    else
        tree_erase(tree, &kept, false);
}

bool life_format_suits(enum life_format format, const struct life_rule *rule, struct error *err)
{
    if (format == LIFE_PLAINTEXT && rule->states == 2 && life_rule_source(rule))
        return error_set(err, ERR_INVALID, "bad_format",
                         "plaintext cannot hold the rule file of %s: use RLE or macrocell",
                         rule->text);
    return format != LIFE_PLAINTEXT || rule->states == 2 ||
           error_set(err, ERR_INVALID, "bad_format",
                     "plaintext has two states and %s has %d: use RLE or macrocell", rule->text,
                     rule->states);
}

bool life_file_write(struct life_world *world, const struct life_write_options *options,
                     struct buffer *out, struct error *err)
{
    enum life_format format = options->format;
    size_t max_size = options->max_size;
    static const struct {
        bool (*write)(const struct writer *writer);
        const char *name, *advice;
    } formats[] = {
        [LIFE_RLE] = {write_rle, "RLE", "; macrocell may be smaller"},
        [LIFE_MACROCELL] = {write_macrocell, "macrocell", ""},
        [LIFE_PLAINTEXT] = {write_plaintext, "plaintext", "; RLE or macrocell may be smaller"},
    };
    if (!life_format_suits(format, &world->rule, err))
        return false;
    size_t start = out->size;
    struct writer writer = {world,
                            world_copy_as_tree(world, &world->kernel),
                            out,
                            start + MIN_OF(max_size, SIZE_MAX - start),
                            options->credits,
                            options->omits_rule_file ? NULL : life_rule_source(&world->rule)};
    if (options->box)
        keep_only(writer.tree, options->box);
    bool ok = formats[format].write(&writer) && out->size <= writer.max_end;
    tree_destroy(writer.tree);
    if (ok)
        return true;
    out->size = start;
    buffer_append(out, "", 0);
    return error_set(err, ERR_TOO_LARGE, "too_large",
                     "the pattern is too large to write as %s in %zu bytes%s", formats[format].name,
                     max_size, formats[format].advice);
}

bool life_world_write(struct life_world *world, enum life_format format, const struct life_box *box,
                      size_t max_size, struct buffer *out, struct error *err)
{
    return life_file_write(world, &(struct life_write_options){format, max_size, box}, out, err);
}
