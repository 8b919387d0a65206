#include "engine/gomoku/ai/network.h"

#include "engine/base/alloc.h"
#include "engine/base/embedded.h"
#include "engine/gomoku/ai/once.h"

#include <assert.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights are read in place");

extern const struct embedded_file gomoku_network_files[];

int ai_offset_class(int difference)
{
    int shifted = difference + 4 * AI_STRIDE + 4;
    if (shifted < 0 || shifted / AI_STRIDE > 8 || shifted % AI_STRIDE > 8)
        return 0;
    int dx = abs(shifted % AI_STRIDE - 4), dy = abs(shifted / AI_STRIDE - 4);
    int longer = MAX_OF(dx, dy);
    return longer * (longer + 1) / 2 + MIN_OF(dx, dy);
}

static void load_lines(struct ai_player_weights *player, const struct ai_stored_role *role,
                       int color)
{
    memset(player->bias, 0, sizeof player->bias);
    memcpy(&player->bias[color * AI_HALF], role->bias, sizeof role->bias);
    for (int row = 0; row < AI_ROWS; row++) {
        for (int slant = 0; slant < AI_SLANTS; slant++)
            for (int i = 0; i < AI_FEATURES; i++)
                player->rows[row][slant][i ^ color * AI_HALF] = role->rows[row][slant][i];
        for (int waits = 0; waits < 2; waits++)
            for (int i = 0; i < AI_GATES; i++)
                player->gates[row][waits][i ^ (color ^ waits) * AI_GATE_HALF] =
                    role->gates[row][waits][i];
    }
}

static void load_head(struct ai_player_weights *player, const struct ai_stored_role *role,
                      int color)
{
    for (int k = 0; k < AI_HIDDEN; k++) {
        for (int i = 0; i < AI_FEATURES; i++)
            player->first[i / 2].weights[k][i % 2] = role->head.first[i ^ color * AI_HALF][k];
        for (int i = 0; i < AI_HIDDEN; i++)
            player->second[i / 2].weights[k][i % 2] = role->head.second[i][k];
    }
    for (int k = 0; k < AI_FEATURES + AI_GATES; k++) {
        int own = k ^ color * (k < AI_FEATURES ? AI_HALF : AI_GATE_HALF);
        for (int i = 0; i < AI_HIDDEN; i++)
            player->policy[k / AI_HIDDEN][i / 2].weights[k % AI_HIDDEN][i % 2] =
                role->head.policy[i][own];
        player->policy_bias[k] = role->head.policy_bias[own];
    }
    memcpy(player->first_bias, role->head.first_bias, sizeof player->first_bias);
    memcpy(player->second_bias, role->head.second_bias, sizeof player->second_bias);
    memcpy(player->outputs, role->head.outputs, sizeof player->outputs);
    for (int age = 0; age < 2; age++) {
        const int16_t *offsets = role->head.offsets[age];
        for (int i = 0; i < 2 * AI_CELLS; i++)
            player->offset_ranks[age][i] =
                (offsets[ai_offset_class(i - AI_CELLS)] - offsets[0]) * AI_BIT / AI_WEIGHT_ONE;
    }
}

void ai_network_load(struct ai_network *network, const struct ai_weights *weights)
{
    for (enum gomoku_rule rule = 0; rule <= GOMOKU_STANDARD; rule++) {
        for (int color = 0; color < 2; color++) {
            const struct ai_stored_role *role = &weights->roles[ai_role_of(rule, color)];
            load_lines(&network->players[rule][color], role, color);
            load_head(&network->players[rule][color], role, color);
        }
    }
}

static struct ai_network built_in;

static void load_built_in(void)
{
    const struct embedded_file *file = &gomoku_network_files[0];
    assert(file->end - file->start == sizeof(struct ai_weights));
    ai_network_load(&built_in, (const struct ai_weights *)file->start);
}

const struct ai_network *ai_network_built_in(void)
{
    static atomic_int loaded;
    ai_once(&loaded, load_built_in);
    return &built_in;
}
