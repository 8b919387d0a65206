#include "server/games/crossword/grid/puzzle_file.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/games/crossword/puz/puz.h"

#include <sodium.h>
#include <stdio.h>

static json_t *parse_ipuz(const json_t *ipuz, struct error *err)
{
    char *dumped = json_is_string(ipuz) ? NULL : json_dumps(ipuz, JSON_COMPACT | JSON_ENCODE_ANY);
    const char *text = dumped ? dumped : json_string_value(ipuz);
    json_t *file = ipuz_parse(text, strlen(text), err);
    free(dumped);
    return file;
}

static json_t *parse_puz(const char *base64, json_t *notes, struct error *err)
{
    size_t length = strlen(base64), size;
    if (length / 4 * 3 > PUZ_MAX_BYTES) {
        error_format(err, ERR_TOO_LARGE, "too_large", "a .puz file has at most %d MB",
                     PUZ_MAX_BYTES >> 20);
        return NULL;
    }
    uint8_t *bytes = xmalloc(length + 1);
    json_t *file = NULL;
    if (sodium_base642bin(bytes, length, base64, length, " \r\n", &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) == 0)
        file = puz_to_ipuz(bytes, size, notes, err);
    else
        error_format(err, ERR_INVALID, "invalid_field", "puz must be a file's bytes in base64");
    free(bytes);
    return file;
}

json_t *puzzle_file_read(const json_t *args, bool for_solving, json_t *notes, struct error *err)
{
    bool is_puz = field_is_given(args, "puz");
    json_t *file = NULL, *puzzle = NULL;
    if (is_puz == field_is_given(args, "ipuz"))
        error_format(err, ERR_INVALID, "invalid_field", "give either ipuz or puz");
    else
        file = is_puz ? parse_puz(field_text(args, "puz", ""), notes, err)
                      : parse_ipuz(json_object_get(args, "ipuz"), err);
    if (file)
        puzzle = ipuz_read(file, for_solving, notes, err);
    if (!puzzle)
        error_name_field(err, is_puz ? "puz" : "ipuz");
    json_decref(file);
    return puzzle;
}

void puzzle_file_answer(struct command *cmd, const struct puzzle_export *job, const char *kind,
                        const char *id)
{
    const char *format = field_text(cmd->args, "format", "");
    bool is_puz = text_equal(format, "puz");
    struct buffer file = {0};
    struct error err;
    if (!is_puz) {
        ipuz_write(job, &file);
    } else if (!puz_write(job, &file, &err)) {
        error_name_field(&err, "format");
        command_fail(cmd, &err);
        return;
    }
    char name[64];
    snprintf(name, sizeof name, "%s-%s.%s", kind, id, format);
    command_answer_file(cmd, &file, is_puz ? PUZ_CONTENT_TYPE : IPUZ_CONTENT_TYPE, name);
}
