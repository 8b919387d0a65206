/* The text of the Gomocup protocol. A command that fails changes nothing. */
#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/gomocup/brain.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

enum { LINE_SIZE = 256, RULE_CARO = 8, NO_TIME_LIMIT = INT32_MAX };
#define BLANKS " \t"

/* The next line that is not blank, trimmed and cut to fit, or NULL at the end of the input. */
static char *read_line(char line[LINE_SIZE])
{
    for (int byte = 0; byte != EOF;) {
        size_t length = 0;
        while ((byte = getchar()) != EOF && byte != '\n' && byte != '\r')
            if (length < LINE_SIZE - 1 && byte)
                line[length++] = (char)byte;
        while (length && isblank((unsigned char)line[length - 1]))
            length--;
        line[length] = '\0';
        char *start = line + (strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
        start += strspn(start, BLANKS);
        if (*start)
            return start;
    }
    return NULL;
}

/* Ends the first word of `text` and returns what follows it. */
static char *split_word(char *text)
{
    char *rest = text + strcspn(text, BLANKS);
    if (*rest)
        *rest++ = '\0';
    return rest + strspn(rest, BLANKS);
}

/* True if `text` is just `count` numbers with commas between them. */
static bool read_numbers(const char *text, int count, int64_t *numbers)
{
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtoll(text, &end, 10);
        if (end == text)
            return false;
        text = end + strspn(end, BLANKS);
        if (*text++ != (i + 1 < count ? ',' : '\0'))
            return false;
    }
    return true;
}

/* Reads "x,y", or "x,y,field" if `field` is given. Like the commands, returns a fault or NULL. */
static const char *read_point(const struct brain *brain, const char *text, int *point, int *field)
{
    int64_t numbers[3];
    if (!read_numbers(text, field ? 3 : 2, numbers))
        return field ? "expected x,y,field" : "expected x,y";
    if (numbers[0] < 0 || numbers[0] >= brain->width || numbers[1] < 0 ||
        numbers[1] >= brain->height)
        return "the point is off the board";
    if (field && (numbers[2] < BRAIN_OWN || numbers[2] > BRAIN_BLOCKED))
        return "a field must be 1, 2 or 3";
    *point = gomoku_point((int)numbers[0], (int)numbers[1]);
    if (field)
        *field = (int)numbers[2];
    return NULL;
}

static const char *place(struct brain *brain, const char *text, int field, int *point)
{
    const char *fault = read_point(brain, text, point, field ? NULL : &field);
    if (!fault && brain->fields[*point] != BRAIN_EMPTY && field != BRAIN_BLOCKED)
        fault = "the point is taken";
    if (!fault)
        brain_place(brain, *point, field);
    return fault;
}

static void print_points(const int *points, int count)
{
    for (int i = 0; i < count; i++)
        printf("%d,%d%c", gomoku_x(points[i]), gomoku_y(points[i]), i + 1 < count ? ' ' : '\n');
}

static const char *answer_with_move(struct brain *brain)
{
    struct gomoku_findings findings;
    struct gomoku_best_line line = brain_move(brain, &findings);
    if (!line.count)
        return "the board is full";
    int plies = gomoku_plies_to_end(line.score);
    printf("MESSAGE depth %d nodes %" PRIu64 " %s %d\n", findings.depth, findings.nodes,
           plies > 0   ? "wins in"
           : plies < 0 ? "loses in"
                       : "score",
           plies ? (abs(plies) + 1) / 2 : line.score);
    print_points(line.moves, 1);
    return NULL;
}

static const char *restart(struct brain *brain, char *text)
{
    (void)text;
    brain_clear(brain);
    brain->left_ms = brain->match_ms ? brain->match_ms : NO_TIME_LIMIT;
    /* Builds the tables and maps the memory now, while no turn's clock is running. */
    brain_prepare(brain);
    gomoku_memory_clear(brain->memory);
    gomoku_search(&(struct gomoku_search){.board.size = GOMOKU_MIN_SIZE, .max_nodes = 1},
                  &(struct gomoku_findings){0});
    puts("OK");
    return NULL;
}

static const char *start_sized(struct brain *brain, char *text, int count)
{
    int64_t sides[2];
    if (!read_numbers(text, count, sides) || MIN_OF(sides[0], sides[count - 1]) < 5 ||
        MAX_OF(sides[0], sides[count - 1]) > GOMOKU_MAX_SIZE)
        return "each side of the board must be from 5 to 20";
    brain->width = (int)sides[0];
    brain->height = (int)sides[count - 1];
    return restart(brain, text);
}

static const char *start(struct brain *brain, char *text)
{
    return start_sized(brain, text, 1);
}

static const char *rectstart(struct brain *brain, char *text)
{
    return start_sized(brain, text, 2);
}

static const char *begin(struct brain *brain, char *text)
{
    (void)text;
    return answer_with_move(brain);
}

static const char *turn(struct brain *brain, char *text)
{
    int point;
    const char *fault = place(brain, text, BRAIN_OPPONENT, &point);
    return fault ? fault : answer_with_move(brain);
}

static const char *play(struct brain *brain, char *text)
{
    int point;
    const char *fault = place(brain, text, BRAIN_OWN, &point);
    if (!fault)
        print_points(&point, 1);
    return fault;
}

static const char *takeback(struct brain *brain, char *text)
{
    int point;
    const char *fault = read_point(brain, text, &point, NULL);
    if (fault || brain->fields[point] == BRAIN_EMPTY)
        return fault ? fault : "the point has no stone";
    brain_place(brain, point, BRAIN_EMPTY);
    puts("OK");
    return NULL;
}

/* Reads stones up to DONE, even after a fault. `field` is that of every stone, or 0 if each line
 * gives its own. */
static const char *read_stones(struct brain *draft, int field, int *points, int *count)
{
    char buffer[LINE_SIZE];
    const char *fault = draft->width ? NULL : "send START first", *line;
    brain_clear(draft);
    *count = 0;
    while ((line = read_line(buffer)) && strcasecmp(line, "DONE") != 0) {
        if (!fault && *count == GOMOKU_POINTS)
            fault = "there are more stones than points";
        if (!fault)
            fault = place(draft, line, field, &points[(*count)++]);
    }
    return line ? fault : "the input ended before DONE";
}

static const char *rule_fault(const struct brain *brain)
{
    return brain->rule & RULE_CARO ? "the Caro rule is not supported" : NULL;
}

static const char *board(struct brain *brain, char *text)
{
    (void)text;
    struct brain draft = *brain;
    int points[GOMOKU_POINTS], count;
    const char *fault = read_stones(&draft, 0, points, &count);
    if (fault || rule_fault(brain))
        return fault ? fault : rule_fault(brain);
    *brain = draft;
    return answer_with_move(brain);
}

static const char *swap2board(struct brain *brain, char *text)
{
    (void)text;
    struct brain draft = *brain;
    int points[GOMOKU_POINTS], count, added[3];
    const char *fault = read_stones(&draft, BRAIN_OWN, points, &count);
    if (fault || rule_fault(brain))
        return fault ? fault : rule_fault(brain);
    if (count != 0 && count != 3 && count != 5)
        return "Swap2 takes 0, 3 or 5 stones";
    count = brain_swap2(brain, points, count, added);
    if (!count)
        puts("SWAP");
    print_points(added, count);
    return NULL;
}

/* The protocol allows no answer, so an unknown key or a bad value is passed over. */
static const char *info(struct brain *brain, char *text)
{
    const struct {
        const char *key;
        int64_t *setting, min, max;
    } keys[] = {
        {"timeout_turn", &brain->turn_ms, 0, NO_TIME_LIMIT},
        {"timeout_match", &brain->match_ms, 0, NO_TIME_LIMIT},
        {"time_left", &brain->left_ms, 0, NO_TIME_LIMIT},
        {"max_memory", &brain->memory_bytes, 0, INT64_MAX},
        {"rule", &brain->rule, 0, INT32_MAX},
        {"thread_num", &brain->threads, 1, BRAIN_MAX_THREADS},
        {"max_node", &brain->max_nodes, 0, INT64_MAX},
    };
    const char *value_text = split_word(text);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        int64_t value;
        if (strcasecmp(text, keys[i].key) != 0 || !read_numbers(value_text, 1, &value))
            continue;
        *keys[i].setting = MAX_OF(keys[i].min, MIN_OF(value, keys[i].max));
        if (keys[i].setting == &brain->match_ms)
            brain->left_ms = brain->match_ms ? brain->match_ms : NO_TIME_LIMIT;
    }
    return NULL;
}

static const char *about(struct brain *brain, char *text)
{
    (void)brain, (void)text;
    puts("name=\"gridhall\", version=\"" GRIDHALL_VERSION "\"");
    return NULL;
}

static const struct {
    const char *name;
    const char *(*run)(struct brain *brain, char *text);
    bool needs_board, needs_rule;
} commands[] = {
    {"START", start},
    {"RECTSTART", rectstart},
    {"RESTART", restart, true},
    {"BEGIN", begin, true, true},
    {"TURN", turn, true, true},
    {"PLAY", play, true},
    {"TAKEBACK", takeback, true},
    {"BOARD", board},
    {"SWAP2BOARD", swap2board},
    {"INFO", info},
    {"ABOUT", about},
};

static void obey(struct brain *brain, char *name, char *text)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcasecmp(name, commands[i].name) != 0)
            continue;
        const char *fault = commands[i].needs_rule ? rule_fault(brain) : NULL;
        if (commands[i].needs_board && !brain->width)
            fault = "send START first";
        if (!fault)
            fault = commands[i].run(brain, text);
        if (fault)
            printf("ERROR %s\n", fault);
        return;
    }
    text_make_printable(name);
    printf("UNKNOWN no command is called %s\n", name);
}

void brain_converse(struct brain *brain)
{
    char buffer[LINE_SIZE];
    for (char *line; fflush(stdout) == 0 && (line = read_line(buffer));) {
        char *text = split_word(line);
        if (strcasecmp(line, "END") == 0)
            return;
        obey(brain, line, text);
    }
}
