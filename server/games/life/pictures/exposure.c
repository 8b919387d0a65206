#include "server/games/life/pictures/exposure.h"

#include "engine/base/alloc.h"

#include <math.h>

enum { TILE = 64, LARGEST_WHOLE_SPACE = 4096, LARGEST_PATTERN_SCALE = 32, LEAST_GAPPED_SCALE = 6 };

/* The page's dark theme, for which rule files choose their colours too. */
enum { GROUND = 0x101315, LIVE = 0x68e8d2, LIVE_ON_LIGHT = 0x0d6861 };
enum { NEWLY_DYING = 0xf09646, NEARLY_DEAD = 0x542c4e, GREY = 0x808080 };

bool exposure_whole_space(const struct life_rule *rule, struct life_box *box)
{
    int64_t width = rule->width, height = rule->height;
    if (!width || !height || MAX_OF(width, height) > LARGEST_WHOLE_SPACE)
        return false;
    *box = (struct life_box){-(width / 2), -(height / 2), (width - 1) / 2, (height - 1) / 2};
    return true;
}

/* Steps round the colour wheel by the golden angle. */
static colour hue_of(int state)
{
    colour hue = 0;
    for (int part = 0; part < 3; part++)
        hue = hue << 8 |
              (colour)lround(150 + 95 * cos(state * M_PI * (3 - sqrt(5)) - part * 2 * M_PI / 3));
    return hue;
}

static colour colour_of_state(const struct life_rule *rule, int state, colour live)
{
    bool has_own_states = rule->family != LIFE_RING && rule->family != LIFE_RANGE;
    int32_t own = has_own_states && state < rule->states ? life_rule_colour(rule, state) : -1;
    if (own >= 0)
        return (colour)own;
    if (state <= 1)
        return state ? live : GROUND;
    if (has_own_states)
        return hue_of(state);
    float age = (float)(state - 2) / (float)MAX_OF(rule->states - 3, 1);
    return colour_mix(NEWLY_DYING, NEARLY_DEAD, fminf(age, 1));
}

static void choose_colours(struct exposure *exposure, const struct life_rule *rule)
{
    colour ground = exposure->colours[0] = colour_of_state(rule, 0, LIVE);
    bool is_light = (ground >> 16) + (ground >> 8 & 0xff) + (ground & 0xff) > 384;
    colour live = is_light ? LIVE_ON_LIGHT : LIVE;
    /* A lone glider must still show among a million empty cells. */
    for (int shade = 1; shade < (int)COUNT_OF(exposure->colours); shade++)
        exposure->colours[shade] =
            exposure->viewport.zoom
                ? colour_mix(ground, live, fminf(0.47F + 0.53F * sqrtf((float)shade / 128), 1))
                : colour_of_state(rule, shade, live);
}

static int64_t span(int64_t first, int64_t last, int zoom)
{
    return (last >> zoom) - (first >> zoom) + 1;
}

/* 0 if the box does not fit at this zoom. Each hexagonal row starts half a cell further left. */
static int scale_at(const struct exposure *exposure, int zoom, int width, int height)
{
    const struct life_box *box = &exposure->box;
    int64_t columns = span(box->left, box->right, zoom), rows = span(box->top, box->bottom, zoom);
    if (columns > width || rows > height)
        return 0;
    return (int)MIN_OF(width / (columns + (exposure->is_hexagonal ? rows / 2 : 0)), height / rows);
}

void exposure_aim(struct exposure *exposure, const struct life_rule *rule, struct life_box box,
                  bool is_pattern, int width, int height)
{
    int margins = is_pattern ? MIN_OF(width, height) / 10 : 0, zoom = 0;
    *exposure = (struct exposure){box, .is_hexagonal = rule->neighbourhood == LIFE_HEXAGONAL};
    while (!(exposure->scale = scale_at(exposure, zoom, width - margins, height - margins)))
        zoom++;
    if (is_pattern)
        exposure->scale = MIN_OF(exposure->scale, LARGEST_PATTERN_SCALE);
    exposure->columns = (int)span(box.left, box.right, zoom);
    exposure->rows = (int)span(box.top, box.bottom, zoom);
    int64_t left = box.left >> zoom & -TILE, top = box.top >> zoom & -TILE;
    struct life_viewport viewport = {zoom, left, top,
                                     (int)((box.right >> zoom | (TILE - 1)) - left + 1),
                                     (int)((box.bottom >> zoom | (TILE - 1)) - top + 1)};
    exposure->viewport = viewport;
    exposure->shades = xmalloc((size_t)viewport.width * (size_t)viewport.height);
    choose_colours(exposure, rule);
    exposure->outside = colour_mix(exposure->colours[0], GREY, is_pattern ? 0 : 0.12F);
}

void exposure_take(struct exposure *exposure, struct life_world *cells)
{
    life_world_render(cells, &exposure->viewport, exposure->shades);
}

void exposure_paint(const struct exposure *exposure, struct canvas *canvas)
{
    const struct life_viewport *viewport = &exposure->viewport;
    int scale = exposure->scale, side = scale - (scale >= LEAST_GAPPED_SCALE);
    int columns = exposure->columns, rows = exposure->rows;
    const uint8_t *corner =
        exposure->shades +
        ((exposure->box.top >> viewport->zoom) - viewport->top) * viewport->width +
        ((exposure->box.left >> viewport->zoom) - viewport->left);
    canvas_clear(canvas, exposure->outside);
    for (int row = 0; row < rows; row++) {
        const uint8_t *shades = corner + (ptrdiff_t)row * viewport->width;
        int shear = exposure->is_hexagonal ? row * scale / 2 - (rows - 1) * scale / 4 : 0;
        int left = (canvas->width - columns * scale) / 2 - shear;
        int top = (canvas->height - rows * scale) / 2 + row * scale;
        canvas_rectangle(canvas, left, top, columns * scale, scale, exposure->colours[0]);
        for (int column = 0; column < columns; column++)
            if (shades[column])
                canvas_rectangle(canvas, left + column * scale, top, side, side,
                                 exposure->colours[shades[column]]);
    }
}
