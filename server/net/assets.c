#include "server/net/assets.h"

#include "engine/base/embedded.h"
#include "engine/base/text.h"
#include "server/net/http.h"

#include <strings.h>

extern const struct embedded_file web_files[];

/* The pack is a line of JSON, {files: {PATH: {type, etag, immutable, start, size, gzip_size}},
 * pages: [first segments]}, then each file's bytes followed by their gzip. */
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

/* The page finds its files and the API through a relative base, so it works under any sub-path. */
static void serve_page(struct connection *connection, const json_t *file, const char *path,
                       int status)
{
    static const char marker[] = "<base href=\"./";
    const char *start = connection->server->assets->bytes + field_integer(file, "start", 0);
    size_t size = (size_t)field_integer(file, "size", 0);
    const char *after =
        (const char *)memmem(start, size, marker, sizeof marker - 1) + sizeof marker - 1;
    struct buffer page = {0};
    buffer_append(&page, start, (size_t)(after - start));
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        buffer_append_text(&page, "../");
    buffer_append(&page, after, size - (size_t)(after - start));
    http_add_header(connection, "Content-Security-Policy: %s\r\nReferrer-Policy: same-origin",
                    "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data: blob:; "
                    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'self'; "
                    "frame-ancestors 'self'");
    http_respond(connection, &(struct response){status, field_text(file, "type", ""), "no-cache",
                                                page.data, page.size});
    buffer_free(&page);
}

static bool is_page(const json_t *pages, const char *path)
{
    size_t length = strcspn(path + 1, "/");
    for (size_t i = 0; i < json_array_size(pages); i++) {
        const json_t *page = json_array_get(pages, i);
        if (json_string_length(page) == length &&
            strncmp(json_string_value(page), path + 1, length) == 0)
            return true;
    }
    return false;
}

bool assets_serve(struct connection *connection, const char *path)
{
    const json_t *index = connection->server->assets->index;
    const json_t *files = json_object_get(index, "files"), *file = json_object_get(files, path);
    if (file) {
        serve_file(connection, file);
        return true;
    }
    char accept[512];
    http_header(connection, WSI_TOKEN_HTTP_ACCEPT, accept, sizeof accept);
    bool known = path[0] == '/' && is_page(json_object_get(index, "pages"), path);
    if (!known && (path[0] != '/' || !strstr(accept, "text/html")))
        return false;
    serve_page(connection, json_object_get(files, "/index.html"), path, known ? 200 : 404);
    return true;
}
