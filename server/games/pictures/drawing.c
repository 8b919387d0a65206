#include "server/games/pictures/drawing.h"

#include "engine/image/formats.h"

#include <pthread.h>
#include <time.h>

/* A still of more pixels takes its turn with the slow work. */
enum { INTERACTIVE_PIXELS = 1 << 20 };

const char *const picture_formats[] = {[PICTURE_PNG] = "png", [PICTURE_GIF] = "gif", NULL};

/* Bulk workers yield to all others, so the clock on the wall would refuse more on a busy server. */
struct processor_budget {
    struct budget budget;
    clockid_t clock;
    int64_t end_us;
    const struct task *task;
};

struct picture_job {
    struct task task;
    struct room *room;
    struct command *cmd;
    struct painter *painter;
    struct buffer file;
    bool is_drawn;
    struct error error;
};

static int64_t pixels_of(const struct picture_order *order)
{
    return (int64_t)order->width * order->height * order->frames;
}

static bool refuse_picture(struct error *err, const char *cause, int64_t most, const char *unit)
{
    return error_set(err, ERR_INVALID, "picture_too_large",
                     "a picture may take %lld %s; ask for a smaller one, or for less to be shown",
                     (long long)most, unit) ||
           error_cause(err, cause) || error_number(err, "max", most);
}

bool picture_admit(const struct command *cmd, struct picture_order *order, struct error *err)
{
    struct hall *hall = cmd->hall;
    bool is_animated = picture_is_animated(cmd->args);
    order->format = is_animated ? PICTURE_GIF : PICTURE_PNG;
    order->width = (int)field_integer(cmd->args, "pixel_width", order->width);
    order->height = (int)field_integer(cmd->args, "pixel_height", order->height);
    order->frames = is_animated ? (int)field_integer(cmd->args, "frames", order->frames) : 1;
    order->frame_ms = (int)field_integer(cmd->args, "frame_ms", order->frame_ms);
    order->budget_ms = hall->limits.picture_ms;
    if (pixels_of(order) > PICTURE_MAX_PIXELS)
        return refuse_picture(err, "pixels", PICTURE_MAX_PIXELS, "pixels over all its frames");
    return hall_admit_job(hall, cmd, hall->simulation, err);
}

static int64_t read_clock_us(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000) + now.tv_nsec / 1000;
}

static bool is_spent(const struct budget *budget)
{
    const struct processor_budget *own = (const struct processor_budget *)budget;
    return task_is_cancelled(own->task) || read_clock_us(own->clock) > own->end_us;
}

static bool paint_frame(struct painter *painter, struct canvas *canvas, int frame,
                        const struct budget *budget, struct error *err)
{
    return painter->paint(painter, canvas, frame, budget, err) &&
           (!budget_is_spent(budget) ||
            refuse_picture(err, "time", painter->order.budget_ms, "ms of computing"));
}

static bool animate(struct painter *painter, struct canvas *canvas, const struct budget *budget,
                    struct buffer *file, struct error *err)
{
    const struct picture_order *order = &painter->order;
    struct gif_writer *gif = gif_start(canvas->width, canvas->height, file);
    bool ok = true;
    for (int frame = 0; ok && frame < order->frames; frame++) {
        if (!(ok = paint_frame(painter, canvas, frame, budget, err)))
            break;
        int least_ms = frame == order->frames - 1 ? order->last_frame_ms : 0;
        gif_add_frame(gif, canvas, MAX_OF(order->frame_ms, least_ms));
        ok = file->size < (size_t)PICTURE_MAX_MB << 20 ||
             refuse_picture(err, "bytes", PICTURE_MAX_MB, "MB");
    }
    gif_finish(gif);
    return ok;
}

bool picture_draw(struct painter *painter, const struct task *task, struct buffer *file,
                  struct error *err)
{
    const struct picture_order *order = &painter->order;
    struct processor_budget own = {{is_spent}, .task = task};
    pthread_getcpuclockid(pthread_self(), &own.clock);
    own.end_us = read_clock_us(own.clock) + order->budget_ms * 1000;
    struct canvas canvas = canvas_create(order->width, order->height);
    bool ok;
    if (order->format == PICTURE_GIF)
        ok = animate(painter, &canvas, &own.budget, file, err);
    else if ((ok = paint_frame(painter, &canvas, 0, &own.budget, err)))
        image_write_png(&canvas, file);
    free(canvas.pixels);
    return ok;
}

void picture_answer(struct command *cmd, struct buffer *file)
{
    command_answer_file(cmd, file, picture_is_animated(cmd->args) ? "image/gif" : "image/png",
                        NULL);
}

static void run_job(struct task *task)
{
    struct picture_job *job = (struct picture_job *)task;
    job->is_drawn = picture_draw(job->painter, task, &job->file, &job->error);
}

static void finish_job(struct task *task)
{
    struct picture_job *job = (struct picture_job *)task;
    if (task_is_cancelled(task))
        command_refuse(job->cmd, ERR_UNAVAILABLE, "stopping", "the server is stopping");
    else if (job->is_drawn)
        picture_answer(job->cmd, &job->file);
    else
        command_fail(job->cmd, &job->error);
    buffer_free(&job->file);
    job->painter->release(job->painter);
    room_release(job->room);
    free(job);
}

void picture_submit(struct room *room, struct command *cmd, struct painter *painter)
{
    struct picture_job *job = xmalloc(sizeof *job);
    *job = (struct picture_job){{run_job, finish_job}, room, cmd, painter};
    task_serve(&job->task, cmd,
               pixels_of(&painter->order) > INTERACTIVE_PIXELS ? TASK_BULK : TASK_INTERACTIVE);
    room_hold(room);
    room_submit_job(room, room->hall->simulation, &job->task);
}
