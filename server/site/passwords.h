/* A request that gives or sets a password. It reads an account, does its Argon2id work on the
 * search pool, and then writes. */
#pragma once

#include "server/site/site.h"

/* How the request names its account. The first two must give its password, if it has one. */
enum account_claim {
    CLAIM_BY_SESSION, /* the sender's own, who may be a guest */
    CLAIM_BY_LOGIN,
    CLAIM_BY_CODE, /* a recovery code, which stands in for the password */
};

struct password_attempt {
    struct store_op op;
    struct task task;

    /* Set these, and zero the rest. */
    struct chore outcome; /* written if the claim holds, with the attempt as its input */
    enum account_claim claim;
    const char *given_password, *new_password;

    struct account account; /* with the hash of `new_password`, if there is one */
    char verified_hash[PASSWORD_HASH_SIZE];
    json_t *earlier; /* the answer that this request has had before */
    bool passed, ran_out_of_memory;
};

/* Copies `given`, and answers the command of its outcome. */
void attempt_start(struct password_attempt given);

/* For the outcome's work. Locks the account, and fails if its password has been changed, or the
 * code used, while this attempt was being checked. */
bool attempt_hold_account(const struct password_attempt *attempt, struct db *db, struct error *err);
