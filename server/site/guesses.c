#include "server/site/guesses.h"

#include "engine/base/text.h"

#include <stdio.h>

/* A stranger passes through three buckets: their own, their address's, and everyone's. What one
 * refuses does not reach the next, so it takes several strangers to empty a wider one. */
enum { SHARES_OF_AN_ADDRESS = 3, SHARES_OF_EVERYONE = 10 };

/* `device` starts with a random name, and gains the rest. The salted hash is the secret. */
static void sign_device(const struct account *account, char device[DEVICE_SIZE])
{
    char text[ID_SIZE + PASSWORD_HASH_SIZE];
    snprintf(text, sizeof text, "%.*s%s", ID_SIZE - 1, device, account->password_hash);
    secret_digest(text, device + ID_SIZE - 1);
}

void guesses_name_device(const struct account *account, char device[DEVICE_SIZE])
{
    secret_generate(device, ID_SIZE);
    sign_device(account, device);
}

static bool is_known_device(const char *given, const struct account *account)
{
    char expected[DEVICE_SIZE] = "";
    text_copy(expected, ID_SIZE, given);
    sign_device(account, expected);
    return account->password_hash[0] && strlen(expected) == DEVICE_SIZE - 1 &&
           secret_matches(given, expected);
}

/* Even where other rates are lifted. */
static bool spend(struct hall *hall, const char *login, const char *first, const char *second,
                  int64_t shares, struct error *err)
{
    char who[160];
    snprintf(who, sizeof who, "%s %s %s %d", login, first, second, (int)shares);
    return rates_spend(&hall->rates, "attempts at this account's password", who,
                       hall->limits.guesses_per_minute * shares, 1, hall_now_ms(hall), err);
}

bool guesses_admit(const struct command *cmd, const char *login_key, const struct account *account,
                   struct error *err)
{
    struct hall *hall = cmd->hall;
    const char *device = field_text(cmd->args, "device", "");
    char login[DIGEST_SIZE];
    if (cmd->actor.id[0] && text_equal(cmd->actor.id, account->player.id))
        return spend(hall, cmd->actor.id, cmd->standing.is_api_token ? "token" : "session", "", 1,
                     err);
    secret_digest(login_key, login);
    if (is_known_device(device, account))
        return spend(hall, login, device, "", 1, err);
    return spend(hall, login, cmd->address, cmd->actor.id, 1, err) &&
           spend(hall, login, cmd->address, "", SHARES_OF_AN_ADDRESS, err) &&
           spend(hall, login, "", "", SHARES_OF_EVERYONE, err);
}
