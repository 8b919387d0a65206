/* The @TABLE section of a rule file: its settings, variables and transitions. */
#include "engine/base/alloc.h"
#include "engine/base/random.h"
#include "engine/life/id_map.h"
#include "engine/life/table/rule_reader.h"
#include "engine/life/table/transitions.h"

#include <assert.h>
#include <string.h>

enum { MAX_VARIABLES = 8192, MAX_TERMS = TABLE_MAX_INPUTS + 1 };

static const struct {
    const char *name;
    enum life_neighbourhood neighbourhood;
    int count;
    uint8_t inputs[TABLE_MAX_INPUTS];
} layouts[] = {
    {"vonNeumann", LIFE_VON_NEUMANN, 5, {AT_SELF, AT_N, AT_E, AT_S, AT_W}},
    {"Moore", LIFE_MOORE, 9, {AT_SELF, AT_N, AT_NE, AT_E, AT_SE, AT_S, AT_SW, AT_W, AT_NW}},
    {"hexagonal", LIFE_HEXAGONAL, 7, {AT_SELF, AT_N, AT_E, AT_SE, AT_S, AT_W, AT_NW}},
    {"oneDimensional", LIFE_VON_NEUMANN, 3, {AT_SELF, AT_W, AT_E}},
};

/* The first ones have no name, and are the states themselves. */
struct variable {
    struct line name;
    uint16_t set; /* the first variable with the same members */
    int count;
    uint8_t values[LIFE_MAX_STATES]; /* in the order given, which decides between matches */
};

struct table_section {
    struct rule_reader *reader;
    struct table_symmetry symmetry;
    bool has_symmetry;
    struct variable *variables;
    struct state_set *sets; /* by variable */
    size_t count, variable_capacity, set_capacity;
    struct id_map by_name, by_members; /* from a hash to a variable's number plus one */
    struct transition_list transitions;
};

static uint64_t hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = size;
    for (size_t i = 0; i < size; i++)
        hash = random_mix(hash + ((const uint8_t *)bytes)[i]);
    return hash >> 1;
}

static void add_variable(struct table_section *section, struct variable variable)
{
    struct state_set set = {0};
    for (int i = 0; i < variable.count; i++)
        set.members[variable.values[i] / 64] |= UINT64_C(1) << variable.values[i] % 64;
    size_t number = section->count++;
    uint64_t *first = id_map_at(&section->by_members, hash_bytes(&set, sizeof set));
    *first = *first ? *first : number + 1;
    variable.set = (uint16_t)(*first - 1);
    section->sets = xgrow(section->sets, &section->set_capacity, section->count, sizeof set);
    section->variables =
        xgrow(section->variables, &section->variable_capacity, section->count, sizeof variable);
    section->sets[number] = set;
    section->variables[number] = variable;
    if (!line_is_empty(variable.name))
        *id_map_at(&section->by_name, hash_bytes(variable.name.start, line_length(variable.name))) =
            number + 1;
}

/* Empty at the end of the line. */
static struct line take_word(struct line *line)
{
    static const char separators[] = " \t,={}";
    while (!line_is_empty(*line) && strchr(separators, *line->start))
        line->start++;
    struct line word = {line->start, line->start};
    while (word.end < line->end && !strchr(separators, *word.end))
        word.end++;
    line->start = word.end;
    return word;
}

/* The number of the variable, or of the state, that `word` names. */
static bool look_up(struct table_section *section, struct line word, size_t *number)
{
    uint64_t known = *id_map_at(&section->by_name, hash_bytes(word.start, line_length(word)));
    struct line rest = word;
    int64_t state = -1;
    *number = known ? known - 1 : line_take_integer(&rest, &state) ? (size_t)state : 0;
    return known || (line_is_empty(rest) && state >= 0 && state < section->reader->table->states) ||
           rule_reader_fail(section->reader, "\"%.*s\" is neither a state nor a variable",
                            (int)MIN_OF(line_length(word), 40), word.start);
}

static bool read_variable(struct table_section *section, struct line line)
{
    struct variable variable = {take_word(&line)};
    bool has[LIFE_MAX_STATES] = {0};
    for (struct line word; !line_is_empty(word = take_word(&line));) {
        size_t number;
        if (!look_up(section, word, &number))
            return false;
        const struct variable *part = &section->variables[number];
        for (int i = 0; i < part->count; has[part->values[i++]] = true)
            if (!has[part->values[i]])
                variable.values[variable.count++] = part->values[i];
    }
    if (!variable.count)
        return rule_reader_fail(section->reader, "a variable is written like var a={0,1,2}");
    if (section->count == MAX_VARIABLES + (size_t)section->reader->table->states)
        return rule_reader_fail(section->reader, "a table may have at most %d variables",
                                MAX_VARIABLES) ||
               error_cause(section->reader->err, "rule_too_large");
    add_variable(section, variable);
    return true;
}

/* A line's variables, of which those that come twice are bound: one value for all their places. */
struct table_line {
    size_t terms[MAX_TERMS], bound[MAX_TERMS];
    int term_count, bound_count;
};

static bool comes_before(struct line a, struct line b)
{
    int order = memcmp(a.start, b.start, MIN_OF(line_length(a), line_length(b)));
    return order < 0 || (!order && line_length(a) < line_length(b));
}

/* Golly tries the values with the first name in the alphabet changing fastest. */
static void find_bound(const struct table_section *section, struct table_line *line)
{
    for (int i = 0; i < line->term_count; i++) {
        const struct variable *variable = &section->variables[line->terms[i]];
        int earlier = 0;
        for (int j = 0; j < i; j++)
            earlier += line->terms[j] == line->terms[i];
        if (earlier != 1 || variable->count == 1)
            continue;
        int at = line->bound_count++;
        for (; at && comes_before(variable->name, section->variables[line->bound[at - 1]].name);
             at--)
            line->bound[at] = line->bound[at - 1];
        line->bound[at] = line->terms[i];
    }
}

/* The set that a term stands for while the bound variables have their `choices`. */
static uint16_t set_of(const struct table_section *section, const struct table_line *line,
                       const int *choices, int term)
{
    const struct variable *variable = &section->variables[line->terms[term]];
    for (int i = 0; i < line->bound_count; i++)
        if (line->bound[i] == line->terms[term])
            return variable->values[choices[i]];
    return variable->set;
}

static bool expand(struct table_section *section, const struct table_line *line)
{
    const struct life_table *table = section->reader->table;
    int choices[MAX_TERMS] = {0}, turned;
    do {
        struct table_transition transition = {0};
        for (int i = 0; i < table->input_count; i++)
            transition.inputs[i] = set_of(section, line, choices, i);
        uint16_t output = set_of(section, line, choices, table->input_count);
        if (output >= table->states)
            return rule_reader_fail(section->reader,
                                    "the new state is a variable that no input gives a value");
        transition.output = (uint8_t)output;
        if (!transitions_add(&section->transitions, table, section->symmetry, transition))
            return rule_reader_fail(section->reader,
                                    "the table is too large: with its symmetries and repeated "
                                    "variables it has over %zu transitions",
                                    transitions_limit(table)) ||
                   error_cause(section->reader->err, "rule_too_large");
        for (turned = 0; turned < line->bound_count &&
                         ++choices[turned] == section->variables[line->bound[turned]].count;
             turned++)
            choices[turned] = 0;
    } while (turned < line->bound_count);
    return true;
}

static bool read_transition(struct table_section *section, struct line text)
{
    const struct life_table *table = section->reader->table;
    struct table_line line = {.term_count = table->input_count + 1};
    assert(section->variables); /* the states, at least */
    if (line_has_any(text, "{"))
        return rule_reader_fail(section->reader, "a set of states needs a name, as in var a={0,1}");
    /* With few states, each term may be one character with no commas between. */
    bool is_packed = table->states <= 10 && !line_has_any(text, ",");
    for (int i = 0; i < line.term_count; i++) {
        struct line word = take_word(&text);
        if (line_is_empty(word))
            return rule_reader_fail(section->reader, "a transition here needs %d terms",
                                    line.term_count);
        if (is_packed && is_digit(*word.start))
            text.start = word.end = word.start + 1;
        if (!look_up(section, word, &line.terms[i]))
            return false;
    }
    /* Golly lets a remark follow without a "#", but one more term means the wrong neighbourhood. */
    struct line more = take_word(&text);
    if (!line_is_empty(more) && look_up(section, more, &(size_t){0}))
        return rule_reader_fail(section->reader, "a transition here needs %d terms",
                                line.term_count);
    find_bound(section, &line);
    return expand(section, &line);
}

static bool read_neighbourhood(struct table_section *section, struct line line)
{
    struct life_table *table = section->reader->table;
    for (size_t i = 0; i < COUNT_OF(layouts) && !table->inputs; i++)
        if (line_take_whole(&line, layouts[i].name)) {
            table->neighbourhood = layouts[i].neighbourhood;
            table->input_count = layouts[i].count;
            table->inputs = layouts[i].inputs;
            return true;
        }
    return rule_reader_fail(
        section->reader, "give one neighborhood: vonNeumann, Moore, hexagonal or oneDimensional");
}

static bool read_symmetry(struct table_section *section, struct line line)
{
    int size = section->reader->table->input_count - 1;
    struct table_symmetry symmetry = {.permutes = line_take(&line, "permute")};
    int64_t turns = 0;
    if (size < 0)
        return rule_reader_fail(section->reader,
                                "the neighborhood must come before the symmetries");
    if (line_take(&line, "rotate") && line_take_integer(&line, &turns) && turns > 0 &&
        size % turns == 0)
        symmetry.turn = size / (int)turns;
    symmetry.reflects = line_take(&line, "reflect_horizontal") || line_take(&line, "reflect");
    /* A ring of two has no neighbour on the mirror's axis. */
    symmetry.permutes |= symmetry.reflects && size == 2;
    line_take(&line, "none");
    section->symmetry = symmetry;
    section->has_symmetry = true;
    return (line_is_empty(line) && !turns == !symmetry.turn) ||
           rule_reader_fail(section->reader, "this neighborhood has no such symmetries");
}

static bool take_setting(struct line *line, const char *name)
{
    struct line rest = *line;
    bool matches = line_take(&rest, name) && line_take(&rest, ":");
    *line = matches ? rest : *line;
    return matches;
}

static bool check_settings(struct table_section *section)
{
    return (section->reader->table->states && section->has_symmetry) ||
           rule_reader_fail(section->reader,
                            "a table starts with n_states, neighborhood and symmetries");
}

static bool read_line(struct table_section *section, struct line line)
{
    if (take_setting(&line, "n_states"))
        return rule_reader_take_states(section->reader, line);
    if (take_setting(&line, "neighborhood") || take_setting(&line, "neighbourhood"))
        return read_neighbourhood(section, line);
    if (take_setting(&line, "symmetries"))
        return read_symmetry(section, line);
    if (!check_settings(section))
        return false;
    while (section->count < (size_t)section->reader->table->states)
        add_variable(section, (struct variable){.count = 1, .values = {(uint8_t)section->count}});
    return line_take_whole(&line, "var") ? read_variable(section, line)
                                         : read_transition(section, line);
}

bool read_transitions(struct rule_reader *reader)
{
    struct table_section section = {reader};
    bool ok = true;
    while (ok && rule_reader_next(reader))
        ok = read_line(&section, reader->line);
    ok = ok && check_settings(&section);
    if (ok)
        transitions_compile(&section.transitions, section.sets, reader->table);
    free(section.transitions.items);
    free(section.variables);
    free(section.sets);
    id_map_free(&section.by_name);
    id_map_free(&section.by_members);
    return ok;
}
