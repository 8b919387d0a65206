#include "engine/gomoku/records/record.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/gomoku/records/faults.h"

#include <ctype.h>
#include <strings.h>

const char *const record_format_names[] = {"sgf", "psq", "text", NULL};
const char *const record_fouls_names[] = {"lose", "block", "claim", NULL};

void record_free(struct record *record)
{
    for (int i = 0; i < record->count; i++)
        properties_free(&record->steps[i].properties);
    properties_free(&record->start);
    free(record->steps);
    *record = (struct record){0};
}

bool record_set_size(struct record *record, long width, long height, struct error *err)
{
    if (width != height || width < GOMOKU_MIN_SIZE || width > GOMOKU_MAX_SIZE)
        return record_unreadable(err, FAULT("board_size"),
                                 "the board is %ldx%ld, but must be a square of side %d to %d",
                                 width, height, GOMOKU_MIN_SIZE, GOMOKU_MAX_SIZE);
    record->size = (int)width;
    record->has_size = true;
    return true;
}

bool record_rule_from_text(const char *text, enum gomoku_rule *rule)
{
    /* In order of precedence: "Free Renju" is Renju, and "Standard Gomoku" is standard. */
    static const struct {
        const char *word;
        enum gomoku_rule rule;
        bool stands_alone;
    } names[] = {
        {"renju", GOMOKU_RENJU},     {"soosyrv", GOMOKU_RENJU},     {"taraguchi", GOMOKU_RENJU},
        {"yamaguchi", GOMOKU_RENJU}, {"连珠", GOMOKU_RENJU},        {"連珠", GOMOKU_RENJU},
        {"有禁", GOMOKU_RENJU},      {"free", GOMOKU_FREESTYLE},    {"无禁", GOMOKU_FREESTYLE},
        {"無禁", GOMOKU_FREESTYLE},  {"standard", GOMOKU_STANDARD}, {"exact", GOMOKU_STANDARD},
        {"rif", GOMOKU_RENJU, true}, {"0", GOMOKU_FREESTYLE, true}, {"1", GOMOKU_STANDARD, true},
        {"4", GOMOKU_RENJU, true},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].stands_alone ? strcasecmp(text, names[i].word) == 0
                                  : strcasestr(text, names[i].word) != NULL) {
            *rule = names[i].rule;
            return true;
        }
    }
    return false;
}

bool record_set_rule(struct record *record, const char *text)
{
    bool is_named = record_rule_from_text(text, &record->rule);
    record->has_rule |= is_named;
    return is_named;
}

static bool add_step(struct record *record, int ply, int point, struct error *err)
{
    if (record->count == RECORD_MAX_STEPS || ply >= RECORD_MAX_MOVES)
        return record_unreadable(err, FAULT("too_long"),
                                 "a record may have %d moves in a line, and %d in all",
                                 RECORD_MAX_MOVES, RECORD_MAX_STEPS);
    record->steps =
        xgrow(record->steps, &record->capacity, (size_t)record->count + 1, sizeof *record->steps);
    record->latest_line[ply] = record->count;
    record->steps[record->count++] = (struct record_step){(int16_t)point, (int16_t)ply};
    return true;
}

bool record_add_stone(struct record *record, int ply, int x, int y, const char *written,
                      struct error *err)
{
    int move = ply - record->setup + 1;
    if (x < 0 || y < 0 || x >= record->size || y >= record->size)
        return record_illegal(err, FAULT("off_board", move, .text = written),
                              "move %d: %.24s is off the %dx%d board", move, written, record->size,
                              record->size);
    return add_step(record, ply, gomoku_point(x, y), err);
}

bool record_add_pass(struct record *record, int ply, struct error *err)
{
    return add_step(record, ply, GOMOKU_PASS, err);
}

int record_step_after(const struct record *record, int moves)
{
    return moves > record->setup ? record->latest_line[moves - 1] : RECORD_START;
}

int record_main_length(const struct record *record)
{
    int length = 0;
    while (length < record->count && record->steps[length].ply == length)
        length++;
    return length;
}

const struct record_properties *record_properties_at(const struct record *record, int step)
{
    return step == RECORD_START ? &record->start : &record->steps[step].properties;
}

bool record_add_value(struct record *record, int step, const char *name, const char *value,
                      bool continues, struct error *err)
{
    struct record_properties *list =
        step == RECORD_START ? &record->start : &record->steps[step].properties;
    properties_add(list, name, value, continues);
    return (++record->value_count <= RECORD_MAX_VALUES && list->count <= RECORD_MAX_PROPERTIES) ||
           record_unreadable(err, FAULT("long_comments"),
                             "a record may have %d comments, labels and other values, and %d "
                             "properties of one position",
                             RECORD_MAX_VALUES, RECORD_MAX_PROPERTIES);
}

bool record_add_fact(struct record *record, const char *name, const char *value, struct error *err)
{
    return !*value || record_add_value(record, RECORD_START, name, value, false, err);
}

void record_write_fact(const struct record *record, const char *name, struct buffer *line)
{
    const struct record_property *fact = properties_find(&record->start, name);
    const char *text = fact ? fact->values.data + strspn(fact->values.data, " \n") : "";
    size_t length = strlen(text), start = line->size;
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    buffer_append(line, text, length);
    for (char *end = line->data + start; (end = strchr(end, '\n'));)
        *end = ' ';
}
