#include "engine/image/lettering.h"

#include "engine/base/alloc.h"

#include <assert.h>
#include <string.h>

enum { GLYPH_WIDTH = 4, GLYPH_HEIGHT = 8, GLYPH_GAP = 2 };

/* Each pair of digits is a corner's x and y, from the top left. A space lifts the pen. */
static const char *const digit_strokes[] = {
    "103042463818060210",          "122028",   "0110304143070848",
    "0110304143344547381807 1434", "38300646", "4000043445473808",
    "30100207183847453404",        "004018",   "1030414334140507183847453414030110",
    "18384641301001031444",
};
static const char *const letter_strokes[] = {
    "082048 1636",
    "04344547380800304143 4334",
    "4130100206183847",
    "00204246280800",
    "40000848 0434",
    "400008 0434",
    "41301002061838474424",
    "0008 4048 0444",
    "2028 1030 1838",
    "4047381807",
    "0008 4005 2348",
    "000848",
    "0800254048",
    "08004840",
    "103042463818060210",
    "08003041433404",
    "103042463818060210 2648",
    "08003041433404 2448",
    "413010010314344547381807",
    "0040 2028",
};

static const char *strokes_of(char character)
{
    if (character >= '0' && character <= '9')
        return digit_strokes[character - '0'];
    assert(character >= 'a' && character < 'a' + (int)COUNT_OF(letter_strokes));
    return letter_strokes[character - 'a'];
}

float canvas_text_width(float height, const char *text)
{
    return (float)((int)strlen(text) * (GLYPH_WIDTH + GLYPH_GAP) - GLYPH_GAP) * height /
           GLYPH_HEIGHT;
}

static struct canvas_point corner_at(const char *pair, struct canvas_point origin, float unit)
{
    return (struct canvas_point){origin.x + (float)(pair[0] - '0') * unit,
                                 origin.y + (float)(pair[1] - '0') * unit};
}

void canvas_text(struct canvas *canvas, struct canvas_point centre, float height, const char *text,
                 colour ink)
{
    float unit = height / GLYPH_HEIGHT;
    struct canvas_point origin = {centre.x - canvas_text_width(height, text) / 2,
                                  centre.y - height / 2};
    for (; *text; text++) {
        for (const char *pair = strokes_of(*text); pair[2]; pair += pair[2] == ' ' ? 3 : 2)
            if (pair[2] != ' ')
                canvas_line(canvas, corner_at(pair, origin, unit),
                            corner_at(pair + 2, origin, unit), MAX_OF(unit * 1.15F, 1), ink);
        origin.x += (GLYPH_WIDTH + GLYPH_GAP) * unit;
    }
}
