#include "server/net/assets.h"

#include "engine/base/embedded.h"
#include "engine/base/text.h"
#include "server/net/http.h"

#include <strings.h>

extern const struct embedded_file web_files[];

/* The pack is a line of JSON, {files: {PATH: {type, etag, immutable, start, size, gzip_size}},
 * shells: {main: HTML, embed: HTML}, pages: [first segments]}, then each file's bytes followed by
 * their gzip. The shells are no files, so that they are never served without their headers. */
struct assets {
    json_t *index;
    const char *bytes;
};

struct assets *assets_load(void)
{
    const char *line_end = strchr(web_files[0].start, '\n');
    struct assets *assets = xmalloc(sizeof *assets);
    assets->index =
        json_loadb(web_files[0].start, (size_t)(line_end - web_files[0].start), 0, NULL);
    assets->bytes = line_end + 1;
    return assets;
}

void assets_free(struct assets *assets)
{
    if (assets)
        json_decref(assets->index);
    free(assets);
}

static bool accepts_gzip(struct connection *connection)
{
    char header[256], *rest = header;
    http_header(connection, WSI_TOKEN_HTTP_ACCEPT_ENCODING, header, sizeof header);
    bool accepts_any = false;
    for (char *item; (item = strtok_r(rest, ",", &rest));) {
        const char *weight = strcasestr(item, "q=");
        bool is_accepted = !weight || strtod(weight + 2, NULL) > 0;
        item += strspn(item, " \t");
        item[strcspn(item, " \t;")] = '\0';
        if (strcasecmp(item, "gzip") == 0 || strcasecmp(item, "x-gzip") == 0)
            return is_accepted;
        accepts_any |= is_accepted && text_equal(item, "*");
    }
    return accepts_any;
}

static void serve_file(struct connection *connection, const json_t *file)
{
    struct response response = {200, field_text(file, "type", ""),
                                field_boolean(file, "immutable", false)
                                    ? "public, max-age=31536000, immutable"
                                    : "no-cache",
                                connection->server->assets->bytes + field_integer(file, "start", 0),
                                (size_t)field_integer(file, "size", 0)};
    const char *etag = field_text(file, "etag", "");
    http_add_header(connection, "ETag: W/\"%s\"\r\nVary: Accept-Encoding", etag);
    char header[256];
    if (http_header(connection, WSI_TOKEN_HTTP_IF_NONE_MATCH, header, sizeof header) &&
        (strstr(header, etag) || text_equal(header, "*"))) {
        response.status = 304;
        response.size = 0;
    } else if (accepts_gzip(connection)) {
        http_add_header(connection, "Content-Encoding: %s", "gzip");
        response.body = (const char *)response.body + response.size;
        response.size = (size_t)field_integer(file, "gzip_size", 0);
    }
    http_respond(connection, &response);
}

bool assets_is_page(const struct assets *assets, const char *path)
{
    const json_t *pages = json_object_get(assets->index, "pages");
    for (size_t i = 0; path[0] == '/' && i < json_array_size(pages); i++) {
        const json_t *page = json_array_get(pages, i);
        size_t length = json_string_length(page);
        if (strcspn(path + 1, "/") == length &&
            strncmp(json_string_value(page), path + 1, length) == 0)
            return true;
    }
    return false;
}

/* The page finds its files and the API through a relative base, so it works under any sub-path. */
void assets_serve_page(struct connection *connection, const char *path, const char *head)
{
    static const char base[] = "<base href=\"./", title[] = "<title>gridhall</title>";
    const struct assets *assets = connection->server->assets;
    const char *html = field_text(json_object_get(assets->index, "shells"),
                                  connection->is_embed ? "embed" : "main", "");
    const char *in_base = strstr(html, base) + strlen(base), *at_title = strstr(in_base, title);
    struct buffer page = {0};
    buffer_append(&page, html, (size_t)(in_base - html));
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        buffer_append_text(&page, "../");
    buffer_append(&page, in_base, (size_t)(at_title - in_base));
    buffer_append_text(&page, head ? head : title);
    buffer_append_text(&page, at_title + strlen(title));
    http_add_header(connection, "Content-Security-Policy: %s%s\r\nReferrer-Policy: same-origin",
                    "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data: blob:; "
                    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'self'",
                    connection->is_embed ? "" : "; frame-ancestors 'self'");
    http_respond(connection,
                 &(struct response){assets_is_page(assets, path) ? 200 : 404,
                                    "text/html; charset=utf-8", "no-cache", page.data, page.size});
    buffer_free(&page);
}

bool assets_serve(struct connection *connection, const char *path)
{
    const struct assets *assets = connection->server->assets;
    const json_t *file = json_object_get(json_object_get(assets->index, "files"), path);
    if (file) {
        serve_file(connection, file);
        return true;
    }
    char accept[512];
    http_header(connection, WSI_TOKEN_HTTP_ACCEPT, accept, sizeof accept);
    if (!assets_is_page(assets, path) && (path[0] != '/' || !strstr(accept, "text/html")))
        return false;
    assets_serve_page(connection, path, NULL);
    return true;
}
