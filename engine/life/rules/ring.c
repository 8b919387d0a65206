/* Birth and survival rules, with their letters, and Generations. */
#include "engine/base/text.h"
#include "engine/life/rules/hensel.h"
#include "engine/life/rules/notation.h"

#include <ctype.h>

enum part { SURVIVALS, BIRTHS, STATES, PART_COUNT };

/* The places in a ring that count, by enum life_neighbourhood. */
static const unsigned counted_places[] = {0xff, 0x55, 0xdd};

struct rule_span {
    const char *start, *end;
};

/* The rings that one digit and its letters name, such as "2", "2ak" or "2-a". */
static const char *read_term(struct rule_span *text, enum life_neighbourhood neighbourhood,
                             uint64_t set[4])
{
    unsigned places = counted_places[neighbourhood];
    if (!isdigit((unsigned char)*text->start))
        return rule_is_unknown;
    int count = *text->start++ - '0';
    if (count > __builtin_popcount(places))
        return "it counts more neighbours than a cell has";
    bool negated = text->start < text->end && *text->start == '-';
    text->start += negated;
    const char *letters = text->start;
    while (text->start < text->end && isalpha((unsigned char)*text->start))
        text->start++;

    size_t length = (size_t)(text->start - letters);
    if (strspn(letters, hensel_letters(neighbourhood, count)) < length)
        return neighbourhood == LIFE_MOORE
                   ? "it has a letter that Hensel's notation does not allow after that digit"
                   : "only o, m and p may follow a digit, from 2 to 4 in a hexagonal rule";
    for (unsigned ring = 0; ring < 256; ring++)
        if (__builtin_popcount(ring & places) == count &&
            (!length || !memchr(letters, hensel_letter_of(neighbourhood, ring), length) == negated))
            ring_set_put(set, ring, true);
    return NULL;
}

static const char *read_terms(struct rule_span text, enum life_neighbourhood neighbourhood,
                              uint64_t set[4])
{
    const char *fault = NULL;
    while (!fault && text.start < text.end)
        fault = read_term(&text, neighbourhood, set);
    return fault;
}

static const char *read_states(struct rule_span text, int *states)
{
    *states = text.start ? 0 : 2;
    for (; text.start < text.end && *states <= LIFE_MAX_STATES; text.start++) {
        if (!isdigit((unsigned char)*text.start))
            return rule_is_unknown;
        *states = *states * 10 + (*text.start - '0');
    }
    return *states < 2 || *states > LIFE_MAX_STATES ? "a rule has 2 to 256 states" : NULL;
}

/* A part is named by its first letter. One with no letter is the first still missing. */
static const char *split_parts(const char *at, struct rule_span parts[PART_COUNT],
                               enum life_neighbourhood *neighbourhood)
{
    struct rule_span unnamed[PART_COUNT];
    int unnamed_count = 0, count = 0;
    for (bool more = true; more; count++) {
        int part = *at == 's' ? SURVIVALS : *at == 'b' ? BIRTHS : -1;
        if (*at == 'c' || *at == 'g')
            part = STATES;
        at += part >= 0;
        struct rule_span span = {at, at + strcspn(at, "/_bs")};
        more = *span.end;
        at = span.end + (*span.end == '/' || *span.end == '_');
        if (span.end > span.start && strchr("vh", span.end[-1]) && *neighbourhood == LIFE_MOORE)
            *neighbourhood = *--span.end == 'v' ? LIFE_VON_NEUMANN : LIFE_HEXAGONAL;
        if (count == PART_COUNT || (part >= 0 && parts[part].start))
            return rule_is_unknown;
        *(part >= 0 ? &parts[part] : &unnamed[unnamed_count++]) = span;
    }
    if (count == 1 && !parts[BIRTHS].start && !parts[SURVIVALS].start)
        return rule_is_unknown;
    for (int part = 0, used = 0; part < PART_COUNT && used < unnamed_count; part++)
        if (!parts[part].start)
            parts[part] = unnamed[used++];
    return NULL;
}

/* Golly's canonical form: the shorter of the letters present and the letters absent. */
static void spell_terms(const struct life_rule *rule, bool alive, struct buffer *out)
{
    unsigned places = counted_places[rule->neighbourhood], seen[9] = {0};
    for (unsigned ring = 0; ring < 256; ring++)
        if (life_rule_lives(rule, alive, ring))
            seen[__builtin_popcount(ring & places)] |=
                1u << hensel_letter_of(rule->neighbourhood, ring) % 32;
    for (int count = 0; count <= __builtin_popcount(places); count++) {
        char lists[2][16] = {"-", ""}, *absent = lists[0], *present = lists[1];
        for (const char *letter = hensel_letters(rule->neighbourhood, count); *letter; letter++) {
            char *list = lists[seen[count] >> *letter % 32 & 1];
            list[strlen(list)] = *letter;
        }
        if (seen[count])
            buffer_printf(out, "%d%s", count,
                          !absent[1]                         ? ""
                          : strlen(absent) < strlen(present) ? absent
                                                             : present);
    }
}

static void spell(struct life_rule *rule)
{
    static const char *const endings[] = {"", "V", "H"};
    bool generations = rule->states > 2;
    struct buffer text = {0};
    buffer_append_text(&text, generations ? "" : "B");
    spell_terms(rule, generations, &text);
    buffer_append_text(&text, generations ? "/" : "/S");
    spell_terms(rule, !generations, &text);
    if (generations)
        buffer_printf(&text, "/%d", rule->states);
    buffer_append_text(&text, endings[rule->neighbourhood]);
    TEXT_COPY(rule->text, text.data);
    buffer_free(&text);
}

const char *ring_rule_read(const char *text, struct life_rule *rule)
{
    struct rule_span parts[PART_COUNT] = {0};
    const char *fault = split_parts(text, parts, &rule->neighbourhood);
    if (!fault)
        fault = read_terms(parts[BIRTHS], rule->neighbourhood, rule->births);
    if (!fault)
        fault = read_terms(parts[SURVIVALS], rule->neighbourhood, rule->survivals);
    if (!fault)
        fault = read_states(parts[STATES], &rule->states);
    if (!fault)
        spell(rule);
    return fault;
}
