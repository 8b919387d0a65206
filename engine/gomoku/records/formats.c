#include "engine/gomoku/records/formats.h"

#include "engine/base/encoding.h"
#include "engine/gomoku/records/check.h"
#include "engine/gomoku/records/faults.h"
#include "engine/gomoku/records/sgf/charset.h"
#include "engine/gomoku/records/sgf/read.h"
#include "engine/gomoku/records/sgf/syntax.h"
#include "engine/gomoku/records/sgf/write.h"
#include "engine/gomoku/records/text/c5.h"
#include "engine/gomoku/records/text/link.h"
#include "engine/gomoku/records/text/moves.h"
#include "engine/gomoku/records/text/psq.h"

#include <stdio.h>

bool record_decode(const char *bytes, size_t size, const char *encoding, struct buffer *text,
                   struct error *err)
{
    return encoding ? encoding_decode(bytes, size, encoding, text, err)
                    : sgf_decode(bytes, size, text, err);
}

/* Each format is known by its sign. One may quote another's in a name or a comment, so the sign
 * that comes first decides. */
static bool read_any(const char *text, int game, struct record *record, struct error *err)
{
    struct text_reader reader = {plain_text_of(text), record, err};
    const char *plain = reader.plain.text, *sgf = sgf_find_tree(text);
    const char *psq = psq_find(plain), *c5 = c5_find(plain), *link = link_find(plain);
    const char *other = psq && (!c5 || psq < c5) ? psq : c5;
    bool is_sgf = sgf && (!other || sgf < text + reader.plain.offsets[other - plain]);
    record->format = is_sgf ? RECORD_SGF : other && other == psq ? RECORD_PSQ : RECORD_TEXT;
    record->games = !is_sgf;
    bool is_read = is_sgf                         ? sgf_read(text, game, record, err)
                   : record->format == RECORD_PSQ ? psq_read(&reader, psq)
                   : c5                           ? c5_read(&reader, c5)
                   : link                         ? link_read(&reader, link)
                                                  : move_text_read(&reader);
    plain_text_free(&reader.plain);
    return is_read;
}

bool record_read(const char *text, int game, struct record *record, struct error *err)
{
    if (!read_any(text, game, record, err))
        return false;
    if (game > record->games)
        return record_unreadable(err, FAULT("no_such_game"), "there is no game %d: the text has %d",
                                 game, record->games);
    if (record->games > 1) {
        char count[12];
        snprintf(count, sizeof count, "%d", record->games);
        record_note_add(record->notes, NOTE_OTHER_GAMES, count);
    }
    return record_settle_rule(record, err);
}

bool record_write(const struct record *record, enum record_format format, struct buffer *file,
                  struct error *err)
{
    if (format == RECORD_PSQ)
        return psq_write(record, file, err);
    if (format == RECORD_SGF)
        sgf_write(record, file);
    else
        move_text_write(record, file);
    return true;
}
