/* Everything that may be asked of a world. */
#include "server/games/life/cells/library.h"
#include "server/games/life/cells/rules.h"
#include "server/games/life/commands/commands.h"

const struct command_spec world_commands[] = {
    {"edit", ACCESS_CONTRIBUTOR, edit_fields, decide_edit, prepare_edit, lock_release},
    {"stamp", ACCESS_CONTRIBUTOR, stamp_fields, decide_stamp, prepare_stamp, lock_release},
    {"erase", ACCESS_CONTRIBUTOR, erase_fields, decide_erase, lock_only, lock_release},
    {"repaint", ACCESS_CONTRIBUTOR, repaint_fields, decide_repaint, prepare_repaint, lock_release},
    {"undo", ACCESS_CONTRIBUTOR, undo_fields, decide_undo, prepare_undo, release_undo},
    {"step", ACCESS_EDITOR, step_fields, decide_step, prepare_step, lock_release},
    {"run", ACCESS_EDITOR, pace_fields, decide_run, lock_only, lock_release},
    {"pause", ACCESS_EDITOR, NULL, decide_pause, lock_only, lock_release},
    {"pace", ACCESS_EDITOR, pace_fields, decide_pace, lock_only, lock_release},
    {"jump", ACCESS_EDITOR, jump_fields, decide_jump, lock_only, lock_release},
    {"cancel", ACCESS_EDITOR, NULL, decide_cancel, lock_only, lock_release},
    {"clear", ACCESS_OWNER, NULL, decide_clear, lock_only, lock_release},
    {"rule", ACCESS_OWNER, rule_fields, decide_rule, prepare_rule, lock_release},
    {"rename", ACCESS_OWNER, rename_fields, decide_rename, lock_only, lock_release},
    {"rollback", ACCESS_OWNER, rollback_fields, decide_rollback, prepare_rewrite, lock_release},
    {"remove_edits", ACCESS_OWNER, removal_fields, decide_removal, prepare_rewrite, lock_release},
    {"keep_edits", ACCESS_OWNER, NULL, decide_keeping, lock_only, lock_release},
    {"land", ACCESS_SERVER, NULL, decide_landing, prepare_landing, lock_release},
    {"sow", ACCESS_SERVER, NULL, decide_sowing, lock_only, lock_release},
    {0},
};

const struct query_spec world_queries[] = {
    {"export", export_fields, answer_cells},
    {"frame", frame_fields, answer_cells},
    {"history", NULL, answer_history},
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
    {"POST", "/life/evolve", false, evolve_fields, answer_evolve},
    {0},
};
