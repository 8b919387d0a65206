/* Telling which family a rule's text belongs to, and finding the file of a named one. */
#include "engine/life/rule.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "engine/life/range/range_rule.h"
#include "engine/life/rules/notation.h"
#include "engine/life/space.h"
#include "engine/life/table/table.h"

#include <ctype.h>
#include <strings.h>

enum { MAX_SPELLING = 400, HISTORY_STATES = 7, SUPER_STATES = 26 };

const char rule_is_unknown[] = "rules are written like B3/S23, B2-a/S12, 345/2/4, LifeHistory or "
                               "R5,C2,S33-57,B34-45";
static const char too_long[] = "it is too long";

/* A rule's text without blank space, cut at its colon. */
struct rule_spelling {
    char name[MAX_SPELLING + 1], folded[MAX_SPELLING + 1];
    const char *space; /* in `folded`, or NULL */
};

static bool spelling_of(const char *text, struct rule_spelling *spelling)
{
    *spelling = (struct rule_spelling){0};
    for (size_t length = 0; *text && length < MAX_SPELLING; text++) {
        if (isspace((unsigned char)*text))
            continue;
        if (*text == ':' && !spelling->space) {
            spelling->space = spelling->folded + ++length;
        } else {
            spelling->name[length] = *text;
            spelling->folded[length++] = (char)tolower((unsigned char)*text);
        }
    }
    return !*text;
}

static bool cut_ending(struct rule_spelling *spelling, const char *ending)
{
    size_t length = strlen(spelling->folded), size = strlen(ending);
    if (length <= size || strcmp(spelling->folded + length - size, ending) != 0)
        return false;
    spelling->folded[length - size] = spelling->name[length - size] = '\0';
    return true;
}

static const char *read_ring_family(const struct rule_spelling *spelling, struct life_rule *rule)
{
    static const char *const aliases[][2] = {
        {"life", "b3/s23"},      {"conway", "b3/s23"}, {"conway'slife", "b3/s23"},
        {"highlife", "b36/s23"}, {"seeds", "b2/s"},    {"day&night", "b3678/s34678"},
    };
    const char *text = spelling->folded;
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        text = text_equal(text, aliases[i][0]) ? aliases[i][1] : text;
    const char *fault = strncmp(text, "map", 3) == 0 ? map_rule_read(spelling->name + 3, rule)
                        : text[0] == 'w' && isdigit((unsigned char)text[1])
                            ? wolfram_rule_read(text + 1, rule)
                            : ring_rule_read(text, rule);
    if (!fault && rule->states > 2 && life_rule_lives(rule, false, 0))
        return "Generations rules with B0 are not supported";
    return fault;
}

static const char *add_marks(struct life_rule *rule, enum life_family family)
{
    if (rule->states > 2 || rule->text[0] == 'W')
        return "History and Super go after a rule of two states that is not one of Wolfram's";
    if (life_rule_lives(rule, false, 0) && !life_rule_lives(rule, true, 255))
        return "History and Super rules with B0 need S8";
    rule->family = family;
    rule->states = family == LIFE_HISTORY ? HISTORY_STATES : SUPER_STATES;
    size_t length = text_equal(rule->text, "B3/S23") ? 0 : strlen(rule->text);
    text_copy(rule->text + length, sizeof rule->text - length,
              family == LIFE_HISTORY ? (length ? "History" : "LifeHistory")
                                     : (length ? "Super" : "LifeSuper"));
    return NULL;
}

static void take_table(struct life_rule *rule, struct life_table *table)
{
    *rule = (struct life_rule){.states = table->states,
                               .neighbourhood = table->neighbourhood,
                               .family = LIFE_TABLE,
                               .range = 1,
                               .table = table};
    TEXT_COPY(rule->text, table->name);
}

static const char *read_notation(struct rule_spelling spelling, struct life_rule *rule)
{
    *rule = (struct life_rule){.range = 1};
    struct life_table *table = von_neumann_table(spelling.folded);
    if (table) {
        take_table(rule, table);
        return NULL;
    }
    if (range_rule_is_meant(spelling.folded))
        return range_rule_read(spelling.folded, rule);
    if (cut_ending(&spelling, "investigator"))
        return "Investigator rules are not supported";
    enum life_family family = cut_ending(&spelling, "history") ? LIFE_HISTORY
                              : cut_ending(&spelling, "super") ? LIFE_SUPER
                                                               : LIFE_RING;
    const char *fault = read_ring_family(&spelling, rule);
    return fault || family == LIFE_RING ? fault : add_marks(rule, family);
}

static bool refuse(const char *text, const char *fault, struct error *err)
{
    return error_set(err, ERR_INVALID, "bad_rule", "cannot run the rule \"%.100s\": %s", text,
                     fault);
}

bool life_rule_parse(const char *text, struct life_rule *rule, struct error *err)
{
    struct rule_spelling spelling;
    struct life_rule parsed;
    const char *fault = spelling_of(text, &spelling) ? read_notation(spelling, &parsed) : too_long;
    if (!fault && spelling.space)
        fault = space_parse(spelling.space, &parsed);
    if (fault)
        return refuse(text, fault, err);
    *rule = parsed;
    return true;
}

/* Sets `*table` to NULL, and succeeds, if no file has the name. */
static bool find_table(const char *name, const char *source, const struct life_rule_shelf *shelf,
                       struct life_table **table, struct error *err)
{
    struct buffer bytes = {0};
    *table = NULL;
    if (source && (!*name || table_file_has_name(source, name)))
        return (*table = table_read(source, strlen(source), err));
    if (!table_name_is_valid(name) ||
        !((shelf && shelf->find(shelf, name, &bytes)) || table_find_builtin(name, &bytes)))
        return true;
    *table = table_read(bytes.data, bytes.size, err);
    buffer_free(&bytes);
    return *table;
}

bool life_rule_open(const char *text, const char *source, const struct life_rule_shelf *shelf,
                    struct life_rule *rule, struct error *err)
{
    struct rule_spelling spelling;
    struct life_rule opened;
    if (!spelling_of(text, &spelling))
        return refuse(text, too_long, err);
    const char *fault = read_notation(spelling, &opened);
    struct life_table *table = NULL;
    if (fault && !find_table(spelling.name, source, shelf, &table, err))
        return false;
    if (table) {
        take_table(&opened, table);
        fault = NULL;
    } else if (fault == rule_is_unknown && table_name_is_valid(spelling.name) &&
               isalpha((unsigned char)spelling.name[0])) {
        refuse(text,
               "there is no rule file of that name: paste its @RULE text with the pattern, zip the "
               "two together, or put it in the folder that --rules names. Other rules are written "
               "like B3/S23",
               err);
        error_add_fact(err, "rule", spelling.name);
        return error_cause(err, "no_rule_file");
    }
    if (!fault && spelling.space)
        fault = space_parse(spelling.space, &opened);
    if (fault) {
        table_release(table);
        return refuse(text, fault, err);
    }
    *rule = opened;
    return true;
}

struct life_rule life_rule_keep(const struct life_rule *rule)
{
    table_retain(rule->table);
    return *rule;
}

void life_rule_close(struct life_rule *rule)
{
    table_release(rule->table);
    rule->table = NULL;
}

const char *life_rule_source(const struct life_rule *rule)
{
    return rule->table ? rule->table->source : NULL;
}

struct life_rule life_rule_unbounded(const struct life_rule *rule)
{
    struct life_rule open = {.states = rule->states,
                             .neighbourhood = rule->neighbourhood,
                             .family = rule->family,
                             .range = rule->range,
                             .table = rule->table};
    memcpy(open.text, rule->text, strcspn(rule->text, ":"));
    memcpy(open.births, rule->births, sizeof open.births);
    memcpy(open.survivals, rule->survivals, sizeof open.survivals);
    return open;
}
