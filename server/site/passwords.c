#include "server/site/passwords.h"

#include "engine/base/text.h"
#include "server/site/guesses.h"
#include "server/site/recovery_codes.h"
#include "server/site/repeats.h"

#include <sodium.h>
#include <utf8proc.h>

enum { HASH_PASSES = 3, HASH_MEMORY = 32 << 20 };

_Static_assert(PASSWORD_HASH_SIZE >= crypto_pwhash_STRBYTES, "a hash must fit");

/* The same text typed on another device may be composed differently. The caller frees it. */
static char *normalise(const char *text)
{
    char *normal = (char *)utf8proc_NFKC((const utf8proc_uint8_t *)text);
    return normal ? normal : xstrdup(text);
}

static bool hash_password(const char *password, char hash[PASSWORD_HASH_SIZE])
{
    char *normal = normalise(password);
    int status = crypto_pwhash_str_alg(hash, normal, strlen(normal), HASH_PASSES, HASH_MEMORY,
                                       crypto_pwhash_ALG_ARGON2ID13);
    free(normal);
    return status == 0;
}

static bool password_matches(const char *password, const char *hash)
{
    char *normal = normalise(password);
    int status = crypto_pwhash_str_verify(hash, normal, strlen(normal));
    free(normal);
    return status == 0;
}

static void check_password(struct task *task)
{
    struct password_attempt *attempt = CONTAINER_OF(task, struct password_attempt, task);
    char *hash = attempt->account.password_hash;
    if (hash[0] && attempt->claim != CLAIM_BY_CODE)
        attempt->passed = password_matches(attempt->given_password, hash);
    else if (attempt->claim ==
             CLAIM_BY_LOGIN) /* an unknown name takes as long as a wrong password */
        attempt->ran_out_of_memory = !hash_password(attempt->given_password, hash);
    else
        attempt->passed = true;
    if (attempt->passed && attempt->new_password)
        attempt->ran_out_of_memory = !hash_password(attempt->new_password, hash);
}

static void refuse(struct password_attempt *attempt, const struct error *err)
{
    command_fail(attempt->outcome.cmd, err);
    free(attempt);
}

static bool fail_as_wrong(const struct password_attempt *attempt, struct error *err)
{
    return attempt->claim == CLAIM_BY_LOGIN
               ? error_set(err, ERR_UNAUTHENTICATED, "wrong_password",
                           "the name or the password is wrong")
               : error_set(err, ERR_FORBIDDEN, "wrong_password", "the password is wrong");
}

static void password_checked(struct task *task)
{
    struct password_attempt *attempt = CONTAINER_OF(task, struct password_attempt, task);
    struct error err;
    if (task_is_cancelled(task) || attempt->ran_out_of_memory) {
        error_format(&err, ERR_UNAVAILABLE, "busy", "the server is busy; try again shortly");
        refuse(attempt, &err);
    } else if (attempt->passed || fail_as_wrong(attempt, &err)) {
        chore_write(attempt->outcome);
    } else {
        refuse(attempt, &err);
    }
}

bool attempt_hold_account(const struct password_attempt *attempt, struct db *db, struct error *err)
{
    struct account now;
    const char *id = attempt->account.player.id;
    if (!db_lock(db, id, err))
        return false;
    if (attempt->claim == CLAIM_BY_CODE)
        return recovery_read_account(db, attempt->outcome.cmd, &now, err);
    return db_read_account(db, id, NULL, &now, err) &&
           (text_equal(now.password_hash, attempt->verified_hash) || fail_as_wrong(attempt, err));
}

static bool read_claimed_account(struct password_attempt *attempt, struct db *db, struct error *err)
{
    const struct command *cmd = attempt->outcome.cmd;
    if (attempt->claim == CLAIM_BY_SESSION)
        return db_read_account(db, cmd->actor.id, NULL, &attempt->account, err);
    if (attempt->claim == CLAIM_BY_CODE)
        return recovery_read_account(db, cmd, &attempt->account, err);
    char *login_key = name_fold(field_text(cmd->args, "login", ""));
    bool ok = db_read_account(db, NULL, login_key, &attempt->account, err);
    free(login_key);
    return ok;
}

static bool read_account(struct store_op *op, struct db *db, struct error *err)
{
    struct password_attempt *attempt = (struct password_attempt *)op;
    /* A repeat of a change has the old password or code, and must not be judged by it. */
    bool ok = (attempt->outcome.is_harmless_twice ||
               repeat_find(db, attempt->outcome.cmd, false, &attempt->earlier, err)) &&
              (attempt->earlier || read_claimed_account(attempt, db, err));
    TEXT_COPY(attempt->verified_hash, attempt->account.password_hash);
    return ok;
}

static void account_read(struct store_op *op, const struct error *err)
{
    struct password_attempt *attempt = (struct password_attempt *)op;
    struct command *cmd = attempt->outcome.cmd;
    struct error refusal;
    char *login_key = name_fold(field_text(cmd->args, "login", ""));
    if (attempt->earlier) {
        command_answer(cmd, attempt->earlier);
        free(attempt);
    } else if (err || !pool_has_room(cmd->hall->search, &refusal) ||
               (attempt->claim != CLAIM_BY_CODE &&
                !guesses_admit(cmd, login_key, &attempt->account, &refusal))) {
        refuse(attempt, err ? err : &refusal);
    } else {
        pool_submit(cmd->hall->search, &attempt->task);
    }
    free(login_key);
}

void attempt_start(struct password_attempt given)
{
    struct command *cmd = given.outcome.cmd;
    if (!site_admit_guess(cmd))
        return;
    struct password_attempt *attempt = xmemdup(&given, sizeof given);
    attempt->op = (struct store_op){read_account, account_read};
    attempt->task = (struct task){check_password, password_checked};
    attempt->outcome.input = attempt;
    task_serve(&attempt->task, cmd, TASK_INTERACTIVE);
    store_read(cmd->hall->store, &attempt->op);
}
