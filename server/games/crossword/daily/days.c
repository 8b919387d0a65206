#include "server/games/crossword/daily/days.h"

#include "engine/base/text.h"

#include <time.h>

enum { DAY_S = 24 * 60 * 60, WESTERNMOST_ZONE_S = 12 * 60 * 60, FIRST_WEEKDAY = 3 };

int64_t day_at(int64_t time_ms)
{
    return time_ms / 1000 / DAY_S;
}

int64_t day_end_ms(int64_t day)
{
    return ((day + 1) * DAY_S + WESTERNMOST_ZONE_S) * 1000;
}

int day_of_week(int64_t day)
{
    return (int)((day + FIRST_WEEKDAY) % 7);
}

static const char *format_day(int64_t day, char date[DATE_SIZE])
{
    time_t seconds = (time_t)(day * DAY_S);
    struct tm parts;
    return strftime(date, DATE_SIZE, "%Y-%m-%d", gmtime_r(&seconds, &parts)) ? date : "";
}

json_t *day_to_json(int64_t day)
{
    char date[DATE_SIZE];
    return json_string(format_day(day, date));
}

bool day_parse(const char *date, int64_t *day)
{
    struct tm parts = {0};
    char again[DATE_SIZE];
    if (!strptime(date, "%Y-%m-%d", &parts))
        return false;
    *day = timegm(&parts) / DAY_S;
    return text_equal(format_day(*day, again), date);
}

bool day_from_command(const struct command *cmd, int64_t *day, struct error *err)
{
    const char *date = field_text(cmd->args, "date", NULL);
    int64_t today = *day = day_at(cmd->received_at_ms);
    char first[DATE_SIZE], last[DATE_SIZE];
    return !date || (day_parse(date, day) && *day >= today - ARCHIVE_DAYS && *day <= today + 1) ||
           error_field(err, "date", "date must be from %s to %s",
                       format_day(today - ARCHIVE_DAYS, first), format_day(today + 1, last));
}
