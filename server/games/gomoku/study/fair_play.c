#include "server/games/gomoku/study/fair_play.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"
#include "server/games/gomoku/study/running.h"

enum {
    STONES_AHEAD = 2,
    STONES_OF_AN_OWN_POSITION = 5, /* with fewer, most games pass through it */
};

struct fair_play_hearing {
    struct gomoku_stones game;
    int least, open_from;
    bool is_refused;
    char own_match[ID_SIZE]; /* nobody else is told the id, which is the key to an unlisted match */
    fair_play_verdict *done;
    void *context;
};

/* To its own players a match also closes its variations: any position that has three quarters of
 * its stones, and is at least half made of them. Returns the stones of the last such, or -1. */
static int last_resembling(const struct fair_play_hearing *hearing,
                           const struct gomoku_stones *match)
{
    int last = MIN_OF(hearing->game.count, 2 * match->count), shared[GOMOKU_POINTS + 1];
    if (last < hearing->least || 4 * last < 3 * match->count)
        return -1;
    gomoku_count_shared(match, &hearing->game, shared);
    for (int stones = last; stones >= hearing->least; stones--)
        if (4 * shared[stones] >= 3 * match->count && 2 * shared[stones] >= stones)
            return stones;
    return -1;
}

/* The stones of the game's last position that is the match's, or -1. */
static int last_passage(const struct fair_play_hearing *hearing, const struct gomoku_stones *match)
{
    int last = -1;
    for (int low = hearing->least, high = hearing->game.count; low <= high;) {
        int middle = last < 0 ? low : (low + high) / 2;
        if (gomoku_passes_through(match, &hearing->game, middle, STONES_AHEAD))
            low = (last = middle) + 1;
        else
            high = middle - 1;
    }
    return last;
}

static void judge(void *context, const struct running_match *match)
{
    struct fair_play_hearing *hearing = context;
    int stones = match->stones.count;
    /* A player can ask as a stranger, so the very position of a match is closed to everyone. */
    bool is_unique =
        stones >= (match->is_askers ? STONES_OF_AN_OWN_POSITION : STONES_OF_A_UNIQUE_POSITION);
    int passage = is_unique ? last_passage(hearing, &match->stones) : -1;
    int resembling = match->is_askers ? last_resembling(hearing, &match->stones) : -1;
    /* Any game's opening resembles a match that has just begun, such as its own rematch. That is no
     * reason to refuse the rest of the game. */
    bool is_closed = passage >= 0 || resembling == hearing->game.count ||
                     (resembling >= 0 && stones >= STONES_OF_A_UNIQUE_POSITION);
    hearing->open_from = MAX_OF(hearing->open_from, MAX_OF(passage, resembling) + 1);
    hearing->is_refused |= is_closed;
    if (is_closed && match->is_askers)
        TEXT_COPY(hearing->own_match, match->id);
}

static void conclude(void *context, const struct error *err)
{
    struct fair_play_hearing *hearing = context;
    struct error refusal;
    if (hearing->own_match[0]) {
        error_format(&refusal, ERR_FORBIDDEN, "match_running",
                     "a position is from your running match %s; ask again when it is over",
                     hearing->own_match);
        error_add_fact(&refusal, "cause", "own");
        error_add_fact(&refusal, "match", hearing->own_match);
    } else {
        error_format(
            &refusal, ERR_FORBIDDEN, "match_running",
            "a position is from a running match between people; ask again when it is over");
        error_add_fact(&refusal, "cause", "engine");
    }
    if (hearing->open_from < hearing->game.count)
        error_add_number(&refusal, "open_from", hearing->open_from);
    hearing->done(hearing->context, hearing->open_from, hearing->is_refused ? &refusal : err);
    free(hearing);
}

void fair_play_check(const struct command *cmd, const struct gomoku_stones *game, int least,
                     fair_play_verdict *done, void *context)
{
    struct fair_play_hearing *hearing = xmalloc(sizeof *hearing);
    *hearing = (struct fair_play_hearing){*game, least, .done = done, .context = context};
    running_matches_find(cmd, game->count, judge, conclude, hearing);
}
