/* Gomoku's routes other than the commands of a match. */
#include "generated/api_fields.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/export.h"
#include "server/games/gomoku/people/people.h"
#include "server/games/gomoku/pictures/queries.h"
#include "server/games/gomoku/study/running.h"
#include "server/games/gomoku/study/study.h"

const struct query_spec match_queries[] = {
    {"hint", NULL, match_answer_hint},
    {"export", api_export_match, match_answer_export},
    {"ratings", NULL, people_answer_match_ratings},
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
    {"GET", "/gomoku/turns", true, NULL, people_answer_turns},
    {"GET", "/gomoku/leaderboard", false, api_get_leaderboard, people_answer_leaderboard},
    {"GET", "/players/{id}", false, NULL, people_answer_profile},
    {"GET", "/players/{id}/ratings", false, NULL, people_answer_rating_history},
    {"GET", "/players/{id}/results", false, api_get_results, people_answer_results},
    {"GET", "/players/{id}/matches", false, api_list_player_matches, people_answer_matches},
    {"GET", "/players/{id}/export", false, api_export_player_matches, people_answer_download},
    {"POST", "/gomoku/analysis", false, api_analyse_position, study_answer_analysis},
    {"POST", "/gomoku/review", false, api_review_game, study_answer_review},
    {"POST", "/gomoku/import", false, api_import_game, study_answer_import},
    {"POST", "/gomoku/export", false, api_export_game, study_answer_export},
    {0},
};
