#include "server/net/previews.h"

#include "engine/base/text.h"
#include "server/net/assets.h"
#include "server/net/credentials.h"
#include "server/net/embeds.h"
#include "server/net/http.h"

#include <strings.h>

/* A room that takes longer to load gets its page without the tags. */
enum { PREVIEW_PATIENCE_MS = 2000 };

/* Lasts until the room has answered. */
struct unfurling {
    struct server *server;
    uint64_t connection_id;
    struct timer timer;
    bool is_served;
};

static void append_escaped(struct buffer *html, const char *text)
{
    for (; *text; text++)
        buffer_printf(html, strchr("&<>\"'\r\n", *text) ? "&#%d;" : "%c", *text);
}

static void append_tag(struct buffer *html, const char *property, const char *content)
{
    buffer_printf(html, "<meta property=\"og:%s\" content=\"", property);
    append_escaped(html, content);
    buffer_append_text(html, "\" />");
}

/* The picture is fetched where no session counts, so it goes when its room becomes private. */
static void append_picture(struct connection *connection, const char *picture, struct buffer *html)
{
    struct buffer url = {0};
    if (picture && credentials_site_url(connection, &url)) {
        buffer_printf(&url, EMBED_PREFIX "/api/v1/%s?pixel_width=1200&pixel_height=630", picture);
        append_tag(html, "image", url.data);
        append_tag(html, "image:type", "image/png");
        append_tag(html, "image:width", "1200");
        append_tag(html, "image:height", "630");
        buffer_append_text(html, "<meta name=\"twitter:card\" content=\"summary_large_image\" />");
    }
    buffer_free(&url);
}

/* Writes no og:url: some apps would open that in place of the link, and lose the invite in it. */
static void write_head(struct connection *connection, const json_t *preview, struct buffer *html)
{
    const char *title = field_text(preview, "title", "");
    buffer_append_text(html, "<title>");
    append_escaped(html, title);
    buffer_append_text(html, " · gridhall</title>");
    append_tag(html, "type", "website");
    append_tag(html, "site_name", "gridhall");
    append_tag(html, "title", title);
    append_tag(html, "description", field_text(preview, "description", ""));
    append_picture(connection, field_text(preview, "picture", NULL), html);
}

static void serve(struct unfurling *unfurling, const json_t *preview)
{
    struct connection *connection = connection_find(unfurling->server, unfurling->connection_id);
    bool is_due = connection && !unfurling->is_served;
    unfurling->is_served = true;
    if (!is_due)
        return;
    const char *path = connection->request->path, *section = field_text(preview, "section", "");
    struct buffer head = {0};
    size_t length = strcspn(path + 1, "/");
    if (strlen(section) == length && strncmp(path + 1, section, length) == 0)
        write_head(connection, preview, &head);
    assets_serve_page(connection, path, head.data);
    buffer_free(&head);
}

static void give_up(void *unfurling)
{
    serve(unfurling, NULL);
}

static void take_preview(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct unfurling *unfurling = context;
    timer_stop(unfurling->server->loop, &unfurling->timer);
    serve(unfurling, reply->error ? NULL : reply->body);
    free(unfurling);
}

static bool prefers_chinese(struct connection *connection)
{
    char languages[256];
    http_header(connection, WSI_TOKEN_HTTP_ACCEPT_LANGUAGE, languages, sizeof languages);
    return strncasecmp(languages, "zh", 2) == 0;
}

bool previews_serve(struct connection *connection, const char *path)
{
    struct server *server = connection->server;
    const char *slash = assets_is_page(server->assets, path) ? strchr(path + 1, '/') : NULL;
    struct error refusal;
    if (!slash || strcspn(slash + 1, "/") != ID_SIZE - 1 ||
        !hall_lets_in(server->hall, &(struct standing){0}, &refusal))
        return false;
    char room[ID_SIZE];
    TEXT_COPY(room, slash + 1);
    text_make_printable(room);
    struct unfurling *unfurling = xmalloc(sizeof *unfurling);
    *unfurling = (struct unfurling){server, connection->id};
    timer_start(server->loop, &unfurling->timer, loop_now_ms(server->loop) + PREVIEW_PATIENCE_MS,
                give_up, unfurling);
    hall_ask(&(struct command){.hall = server->hall}, NULL, room, "preview",
             json_pack("{s:b}", "is_chinese", prefers_chinese(connection)), take_preview,
             unfurling);
    return true;
}
