/* Symmetric signatures, as Standard Webhooks defines them. */
#pragma once

#include <stdint.h>

enum { WEBHOOK_SECRET_SIZE = 51, WEBHOOK_SIGNATURE_SIZE = 48 };

/* "whsec_" and a random key in base64. */
void webhook_make_secret(char secret[WEBHOOK_SECRET_SIZE]);

/* The value of the header `webhook-signature`. */
void webhook_sign(const char *secret, const char *id, int64_t timestamp_s, const char *body,
                  char signature[WEBHOOK_SIGNATURE_SIZE]);
