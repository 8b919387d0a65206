/* What a match tells those who are not looking: items for feeds, and a letter with the result. */
#include "engine/base/text.h"
#include "server/games/gomoku/decisions.h"
#include "server/games/gomoku/tactics/homework.h"

static const char *id_or_null(const struct player *player)
{
    return player->id[0] ? player->id : NULL;
}

void match_tell_turn(const struct room *room, const struct match *after, struct decision *out)
{
    const struct match *before = room->state;
    enum gomoku_color color = match_turn(after);
    const char *player = match_seat(after, color)->id;
    if (!color || !player[0] || after->opponent == OPPONENT_SELF ||
        (match_turn(before) && text_equal(match_seat(before, match_turn(before))->id, player)))
        return;
    decision_notify(out, player, "your_turn",
                    json_pack("{s:s, s:I, s:s*}", "color", gomoku_color_name(color), "seq",
                              (json_int_t)room->seq + (json_int_t)out->events.count, "from",
                              id_or_null(match_seat(after, gomoku_opponent(color)))));
}

void match_tell_challenges(const struct match *match, const struct player *by, struct decision *out)
{
    for (int i = 0; i < 2; i++)
        if (match->invited[i].id[0])
            decision_notify(out, match->invited[i].id, "challenge",
                            json_pack("{s:s, s:s, s:s, s:o}", "color", i ? "white" : "black",
                                      "from", by->id, "opponent",
                                      match_seated_or_invited(match, !i)->id, "terms",
                                      json_deep_copy(match->terms)));
}

void match_tell_ending(const struct room *room, const struct match *match, const json_t *result,
                       struct decision *out)
{
    const struct player *black = match_seated_or_invited(match, 0),
                        *white = match_seated_or_invited(match, 1);
    json_t *news = json_pack("{s:{s:s?, s:s?}, s:o}", "players", "black", id_or_null(black),
                             "white", id_or_null(white), "result", json_deep_copy(result));
    const char *told[] = {black->id, white->id, match->report_to[0] ? "" : room->common.owner.id};
    for (size_t i = 0; i < COUNT_OF(told); i++) {
        bool is_repeat = false;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_repeat |= text_equal(told[earlier], told[i]);
        if (told[i][0] && !is_repeat)
            decision_notify(out, told[i], "match_ended", json_deep_copy(news));
    }
    if (match->report_to[0]) {
        json_object_update_new(news, json_pack("{s:s, s:b, s:s?}", "match", room->id, "swapped",
                                               match->is_swapped, "turn",
                                               gomoku_color_name(match_turn(match))));
        decision_send(out, match->report_to, "match_ended", json_incref(news));
    }
    json_decref(news);
    homework_set(room, match, out);
}

void match_tell_rematch(const struct match *match, enum gomoku_color sender, const char *next,
                        struct decision *out)
{
    if (match_is_between_people(match))
        decision_notify(
            out, match_seat(match, gomoku_opponent(sender))->id, "rematch",
            json_pack("{s:s, s:s?}", "from", match_seat(match, sender)->id, "next", next));
}
