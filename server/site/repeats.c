#include "server/site/repeats.h"

#include "engine/base/text.h"
#include "server/room/game.h"
#include "server/store/receipts.h"

#include <sodium.h>

/* Anyone who sends a stranger's key gets the stranger's answer, so theirs must be hard to meet.
 * A long one may still be a counter, so without a code it serves only at the same address. */
enum { UNGUESSABLE_KEY = 16, BASE64 = sodium_base64_VARIANT_ORIGINAL };

struct seal {
    char name[DIGEST_SIZE];   /* stands for the key in the store */
    char digest[DIGEST_SIZE]; /* of the arguments */
    unsigned char secret[crypto_secretbox_KEYBYTES];
};

/* False if the request can have no receipt. */
static bool make_seal(const struct command *cmd, struct seal *seal)
{
    bool is_anonymous = !cmd->actor.id[0], is_short = strlen(cmd->key) < UNGUESSABLE_KEY;
    bool has_code = field_is_given(cmd->args, "code");
    if (!cmd->key[0] || (is_anonymous && is_short && !has_code))
        return false;
    /* A quick hash of a password would undo its slow one. */
    struct command request = {.args = json_copy(cmd->args)};
    json_object_del(request.args, "password");
    json_object_del(request.args, "current_password");
    command_digest(&request);
    json_decref(request.args);
    TEXT_COPY(seal->digest, request.digest);

    struct buffer text = {0};
    buffer_printf(&text, "%s\n%s\n%s", cmd->key, is_anonymous ? seal->digest : "",
                  is_anonymous && (is_short || !has_code) ? cmd->address : "");
    secret_digest(text.data, seal->name);
    /* Of what is hashed here, the digest is stored, and the token, a code and a password are not.
     * So another password under the same key does not pass for a repeat. */
    buffer_printf(&text, "\n%s\n%s", field_text(cmd->args, "code", ""),
                  field_text(cmd->args, "password", ""));
    crypto_generichash(seal->secret, sizeof seal->secret, (const unsigned char *)text.data,
                       text.size, cmd->standing.seal, sizeof cmd->standing.seal);
    buffer_free(&text);
    return true;
}

static struct receipt_key key_of(const struct command *cmd, const struct seal *seal)
{
    return (struct receipt_key){cmd->actor.id, cmd->service->path, seal->name};
}

static json_t *unseal(const char *text, const struct seal *seal)
{
    enum { NONCE = crypto_secretbox_NONCEBYTES, TAG = crypto_secretbox_MACBYTES };
    size_t length = strlen(text), size = 0;
    unsigned char *box = xmalloc(length), *plain = xmalloc(length);
    bool is_open =
        sodium_base642bin(box, length, text, length, NULL, &size, NULL, BASE64) == 0 &&
        size >= NONCE + TAG &&
        crypto_secretbox_open_easy(plain, box + NONCE, size - NONCE, box, seal->secret) == 0;
    json_t *body = is_open ? json_loadb((const char *)plain, size - NONCE - TAG, 0, NULL) : NULL;
    free(box);
    free(plain);
    return body;
}

bool repeat_find(struct db *db, const struct command *cmd, bool locks, json_t **body,
                 struct error *err)
{
    struct seal seal;
    struct receipt receipt;
    if (!make_seal(cmd, &seal))
        return true;
    if ((locks && !db_lock(db, seal.name, err)) ||
        !db_read_receipt(db, key_of(cmd, &seal), cmd->received_at_ms, &receipt, err))
        return false;
    if (text_equal(receipt.digest, seal.digest))
        *body = unseal(field_text(receipt.result, "sealed", ""), &seal);
    json_decref(receipt.result);
    return !receipt.status || *body ||
           error_set(err, ERR_INVALID, "key_reused",
                     "this idempotency key was used with other arguments; use a new key");
}

bool repeat_keep(struct db *db, const struct command *cmd, const json_t *body, struct error *err)
{
    struct seal seal;
    if (!make_seal(cmd, &seal))
        return true;
    struct message *plain = message_from_json(json_incref((json_t *)body));
    size_t size = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES + plain->size;
    size_t length = sodium_base64_encoded_len(size, BASE64);
    unsigned char *box = xmalloc(size);
    char *text = xmalloc(length);
    randombytes_buf(box, crypto_secretbox_NONCEBYTES);
    crypto_secretbox_easy(box + crypto_secretbox_NONCEBYTES, plain->bytes, plain->size, box,
                          seal.secret);
    struct receipt receipt = {
        200,
        .result = json_pack("{s:s}", "sealed", sodium_bin2base64(text, length, box, size, BASE64))};
    TEXT_COPY(receipt.digest, seal.digest);
    bool ok = db_write_receipt(db, key_of(cmd, &seal), cmd->received_at_ms, &receipt, err);
    json_decref(receipt.result);
    message_release(plain);
    free(box);
    free(text);
    return ok;
}
