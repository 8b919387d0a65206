#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/life/kernel/kernel.h"
#include "server/cli/life_census.h"
#include "server/cli/life_input.h"
#include "server/runtime/deadline.h"
#include "server/runtime/team.h"

#include <inttypes.h>
#include <strings.h>
#include <unistd.h>
#include <zlib.h>

enum { MAX_FILE_BYTES = 1 << 30, MAX_THREADS = 256, PROGRESS_INTERVAL_MS = 250 };

/* In the order of enum life_engine. */
static const char *const engine_names[] = {"auto", "tiles", "hashlife", NULL};

struct output {
    const char *path; /* NULL for none */
    enum life_format format;
    bool is_gzipped;
};

static bool strip_ending(const char *path, size_t *length, const char *ending)
{
    size_t size = strlen(ending);
    if (*length < size || strncasecmp(path + *length - size, ending, size) != 0)
        return false;
    *length -= size;
    return true;
}

static bool choose_format(struct output *output)
{
    static const struct {
        const char *ending;
        enum life_format format;
    } endings[] = {
        {".rle", LIFE_RLE},
        {".mc", LIFE_MACROCELL},
        {".cells", LIFE_PLAINTEXT},
        {".txt", LIFE_PLAINTEXT},
    };
    size_t length = strlen(output->path);
    output->is_gzipped = strip_ending(output->path, &length, ".gz");
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        output->format = endings[i].format;
        if (strip_ending(output->path, &length, endings[i].ending))
            return true;
    }
    return false;
}

static void gzip(struct buffer *bytes)
{
    enum { GZIP_WRAPPER = 16, MEMORY_LEVEL = 8 };
    z_stream stream = {.next_in = (Bytef *)bytes->data, .avail_in = (uInt)bytes->size};
    struct buffer packed = {0};
    int status = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + GZIP_WRAPPER,
                              MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    while (status == Z_OK) {
        Bytef chunk[16384];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = deflate(&stream, Z_FINISH);
        buffer_append(&packed, chunk, sizeof chunk - stream.avail_out);
    }
    deflateEnd(&stream);
    buffer_free(bytes);
    *bytes = packed;
}

static bool write_output(struct life_world *world, const struct output *output,
                         struct life_credits credits, struct error *err)
{
    struct buffer bytes = {0};
    bool ok = life_file_write(
        world, &(struct life_write_options){output->format, MAX_FILE_BYTES, NULL, credits}, &bytes,
        err);
    if (ok && output->is_gzipped)
        gzip(&bytes);
    ok = ok && cli_write_file(output->path, &bytes, err);
    buffer_free(&bytes);
    return ok;
}

static void show_progress(struct life_world *world, int64_t done, int64_t generations)
{
    fprintf(stderr, "\r\033[K%" PRId64 " of %" PRId64 " generations (%.0f%%), %s, %zu MB", done,
            generations, 100.0 * (double)done / (double)generations,
            engine_names[life_world_engine_in_use(world)], life_world_memory(world) >> 20);
}

static bool evolve(struct life_world *world, int64_t generations, int threads, struct error *err)
{
    int64_t first = life_world_generation(world), done = 0;
    if (generations > INT64_MAX - first)
        return error_set(err, ERR_INVALID, "out_of_range",
                         "the pattern is at generation %" PRId64 ", and the last is 2^63 - 1",
                         first);
    struct parallel *team = threads > 1 ? team_create(threads) : NULL;
    bool ok = true, is_terminal = isatty(STDERR_FILENO), has_shown = false;
    while (ok && done < generations) {
        struct deadline deadline = deadline_after(PROGRESS_INTERVAL_MS, NULL);
        ok = life_world_advance(world, generations - done, is_terminal ? &deadline.budget : NULL,
                                team, err);
        done = life_world_generation(world) - first;
        if (ok && done < generations) {
            show_progress(world, done, generations);
            has_shown = true;
        }
    }
    if (has_shown)
        fputs("\r\033[K", stderr);
    team_destroy(team);
    if (ok)
        return true;
    struct error cause = *err;
    return error_set(err, cause.kind, cause.code, "stopped at generation %" PRId64 ": %s%s",
                     first + done, cause.detail,
                     text_equal(cause.code, "memory_cap") ? "; --memory raises it" : "");
}

static void print_summary(struct life_world *world)
{
    char generation[LIFE_COUNT_SIZE], population[LIFE_COUNT_SIZE];
    char width[LIFE_COUNT_SIZE], height[LIFE_COUNT_SIZE];
    struct life_box box;
    if (!life_world_bounds(world, &box))
        box = (struct life_box){0, 0, -1, -1};
    cli_print_json(
        json_pack("{s:s, s:s, s:s, s:s, s:s}", "rule", life_world_rule(world)->text, "generation",
                  life_count_text((uint64_t)life_world_generation(world), generation), "population",
                  life_count_text(life_world_population(world), population), "width",
                  life_count_text((uint64_t)(box.right - box.left + 1), width), "height",
                  life_count_text((uint64_t)(box.bottom - box.top + 1), height)));
}

static bool force_kernel(const char *name)
{
    const struct kernel_path *const *path = kernel_paths;
    while (*path && !(text_equal((*path)->name, name) && (*path)->is_supported()))
        path++;
    kernel_force_path(*path);
    return *path;
}

static int run_main(int argc, char **argv)
{
    struct life_input input = {0};
    const char *engine = engine_names[LIFE_AUTO], *kernel = NULL;
    int64_t generations = 0, threads = 1, memory_mb = life_default_memory_mb();
    struct output output = {0};
    const struct cli_option options[] = {
        {"generations", "how many to run", .integer = &generations, .max = INT64_MAX,
         .required = true},
        LIFE_INPUT_OPTIONS(input),
        {"engine", "bounded spaces and ranges above 1 always run on tiles", &engine,
         .choices = engine_names},
        {"kernel", "avx512, avx2 or portable; by default the fastest that this CPU has", &kernel},
        {"threads", "for large worlds on tiles", .integer = &threads, .min = 1, .max = MAX_THREADS},
        {"memory", "the cap in MB", .integer = &memory_mb, .min = 1, .max = 1 << 20},
        {"out", "file for the result: .rle, .mc, .cells or .txt, then .gz if wanted", &output.path},
        {0},
    };
    cli_parse(&(struct cli_syntax){"life run FILE --generations N", options, &input.path}, argc,
              argv);
    if (output.path && !choose_format(&output)) {
        fputs("gridhall: --out must end in .rle, .mc, .cells or .txt, then .gz if wanted\n",
              stderr);
        return EXIT_BAD_USAGE;
    }

    if (kernel && !force_kernel(kernel)) {
        fprintf(stderr, "gridhall: this CPU has no kernel named %s\n", kernel);
        return EXIT_BAD_USAGE;
    }

    struct error err;
    struct life_file_notes notes;
    struct life_world *world = life_input_read(&input, (size_t)memory_mb << 20, &notes, &err);
    if (!world)
        return cli_fail(&err);
    life_world_set_engine(world, text_index(engine_names, engine));
    bool ok = (!output.path || life_format_suits(output.format, life_world_rule(world), &err)) &&
              evolve(world, generations, (int)threads, &err) &&
              (!output.path || write_output(world, &output, notes.credits, &err));
    if (ok)
        print_summary(world);
    life_file_notes_free(&notes);
    life_world_destroy(world);
    return ok ? 0 : cli_fail(&err);
}

int life_main(int argc, char **argv)
{
    static const struct subcommand table[] = {
        {"run", "evolve a pattern file", run_main},
        {"identify", "say what a pattern is, with its period and apgcode", life_identify_main},
        {"census", "count the objects in a file, or in random soups", life_census_main},
        {0},
    };
    return cli_dispatch("gridhall life", table, argc, argv);
}
