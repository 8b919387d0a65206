/* Gomoku's routes other than the commands of a match. */
#include "generated/api_fields.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/export.h"
#include "server/games/gomoku/pictures/queries.h"
#include "server/games/gomoku/study/running.h"
#include "server/games/gomoku/study/study.h"

const struct query_spec match_queries[] = {
    {"hint", NULL, match_answer_hint},
    {"export", api_export_match, match_answer_export},
    {"picture", api_get_match_picture, match_answer_picture},
    {"preview", preview_fields, match_answer_preview, .is_internal = true},
    {0},
};

const struct question_spec match_questions[] = {
    {"open_seats", match_answer_open_seats},
    {"running_matches", running_matches_answer},
    {0},
};

const struct service_spec gomoku_services[] = {
    {"POST", "/gomoku/pairing", true, api_find_opponent, match_answer_pairing,
     .runs_on_one_node = true},
    {"POST", "/gomoku/analysis", false, api_analyse_position, study_answer_analysis},
    {"POST", "/gomoku/review", false, api_review_game, study_answer_review},
    {"POST", "/gomoku/import", false, api_import_game, study_answer_import},
    {"POST", "/gomoku/export", false, api_export_game, study_answer_export},
    {0},
};
