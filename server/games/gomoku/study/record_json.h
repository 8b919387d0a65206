/* Records of games as JSON. For any thread. */
#pragma once

#include "engine/gomoku/records/record.h"

#include <jansson.h>

/* Fills the empty `record` from the fields of an export, and checks the moves. Free it either way.
 */
bool record_from_json(const json_t *json, enum record_fouls default_fouls, struct record *record,
                      struct error *err);
/* What an import answers. An export takes it as it is. */
json_t *record_to_json(const struct record *record);
