/* Zip files, in which Golly's users pass on a pattern with its rule. */
#include "engine/base/alloc.h"
#include "engine/life/formats/reader.h"
#include "engine/life/table/table.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <zip.h>

bool is_archive(struct line bytes)
{
    return line_length(bytes) >= 4 &&
           (memcmp(bytes.start, "PK\3\4", 4) == 0 || memcmp(bytes.start, "PK\5\6", 4) == 0);
}

/* Stops soon after `max_size`, whatever size the archive claims. False if it is damaged. */
static bool unpack(zip_t *zip, zip_int64_t index, size_t max_size, struct buffer *bytes)
{
    zip_file_t *file = index < 0 ? NULL : zip_fopen_index(zip, (zip_uint64_t)index, 0);
    zip_int64_t size = -1;
    char chunk[16384];
    buffer_append(bytes, "", 0);
    while (file && bytes->size <= max_size && (size = zip_fread(file, chunk, sizeof chunk)) > 0)
        buffer_append(bytes, chunk, (size_t)size);
    if (file)
        zip_fclose(file);
    return size >= 0;
}

static bool has_ending(const char *name, const char *ending)
{
    size_t length = strlen(name), size = strlen(ending);
    return length > size && strcasecmp(name + length - size, ending) == 0;
}

/* Some Windows programs part folders with a backslash. */
static const char *without_folders(const char *name)
{
    for (const char *slash; (slash = strpbrk(name, "/\\"));)
        name = slash + 1;
    return name;
}

/* In the order in which one is chosen. */
enum member_kind { MEMBER_IGNORED, MEMBER_OTHER, MEMBER_TEXT, MEMBER_RULE, MEMBER_PATTERN };

static enum member_kind kind_of(const char *name)
{
    static const char *const endings[] = {".rle", ".mc", ".cells", ".lif", ".life", ".mcl", ".gz"};
    /* Folders, and the hidden files that macOS adds. */
    if (!name || !*without_folders(name) || *without_folders(name) == '.')
        return MEMBER_IGNORED;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (has_ending(name, endings[i]))
            return MEMBER_PATTERN;
    return has_ending(name, ".rule")  ? MEMBER_RULE
           : has_ending(name, ".txt") ? MEMBER_TEXT
                                      : MEMBER_OTHER;
}

/* -1 if there is none. */
static zip_int64_t find_by_name(zip_t *zip, const char *file_name)
{
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, (zip_uint64_t)i, 0);
        if (name && strcasecmp(without_folders(name), file_name) == 0)
            return i;
    }
    return -1;
}

/* For a file that was saved under another name, such as "Wires (1).rule". -1 if there is none. */
static zip_int64_t find_by_heading(zip_t *zip, const char *rule_name)
{
    enum { MOST_OPENED = 256 };
    zip_int64_t found = -1, count = zip_get_num_entries(zip, 0);
    for (zip_int64_t i = 0, opened = 0; found < 0 && i < count && opened < MOST_OPENED; i++) {
        if (kind_of(zip_get_name(zip, (zip_uint64_t)i, 0)) != MEMBER_RULE)
            continue;
        struct buffer start = {0};
        if (unpack(zip, i, 0, &start) && table_file_has_name(start.data, rule_name))
            found = i;
        buffer_free(&start);
        opened++;
    }
    return found;
}

static bool find_rule(const struct life_rule_shelf *shelf, const char *name, struct buffer *bytes)
{
    const struct archive *archive = CONTAINER_OF(shelf, struct archive, shelf);
    char file_name[2 * LIFE_RULE_TEXT_SIZE];
    snprintf(file_name, sizeof file_name, "%s.rule", name);
    zip_int64_t index = find_by_name(archive->zip, file_name);
    if (index < 0 && (index = find_by_heading(archive->zip, name)) < 0)
        return archive->next_shelf && archive->next_shelf->find(archive->next_shelf, name, bytes);
    /* A damaged file is then refused as an empty one, not passed over for another of its name. */
    if (!unpack(archive->zip, index, LIFE_MAX_RULE_FILE_BYTES, bytes))
        bytes->size = 0;
    return true;
}

/* -1 if there is none. */
static zip_int64_t choose_member(zip_t *zip, const char *wanted, struct note_taker *notes)
{
    zip_int64_t chosen = -1, count = zip_get_num_entries(zip, 0);
    enum member_kind best = MEMBER_OTHER;
    int others = -1;
    for (zip_int64_t i = 0; i < count; i++) {
        enum member_kind kind = kind_of(zip_get_name(zip, (zip_uint64_t)i, 0));
        others += kind != MEMBER_IGNORED && kind != MEMBER_RULE;
        chosen = kind > best ? i : chosen;
        best = MAX_OF(kind, best);
    }
    if (wanted && (chosen = zip_name_locate(zip, wanted, 0)) < 0)
        chosen = find_by_name(zip, wanted);
    others += best == MEMBER_RULE;
    if (chosen >= 0 && others > 0)
        note_omission(notes, "archive_members",
                      "\"%.100s\" was read, and %d more of the archive's files left out",
                      zip_get_name(zip, (zip_uint64_t)chosen, 0), others);
    return chosen;
}

bool archive_open(struct archive *archive, struct line bytes,
                  const struct life_read_options *options, struct note_taker *notes,
                  struct error *err)
{
    zip_source_t *source = zip_source_buffer_create(bytes.start, line_length(bytes), 0, NULL);
    *archive = (struct archive){{find_rule},
                                options->shelf,
                                source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL};
    if (!archive->zip) {
        zip_source_free(source);
        return error_set(err, ERR_INVALID, "bad_pattern",
                         "the zip archive is damaged or cut short");
    }
    zip_int64_t index = choose_member(archive->zip, options->member, notes);
    if (index < 0)
        return error_set(err, ERR_INVALID, "bad_pattern", "the zip archive has no file %.100s",
                         options->member ? options->member
                                         : "that ends in .rle, .mc, .cells, .lif or .mcl");
    if (!unpack(archive->zip, index, options->memory_cap, &archive->pattern))
        return error_set(err, ERR_INVALID, "bad_pattern",
                         "the zip archive is damaged, or needs a password");
    return archive->pattern.size <= options->memory_cap ||
           error_set(err, ERR_TOO_LARGE, "memory_cap",
                     "the file unpacks to more than the memory cap of %zu MB",
                     options->memory_cap >> 20);
}

void archive_close(struct archive *archive)
{
    if (archive->zip)
        zip_discard(archive->zip);
    buffer_free(&archive->pattern);
}
