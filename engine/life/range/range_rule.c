#include "engine/life/range/range_rule.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/life/formats/line.h"
#include "engine/life/rules/notation.h"

#include <ctype.h>

enum { MAX_COUNT = 1 << 28, MAX_GAUSSIAN_RADIUS = 50 };

static const char how_to_write[] = "Larger than Life rules are written like R5,C2,S33-57,B34-45 or "
                                   "R5,C0,M1,S34..58,B34..45,NM";

static int hex_value(char digit)
{
    return is_digit(digit) ? digit - '0' : digit - 'a' + 10;
}

/* A bit for each cell but the middle one. */
static int custom_weight(const struct range_rule *rule, int place, int middle)
{
    int bit = place - (place > middle);
    return place == middle ? 1 : hex_value(rule->digits[bit / 4]) >> (3 - bit % 4) & 1;
}

/* One digit or two for each cell, whose top bit is a sign. */
static int given_weight(const struct range_rule *rule, int place, int places)
{
    bool is_wide = (int)strlen(rule->digits) > places;
    const char *digits = rule->digits + (is_wide ? 2 : 1) * place;
    int value = is_wide ? hex_value(digits[0]) * 16 + hex_value(digits[1]) : hex_value(digits[0]);
    int sign = is_wide ? 128 : 8;
    return value & sign ? sign - value : value;
}

int range_rule_weight(const struct range_rule *rule, int dx, int dy)
{
    int radius = rule->radius, side = 2 * radius + 1, across = abs(dx), down = abs(dy);
    int place = (dy + radius) * side + dx + radius;
    if (down > radius || (across > radius && rule->shape != 'l'))
        return 0;
    switch (rule->shape) {
    case 'n':
        return across + down <= radius;
    case 'c':
        return dx * dx + dy * dy <= radius * radius + radius;
    case '2':
        return dx * dx + dy * dy <= radius * radius;
    case 'b':
        return (across + down) % 2 || (!dx && !dy);
    case 'd':
        return (across + down) % 2 == 0;
    case '+':
        return !dx || !dy;
    case 'x':
        return across == down;
    case '*':
        return !dx || !dy || across == down;
    case '#':
        return across == 1 || down == 1 || (!dx && !dy);
    case 'h':
        return abs(dx - dy) <= radius;
    case 'a':
        return !dx || !dy || dx == dy;
    case '3':
        return (!dx && dy <= 0) || (!dy && dx <= 0) || (dx == dy && dx > 0);
    case 'l':
        return across <= 2 * radius - down + (dy < 0);
    case 'g':
        return (radius + 1 - across) * (radius + 1 - down);
    case '@':
        return custom_weight(rule, place, side * side / 2);
    case 'w':
        return given_weight(rule, place, side * side);
    default:
        return 1;
    }
}

int range_rule_self_excess(const struct range_rule *rule)
{
    /* As in Golly, a weighted cell always counts itself, and a Gaussian one does so once more. */
    if (rule->shape == 'w')
        return 0;
    return !rule->counts_self - (rule->shape == 'g');
}

static bool take_number(struct line *line, const char *before, int *number)
{
    struct line rest = *line;
    int64_t value;
    if (!line_take(&rest, before) || line_is_empty(rest) || !is_digit(*rest.start) ||
        !line_take_integer(&rest, &value) || value > MAX_COUNT)
        return false;
    *line = rest;
    *number = (int)value;
    return true;
}

static bool take_counts(struct line *line, const char *before, struct count_set *set)
{
    if (!line_take(line, before))
        return false;
    for (int low, high;
         set->size < RANGE_MAX_INTERVALS && take_number(line, set->size ? "," : "", &low);
         set->size++) {
        if (!take_number(line, "-", &high) && !take_number(line, "..", &high))
            high = low;
        set->intervals[set->size].low = low;
        set->intervals[set->size].high = high;
        if (low > high)
            return false;
    }
    return true;
}

static const char *read_shape(struct line line, struct range_rule *rule)
{
    rule->shape = 'm';
    if (line_is_empty(line))
        return NULL;
    if (!line_take(&line, ",n") || line_is_empty(line))
        return how_to_write;
    rule->shape = *line.start++;
    if (rule->shape != '@' && rule->shape != 'w')
        return line_is_empty(line) && strchr("mnc2bd+x*#ha3lg", rule->shape)
                   ? NULL
                   : "there is no such neighbourhood";
    int side = 2 * MIN_OF(rule->radius, LIFE_MAX_RANGE) + 1,
        count = (int)strspn(line.start, "0123456789abcdef");
    if (rule->shape == '@' ? count != side * side / 4
                           : count != side * side && count != 2 * side * side)
        return "the neighbourhood has the wrong number of digits for its range";
    text_copy(rule->digits, MIN_OF(sizeof rule->digits, (size_t)count + 1), line.start);
    line.start += count;
    if (line_take(&line, ","))
        return "weights for states are not supported";
    rule->grid = line_take(&line, "h") ? 'h' : line_take(&line, "l") ? 'l' : '\0';
    return line_is_empty(line) ? NULL : how_to_write;
}

/* Kellie Evans's "5,34,45,34,58", and Catagolue's "r5b34t45s34t58". */
static bool read_five_numbers(struct line line, const char *const before[5],
                              struct range_rule *rule)
{
    int numbers[5];
    for (int i = 0; i < 5; i++)
        if (!take_number(&line, before[i], &numbers[i]))
            return false;
    *rule = (struct range_rule){
        numbers[0],
        2,
        'm',
        .has_old_form = true,
        .counts_self = true,
        .sets = {{1, {{numbers[1], numbers[2]}}}, {1, {{numbers[3], numbers[4]}}}}};
    return line_is_empty(line) && numbers[1] <= numbers[2] && numbers[3] <= numbers[4];
}

static const char *read_parts(const char *text, struct range_rule *rule)
{
    struct line line = {text, text + strlen(text)};
    if (read_five_numbers(line, (const char *const[]){"", ",", ",", ",", ","}, rule) ||
        read_five_numbers(line, (const char *const[]){"r", "b", "t", "s", "t"}, rule))
        return NULL;
    *rule = (struct range_rule){0};
    int self = 0;
    if (!take_number(&line, "r", &rule->radius) || !take_number(&line, ",c", &rule->states))
        return how_to_write;
    rule->has_old_form = take_number(&line, ",m", &self);
    rule->counts_self = self;
    rule->states = MAX_OF(rule->states, 2);
    if (self > 1 || !take_counts(&line, ",s", &rule->sets[1]) ||
        !take_counts(&line, ",b", &rule->sets[0]) ||
        (rule->has_old_form && (rule->sets[0].size != 1 || rule->sets[1].size != 1)))
        return how_to_write;
    return read_shape(line, rule);
}

static void spell(const struct range_rule *rule, struct buffer *text)
{
    bool is_old = rule->has_old_form;
    buffer_printf(text, "R%d,C%d", rule->radius, is_old && rule->states == 2 ? 0 : rule->states);
    if (is_old)
        buffer_printf(text, ",M%d", rule->counts_self);
    for (int alive = 1; alive >= 0; alive--) {
        const struct count_set *set = &rule->sets[alive];
        buffer_append_text(text, alive ? ",S" : ",B");
        for (int i = 0; i < set->size; i++) {
            buffer_printf(text, i ? ",%d" : "%d", set->intervals[i].low);
            if (is_old || set->intervals[i].high > set->intervals[i].low)
                buffer_printf(text, is_old ? "..%d" : "-%d", set->intervals[i].high);
        }
    }
    if (is_old || rule->shape != 'm')
        buffer_printf(text, ",N%c%s%s", toupper(rule->shape), rule->digits,
                      rule->grid == 'h' ? "H"
                      : rule->grid      ? "L"
                                        : "");
}

static bool set_has(const struct count_set *set, int count)
{
    for (int i = 0; i < set->size; i++)
        if (count >= set->intervals[i].low && count <= set->intervals[i].high)
            return true;
    return false;
}

/* Whether a cell lives on where all are alive. */
static bool survives_crowd(const struct range_rule *rule, int reach)
{
    int total = -range_rule_self_excess(rule);
    for (int dy = -rule->radius; dy <= rule->radius; dy++)
        for (int dx = -reach; dx <= reach; dx++)
            total += range_rule_weight(rule, dx, dy);
    return set_has(&rule->sets[1], total);
}

bool range_rule_is_meant(const char *text)
{
    return strchr(text, ',') || (text[0] == 'r' && is_digit(text[1]));
}

const char *range_rule_read(const char *text, struct life_rule *rule)
{
    struct range_rule read;
    const char *fault = read_parts(text, &read);
    if (fault)
        return fault;
    rule->range = read.shape == 'l' ? 2 * read.radius : read.radius;
    if (rule->range < 1 || rule->range > (read.shape == 'g' ? MAX_GAUSSIAN_RADIUS : LIFE_MAX_RANGE))
        return "the range is from 1 to 500, or to 250 on triangles and 50 for a Gaussian";
    if (read.states > LIFE_MAX_STATES)
        return "a rule has 2 to 256 states";
    struct buffer spelled = {0};
    spell(&read, &spelled);
    bool fits = spelled.size < sizeof rule->text;
    TEXT_COPY(rule->text, spelled.data);
    buffer_free(&spelled);
    bool has_b0 = set_has(&read.sets[0], 0);
    if (!fits || (has_b0 && read.states > 2))
        return fits ? "rules with B0 may have only two states" : "it is too long";
    rule->family = LIFE_RANGE;
    rule->states = read.states;
    rule->neighbourhood = strchr("ha3", read.shape) || read.grid == 'h' ? LIFE_HEXAGONAL
                          : read.shape == 'n'                           ? LIFE_VON_NEUMANN
                                                                        : LIFE_MOORE;
    ring_set_put(rule->births, 0, has_b0);
    ring_set_put(rule->survivals, 255, has_b0 && survives_crowd(&read, rule->range));
    return NULL;
}

struct range_rule range_rule_of(const struct life_rule *rule)
{
    char folded[LIFE_RULE_TEXT_SIZE] = {0};
    for (size_t i = 0; rule->text[i] && rule->text[i] != ':'; i++)
        folded[i] = (char)tolower((unsigned char)rule->text[i]);
    struct range_rule read;
    read_parts(folded, &read);
    return read;
}
