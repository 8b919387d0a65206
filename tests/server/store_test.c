#include "server/games/games.h"
#include "server/store/migrate.h"
#include "tests/support/rig.h"

#include <limits.h>
#include <stdio.h>

static const int64_t day_ms = INT64_C(24) * 60 * 60 * 1000;

static struct db *open_file(const struct rig *rig, const char *name)
{
    char path[PATH_MAX];
    struct error err;
    snprintf(path, sizeof path, "%s/%s", rig->directory, name);
    struct db *db = db_open(path, true, &err);
    assert_non_null(db);
    return db;
}

static int64_t ask(struct db *db, const char *sql)
{
    int64_t answer = -1;
    struct error err;
    return db_query(db, db_read_integer, &answer, &err, sql, "") ? answer : -1;
}

TEST(a_migration_is_backed_up_first_and_a_failed_one_changes_nothing)
{
    struct rig *rig = rig_open();
    struct db *db = open_file(rig, "other.db");
    struct error err;
    struct embedded_file migrations[4] = {
        {"1.sql", "CREATE TABLE t (n); INSERT INTO t VALUES (7)"}};
    assert_true(migrate(db, rig->directory, migrations, &err));

    migrations[1] = (struct embedded_file){"2.sql", "UPDATE t SET n = n + 1"};
    migrations[2] = (struct embedded_file){"3.sql", "UPDATE missing SET n = 0"};
    assert_false(migrate(db, rig->directory, migrations, &err));
    assert_non_null(strstr(err.detail, "3.sql"));
    assert_int_equal(ask(db, "SELECT n FROM t"), 7);
    assert_int_equal(ask(db, "PRAGMA user_version"), 1);

    migrations[2].start = "UPDATE t SET n = n * 10";
    assert_true(migrate(db, rig->directory, migrations, &err));
    assert_int_equal(ask(db, "SELECT n FROM t"), 80);
    struct db *backup = open_file(rig, "backup-format-1-2.db");
    assert_int_equal(ask(backup, "SELECT n FROM t"), 7);
    db_close(backup);
    db_close(db);
    rig_close(rig);
}

/* Skips the sweeps between, which rig_pass() would run one by one. */
static void leap(struct rig *rig, int64_t duration_ms)
{
    rig->now_ms += duration_ms;
    rig_pass(rig, 10000);
}

static void expect_identity(void *context, uint64_t ticket, const struct identity *identity,
                            const struct error *err)
{
    (void)context, (void)ticket, (void)err;
    assert_non_null(identity);
}

TEST(only_unvisited_guest_rooms_expire_and_downtime_does_not_count)
{
    struct rig *rig = rig_open();
    struct db *db = open_file(rig, "gridhall.db");
    struct error err;
    assert_true(
        db_script(db,
                  "INSERT INTO players (id, name, created_ms, login) VALUES"
                  " ('guest', '', 0, NULL), ('regular', '', 0, NULL), ('member', '', 0, 'member')",
                  &err));
    char digest[DIGEST_SIZE];
    secret_digest("token", digest);
    assert_true(db_insert_token(db, &(struct token_row){digest, "id", "regular"}, 0, &err));
    db_close(db);
    char abandoned[ID_SIZE], visited[ID_SIZE], kept[ID_SIZE], joint[ID_SIZE], unopened[ID_SIZE];
    assert_int_equal(rig_create(rig, &life_game, "regular", NULL, unopened), 201);
    assert_int_equal(rig_create(rig, &life_game, "guest", NULL, joint), 201);
    assert_int_equal(rig_send(rig, "member", joint, "edit", json_of("{'set':[[0,0]]}")), 200);
    assert_int_equal(rig_create(rig, &life_game, "guest", NULL, abandoned), 201);
    assert_int_equal(rig_create(rig, &life_game, "guest", NULL, visited), 201);
    assert_int_equal(rig_create(rig, &life_game, "member", NULL, kept), 201);
    rig_restart(rig, 365 * day_ms);
    rig->hall.expiry_days = 30;

    leap(rig, 20 * day_ms);
    assert_int_equal(rig_query(rig, NULL, visited, "", NULL), 200);
    identities_resolve(&rig->hall.identities, "token", expect_identity, NULL, 0);
    rig_pass(rig, 10000);
    leap(rig, 20 * day_ms);
    assert_int_equal(rig_query(rig, NULL, joint, "", NULL), 200);
    assert_int_equal(rig_query(rig, NULL, unopened, "", NULL), 200);
    assert_int_equal(rig_query(rig, NULL, abandoned, "", NULL), 404);
    assert_int_equal(rig_query(rig, NULL, visited, "", NULL), 200);
    assert_int_equal(rig_query(rig, NULL, kept, "", NULL), 200);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_migration_is_backed_up_first_and_a_failed_one_changes_nothing),
        cmocka_unit_test(only_unvisited_guest_rooms_expire_and_downtime_does_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
