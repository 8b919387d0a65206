import assert from "node:assert/strict";
import { describe, test, after, before } from "node:test";
import { classroom } from "../../support/classroom.mjs";
import { Caller, eventually, Server, serverFor } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const server = new Server();
const statusOf = async (caller, path) => (await caller.request("GET", path)).status;
const wrongAt = (places) => ({ cells: places.map(([x, y]) => ({ x, y, letter: "Q" })) });
const rowOf = ({ pupils }, { player }) => pupils.find((row) => row.player.id === player.id);
const arcOf = ({ classwork }, { player }) => rowOf(classwork, { player }).arc;

// Several wait for a report, so they run side by side.
describe("assignments", { concurrency: true }, () => {
  before(() => server.start());
  after(() => server.stop());

  test("a pupil gets one grid, which only they and the teacher see", async () => {
    const { teacher, assignment, path, join, results } = await classroom(server);
    const ann = await server.guest("Ann");
    await ann.refused(`${path}/join`, { invite: assignment.watch_invite }, 403, "bad_invite");
    const taps = await Promise.all(
      [1, 2, 3].map(() => ann.post(`${path}/join`, { invite: assignment.invite })),
    );
    const [{ crossword }] = taps;
    assert.deepEqual(new Set(taps.map((view) => view.crossword)), new Set([crossword]));
    const bob = await join("Bob");
    assert.deepEqual(
      (await results()).pupils.map((row) => [row.player.name, row.crossword, row.solved]),
      [
        ["Ann", crossword, false],
        ["Bob", bob.crossword, false],
      ],
    );
    for (const part of ["", "/events", "/export?format=ipuz", "/picture"])
      assert.equal(await statusOf(ann, bob.grid + part), 403, part);
    await bob.refused(`${bob.grid}/share`, { visibility: "public" }, 403);
    await bob.refused(`${bob.grid}/grant`, { player: ann.player.id, role: "viewer" }, 403);
    assert.equal((await bob.get(bob.grid)).invite, undefined);
    assert.equal((await teacher.get(bob.grid)).classwork.assignment, assignment.id);

    await ann.refused(`${path}/enter`, { invite: assignment.invite }, 403, "bad_invite");
    assert.equal(await statusOf(ann, `${path}/export`), 403);
    const seen = JSON.stringify([await ann.get(path), await ann.get(`${path}/events`)]);
    for (const secret of ["Bob", bob.player.id, bob.crossword, assignment.invite])
      assert.ok(!seen.includes(secret), secret);
    assert.equal((await teacher.get("/crosswords?scope=mine")).items.length, 1);
    assert.equal((await ann.get("/assignments?scope=mine")).items[0].id, assignment.id);
    await teacher.refused(`${path}/join`, { invite: assignment.invite }, 409, "is_teacher");
  });

  test("nothing gets round a teacher who allows no help", async () => {
    // Greek answers with English clues: any Greek capital that comes back is a leak.
    const greek = (word) =>
      word.replace(/[A-Z]/g, (c) => "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩϘϜ"[c.charCodeAt() - 65]);
    const size = { length: 12, width: 5, seed: 7 };
    const { entries } = await server.nobody.post("/crossword/generate", size);
    const words = entries.map(({ answer }, i) => ({ answer: greek(answer), clue: `Clue ${i}` }));
    const room = await classroom(server, {}, { ...size, words, words_as: "vocabulary" });
    const { teacher, source, path } = room;
    const ann = await room.join("Ann");
    const socket = await Socket.open(ann);
    const seen = [
      await socket.subscribe(ann.crossword),
      await socket.subscribe(room.assignment.id),
    ];
    socket.send({ op: "watch", room: ann.crossword });
    seen.push(await socket.take({ type: "outline" }));
    await ann.post(`${ann.grid}/write`, wrongAt(room.everywhere));

    for (const help of ["check", "reveal"])
      await ann.refused(`${ann.grid}/${help}`, { scope: "puzzle" }, 403, "help_forbidden");
    const { copy_invite } = await teacher.get(`/crosswords/${source.id}`);
    for (const route of ["/crosswords/copy", "/assignments"]) {
      seen.push(await ann.refused(route, { source: ann.crossword }, 403, "assigned"));
      await ann.refused(route, { source: source.id }, 403, "private_room");
    }
    for (const format of ["svg", "ipuz"]) {
      const file = `${ann.grid}/export?format=${format}`;
      assert.equal(await statusOf(ann, `${file}&letters=solution`), 403);
      seen.push(await ann.get(file), await ann.get(`${file}&letters=progress`));
      assert.match(JSON.stringify(await teacher.get(`${file}&letters=solution`)), /[Α-Ω]/);
    }
    const ipuz = await ann.get(`${ann.grid}/export?format=ipuz`);
    const imported = await ann.post("/crosswords/import", { ipuz });
    await ann.refused(`/crosswords/${imported.id}/reveal`, { scope: "puzzle" }, 409, "no_solution");
    await ann.refused("/assignments", { source: imported.id }, 409, "no_solution");
    seen.push(await ann.post("/drafts", { ipuz }));
    await eventually(async () => rowOf(await room.results(), ann).filled);
    for (const one of [path, ann.grid])
      seen.push(await ann.get(one), await ann.get(`${one}/events`));
    seen.push(await ann.get("/assignments"), await ann.get("/crosswords?scope=mine"));
    const text = JSON.stringify([seen, socket.messages]);
    assert.doesNotMatch(text, /[Α-ΩϘϜ]/);
    assert.ok(!text.includes(source.id) && !text.includes(copy_invite));
    await socket.close();
  });

  test("a source is made private only where that wrongs nobody", async () => {
    const [teacher, friend] = [await server.guest(), await server.guest()];
    const { id, entries } = await teacher.post("/crosswords", { length: 8, width: 3 });
    async function visibilityAfter(caller, terms) {
      await caller.post("/assignments", { source: id, ...terms });
      return (await teacher.get(`/crosswords/${id}`)).visibility;
    }
    assert.equal(await visibilityAfter(friend), "unlisted");
    await friend.refused("/assignments", { source: id, hide_source: true }, 422);
    assert.equal(await visibilityAfter(teacher, { reveal: true }), "unlisted");
    await friend.post(`/crosswords/${id}/write`, wrongAt(entries[0].cells));
    assert.equal(await visibilityAfter(teacher), "unlisted");
    assert.equal(await visibilityAfter(teacher, { hide_source: true }), "private");
  });

  test("the teacher follows progress, help and the words that stall", async () => {
    const room = await classroom(server, { reveal: true });
    const { teacher, solution, rightAt, everywhere, results } = room;
    const [ann, bob, cy] = [await room.join("Ann"), await room.join("Bob"), await room.join("Cy")];
    const hard = solution.entries.at(-1);
    const alone = hard.cells.filter(
      (place) =>
        solution.entries.filter(({ cells }) => cells.some((at) => `${at}` === `${place}`))
          .length === 1,
    );
    await ann.post(`${ann.grid}/write`, {
      cells: [...rightAt(everywhere).cells, ...wrongAt(alone).cells],
    });
    await ann.post(`${ann.grid}/check`, { scope: "puzzle" });
    await bob.post(
      `${bob.grid}/write`,
      rightAt(everywhere.filter((place) => !hard.cells.some((at) => `${at}` === `${place}`))),
    );
    const { timer } = await bob.post(`${bob.grid}/reveal`, { scope: "puzzle" });
    const finished = rowOf(await results(), bob);
    assert.deepEqual(
      [finished.solved, finished.right, finished.reveals, finished.revealed, finished.elapsed_ms],
      [true, everywhere.length, 1, hard.cells.length, timer.elapsed_ms],
    );
    const { items } = await teacher.get("/feed");
    assert.deepEqual(
      items.map(({ type, room, from }) => [type, room, from.name]),
      [["puzzle_solved", bob.crossword, "Bob"]],
    );

    await eventually(async () => rowOf(await results(), ann).checks);
    const view = await results();
    const { filled, right, checks } = rowOf(view, ann);
    assert.deepEqual([filled, right, checks], [everywhere.length, filled - alone.length, 1]);
    assert.equal(rowOf(view, cy).active_ms, null);
    const [word] = view.words;
    assert.deepEqual(
      [word.answer, word.right, word.wrong, word.revealed, word.open],
      [hard.answer, 0, 1, 1, 0],
    );
    assert.equal(word.mean_ms, timer.elapsed_ms);
    assert.equal(word.guesses[0].word.replace(/[^Q]/g, "").length, alone.length);
    assert.equal(view.words.at(-1).right, 2);
  });

  test("names stay text in the CSV", async () => {
    const { teacher, path, join, solution } = await classroom(server);
    const names = ["=1+1", "007", '王小明, "Ming"', "a;@b", "＝A1", "May 2", "True", "Maya 2"];
    for (const name of names) await join(name);
    const { headers, body } = await teacher.request("GET", `${path}/export?format=csv`);
    assert.match(headers.get("content-type"), /^text\/csv/);
    assert.deepEqual(
      body.split("\r\n").map((line) => /^"(?:[^"]|"")*"/.exec(line)?.[0]),
      [
        '"Name"',
        `"'=1+1"`,
        `"'007"`,
        '"王小明, ""Ming"""',
        `"a;'@b"`,
        `"'＝A1"`,
        `"'May 2"`,
        `"'True"`,
        '"Maya 2"',
        undefined,
      ],
    );
    const words = await teacher.get(`${path}/export?table=words&language=zh`);
    assert.ok(words.startsWith('"答案"') && words.includes(`"${solution.entries[0].answer}"`));
  });

  test("rules, removal and deletion reach the grids", async () => {
    const { teacher, assignment, path, join, everywhere, results } = await classroom(server);
    const [ann, bob] = [await join("Ann"), await join("Bob")];
    await teacher.post(`${path}/rules`, { check: true });
    await ann.post(`${ann.grid}/check`, { scope: "puzzle" });
    await ann.refused(`${ann.grid}/reveal`, { scope: "puzzle" }, 403, "help_forbidden");
    assert.equal((await teacher.post(`${path}/rules`, { closed: true })).check, true);
    await ann.refused(`${ann.grid}/write`, wrongAt(everywhere), 409, "assignment_closed");
    const late = await server.guest();
    await late.refused(`${path}/join`, { invite: assignment.invite }, 409, "assignment_closed");
    await teacher.post(`${path}/rules`, { closed: false });
    await ann.post(`${ann.grid}/write`, wrongAt(everywhere));

    await teacher.post(`${path}/remove`, { player: bob.player.id });
    assert.equal(await statusOf(bob, bob.grid), 404);
    await teacher.post(`${path}/share`, { new_invites: true });
    await bob.refused(`${path}/join`, { invite: assignment.invite }, 403, "bad_invite");

    await teacher.post(`${ann.grid}/delete`);
    await ann.post("/me", { name: "Anna" });
    const { crossword } = await ann.post(`${path}/join`);
    assert.equal((await ann.get(`/crosswords/${crossword}`)).classwork.check, true);
    assert.deepEqual(
      (await results()).pupils.map((row) => [row.player.name, row.crossword]),
      [["Anna", crossword]],
    );
    await teacher.post(`${path}/delete`);
    assert.equal(await statusOf(ann, `/crosswords/${crossword}`), 404);
  });

  test("a pupil who signs in keeps their grid, and one who is deleted loses their name", async () => {
    const { path, join, results, rightAt, everywhere } = await classroom(server);
    const account = { login: "carol", password: "a long password" };
    await (await server.guest()).post("/account", account);
    const [guest, bob] = [await join("Carol's phone"), await join("Bob")];
    const carol = new Caller(server, await guest.post("/sessions", account));
    assert.equal((await carol.post(`${path}/join`)).crossword, guest.crossword);
    await carol.post(`${guest.grid}/write`, rightAt(everywhere));
    await bob.post("/account/delete");
    assert.deepEqual(
      (await results()).pupils.map(({ player, solved }) => [player.name, solved]),
      [
        [carol.player.name, true],
        ["[deleted]", false],
      ],
    );
  });

  test("a class fills one strip, each in their own arc", async () => {
    const room = await classroom(server, { shared: true, check: true });
    const { teacher, rightAt, everywhere, results } = room;
    const pupils = [await room.join("Ann"), await room.join("Bob"), await room.join("Cy")];
    const [ann, bob] = pupils;
    const { grid } = ann;
    assert.equal(bob.crossword, room.assignment.crossword);
    assert.equal((await server.nobody.get(room.path)).crossword, null);
    await ann.refused(`${grid}/write`, rightAt(everywhere), 409, "not_dealt");
    const dealt = await teacher.post(`${grid}/deal`);
    const { arcs } = dealt.classwork;
    assert.deepEqual(
      pupils.map((pupil) => arcOf(dealt, pupil)),
      [0, 1, 2],
    );
    for (const { entries, cells } of arcs) {
      const passed = entries.flatMap((index) => dealt.entries[index].cells.map(String));
      assert.ok(cells.every((place) => passed.includes(`${place}`)));
    }
    await ann.refused(`${grid}/write`, rightAt(arcs[1].cells), 403, "not_your_arc");
    await bob.post(`${grid}/write`, rightAt(arcs[1].cells));
    await ann.post(`${grid}/write`, wrongAt(arcs[0].cells));
    const { reply } = await bob.post(`${grid}/check`, { scope: "puzzle" });
    assert.deepEqual(reply, { right: arcs[1].cells, wrong: [] });

    const late = await room.join("Late");
    assert.equal(arcOf(await late.get(grid), late), 2, "the arc with most left to do");
    await teacher.post(`${grid}/place`, { player: late.player.id, arc: 1 });
    await teacher.post(`${room.path}/remove`, { player: pupils[2].player.id });
    assert.equal(await statusOf(pupils[2], grid), 403);
    await ann.post(`${grid}/write`, rightAt(arcs[0].cells));
    assert.equal((await bob.post(`${grid}/write`, rightAt(arcs[2].cells))).solved, true);
    assert.deepEqual(
      (await results()).pupils.map(({ arc, right, checks, solved }) => [
        arc,
        right,
        checks,
        solved,
      ]),
      [0, 1, 1].map((arc, i) => [arc, arcs[arc].cells.length, Number(i === 1), true]),
    );
    // The latecomer shares an arc's result, but did none of its work.
    const [anns, bobs, rest] = arcs.map(({ cells }) => cells.length);
    assert.deepEqual(
      (await results()).pupils.map(({ typed, typed_ms }) => [typed, typed_ms !== null]),
      [
        [2 * anns, true],
        [bobs + rest, true],
        [0, false],
      ],
    );
    const [head, ...lines] = (await teacher.get(`${room.path}/export`))
      .split("\r\n")
      .map((line) => line.split(","));
    assert.deepEqual(
      ['"Letters typed"', '"Last typed (UTC)"'].map((name) => lines[2][head.indexOf(name)]),
      ["0", ""],
    );
  });

  test("any number of arcs covers the grid once, and more pupils than words share", async () => {
    const room = await classroom(server, { shared: true }, { length: 8, width: 3, seed: 1 });
    const { teacher, solution, everywhere } = room;
    const count = solution.entries.length;
    await Promise.all(Array.from({ length: count + 2 }, () => room.join()));
    const grid = `/crosswords/${room.assignment.crossword}`;
    for (const arcs of [...solution.entries.map((_, i) => i + 1), undefined]) {
      const { classwork } = await teacher.post(`${grid}/deal`, { arcs });
      assert.equal(classwork.arcs.length, arcs ?? Math.floor(count / 2));
      assert.deepEqual(classwork.arcs.flatMap(({ cells }) => cells).sort(), [...everywhere].sort());
      assert.equal(new Set(classwork.arcs.flatMap(({ entries }) => entries)).size, count);
      assert.ok(classwork.arcs.every(({ cells, open }) => cells.length && !open));
      assert.ok(classwork.pupils.every(({ arc }) => arc < classwork.arcs.length));
    }
    await teacher.refused(`${grid}/deal`, { arcs: count + 1 }, 422);
    await teacher.refused(`/crosswords/${room.source.id}/deal`, {}, 409, "no_arcs");
  });

  test("an absent pupil's arc is open until they are back", async () => {
    const room = await classroom(server, { shared: true, away_s: 1 });
    const [ann, bob] = [await room.join("Ann"), await room.join("Bob")];
    const [stays, returns] = [await Socket.open(ann), await Socket.open(bob)];
    await stays.subscribe(ann.crossword);
    const { classwork } = await room.teacher.post(`${ann.grid}/deal`, { arcs: 2 });
    const his = room.rightAt(classwork.arcs[1].cells);
    await stays.take({ type: "arc_reviewed", arc: 1, abandoned: true });
    await ann.post(`${ann.grid}/write`, his);
    await returns.subscribe(bob.crossword);
    await stays.take({ type: "arc_reviewed", arc: 1, abandoned: false });
    await ann.refused(`${ann.grid}/write`, his, 403, "not_your_arc");
    await Promise.all([stays.close(), returns.close()]);
  });

  test("work that was not yet reported survives a kill, from the log or a snapshot", async (t) => {
    const own = await serverFor(t);
    const [apart, shared] = [await classroom(own), await classroom(own, { shared: true })];
    const [ann, bob] = [await apart.join("Ann"), await shared.join("Bob")];
    const { classwork } = await shared.teacher.post(`${bob.grid}/deal`, { arcs: 2 });
    // A sign-in has both rooms store a snapshot.
    const account = { login: "bob", password: "a long password" };
    await (await own.guest()).post("/account", account);
    const signedIn = new Caller(own, await bob.post("/sessions", account));
    await own.stop();
    await own.start();
    await signedIn.post(`${bob.grid}/write`, shared.rightAt(classwork.arcs[0].cells));
    await ann.post(`${ann.grid}/write`, apart.rightAt(apart.everywhere.slice(0, 5)));
    await own.crashAndRestart();
    await eventually(async () => rowOf(await apart.results(), ann).right === 5);
    await eventually(
      async () => rowOf(await shared.results(), signedIn).right === classwork.arcs[0].cells.length,
    );
    await ann.refused(`${ann.grid}/reveal`, { scope: "puzzle" }, 403, "help_forbidden");
    await signedIn.refused(`${bob.grid}/reveal`, { scope: "puzzle" }, 403, "help_forbidden");
    assert.equal((await ann.post(`${apart.path}/join`)).crossword, ann.crossword);
  });
});
