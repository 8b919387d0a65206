/* How often an account's password may be tried, such that a stranger's tries cannot use up its
 * owner's. */
#pragma once

#include "server/room/hall.h"

enum { DEVICE_SIZE = ID_SIZE + DIGEST_SIZE - 1 };

/* Makes the proof that its holder has once given the account's present password. */
void guesses_name_device(const struct account *account, char device[DEVICE_SIZE]);

/* Charges one try at `account`, which is nobody's if `login_key` is unknown. */
bool guesses_admit(const struct command *cmd, const char *login_key, const struct account *account,
                   struct error *err);
