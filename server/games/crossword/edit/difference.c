#include "server/games/crossword/edit/difference.h"

#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "server/games/crossword/edit/manuscript.h"
#include "server/games/crossword/grid/puzzle_json.h"

/* The old text is indexed in blocks, and the new one is searched for them at every byte. So lines
 * may come, go or move anywhere, and the time stays linear. */
enum { BLOCK_BYTES = 32, BLOCK_SLOTS = 4 * MANUSCRIPT_MAX_WORDS_BYTES / BLOCK_BYTES };

static size_t slot_of_block(const char *block)
{
    uint64_t words[BLOCK_BYTES / sizeof(uint64_t)], hash = 0;
    memcpy(words, block, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = random_mix(hash + words[i]);
    return hash % BLOCK_SLOTS;
}

static bool is_inside_character(const char *byte)
{
    return (*byte & 0xc0) == 0x80;
}

static json_t *text_difference(const json_t *old_string, const json_t *new_string)
{
    const char *old = json_string_value(old_string), *text = json_string_value(new_string);
    size_t old_size = json_string_length(old_string), size = json_string_length(new_string);
    uint32_t *blocks = xcalloc(BLOCK_SLOTS, sizeof *blocks);
    for (size_t block = old_size / BLOCK_BYTES; block--;)
        blocks[slot_of_block(old + block * BLOCK_BYTES)] = (uint32_t)(block * BLOCK_BYTES);
    json_t *pieces = json_array();
    size_t done = 0;
    for (size_t at = 0; old_size >= BLOCK_BYTES && at + BLOCK_BYTES <= size; at++) {
        size_t from = blocks[slot_of_block(text + at)], start = at, end = at + BLOCK_BYTES;
        if (memcmp(old + from, text + at, BLOCK_BYTES) != 0)
            continue;
        while (end < size && text[end] == old[from + end - start])
            end++;
        for (; start > done && from && text[start - 1] == old[from - 1]; from--)
            start--;
        for (; is_inside_character(text + start); from++)
            start++;
        while (is_inside_character(text + end))
            end--;
        if (start > done)
            json_array_append_new(pieces, json_stringn(text + done, start - done));
        json_array_append_new(pieces, json_pack("[i, i]", (int)from, (int)(end - start)));
        done = end;
        at = end - 1;
    }
    if (done < size)
        json_array_append_new(pieces, json_stringn(text + done, size - done));
    free(blocks);
    return pieces;
}

static json_t *text_patch(const json_t *old, json_t *pieces)
{
    struct buffer text = {0};
    bool fits = true;
    for (size_t i = 0; fits && i < json_array_size(pieces); i++) {
        json_t *piece = json_array_get(pieces, i);
        int from = 0, size = 0;
        if (json_is_string(piece))
            buffer_append_text(&text, json_string_value(piece));
        else if ((fits = json_unpack(piece, "[ii!]", &from, &size) == 0 && from >= 0 && size > 0 &&
                         (size_t)from + (size_t)size <= json_string_length(old)))
            buffer_append(&text, json_string_value(old) + from, (size_t)size);
        fits = fits && text.size <= MANUSCRIPT_MAX_WORDS_BYTES;
    }
    json_t *string = fits ? json_string(text.size ? text.data : "") : NULL;
    buffer_free(&text);
    return string;
}

/* A text that two entries share if they differ at most in their numbers. The caller frees it. */
static char *key_of_entry(json_t *entry)
{
    json_t *unnumbered = json_copy(entry);
    json_object_del(unnumbered, "number");
    char *key = json_dumps(unnumbered, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(unnumbered);
    return key;
}

static json_t *entries_difference(const json_t *old, const json_t *entries)
{
    json_t *places = json_object(), *items = json_array();
    for (size_t i = 0; i < json_array_size(old); i++) {
        char *key = key_of_entry(json_array_get(old, i));
        json_object_set_new(places, key, json_integer((json_int_t)i));
        free(key);
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        char *key = key_of_entry(entry);
        int place = (int)field_integer(places, key, -1),
            number = (int)field_integer(entry, "number", 0);
        free(key);
        if (place < 0)
            json_array_append_new(items, json_deep_copy(entry));
        else if (field_integer(json_array_get(old, (size_t)place), "number", 0) == number)
            json_array_append_new(items, json_integer(place));
        else
            json_array_append_new(items, json_pack("[i, i]", place, number));
    }
    json_decref(places);
    return items;
}

static json_t *entries_patch(const json_t *old, const json_t *items)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i),
               *place = json_is_array(item) ? json_array_get(item, 0) : item;
        json_t *entry = json_is_integer(place)
                            ? json_copy(json_array_get(old, (size_t)json_integer_value(place)))
                            : json_deep_copy(item);
        if (json_is_array(item))
            json_object_set_new(entry, "number", json_copy(json_array_get(item, 1)));
        if (json_array_append_new(entries, entry) != 0) {
            json_decref(entries);
            return NULL;
        }
    }
    return entries;
}

json_t *manuscript_difference(const json_t *old, const json_t *revised)
{
    json_t *difference = json_object(), *value;
    const char *name;
    json_object_foreach ((json_t *)old, name, value)
        if (!json_object_get(revised, name))
            json_object_set_new(difference, name, json_null());
    json_object_foreach ((json_t *)revised, name, value) {
        const json_t *before = json_object_get(old, name);
        if (json_equal(value, before))
            continue;
        json_object_set_new(difference, name,
                            text_equal(name, "words")     ? text_difference(before, value)
                            : text_equal(name, "entries") ? entries_difference(before, value)
                                                          : json_deep_copy(value));
    }
    return difference;
}

json_t *manuscript_patch(const json_t *old, const json_t *difference)
{
    json_t *manuscript = json_copy((json_t *)old), *value;
    const char *name;
    bool fits = json_is_object(difference);
    json_object_foreach ((json_t *)difference, name, value) {
        const json_t *before = json_object_get(old, name);
        if (json_is_null(value))
            json_object_del(manuscript, name);
        else if (text_equal(name, "words") && json_is_array(value))
            fits &= json_object_set_new(manuscript, name, text_patch(before, value)) == 0;
        else if (text_equal(name, "entries"))
            fits &= json_object_set_new(manuscript, name, entries_patch(before, value)) == 0;
        else
            json_object_set_new(manuscript, name, json_deep_copy(value));
    }
    /* Format 1 has only strips, and does not say so. */
    json_object_update_missing_new(
        manuscript, json_pack("{s:s}", "topology", strip_topology_names[STRIP_MOBIUS]));
    struct crossword puzzle = {0};
    fits = fits && crossword_from_json(manuscript, &puzzle);
    crossword_free(&puzzle);
    if (!fits)
        json_decref(manuscript);
    return fits ? manuscript : NULL;
}
