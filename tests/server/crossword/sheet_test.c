#include "server/games/crossword/solve/copies.h"
#include "server/games/crossword/solve/sheet.h"
#include "server/games/games.h"
#include "tests/support/rig.h"

enum { DAY_MS = 24 * 60 * 60 * 1000 };

/* 1 across is ABCD and crosses the seam; 1 down is AEF. */
static const char composition[] =
    "{'author':{'id':'eve','name':'eve'},'puzzle':{'length':6,'width':3,"
    "'rows':['####AB','####E#','CD##F#'],'entries':["
    "{'number':1,'direction':'across','cells':[[4,0],[5,0],[0,2],[1,2]],'clue':'First'},"
    "{'number':1,'direction':'down','cells':[[4,0],[4,1],[4,2]],'clue':'Second'}]}}";

static bool decide_fixture(const struct room *room, const struct command *cmd, struct decision *out,
                           struct error *err)
{
    (void)room, (void)cmd, (void)err;
    events_add(&out->events, "composed", NULL, json_of("%s", composition));
    return true;
}

struct desk {
    struct rig *rig;
    char id[ID_SIZE];
};

/* A room that ann owns, with a puzzle that eve wrote. */
static struct desk open_desk(void)
{
    static const struct command_spec spec = {"create", ACCESS_WATCHER, NULL, decide_fixture};
    struct desk desk = {rig_open()};
    struct command *cmd = rig_command(desk.rig, "ann", NULL, NULL, NULL);
    cmd->game = &crossword_game;
    cmd->spec = &spec;
    hall_create(&desk.rig->hall, cmd);
    rig_settle(desk.rig);
    TEXT_COPY(desk.id, field_text(desk.rig->body, "id", ""));
    return desk;
}

static void submit(struct desk *desk, const char *actor, const char *name, const char *args)
{
    if (rig_send(desk->rig, actor, desk->id, name, json_of("%s", args)) != 200)
        fail_msg("%s %s: %s", name, args, field_text(desk->rig->body, "detail", ""));
}

static void expect(const struct desk *desk, const char *field, const char *wanted)
{
    json_t *json = json_of("%s", wanted), *found = json_object_get(desk->rig->body, field);
    if (!json_equal(json, found))
        fail_msg("%s is %s", field, json_dumps(found, JSON_ENCODE_ANY));
    json_decref(json);
}

static int64_t elapsed_ms(const struct desk *desk)
{
    return field_integer(json_object_get(desk->rig->body, "timer"), "elapsed_ms", -1);
}

TEST(marks_follow_pencil_check_and_reveal)
{
    struct desk desk = open_desk();
    submit(&desk, "bob", "write",
           "{'cells':[{'x':4,'y':0,'letter':'a','pencil':true},{'x':0,'y':2,'letter':'ж'},"
           "{'x':4,'y':1,'letter':'ｘ','pencil':true}]}");
    expect(&desk, "rows", "['####A.','####X#','Ж.##.#']");
    submit(&desk, "bob", "check", "{'scope':'entry','number':1,'direction':'across'}");
    expect(&desk, "marks", "{'pencilled':[[4,1]],'right':[[4,0]],'wrong':[[0,2]],'revealed':[]}");

    /* The same letter keeps its verdict, and another loses it. */
    submit(&desk, "bob", "write",
           "{'cells':[{'x':4,'y':0,'letter':'A'},{'x':0,'y':2,'letter':'C'}]}");
    submit(&desk, "ann", "reveal", "{'scope':'entry','x':4,'y':2}");
    expect(&desk, "rows", "['####A.','####E#','C.##F#']");
    expect(&desk, "marks",
           "{'pencilled':[],'right':[[4,0],[4,1],[4,2]],'wrong':[],'revealed':[[4,1],[4,2]]}");

    submit(&desk, "ann", "write", "{'cells':[{'x':5,'y':0,'letter':'B'}]}");
    submit(&desk, "ann", "reveal", "{'scope':'cell','x':1,'y':2}");
    assert_true(field_boolean(desk.rig->body, "solved", false));
    expect(&desk, "solvers",
           "[{'id':'bob','name':'bob','letters':2},{'id':'ann','name':'ann','letters':1}]");
    assert_int_equal(
        rig_send(desk.rig, "ann", desk.id, "write", json_of("{'cells':[{'x':5,'y':0}]}")), 409);
    rig_close(desk.rig);
}

TEST(refusals_name_their_field_and_change_nothing)
{
    static const struct {
        const char *name, *args, *field;
    } cases[] = {
        {"write", "{'cells':[{'x':4,'y':0,'letter':'A'},{'x':0,'y':0,'letter':'A'}]}",
         "cells[1].x"},
        {"write", "{'cells':[{'x':6,'y':0,'letter':'A'}]}", "cells[0].x"},
        {"write", "{'cells':[{'x':4,'y':3,'letter':'A'}]}", "cells[0].y"},
        {"write", "{'cells':[{'x':4,'y':0,'letter':'AB'}]}", "cells[0].letter"},
        {"write", "{'cells':[{'x':4,'y':0,'letter':'#'}]}", "cells[0].letter"},
        {"check", "{'scope':'cell'}", "x"},
        {"check", "{'scope':'cell','x':4}", "y"},
        {"check", "{'scope':'row'}", "scope"},
        {"reveal", "{'scope':'entry'}", "number"},
        {"reveal", "{'scope':'entry','number':2,'direction':'down'}", "number"},
        {"reveal", "{'scope':'entry','number':1}", "direction"},
        {"reveal", "{'scope':'entry','x':5,'y':0,'direction':'down'}", "direction"},
    };
    struct desk desk = open_desk();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int status =
            rig_send(desk.rig, "ann", desk.id, cases[i].name, json_of("%s", cases[i].args));
        const char *field = field_text(desk.rig->body, "field", "");
        if (status != 422 || !text_equal(field, cases[i].field))
            fail_msg("%s %s: %d for \"%s\"", cases[i].name, cases[i].args, status, field);
    }
    rig_query(desk.rig, "ann", desk.id, "", NULL);
    assert_int_equal(field_integer(desk.rig->body, "seq", 0), 2);
    rig_close(desk.rig);
}

TEST(the_timer_skips_pauses_and_long_silences)
{
    static const char letter[] = "{'cells':[{'x':4,'y':0,'letter':'A'}]}";
    struct desk desk = open_desk();
    rig_pass(desk.rig, 5000);
    submit(&desk, "ann", "write", letter);
    assert_int_equal(elapsed_ms(&desk), 0);
    rig_pass(desk.rig, 7000);
    submit(&desk, "bob", "pause", "{}");
    rig_pass(desk.rig, 9000);
    submit(&desk, "ann", "resume", "{}");
    assert_int_equal(elapsed_ms(&desk), 7000);
    rig_restart(desk.rig, DAY_MS);
    submit(&desk, "ann", "write", letter);
    rig_pass(desk.rig, 1000);
    submit(&desk, "ann", "reveal", "{'scope':'puzzle'}");
    expect(&desk, "timer", "{'elapsed_ms':308000,'since_ms':null,'idle_ms':300000}");
    rig_close(desk.rig);
}

TEST(a_snapshot_restores_the_whole_view)
{
    struct desk desk = open_desk();
    for (int i = 0; i < 130; i++)
        submit(&desk, "bob", "write", "{'cells':[{'x':4,'y':0,'letter':'Z','pencil':true}]}");
    submit(&desk, "ann", "check", "{'scope':'puzzle'}");
    submit(&desk, "ann", "reveal", "{'scope':'cell','x':5,'y':0}");
    json_t *before = json_deep_copy(desk.rig->body);
    rig_restart(desk.rig, 0);
    rig_query(desk.rig, "ann", desk.id, "", NULL);
    const struct room *room = table_get(&desk.rig->hall.rooms, desk.id);
    assert_int_equal(room->stored.snapshot_seq, room->seq);
    json_object_set(before, "now_ms", json_object_get(desk.rig->body, "now_ms"));
    assert_true(json_equal(before, desk.rig->body));
    json_decref(before);
    rig_close(desk.rig);
}

static void call(struct rig *rig, void (*answer)(struct hall *, struct command *),
                 const char *actor, json_t *args)
{
    const struct service_spec *service = crossword_game.services;
    while (service->answer != answer)
        service++;
    rig->hall.games = all_games; /* a service names the game itself, not the rig's copy of it */
    rig->status = 0;
    hall_serve(&rig->hall, service, rig_command(rig, actor, NULL, NULL, args));
}

static int serve(struct rig *rig, void (*answer)(struct hall *, struct command *),
                 const char *actor, json_t *args)
{
    call(rig, answer, actor, args);
    rig_settle(rig);
    return rig->status;
}

TEST(the_owner_of_a_copy_is_not_its_author)
{
    struct desk desk = open_desk();
    assert_int_equal(serve(desk.rig, copy_answer, "bob", json_of("{'source':'%s'}", desk.id)), 201);
    const struct room *copy =
        table_get(&desk.rig->hall.rooms, field_text(desk.rig->body, "id", ""));
    assert_false(sheet_shows_solution(copy->state, &(struct player){"bob"}));
    assert_false(sheet_shows_solution(copy->state, &(struct player){""}));
    assert_true(sheet_shows_solution(copy->state, &(struct player){"eve"}));
    rig_close(desk.rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_follow_pencil_check_and_reveal),
        cmocka_unit_test(refusals_name_their_field_and_change_nothing),
        cmocka_unit_test(the_timer_skips_pauses_and_long_silences),
        cmocka_unit_test(a_snapshot_restores_the_whole_view),
        cmocka_unit_test(the_owner_of_a_copy_is_not_its_author),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
