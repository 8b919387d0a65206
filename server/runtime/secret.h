/* Random names and their hashes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    ID_SIZE = 13,     /* rooms and players: 71 random bits */
    SECRET_SIZE = 25, /* invites and seeds: 142 random bits */
    TOKEN_SIZE = 41,
    DIGEST_SIZE = 44,
};

/* Fills `text` with `size - 1` unpredictable letters and digits, and a NUL. */
void secret_generate(char *text, size_t size);

/* BLAKE2b-256 of `text`, in base64. */
void secret_digest(const char *text, char digest[DIGEST_SIZE]);

/* Like secret_generate() for an id, but the same for the same `text`. */
void secret_derive_id(const char *text, char id[ID_SIZE]);

/* Takes no longer for a near miss. False if either is NULL or empty. */
bool secret_matches(const char *given, const char *expected);
