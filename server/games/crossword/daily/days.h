/* The daily puzzle's calendar. A day counts from 1 January 1970. The server knows nobody's time
 * zone, so a day lasts for as long as it is today anywhere. */
#pragma once

#include "server/room/command.h"

enum { DATE_SIZE = sizeof "2000-01-01", ARCHIVE_DAYS = 365 };

/* In UTC. In every time zone, today is within one day of it. */
int64_t day_at(int64_t time_ms);
/* When the last time zone leaves it. */
int64_t day_end_ms(int64_t day);
/* 0 for Monday. */
int day_of_week(int64_t day);

json_t *day_to_json(int64_t day);
/* False unless `date` is written as 2027-01-31 is. */
bool day_parse(const char *date, int64_t *day);
/* Reads the command's `date`, which is today by default, and must be in the archive. */
bool day_from_command(const struct command *cmd, int64_t *day, struct error *err);
