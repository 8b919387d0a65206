-- The processes that serve a site together. A single process has no row.
CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    -- Its last heartbeat, by the database's clock and by the site's running clock.
    alive_ms INTEGER NOT NULL,
    running_ms INTEGER NOT NULL,
    -- How long it has been unable to take commands while the site could, and when that last ended.
    downtime_ms INTEGER NOT NULL,
    resumed_ms INTEGER NOT NULL
) WITHOUT ROWID;

-- The node that has claimed the room. Each claim and release raises `epoch`.
ALTER TABLE rooms ADD COLUMN node TEXT REFERENCES nodes;
ALTER TABLE rooms ADD COLUMN epoch INTEGER NOT NULL DEFAULT 0;
-- A room's downtime is the sum of the site's, its node's and this.
ALTER TABLE rooms ADD COLUMN downtime_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN resumed_ms INTEGER NOT NULL DEFAULT 0;
-- Events up to `trimmed_seq` are gone. `log_bytes` is the sum of the rest's `size`, which is 0 for
-- those of format 1, so that an upgrade brings no room nearer to its retention or a quota.
ALTER TABLE rooms ADD COLUMN trimmed_seq INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN log_bytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rooms_by_node ON rooms (node) WHERE node IS NOT NULL;
CREATE INDEX rooms_by_owner ON rooms (owner);

-- Every player whom a room names has a row. `stake` is an enum stake; `is_listed` puts the room in
-- their own lists.
ALTER TABLE members ADD COLUMN stake INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN is_listed INTEGER NOT NULL DEFAULT 1;
UPDATE members SET stake = 1 WHERE (player, room) IN
    (SELECT actor, room FROM events WHERE type = 'written');
UPDATE members SET stake = 2 WHERE (player, room) IN (SELECT owner, number FROM rooms);
UPDATE members SET stake = 2 WHERE (player, room) IN
    (SELECT player, room FROM
        (SELECT data ->> '$.player.id' AS player, room, data ->> '$.role' AS role, max(seq)
         FROM events WHERE type = 'granted' AND json_valid(data) GROUP BY 1, 2)
     WHERE role = 'editor');
INSERT OR IGNORE INTO members (player, room, has_role, is_listed)
    SELECT secret ->> '$.author.id', room, 0, 0 FROM events
    WHERE type = 'composed' AND json_valid(secret) AND secret ->> '$.author.id' <> '';

-- An account's name, folded like `login_key`.
ALTER TABLE players ADD COLUMN name_key TEXT;
-- A guest's last visit, to the day, on the running clock.
ALTER TABLE players ADD COLUMN visited_ms INTEGER NOT NULL DEFAULT 0;
-- The id of the invitation that admitted them.
ALTER TABLE players ADD COLUMN admitted_by TEXT;
-- At least what their rooms take. It is counted afresh when it passes the quota.
ALTER TABLE players ADD COLUMN stored_bytes INTEGER NOT NULL DEFAULT 0;
-- Deleted, or merged into an account. The row stays to refuse what they had under way.
ALTER TABLE players ADD COLUMN is_gone INTEGER NOT NULL DEFAULT 0;
UPDATE players SET visited_ms =
    coalesce((SELECT value FROM settings WHERE name = 'alive_ms'), 0) -
    coalesce((SELECT value FROM settings WHERE name = 'downtime_ms'), 0);
UPDATE players SET name_key = lower(trim(name)) WHERE login IS NOT NULL;
CREATE INDEX accounts_by_name ON players (name_key) WHERE name_key IS NOT NULL;
DROP INDEX admins;
DROP INDEX banned_players;
CREATE INDEX admins ON players (id) WHERE is_admin = 1;
CREATE INDEX banned_players ON players (id) WHERE is_banned = 1;

-- Commands that a committed transaction owes to other rooms. With a `kind`, one makes its room.
CREATE TABLE letters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    batch TEXT NOT NULL, -- shared by those of one transaction
    room TEXT NOT NULL,
    kind TEXT,
    name TEXT NOT NULL,
    sender TEXT, -- a player as JSON, or NULL for the server
    args TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due_ms INTEGER NOT NULL
);
CREATE INDEX letters_by_room ON letters (room, id);
CREATE INDEX letters_by_batch ON letters (batch);

-- The last minutes' changes to players and tokens, for a node that missed the broadcast.
CREATE TABLE identity_changes (
    id TEXT PRIMARY KEY,
    kind INTEGER NOT NULL, -- an enum identity_change_kind
    player TEXT NOT NULL,
    token TEXT NOT NULL,
    at_ms INTEGER NOT NULL
) WITHOUT ROWID;

-- What concerns `reader`, or a player whom they manage. `id` is the cursor, so the row with the
-- highest is never deleted.
CREATE TABLE feed (
    id INTEGER PRIMARY KEY,
    reader TEXT NOT NULL,
    at_ms INTEGER NOT NULL,
    item TEXT NOT NULL
);
CREATE INDEX feed_by_reader ON feed (reader, id);
-- Where several transactions commit at once, ids do not appear in order, and a reader could pass one
-- that is yet to come. So items wait here until one transaction at a time moves them to the feed.
CREATE TABLE feed_queue (
    id INTEGER PRIMARY KEY,
    reader TEXT NOT NULL,
    at_ms INTEGER NOT NULL,
    item TEXT NOT NULL
);

-- The account that made this player for one of its own users, and its name for that user.
ALTER TABLE players ADD COLUMN manager TEXT;
ALTER TABLE players ADD COLUMN external_id TEXT;
CREATE UNIQUE INDEX managed_players ON players (manager, external_id) WHERE manager IS NOT NULL;

-- Secrets that sign a player in, once.
CREATE TABLE sign_in_links (
    digest TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    expires_ms INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE webhooks (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    url TEXT NOT NULL,
    types TEXT, -- a JSON array, or NULL for all
    secret TEXT NOT NULL,
    created_ms INTEGER NOT NULL,
    -- It is done with its owner's feed up to `cursor`, and has tried the next item so often.
    cursor INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    -- Until then it waits to try again, or a node is sending for it.
    due_ms INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX webhooks_by_owner ON webhooks (owner);

CREATE TABLE webhook_deliveries (
    id INTEGER PRIMARY KEY,
    webhook TEXT NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    delivery TEXT NOT NULL -- JSON
);
CREATE INDEX deliveries_by_webhook ON webhook_deliveries (webhook, id);

ALTER TABLE players ADD COLUMN is_bot INTEGER NOT NULL DEFAULT 0;

CREATE TABLE blocks (
    player TEXT NOT NULL,
    blocked TEXT NOT NULL,
    PRIMARY KEY (player, blocked)
) WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Ratings, deviations and volatilities are in billionths, here and below.
CREATE TABLE ratings (
    player TEXT NOT NULL,
    rule TEXT NOT NULL,
    rating INTEGER NOT NULL,
    deviation INTEGER NOT NULL,
    volatility INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player, rule)
) WITHOUT ROWID;

-- The last rating of each UTC day on which it changed.
CREATE TABLE rating_days (
    player TEXT NOT NULL,
    rule TEXT NOT NULL,
    at_ms INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    deviation INTEGER NOT NULL,
    PRIMARY KEY (player, rule, at_ms)
) WITHOUT ROWID;

-- A match as each of its players' profiles counts it.
CREATE TABLE results (
    player TEXT NOT NULL,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    is_white INTEGER NOT NULL,
    opponent TEXT NOT NULL, -- empty for the AI
    rule TEXT NOT NULL,
    opening TEXT NOT NULL,
    score INTEGER, -- in half points, or NULL while it runs
    is_rated INTEGER NOT NULL DEFAULT 0,
    is_kept INTEGER NOT NULL DEFAULT 0, -- even if the player unlists the match
    rating INTEGER,
    deviation INTEGER,
    rating_after INTEGER,
    PRIMARY KEY (player, room)
) WITHOUT ROWID;
CREATE INDEX results_by_room ON results (room);

-- Format 1's matches. With the first stone in the centre and the second at (slant, 1) from it, the
-- third names one of Renju's 26 openings.
WITH named (name, slant, x, y) AS (VALUES
    ('kansei', 0, 0, 2), ('keigetsu', 0, 1, 2), ('sosei', 0, 2, 2), ('kagetsu', 0, 1, 1),
    ('zangetsu', 0, 2, 1), ('ugetsu', 0, 1, 0), ('kinsei', 0, 2, 0), ('shogetsu', 0, 0, -1),
    ('kyugetsu', 0, 1, -1), ('shingetsu', 0, 2, -1), ('zuisei', 0, 0, -2), ('sangetsu', 0, 1, -2),
    ('yusei', 0, 2, -2), ('chosei', 1, 2, 2), ('kyogetsu', 1, 2, 1), ('kosei', 1, 2, 0),
    ('suigetsu', 1, 2, -1), ('ryusei', 1, 2, -2), ('ungetsu', 1, 1, 0), ('hogetsu', 1, 1, -1),
    ('rangetsu', 1, 1, -2), ('gingetsu', 1, 0, -1), ('myojo', 1, 0, -2), ('shagetsu', 1, -1, -1),
    ('meigetsu', 1, -1, -2), ('suisei', 1, -2, -2)),
symmetries (a, b, c, d) AS (VALUES (1, 0, 0, 1), (-1, 0, 0, 1), (1, 0, 0, -1), (-1, 0, 0, -1),
    (0, 1, 1, 0), (0, -1, 1, 0), (0, 1, -1, 0), (0, -1, -1, 0)),
colors (color, other) AS (VALUES ('black', 'white'), ('white', 'black')),
matches AS MATERIALIZED (SELECT number, summary, ((summary ->> 'size') + 1) / 2 AS middle
    FROM rooms WHERE kind = 'match' AND status IN ('playing', 'over') AND json_valid(summary)),
starts AS (SELECT number, summary,
    unicode(summary ->> '$.moves[0]') - 96 - middle AS x1,
    substr(summary ->> '$.moves[0]', 2) - middle AS y1,
    unicode(summary ->> '$.moves[1]') - 96 - middle AS x2,
    substr(summary ->> '$.moves[1]', 2) - middle AS y2,
    unicode(summary ->> '$.moves[2]') - 96 - middle AS x3,
    substr(summary ->> '$.moves[2]', 2) - middle AS y3 FROM matches)
INSERT OR IGNORE INTO results (player, room, is_white, opponent, rule, opening, score)
SELECT summary -> 'players' -> color ->> 'id', number, color = 'white',
    coalesce(summary -> 'players' -> other ->> 'id', ''), summary ->> 'rule',
    coalesce((SELECT name FROM named, symmetries WHERE x1 = 0 AND y1 = 0
        AND (summary ->> 'size') % 2 = 1
        AND (summary ->> 'rule' = 'renju' OR summary ->> 'opening' IN ('soosyrv8', 'taraguchi10'))
        AND (a * x2 + b * y2, c * x2 + d * y2) = (slant, 1)
        AND (a * x3 + b * y3, c * x3 + d * y3) = (x, y)), summary ->> 'opening'),
    CASE WHEN summary ->> 'result' IS NOT NULL THEN
        CASE summary ->> '$.result.winner' WHEN color THEN 2 WHEN other THEN 0 ELSE 1 END END
FROM starts, colors
WHERE summary -> 'players' -> color ->> 'id' IS NOT NULL AND summary ->> 'opponent' <> 'self'
    AND coalesce(summary ->> '$.result.reason', '') NOT IN ('aborted', 'expired');

-- An account's recovery code, and an admin's link, either of which sets its password.
CREATE TABLE recoveries (
    player TEXT NOT NULL,
    is_link INTEGER NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    expires_ms INTEGER NOT NULL,
    PRIMARY KEY (player, is_link)
) WITHOUT ROWID;

-- What a player has done with a day's crossword. It outlives their copy. `day` counts from 1970.
CREATE TABLE dailies (
    player TEXT NOT NULL,
    language TEXT NOT NULL,
    day INTEGER NOT NULL,
    opened_ms INTEGER NOT NULL,
    solved_ms INTEGER NOT NULL, -- 0 until then
    elapsed_ms INTEGER NOT NULL,
    aids INTEGER NOT NULL, -- bits of enum daily_aid
    revealed_columns INTEGER NOT NULL,
    PRIMARY KEY (player, language, day)
) WITHOUT ROWID;
CREATE INDEX unaided_dailies ON dailies (language, day) WHERE aids = 0 AND solved_ms > 0;
ALTER TABLE players ADD COLUMN lists_dailies INTEGER NOT NULL DEFAULT 0;

-- A copy's alias is 'daily-YYYY-MM-DD-LL-PLAYER'. Format 1 did not keep what help was used.
INSERT OR IGNORE INTO dailies
    SELECT owner, substr(alias, 18, 2), unixepoch(substr(alias, 7, 10)) / 86400, created_ms,
        iif(status = 'solved', updated_ms, 0),
        iif(status = 'solved' AND json_valid(summary), coalesce(summary ->> '$.timer.elapsed_ms', 0), 0),
        16, 0
    FROM rooms WHERE alias LIKE 'daily-%' AND owner <> '';
