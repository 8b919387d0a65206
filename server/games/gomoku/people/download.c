/* A profile's finished matches as one SGF file: a page is read, a worker writes it, and so on. */
#include "engine/base/text.h"
#include "server/games/gomoku/export.h"
#include "server/games/gomoku/people/people.h"

#include <stdio.h>

enum { GAMES_PER_PAGE = 250, MOST_GAMES = 10000 };

struct games_download {
    struct task task;
    struct command *cmd;
    json_t *page;
    size_t games;
    struct buffer file;
    struct error err; /* has no kind while all is well */
};

static void finish(struct games_download *download, const struct error *err)
{
    char name[ID_SIZE + sizeof "games-.sgf"];
    snprintf(name, sizeof name, "games-%s.sgf", download->cmd->room);
    if (err)
        command_fail(download->cmd, err);
    else
        command_answer_file(download->cmd, &download->file, SGF_CONTENT_TYPE, name);
    buffer_free(&download->file);
    json_decref(download->page);
    free(download);
}

static void write_page(struct task *task)
{
    struct games_download *download = (struct games_download *)task;
    const json_t *items = json_object_get(download->page, "items");
    for (size_t i = 0; i < json_array_size(items); i++)
        if (!match_write_sgf(json_array_get(items, i), &download->file, &download->err))
            return;
    download->err = (struct error){0};
}

static void read_page(struct games_download *download);

static void page_written(struct task *task)
{
    struct games_download *download = (struct games_download *)task;
    if (task_is_cancelled(task))
        error_format(&download->err, ERR_UNAVAILABLE, "stopping", "the server is stopping");
    if (download->err.kind)
        finish(download, &download->err);
    else if (field_is_given(download->page, "next"))
        read_page(download);
    else
        finish(download, NULL);
}

static bool check_count(const struct games_download *download, struct error *err)
{
    if (!download->games)
        return error_set(err, ERR_NOT_FOUND, "no_games", "no finished match fits these filters");
    return download->games <= MOST_GAMES ||
           error_set(err, ERR_TOO_LARGE, "too_many_games",
                     "a file holds at most %d games; narrow it with since_ms and until_ms",
                     MOST_GAMES) ||
           error_number(err, "most", MOST_GAMES);
}

static void page_read(void *context, uint64_t ticket, const struct reply *reply)
{
    (void)ticket;
    struct games_download *download = context;
    download->games += json_array_size(json_object_get(reply->body, "items"));
    if (reply->error || !check_count(download, &download->err)) {
        finish(download, reply->error ? reply->error : &download->err);
        return;
    }
    /* The items of matches in memory share their parts with the rooms. */
    json_decref(download->page);
    download->page = json_deep_copy(reply->body);
    download->task = (struct task){write_page, page_written};
    task_serve(&download->task, download->cmd, TASK_BULK);
    pool_submit(download->cmd->hall->search, &download->task);
}

static void read_page(struct games_download *download)
{
    const struct command *cmd = download->cmd;
    struct command *list = command_create(NULL, cmd->room, NULL, json_deep_copy(cmd->args));
    json_object_update_new(list->args,
                           json_pack("{s:b, s:i, s:s*}", "finished", true, "limit", GAMES_PER_PAGE,
                                     "cursor", field_text(download->page, "next", NULL)));
    list->actor = cmd->actor;
    list->reply = page_read;
    list->context = download;
    if (hall_admit(cmd->hall, list))
        people_answer_matches(cmd->hall, list);
}

void people_answer_download(struct hall *hall, struct command *cmd)
{
    struct games_download *download = xcalloc(1, sizeof *download);
    download->cmd = cmd;
    if (hall_admit_job(hall, cmd, hall->search, &download->err))
        read_page(download);
    else
        finish(download, &download->err);
}
