/* Gomoku's routes other than the commands of a match. */
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/study/running.h"
#include "server/games/gomoku/study/study.h"

const struct query_spec match_queries[] = {
    {"hint", NULL, match_answer_hint},
    {"export", study_match_export_fields, study_answer_match_export},
    {0},
};

const struct question_spec match_questions[] = {
    {"open_seats", match_answer_open_seats},
    {"running_matches", running_matches_answer},
    {0},
};

const struct service_spec gomoku_services[] = {
    {"POST", "/gomoku/pairing", true, match_pairing_fields, match_answer_pairing,
     .runs_on_one_node = true},
    {"POST", "/gomoku/analysis", false, study_analysis_fields, study_answer_analysis},
    {"POST", "/gomoku/review", false, study_review_fields, study_answer_review},
    {"POST", "/gomoku/import", false, study_import_fields, study_answer_import},
    {"POST", "/gomoku/export", false, study_export_fields, study_answer_export},
    {0},
};
