import assert from "node:assert/strict";
import test from "node:test";
import { isSanitized, runCli, serverFor } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

test("two people fill a puzzle whose answers stay on the server", async (t) => {
  const server = await serverFor(t);
  const [ann, bob] = [await server.guest(), await server.guest()];
  const solution = JSON.parse(
    runCli("crossword generate --length 12 --width 5 --seed 7".split(" ")).stdout,
  );
  const view = await ann.post("/crosswords", { length: 12, width: 5, seed: 7 });
  assert.match(view.rows.join(""), /^[.#]{60}$/);
  assert.ok(view.entries.some((entry) => entry.crosses_seam));
  assert.ok(view.entries.every((entry) => entry.clue && !entry.answer));
  assert.deepEqual(view.neighbours[0][11].right, [0, 4]);

  const cells = solution.rows
    .flatMap((row, y) => [...row.toLowerCase()].map((letter, x) => ({ x, y, letter })))
    .filter((cell) => cell.letter !== "#");
  const write = `/crosswords/${view.id}/write`;
  assert.equal((await ann.post(write, { cells: cells.slice(1) })).solved, false);
  await server.crashAndRestart();
  const finished = await bob.post(write, { cells: cells.slice(0, 1) });
  assert.deepEqual([finished.solved, finished.rows], [true, solution.rows]);
});

test("no answer or seed reaches anyone before it is revealed", async (t) => {
  const server = await serverFor(t);
  const [ann, bob] = [await server.guest(), await server.guest()];
  // Greek answers with English clues: any Greek capital that comes back is a leak.
  const greek = (word) =>
    word.replace(/[A-Z]/g, (c) => "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩϘϜ"[c.charCodeAt() - 65]);
  const english = await ann.post("/crossword/generate", { length: 12, width: 5, seed: 7 });
  const words = english.entries.map(({ answer }, i) => ({
    answer: greek(answer),
    clue: `Clue ${i}`,
  }));
  const order = { length: 12, width: 5, seed: "seed-of-the-test", words, words_as: "vocabulary" };
  const solution = await ann.post("/crossword/generate", order);
  const { id } = await ann.post("/crosswords", { ...order, visibility: "public" });
  const room = `/crosswords/${id}`;
  const [x, y] = solution.entries[0].cells[0];

  const socket = await Socket.open(bob);
  const seen = [await socket.subscribe(id)];
  for (const caller of [ann, bob, server.nobody]) {
    for (const [command, body] of [
      ["write", { cells: [{ x, y, letter: "Z" }] }],
      ["write", { cells: [{ x, y, letter: "ZZ" }] }],
      ["check", { scope: "puzzle" }],
      ["reveal", { scope: "entry", number: 599 }],
    ]) {
      seen.push((await caller.request("POST", `${room}/${command}`, body)).body);
    }
    const prints = ["", "&layout=strip", "&letters=progress", "&letters=solution", "&page=99"];
    const paths = [
      "",
      "/events",
      "/export?format=ipuz",
      ...prints.map((more) => `/export?format=svg${more}`),
    ];
    // Ann made the puzzle, so she may ask for its solution.
    for (const path of paths.filter((each) => caller !== ann || !/solution|ipuz/.test(each)))
      seen.push((await caller.request("GET", room + path)).body);
    seen.push(await caller.get("/crosswords"));
  }
  seen.push(await bob.refused(`${room}/reveal`, { scope: "puzzle" }, 403));
  seen.push(await bob.post("/crosswords/copy", { source: id }));
  // Ann's own views list her words that were left out, which are no answers.
  for (const body of seen)
    if (body.owner?.id === ann.player.id && body.role === "owner") delete body.unplaced;
  assert.doesNotMatch(JSON.stringify([seen, socket.messages]), /\p{sc=Greek}|seed-of-the-test/u);

  await ann.post(`${room}/reveal`, { scope: "cell", x, y });
  const { cells } = await socket.take({ op: "event", type: "revealed" });
  assert.deepEqual(cells, [{ x, y, letter: solution.entries[0].answer[0] }]);
  const path = `${room}/export?format=svg&letters=solution`;
  assert.equal((await bob.request("GET", path)).status, 403);

  await ann.post(`${room}/grant`, { player: bob.player.id, role: "editor" });
  assert.deepEqual((await bob.post(`${room}/reveal`, { scope: "puzzle" })).rows, solution.rows);
  await socket.take({ op: "event", type: "solved" });
  const { headers, body } = await server.nobody.request("GET", path);
  assert.equal(headers.get("content-type"), "image/svg+xml");
  assert.equal(body.match(/\p{sc=Greek}/gu).join(""), solution.rows.join("").replaceAll("#", ""));
});

test("a copy starts empty, outlives its source and respects its privacy", async (t) => {
  const server = await serverFor(t);
  const [ann, bob] = [await server.guest(), await server.guest()];
  const source = await ann.post("/crosswords", {
    length: 8,
    width: 3,
    title: "Ours",
    visibility: "private",
  });
  const body = { source: source.id };
  await ann.post(`/crosswords/${source.id}/reveal`, { scope: "puzzle" });
  await bob.refused("/crosswords/copy", body, 403, "private_room");
  await bob.post(`/crosswords/${source.id}/enter`, { invite: source.watch_invite });
  await bob.refused("/crosswords/copy", body, 403, "forbidden");
  await bob.refused("/crosswords/copy", { source: (await bob.post("/matches")).id }, 404);
  await server.nobody.refused("/crosswords/copy", body, 401);

  await bob.post(`/crosswords/${source.id}/enter`, { invite: source.invite });
  await server.crashAndRestart();
  const key = { "idempotency-key": "copy" };
  const { id } = await bob.post("/crosswords/copy", body, key);
  await ann.post(`/crosswords/${source.id}/delete`);
  const copy = await bob.post("/crosswords/copy", body, key);
  assert.deepEqual(
    [copy.id, copy.role, copy.title, copy.solved, copy.rows, copy.entries],
    [id, "owner", "Ours", false, source.rows, source.entries],
  );
  await bob.refused("/crosswords/copy", body, 404);
});

test("people who ask for the daily puzzle at once get the same one, each to themselves", async (t) => {
  const server = await serverFor(t);
  const [ann, bob] = [await server.guest(), await server.guest()];
  const date = new Date().toISOString().slice(0, 10);
  const [first, again, other] = await Promise.all(
    [ann, ann, bob].map((caller) => caller.post("/crosswords/daily", { date })),
  );
  assert.equal(first.id, again.id);
  assert.notEqual(first.id, other.id);
  assert.deepEqual(first.entries, other.entries);
  assert.deepEqual(
    (await ann.get("/crosswords")).items.map(({ id }) => id),
    [first.id],
  );
  const fromSunday = ["hard", "easy", "easy", "medium", "medium", "medium", "hard"];
  assert.equal(first.difficulty, fromSunday[new Date(date).getUTCDay()]);
  // On some dates it takes seconds, which a sanitizer would stretch past a job's limit.
  if (isSanitized) return;
  const chinese = await ann.post("/crosswords/daily", { date, language: "zh" });
  assert.match(chinese.entries[0].clue, /\p{sc=Han}/u);
});

test("a puzzle's maker gets its solution, and a private one has a link for copies", async (t) => {
  const server = await serverFor(t);
  const [teacher, pupil] = [await server.guest(), await server.guest()];
  const made = await teacher.post("/crosswords", { length: 8, width: 3, visibility: "private" });
  const order = { source: made.id, invite: made.copy_invite };
  await pupil.refused("/crosswords/copy", { ...order, invite: made.watch_invite }, 403);
  await pupil.refused(`/crosswords/${made.id}/enter`, { invite: made.copy_invite }, 403);
  const copy = await pupil.post("/crosswords/copy", order);
  const daily = await teacher.post("/crosswords/daily");
  for (const [caller, { id }, status] of [
    [teacher, made, 200],
    [teacher, copy, 200],
    [pupil, copy, 403],
    [teacher, daily, 403],
  ]) {
    const key = await caller.request("GET", `/crosswords/${id}/export?format=svg&letters=solution`);
    const view = await caller.get(`/crosswords/${id}`);
    assert.deepEqual([key.status, view.shows_solution], [status, status === 200]);
  }
  await teacher.post(`/crosswords/${made.id}/share`, { new_invites: true });
  await pupil.refused("/crosswords/copy", order, 403);
});
