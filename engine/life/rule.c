#include "engine/life/rule.h"

#include "engine/base/alloc.h"
#include "engine/base/buffer.h"
#include "engine/base/text.h"
#include "engine/life/hensel.h"
#include "engine/life/space.h"

#include <ctype.h>

enum { MAX_SPELLING = 400 };
enum part { SURVIVALS, BIRTHS, STATES, PART_COUNT };

static const char how_to_write[] = "rules are written like B3/S23, B2-a/S12, 345/2/4 or B2/S34H";

/* The places in a ring that count, by enum life_neighbourhood. */
static const unsigned counted_places[] = {0xff, 0x55, 0xdd};

struct rule_span {
    const char *start, *end;
};

static void put_ring(uint64_t set[4], unsigned ring, bool member)
{
    set[ring / 64] = (set[ring / 64] & ~(UINT64_C(1) << ring % 64)) | (uint64_t)member << ring % 64;
}

/* The rings that one digit and its letters name, such as "2", "2ak" or "2-a". */
static const char *read_term(struct rule_span *text, enum life_neighbourhood neighbourhood,
                             uint64_t set[4])
{
    unsigned places = counted_places[neighbourhood];
    if (!isdigit((unsigned char)*text->start))
        return how_to_write;
    int count = *text->start++ - '0';
    if (count > __builtin_popcount(places))
        return "it counts more neighbours than a cell has";
    bool negated = text->start < text->end && *text->start == '-';
    text->start += negated;
    const char *letters = text->start;
    while (text->start < text->end && isalpha((unsigned char)*text->start))
        text->start++;

    uint64_t term[4] = {0};
    if (negated || letters == text->start)
        for (unsigned ring = 0; ring < 256; ring++)
            if (__builtin_popcount(ring & places) == count)
                put_ring(term, ring, true);
    for (; letters < text->start; letters++) {
        if (neighbourhood != LIFE_MOORE)
            return "isotropic hexagonal and von Neumann rules are not supported";
        if (!strchr(hensel_letters(count), *letters))
            return "it has a letter that Hensel's notation does not allow after that digit";
        unsigned rings[8];
        hensel_rings(count, *letters, rings);
        for (int i = 0; i < 8; i++)
            put_ring(term, rings[i], !negated);
    }
    for (int i = 0; i < 4; i++)
        set[i] |= term[i];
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
            return how_to_write;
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
            return how_to_write;
        *(part >= 0 ? &parts[part] : &unnamed[unnamed_count++]) = span;
    }
    if (count == 1 && !parts[BIRTHS].start && !parts[SURVIVALS].start)
        return how_to_write;
    for (int part = 0, used = 0; part < PART_COUNT && used < unnamed_count; part++)
        if (!parts[part].start)
            parts[part] = unnamed[used++];
    return NULL;
}

/* Golly's canonical form: the shorter of the letters present and the letters absent. */
static void spell_terms(const struct life_rule *rule, bool alive, struct buffer *out)
{
    unsigned places = counted_places[rule->neighbourhood], ring = 0;
    for (int count = 0; count <= __builtin_popcount(places); count++) {
        const char *letters = rule->neighbourhood == LIFE_MOORE ? hensel_letters(count) : "";
        char lists[2][16] = {"-", ""}, *absent = lists[0], *present = lists[1];
        for (const char *letter = letters; *letter; letter++) {
            unsigned rings[8];
            hensel_rings(count, *letter, rings);
            char *list = lists[life_rule_lives(rule, alive, rings[0])];
            list[strlen(list)] = *letter;
        }
        if (*letters ? !absent[1] : life_rule_lives(rule, alive, ring))
            buffer_append_byte(out, '0' + count);
        else if (*present)
            buffer_printf(out, "%d%s", count, strlen(absent) < strlen(present) ? absent : present);
        unsigned unused = places & ~ring;
        ring |= unused & -unused;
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

static const char *foreign_family(const char *text)
{
    if (strncmp(text, "map", 3) == 0)
        return "MAP rules are not supported";
    if (text[0] == 'w' && isdigit((unsigned char)text[1]))
        return "Wolfram's one-dimensional rules are not supported";
    if (isalnum((unsigned char)text[0]) && strchr(text, ','))
        return "Larger than Life rules are not supported";
    if (strstr(text, "history") || strstr(text, "super"))
        return "History and Super rules are not supported";
    return NULL;
}

static const char *read_rule(char *text, struct life_rule *rule)
{
    static const char *const names_of_life[] = {"life", "conway", "conway'slife", NULL};
    char *colon = strchr(text, ':');
    if (colon)
        *colon = '\0';
    struct rule_span parts[PART_COUNT] = {0};
    const char *fault = foreign_family(text);
    if (!fault)
        fault = split_parts(text_index(names_of_life, text) >= 0 ? "b3/s23" : text, parts,
                            &rule->neighbourhood);
    if (!fault)
        fault = read_terms(parts[BIRTHS], rule->neighbourhood, rule->births);
    if (!fault)
        fault = read_terms(parts[SURVIVALS], rule->neighbourhood, rule->survivals);
    if (!fault)
        fault = read_states(parts[STATES], &rule->states);
    if (fault)
        return fault;
    if (rule->states > 2 && life_rule_lives(rule, false, 0))
        return "Generations rules with B0 are not supported";
    spell(rule);
    return colon ? space_parse(colon + 1, rule) : NULL;
}

bool life_rule_parse(const char *text, struct life_rule *rule, struct error *err)
{
    char folded[MAX_SPELLING + 1] = {0};
    size_t length = 0;
    const char *at = text;
    for (; *at && length < MAX_SPELLING; at++)
        if (!isspace((unsigned char)*at))
            folded[length++] = (char)tolower((unsigned char)*at);

    struct life_rule parsed = {0};
    const char *fault = *at ? "it is too long" : read_rule(folded, &parsed);
    if (fault)
        return error_set(err, ERR_INVALID, "bad_rule", "cannot run the rule \"%.100s\": %s", text,
                         fault);
    *rule = parsed;
    return true;
}
