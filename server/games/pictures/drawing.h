/* What the pictures of all rooms share: the order, its budget, and the job that makes the file. */
#pragma once

#include "engine/image/canvas.h"
#include "server/room/room.h"

enum { PICTURE_MAX_PIXELS = 128 * 1000 * 1000 /* of all its frames */, PICTURE_MAX_MB = 16 };

enum picture_format { PICTURE_PNG, PICTURE_GIF };

/* NULL-terminated. */
extern const char *const picture_formats[];

struct picture_order {
    enum picture_format format;
    int width, height; /* in pixels */
    int frames;
    int frame_ms, last_frame_ms; /* the last is shown for the longer of these */
    int64_t budget_ms;           /* of processor time */
};

/* Embed it in the structure that holds what is drawn. */
struct painter {
    struct picture_order order;
    /* On a worker, for each frame in turn. `canvas` holds the frame before. Long work may stop
     * short when `budget` is spent, which is noticed afterwards. */
    bool (*paint)(struct painter *painter, struct canvas *canvas, int frame,
                  const struct budget *budget, struct error *err);
    /* Frees all of it. */
    void (*release)(struct painter *painter);
};

static inline bool picture_is_animated(const json_t *args)
{
    return field_choice(args, "format", picture_formats, PICTURE_PNG) == PICTURE_GIF;
}

/* Replaces the defaults in `order` with what `cmd` asks for, checks it against the budget of
 * pixels, and charges the sender for a computation. A PNG has one frame. */
bool picture_admit(const struct command *cmd, struct picture_order *order, struct error *err);

/* On the worker that runs `task`. Stops when that is cancelled. */
bool picture_draw(struct painter *painter, const struct task *task, struct buffer *file,
                  struct error *err);
/* Finishes `cmd`, and frees `file`. */
void picture_answer(struct command *cmd, struct buffer *file);

/* Does both of those as a job of `room`, taking `painter` and `cmd`. */
void picture_submit(struct room *room, struct command *cmd, struct painter *painter);
