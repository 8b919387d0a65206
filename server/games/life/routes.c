/* Everything that may be asked of a world. */
#include "generated/api_fields.h"
#include "server/games/life/cells/library.h"
#include "server/games/life/cells/rules.h"
#include "server/games/life/census/finds.h"
#include "server/games/life/census/queries.h"
#include "server/games/life/commands/commands.h"
#include "server/games/life/pictures/queries.h"

const struct command_spec world_commands[] = {
    {"edit", ACCESS_CONTRIBUTOR, api_edit_world, decide_edit, prepare_edit, lock_release},
    {"stamp", ACCESS_CONTRIBUTOR, api_stamp_world, decide_stamp, prepare_stamp, lock_release},
    {"erase", ACCESS_CONTRIBUTOR, api_erase_in_world, decide_erase, lock_only, lock_release},
    {"repaint", ACCESS_CONTRIBUTOR, api_repaint_world, decide_repaint, prepare_repaint,
     lock_release},
    {"undo", ACCESS_CONTRIBUTOR, api_undo_world_edit, decide_undo, prepare_undo, release_undo},
    {"step", ACCESS_EDITOR, api_step_world, decide_step, prepare_step, lock_release},
    {"run", ACCESS_EDITOR, api_run_world, decide_run, lock_only, lock_release},
    {"pause", ACCESS_EDITOR, NULL, decide_pause, lock_only, lock_release},
    {"pace", ACCESS_EDITOR, api_pace_world, decide_pace, lock_only, lock_release},
    {"jump", ACCESS_EDITOR, api_jump_world, decide_jump, lock_only, lock_release},
    {"cancel", ACCESS_EDITOR, NULL, decide_cancel, lock_only, lock_release},
    {"clear", ACCESS_OWNER, NULL, decide_clear, lock_only, lock_release},
    {"rule", ACCESS_OWNER, api_change_world_rule, decide_rule, prepare_rule, lock_release},
    {"rename", ACCESS_OWNER, api_rename_world, decide_rename, lock_only, lock_release},
    {"rollback", ACCESS_OWNER, api_roll_back_world, decide_rollback, prepare_rewrite, lock_release},
    {"remove_edits", ACCESS_OWNER, api_remove_world_edits, decide_removal, prepare_rewrite,
     lock_release},
    {"keep_edits", ACCESS_OWNER, NULL, decide_keeping, lock_only, lock_release},
    {"chat", ACCESS_WATCHER, api_chat_in_room, decide_world_chat},
    {"land", ACCESS_SERVER, NULL, decide_landing, prepare_landing, lock_release},
    {"find", ACCESS_SERVER, NULL, decide_finds, lock_only, lock_release},
    {"sow", ACCESS_SERVER, NULL, decide_sowing, lock_only, lock_release},
    {0},
};

const struct query_spec world_queries[] = {
    {"export", api_export_world, answer_cells},
    {"checkpoint", api_export_world, answer_cells, .is_internal = true},
    {"frame", api_get_world_frame, answer_cells},
    {"history", NULL, answer_history},
    {"identify", api_identify_world, answer_world_identity},
    {"census", api_get_world_census, answer_world_census},
    {"picture", api_get_world_picture, world_answer_picture},
    {"preview", preview_fields, world_answer_preview, .is_internal = true},
    {0},
};

static void answer_patterns(struct hall *hall, struct command *cmd)
{
    (void)hall;
    command_answer(cmd, json_pack("{s:o}", "items", library_to_json()));
}

static void answer_rules(struct hall *hall, struct command *cmd)
{
    (void)hall;
    command_answer(cmd, json_pack("{s:o}", "items", rules_list()));
}

const struct service_spec world_services[] = {
    {"GET", "/life/patterns", false, NULL, answer_patterns},
    {"GET", "/life/rules", false, NULL, answer_rules},
    {"POST", "/life/evolve", false, api_evolve_pattern, answer_evolve},
    {"POST", "/life/identify", false, api_identify_pattern, answer_file_identity},
    {"POST", "/life/census", false, api_take_pattern_census, answer_file_census},
    {"POST", "/life/soups", false, api_search_soups, answer_soup_search},
    {0},
};
