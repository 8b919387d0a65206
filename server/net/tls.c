#include "server/net/tls.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

static bool check_readable(const char *path, struct error *err)
{
    return access(path, R_OK) == 0 ||
           error_set(err, ERR_INVALID, "bad_file", "cannot read %s: %s", path, strerror(errno));
}

bool tls_read_certificate(struct server *server, struct error *err)
{
    const char *chain = server->options->tls_certificate, *key = server->options->tls_key;
    if (!check_readable(chain, err) || !check_readable(key, err))
        return false;
    SSL_CTX *fresh = SSL_CTX_new(TLS_server_method());
    /* An empty password, or OpenSSL would stop the loop to ask for one. */
    if (fresh)
        SSL_CTX_set_default_passwd_cb_userdata(fresh, "");
    if (!fresh || SSL_CTX_use_certificate_chain_file(fresh, chain) != 1 ||
        SSL_CTX_use_PrivateKey_file(fresh, key, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(fresh) != 1) {
        SSL_CTX_free(fresh);
        ERR_clear_error();
        return error_set(err, ERR_INVALID, "bad_certificate",
                         "%s and %s are not a PEM certificate and its key", chain, key);
    }
    SSL_CTX_free(server->certificate);
    server->certificate = fresh;
    return true;
}

static int present_certificate(SSL *connection, void *server)
{
    SSL_CTX *current = ((struct server *)server)->certificate;
    STACK_OF(X509) *chain = NULL;
    SSL_CTX_get0_chain_certs(current, &chain);
    SSL_certs_clear(connection);
    return SSL_use_cert_and_key(connection, SSL_CTX_get0_certificate(current),
                                SSL_CTX_get0_privatekey(current), chain, 1);
}

void tls_attach(struct server *server, SSL_CTX *context)
{
    SSL_CTX_set_cert_cb(context, present_certificate, server);
}
