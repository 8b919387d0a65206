#include "server/webhooks/signature.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define SECRET_PREFIX "whsec_"
#define SIGNATURE_PREFIX "v1,"

enum { KEY_BYTES = 32, BASE64 = sodium_base64_VARIANT_ORIGINAL };

static void encode(char *text, size_t size, const char *prefix, const unsigned char *bytes,
                   size_t count)
{
    size_t length = (size_t)snprintf(text, size, "%s", prefix);
    sodium_bin2base64(text + length, size - length, bytes, count, BASE64);
}

void webhook_make_secret(char secret[WEBHOOK_SECRET_SIZE])
{
    unsigned char key[KEY_BYTES];
    randombytes_buf(key, sizeof key);
    encode(secret, WEBHOOK_SECRET_SIZE, SECRET_PREFIX, key, sizeof key);
}

void webhook_sign(const char *secret, const char *id, int64_t timestamp_s, const char *body,
                  char signature[WEBHOOK_SIGNATURE_SIZE])
{
    unsigned char key[KEY_BYTES], code[crypto_auth_hmacsha256_BYTES];
    size_t key_size = 0;
    const char *encoded = secret + strlen(SECRET_PREFIX);
    if (sodium_base642bin(key, sizeof key, encoded, strlen(encoded), NULL, &key_size, NULL, BASE64))
        key_size = 0;
    char timestamp[24];
    snprintf(timestamp, sizeof timestamp, ".%" PRId64 ".", timestamp_s);
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key, key_size);
    const char *const parts[] = {id, timestamp, body, NULL};
    for (const char *const *part = parts; *part; part++)
        crypto_auth_hmacsha256_update(&state, (const unsigned char *)*part, strlen(*part));
    crypto_auth_hmacsha256_final(&state, code);
    encode(signature, WEBHOOK_SIGNATURE_SIZE, SIGNATURE_PREFIX, code, sizeof code);
}
