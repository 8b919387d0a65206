#include "engine/base/text.h"
#include "engine/crossword/grid/grid_text.h"
#include "engine/crossword/words/word_list.h"
#include "engine/gomoku/records/formats.h"
#include "engine/life/files.h"
#include "generated/api_fields.h"
#include "server/games/crossword/edit/manuscript.h"
#include "server/games/crossword/puz/puz.h"
#include "server/gomocup/brain.h"
#include "server/net/proxies.h"
#include "server/runtime/deadline.h"
#include "server/runtime/fields.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_CAP = 2 << 20, MAX_FILE = 1 << 16 };

static void check_refusal(const struct error *err)
{
    assert(err->code && err->detail[0] && text_is_one_line(err->detail));
}

/* What was read must run, and must come back the same from a checkpoint. Takes `world`. */
static void exercise(struct life_world *world)
{
    struct error err;
    struct buffer bytes = {0};
    struct deadline deadline = deadline_after(20, NULL);
    life_world_advance(world, 2, &deadline.budget, NULL, &err);
    life_world_save(world, &bytes);
    struct life_world *loaded = life_world_load(bytes.data, bytes.size, MEMORY_CAP, &err);
    assert(loaded && life_world_population(loaded) == life_world_population(world));
    for (enum life_format format = LIFE_RLE; format <= LIFE_PLAINTEXT; format++) {
        buffer_free(&bytes);
        life_world_write(world, format, NULL, MAX_FILE, &bytes, &err);
    }
    buffer_free(&bytes);
    life_world_destroy(loaded);
    life_world_destroy(world);
}

void fuzz_life_file(const char *text, size_t size)
{
    struct error err;
    struct life_world *world =
        life_file_read(text, size, &(struct life_read_options){MEMORY_CAP}, NULL, &err);
    if (world)
        exercise(world);
    else
        check_refusal(&err);
}

void fuzz_life_rule(const char *text, size_t size)
{
    (void)size;
    struct error err;
    struct life_rule rule, again;
    if (!life_rule_parse(text, &rule, &err)) {
        check_refusal(&err);
        return;
    }
    bool parsed = life_rule_parse(rule.text, &again, &err);
    assert(parsed && text_equal(rule.text, again.text));
}

/* The input is a pattern file, a NUL, and pairs of a place and a byte to damage its checkpoint. */
void fuzz_life_checkpoint(const char *text, size_t size)
{
    struct error err;
    struct buffer bytes = {0};
    struct life_world *world = life_world_read(text, strlen(text), NULL, MEMORY_CAP, &err);
    if (!world)
        return;
    life_world_save(world, &bytes);
    for (size_t at = strlen(text) + 1; at + 1 < size; at += 2)
        bytes.data[(unsigned char)text[at] % bytes.size] = text[at + 1];
    life_world_destroy(life_world_load(bytes.data, bytes.size, MEMORY_CAP, &err));
    life_world_destroy(life_world_load(text, size, MEMORY_CAP, &err));
    life_world_destroy(world);
    buffer_free(&bytes);
}

void fuzz_gomoku_record(const char *text, size_t size)
{
    struct record record = {.size = 15}, again = record;
    struct error err;
    struct buffer decoded = {0}, file = {0};
    if (record_decode(text, size, NULL, &decoded, &err) &&
        record_read(decoded.size ? decoded.data : "", 1, &record, &err)) {
        bool came_back = record_write(&record, RECORD_SGF, &file, &err) &&
                         record_read(file.data, 1, &again, &err);
        assert(came_back && again.count == record.count);
        record_write(&record, RECORD_PSQ, &file, &err);
        record_write(&record, RECORD_TEXT, &file, &err);
    } else {
        check_refusal(&err);
    }
    buffer_free(&decoded);
    buffer_free(&file);
    record_free(&record);
    record_free(&again);
}

void fuzz_gomoku_protocol(const char *text, size_t size)
{
    /* Limits that the input sets would only make it think for longer. */
    if (!size || strcasestr(text, "timeout_turn") || strcasestr(text, "thread") ||
        strcasestr(text, "max_memory"))
        return;
    struct brain brain = {.threads = 1, .max_nodes = 20, .memory_bytes = 1 << 20};
    FILE *real = stdin;
    stdin = fmemopen((void *)text, size, "r");
    brain_converse(&brain);
    fclose(stdin);
    stdin = real;
    brain_free(&brain);
}

void fuzz_word_list(const char *text, size_t size)
{
    struct error err;
    struct word_list list = {.keeps_accents = size % 2, .max_rows = 1000, .max_skipped = 100};
    if (!word_list_read(&list, text, size, &err))
        check_refusal(&err);
    for (size_t i = 0; i < list.skipped_kept; i++)
        assert(text_is_one_line(list.skipped[i].text));
    word_list_free(&list);
}

void fuzz_crossword_grid(const char *text, size_t size)
{
    struct error err;
    struct crossword puzzle = {0};
    if (grid_text_read(&puzzle, text, size, size % 2, &err))
        crossword_find_entries(&puzzle);
    else
        check_refusal(&err);
    crossword_free(&puzzle);
}

static json_t *import_ipuz(const char *text, struct error *err)
{
    json_t *args = json_pack("{s:o*}", "ipuz", json_string(text)), *notes = json_array();
    json_t *manuscript = manuscript_create(args, notes, err);
    json_decref(args);
    json_decref(notes);
    return manuscript;
}

/* What was read must be a draft that can be saved, and must come back the same from its export. A
 * variety puzzle's entries may come back in another order. */
static void check_manuscript(json_t *manuscript)
{
    static const struct field other_fields[] = {
        {"length", FIELD_ANY}, {"width", FIELD_ANY}, {"extras", FIELD_ANY}, {0}};
    static const char *const kept[] = {"title", "author", "language", "topology",
                                       "rows",  "rebus",  "entries"};
    struct error err;
    struct crossword puzzle = {0};
    struct buffer file = {0}, puz = {0};
    struct puzzle_export job = manuscript_export(manuscript, &puzzle);
    ipuz_write(&job, &file);
    puz_write(&job, &puz, &err);
    json_t *again = import_ipuz(file.data, &err);
    assert(fields_check(manuscript, api_manuscript, other_fields, &err));
    assert(again || strstr(err.detail, "more than"));
    for (size_t i = 0; again && i < COUNT_OF(kept) - crossword_is_variety(&puzzle); i++) {
        const json_t *before = json_object_get(manuscript, kept[i]);
        assert(!before || json_equal(before, json_object_get(again, kept[i])));
    }
    manuscript_is_finished(manuscript, &err);
    crossword_free(&puzzle);
    buffer_free(&file);
    buffer_free(&puz);
    json_decref(again);
    json_decref(manuscript);
}

void fuzz_ipuz(const char *text, size_t size)
{
    (void)size;
    struct error err;
    json_t *manuscript = import_ipuz(text, &err);
    if (manuscript)
        check_manuscript(manuscript);
    else
        check_refusal(&err);
}

void fuzz_puz(const char *bytes, size_t size)
{
    struct error err;
    json_t *notes = json_array(), *file = puz_to_ipuz((const uint8_t *)bytes, size, notes, &err);
    char *text = file ? json_dumps(file, JSON_COMPACT) : NULL;
    if (text)
        fuzz_ipuz(text, strlen(text));
    else
        check_refusal(&err);
    free(text);
    json_decref(file);
    json_decref(notes);
}

/* What we parse of a request: the shape of its JSON, and forwarded addresses. */
void fuzz_request(const char *text, size_t size)
{
    struct error err;
    struct limits limits = limits_default();
    json_t *json = fields_parse(text, size, &limits, &err);
    if (!json)
        check_refusal(&err);
    json_decref(json);

    struct address_ranges proxies;
    char client[64], *chain = strdup(text);
    ranges_parse(text, "proxies", &proxies, &err);
    proxies_find_client(&proxies, "10.0.0.1", chain, client, sizeof client);
    assert(strchr(client, '.') || strchr(client, ':'));
    free(chain);
}
