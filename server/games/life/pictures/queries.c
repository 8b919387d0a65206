#include "server/games/life/pictures/queries.h"

#include "server/games/life/cells/capacity.h"
#include "server/games/life/commands/commands.h"
#include "server/games/life/pictures/exposure.h"
#include "server/games/pictures/drawing.h"

enum { FILM_GROWTH_MB = 64 };

static const struct picture_order usual_still = {.width = 1200, .height = 630};
static const struct picture_order usual_film = {
    .width = 640, .height = 480, .frames = 100, .frame_ms = 80};

struct world_painter {
    struct painter painter;
    struct exposure exposure;
    bool has_box;
    struct life_box box;
    /* Of an animation. */
    int64_t stride;
    struct life_world *cells; /* the computation's */
    size_t memory_cap;
};

/* Stops short if `budget` is spent. */
static bool advance(struct life_world *cells, int64_t generations, const struct budget *budget,
                    struct error *err)
{
    while (generations > 0 && !budget_is_spent(budget)) {
        int64_t before = life_world_generation(cells);
        if (!life_world_advance(cells, generations, budget, NULL, err))
            return false;
        generations -= life_world_generation(cells) - before;
    }
    return true;
}

/* Grows `box` round the cells. One that is empty has its sides the wrong way round. */
static void enclose(struct life_box *box, struct life_world *cells)
{
    struct life_box more;
    if (life_world_bounds(cells, &more))
        *box = (struct life_box){MIN_OF(box->left, more.left), MIN_OF(box->top, more.top),
                                 MAX_OF(box->right, more.right), MAX_OF(box->bottom, more.bottom)};
}

/* The view holds still, so a copy runs ahead to find out where the cells will go. */
static bool enclose_later_frames(struct world_painter *own, struct life_world *cells,
                                 const struct budget *budget, struct error *err)
{
    struct life_world *scout = life_world_clone(cells);
    life_world_set_memory_cap(scout, own->memory_cap);
    bool ok = true;
    for (int frame = 1; ok && frame < own->painter.order.frames && !budget_is_spent(budget);
         frame++) {
        ok = advance(scout, own->stride, budget, err);
        enclose(&own->box, scout);
    }
    life_world_destroy(scout);
    return ok;
}

static bool aim(struct world_painter *own, struct life_world *cells, const struct budget *budget,
                struct error *err)
{
    const struct picture_order *order = &own->painter.order;
    const struct life_rule *rule = life_world_rule(cells);
    bool is_pattern = !own->has_box && !exposure_whole_space(rule, &own->box);
    if (is_pattern) {
        own->box = (struct life_box){INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
        enclose(&own->box, cells);
        if (order->frames > 1 && !enclose_later_frames(own, cells, budget, err))
            return false;
        if (own->box.left > own->box.right)
            own->box = (struct life_box){0};
    }
    exposure_aim(&own->exposure, rule, own->box, is_pattern, order->width, order->height);
    return true;
}

/* A live world waits for this alone, and is not copied. */
static bool expose(struct computation *work, struct evolution *from, struct error *err)
{
    struct world_painter *own = work->context;
    if (!aim(own, from->cells, NULL, err))
        return false;
    exposure_take(&own->exposure, from->cells);
    return true;
}

static bool expose_own_cells(struct computation *work, struct error *err)
{
    return expose(work, &work->evolution, err);
}

static bool paint_still(struct painter *painter, struct canvas *canvas, int frame,
                        const struct budget *budget, struct error *err)
{
    (void)frame, (void)budget, (void)err;
    exposure_paint(&((struct world_painter *)painter)->exposure, canvas);
    return true;
}

static bool paint_next_frame(struct painter *painter, struct canvas *canvas, int frame,
                             const struct budget *budget, struct error *err)
{
    struct world_painter *own = (struct world_painter *)painter;
    struct life_world *cells = own->cells;
    if (!(frame ? advance(cells, own->stride, budget, err) : aim(own, cells, budget, err)))
        return false;
    exposure_take(&own->exposure, cells);
    return paint_still(painter, canvas, frame, budget, err);
}

static bool draw_film(struct computation *work, struct error *err)
{
    struct world_painter *own = work->context;
    own->cells = work->evolution.cells;
    own->memory_cap = MIN_OF(work->memory_cap,
                             2 * life_world_memory(own->cells) + ((size_t)FILM_GROWTH_MB << 20));
    life_world_set_memory_cap(own->cells, own->memory_cap);
    /* It draws in one go, so it counts from the start as all that it may grow to. */
    size_t reserved = 0;
    capacity_account(&reserved, own->memory_cap);
    bool ok = picture_draw(&own->painter, &work->task, &work->output, err);
    capacity_account(&reserved, 0);
    return ok;
}

static void release_painter(struct painter *painter)
{
    free(((struct world_painter *)painter)->exposure.shades);
    free(painter);
}

static void finish(struct computation *work, const struct error *err)
{
    struct painter *painter = work->context;
    if (!err && painter->order.format == PICTURE_PNG) {
        picture_submit(work->room, work->cmd, painter);
    } else {
        if (err)
            command_fail(work->cmd, err);
        else
            picture_answer(work->cmd, &work->output);
        release_painter(painter);
    }
    computation_destroy(work);
}

void world_answer_picture(struct room *room, struct command *cmd)
{
    struct hall *hall = room->hall;
    const json_t *args = cmd->args;
    bool is_film = picture_is_animated(args);
    struct world_painter own = {{is_film ? usual_film : usual_still,
                                 is_film ? paint_next_frame : paint_still, release_painter},
                                .has_box = field_is_given(args, "x"),
                                .box = change_read_box(args),
                                .stride = field_integer(args, "stride", 1)};
    struct moment moment;
    struct error err;
    if (!check_box(args, &err) || !read_moment(room, args, &moment, &err) ||
        (is_film && !capacity_admit(hall, &err)) || !picture_admit(cmd, &own.painter.order, &err)) {
        command_fail(cmd, &err);
        return;
    }
    struct computation *work = computation_create(hall, room, finish);
    work->cmd = cmd;
    work->context = xmemdup(&own, sizeof own);
    work->budget_ms = hall->limits.replay_ms;
    work->is_bulk = is_film;
    work->arrive = is_film ? draw_film : expose_own_cells;
    if (field_is_given(args, "generation") || field_is_given(args, "seq")) {
        computation_start_from_past(work, moment, NULL);
    } else {
        work->depart = is_film ? NULL : expose;
        computation_start_from_present(work);
    }
}

void world_answer_preview(struct room *room, struct command *cmd)
{
    const struct world *world = room->state;
    const struct cell_summary *summary = &world->summary;
    char population[LIFE_COUNT_SIZE];
    preview_answer(room, cmd, "life",
                   json_string(world->name[0]
                                   ? world->name
                                   : preview_phrase(cmd, "Untitled world", "未命名世界")),
                   json_sprintf(preview_phrase(cmd, "%s · generation %lld · population %s",
                                               "%s · 第 %lld 代 · 细胞数 %s"),
                                summary->rule.text, (long long)summary->generation,
                                life_count_text(summary->population, population)));
}
