/* Worlds as bytes: the pattern files that people exchange, and the server's checkpoints. */
#pragma once

#include "engine/life/world.h"

enum life_format { LIFE_RLE, LIFE_MACROCELL, LIFE_PLAINTEXT };

enum { LIFE_CREDIT_SIZE = 200, LIFE_MAX_COMMENT_BYTES = 32768, LIFE_MAX_OMISSIONS = 12 };

/* A file's #N, #O and #C, or what its format has for them: UTF-8 with no control characters, but
 * for "\n" between the lines of `comments`. Each is NULL if there is none. */
struct life_credits {
    const char *name, *author; /* under LIFE_CREDIT_SIZE bytes when read */
    const char *comments;      /* at most LIFE_MAX_COMMENT_BYTES when read */
};

/* Something in a file that the world does not have. docs/life-engine.md lists the codes. */
struct life_omission {
    const char *code; /* of static lifetime */
    char detail[200]; /* a sentence in English */
};

/* What a file holds besides its cells. */
struct life_file_notes {
    struct life_credits credits;
    struct life_omission omissions[LIFE_MAX_OMISSIONS]; /* each code at most once */
    int omission_count;
};

void life_file_notes_free(struct life_file_notes *notes);

/* Only `memory_cap` is required. */
struct life_read_options {
    size_t memory_cap;
    const struct life_rule *rule;        /* replaces the file's */
    const char *encoding;                /* as for encoding_decode */
    const char *rule_source;             /* a rule file that comes with the pattern */
    const struct life_rule_shelf *shelf; /* for a rule that the file names and does not hold */
    const char *member;                  /* the pattern in a zip archive; else its first */
    /* Format 1 stored each stamp as it was typed, and replays it. Under this flag, every text
     * that it took gives the cells that it gave. */
    bool is_format_1_stamp;
};

/* Tells the format by content. A bad file gives NULL, with its line and cause. `notes` may be NULL,
 * and otherwise needs freeing after a success. */
struct life_world *life_file_read(const char *bytes, size_t size,
                                  const struct life_read_options *options,
                                  struct life_file_notes *notes, struct error *err);
/* For the program's own patterns: UTF-8, no notes, and no rule file but `rule`'s. */
struct life_world *life_world_read(const char *bytes, size_t size, const struct life_rule *rule,
                                   size_t memory_cap, struct error *err);

/* Fails with "bad_format" if `format` cannot hold the rule, as writing then does. */
bool life_format_suits(enum life_format format, const struct life_rule *rule, struct error *err);

struct life_write_options {
    enum life_format format;
    size_t max_size;
    const struct life_box *box; /* NULL for all the cells */
    struct life_credits credits;
    bool omits_rule_file; /* for a reader that will be given the rule */
};

/* Appends the file, with the rule's own file if it has one. Fails with "too_large". */
bool life_file_write(struct life_world *world, const struct life_write_options *options,
                     struct buffer *out, struct error *err);
/* The same without credits. */
bool life_world_write(struct life_world *world, enum life_format format, const struct life_box *box,
                      size_t max_size, struct buffer *out, struct error *err);

/* A checkpoint keeps the rule with its file, the generation and every cell's place. It is stored,
 * so every release reads what earlier ones wrote. Loading never refuses for `memory_cap`, which
 * applies from then on: it fails only with "bad_checkpoint", and only for what the bytes say. */
void life_world_save(struct life_world *world, struct buffer *out);
struct life_world *life_world_load(const char *bytes, size_t size, size_t memory_cap,
                                   struct error *err);
