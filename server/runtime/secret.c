#include "server/runtime/secret.h"

#include <sodium.h>
#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

void secret_generate(char *text, size_t size)
{
    for (size_t filled = 0; filled + 1 < size;) {
        unsigned char bytes[64];
        randombytes_buf(bytes, sizeof bytes);
        for (size_t i = 0; i < sizeof bytes && filled + 1 < size; i++)
            if ((bytes[i] & 63u) < sizeof alphabet - 1)
                text[filled++] = alphabet[bytes[i] & 63u];
    }
    text[size - 1] = '\0';
}

void secret_digest(const char *text, char digest[DIGEST_SIZE])
{
    unsigned char hash[32];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)text, strlen(text), NULL, 0);
    sodium_bin2base64(digest, DIGEST_SIZE, hash, sizeof hash,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

void secret_derive_id(const char *text, char id[ID_SIZE])
{
    unsigned char hash[32];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)text, strlen(text), NULL, 0);
    for (size_t i = 0; i + 1 < ID_SIZE; i++)
        id[i] = alphabet[hash[i] % (sizeof alphabet - 1)];
    id[ID_SIZE - 1] = '\0';
}

bool secret_matches(const char *given, const char *expected)
{
    return given && expected && *expected && strlen(given) == strlen(expected) &&
           sodium_memcmp(given, expected, strlen(expected)) == 0;
}
