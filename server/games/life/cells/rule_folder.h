/* A folder of Golly's .rule files, as --rules names one. Each is read when it is asked for. */
#pragma once

#include "engine/life/rule.h"

#include <jansson.h>

struct rule_folder {
    struct life_rule_shelf shelf;
    const char *path; /* borrowed */
};

/* Fails with "bad_folder" if `path` cannot be listed. There is nothing to close. */
bool rule_folder_open(struct rule_folder *folder, const char *path, struct error *err);

/* A new array of its rules' names, in order. It reads the disk. */
json_t *rule_folder_names(const struct rule_folder *folder);
