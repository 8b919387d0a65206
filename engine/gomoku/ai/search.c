#include "engine/gomoku/ai/search.h"

#include "engine/gomoku/ai/deepening.h"

void gomoku_search(const struct gomoku_search *search, struct gomoku_findings *findings)
{
    struct ai_setup setup = ai_default_setup();
    if (search->level > 0)
        ai_play_level(search, findings);
    else
        ai_deepen(search, &setup, findings);
}
