#include "server/site/recovery_codes.h"

#include "server/store/recoveries.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

enum { GROUP_SIZE = 4 };

/* It is copied from paper, so it leaves out the letters that pass for digits. */
static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/* What is stored: the same whatever the case, width, spaces and dashes. The caller frees it. */
static char *normalise(const char *typed)
{
    char *text = name_fold(typed), *end = text;
    for (const char *at = text; *at; at++)
        if (isalnum((unsigned char)*at))
            *end++ = (char)(*at == 'o' ? '0' : *at == 'i' || *at == 'l' ? '1' : *at);
    *end = '\0';
    return text;
}

static bool save_new_code(struct db *db, const char *player, bool is_link, int64_t expires_ms,
                          char code[RECOVERY_CODE_SIZE], struct error *err)
{
    memset(code, '-', RECOVERY_CODE_SIZE);
    for (int i = 0; i < RECOVERY_CODE_SIZE; i++)
        if (i % (GROUP_SIZE + 1) < GROUP_SIZE)
            code[i] = alphabet[randombytes_uniform(sizeof alphabet - 1)];
    code[RECOVERY_CODE_SIZE - 1] = '\0';
    char *secret = normalise(code);
    bool ok = db_save_recovery(db, player, is_link, secret, expires_ms, err);
    free(secret);
    return ok;
}

bool recovery_renew_code(struct db *db, const char *player, json_t *body, struct error *err)
{
    char code[RECOVERY_CODE_SIZE];
    return db_delete_recovery_link(db, player, err) &&
           save_new_code(db, player, false, INT64_MAX, code, err) &&
           json_object_set_new(body, "recovery_code", json_string(code)) == 0;
}

bool recovery_renew_link(struct db *db, const char *player, int64_t expires_ms,
                         char code[RECOVERY_CODE_SIZE], struct error *err)
{
    return save_new_code(db, player, true, expires_ms, code, err);
}

bool recovery_read_account(struct db *db, const struct command *cmd, struct account *account,
                           struct error *err)
{
    char *secret = normalise(field_text(cmd->args, "code", "")), player[ID_SIZE];
    bool ok = db_find_recovery(db, secret, cmd->received_at_ms, player, err) &&
              db_read_account(db, player, NULL, account, err);
    free(secret);
    return ok && (account->login[0] || error_set(err, ERR_FORBIDDEN, "bad_code",
                                                 "the code is wrong, used up or expired"));
}
