import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { played, points } from "../../support/played-match.mjs";
import { eventually, metricsOf, root, serverFor } from "../../support/server.mjs";

test("the referee proves fouls and false alarms, down to the foul behind a false three", async (t) => {
  const { nobody } = await serverFor(t);
  const position = { black: points("f8 i8 h9 h10 g5 g6 g7"), white: ["g4"] };
  const { proofs } = await nobody.post("/gomoku/analysis", { ...position, point: "a1" });
  assert.deepEqual(proofs.a1, { point: "a1", foul: null, looks_forbidden: false, lines: [] });
  assert.equal(proofs.h8.looks_forbidden, true);
  const [{ point, foul, proof }] = proofs.h8.lines.find((line) => !line.counts).extensions;
  assert.deepEqual([point, foul], ["g8", "double-four"]);
  assert.deepEqual(
    proof.lines.filter(({ kind }) => kind === "four").map(({ stones }) => stones.join(" ")),
    ["f8 g8 h8 i8", "g5 g6 g7 g8"],
  );
  await nobody.refused("/gomoku/analysis", { ...position, point: "g4" }, 422, "invalid_field");

  const cases = readFileSync(`${root}/tests/cases/renju-forbidden.jsonl`, "utf8")
    .trim()
    .split("\n");
  for (const line of cases.filter((_, i) => i % 4 === 0)) {
    const { black, white, forbidden } = JSON.parse(line);
    const answer = await nobody.post("/gomoku/analysis", { rule: "renju", black, white });
    assert.deepEqual(answer.forbidden, forbidden);
    for (const at in forbidden) assert.equal(answer.proofs[at].foul, forbidden[at]);
  }
});

test("analysis finds a forced win for whichever side is to move", async (t) => {
  const { nobody } = await serverFor(t);
  const position = { black: points("g8 h8 i8"), white: points("b2 c2 d2 e2"), think_ms: 3000 };
  const forWhite = await nobody.post("/gomoku/analysis", { ...position, to_move: "white" });
  assert.match(forWhite.best, /^[af]2$/);
  assert.equal(forWhite.lines[0].wins_in, 1);
  const forBlack = await nobody.post("/gomoku/analysis", position);
  assert.equal(forBlack.lines[0].loses_in, 1);
});

test("a followed search answers while it runs, and a new question replaces it", async (t) => {
  const server = await serverFor(t);
  const ask = (question) => server.nobody.post("/gomoku/analysis", { follow: "tab", ...question });
  const long = { moves: ["h8", "h9"], think_ms: 10000, lines: 3 };
  let answer = await ask(long);
  while (answer.searching && answer.lines.length < 3) answer = await ask(long);
  assert.equal(answer.searching, true);
  assert.equal(new Set(answer.lines.map(({ moves }) => moves[0])).size, 3);

  const short = { moves: points("h8 a1 i8 a3 j8 a5 k8 g8"), think_ms: 20 };
  do answer = await ask(short);
  while (answer.searching);
  assert.equal(answer.best, "l8");
  await ask(long); // the server must stop cleanly in the middle of it
});

test("a search is cut short when its caller hangs up", async (t) => {
  const server = await serverFor(t);
  const body = JSON.stringify({ moves: ["h8", "h9"], think_ms: 10000 });
  // Closing only the sending half shows when the server is done with the request.
  const caller = connect(server.port, "127.0.0.1");
  caller.write(
    "POST /api/v1/gomoku/analysis HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" +
      `Content-Length: ${body.length}\r\n\r\n${body}`,
  );
  await once(caller.end().resume(), "close");
  assert.ok((await metricsOf(server)).process_cpu_seconds_total < 5, "the search went on");
});

test("a review finds the missed win and the losing move", async (t) => {
  const { nobody } = await serverFor(t);
  // Black has an open four, plays elsewhere, and leaves white's four unanswered.
  const moves = points("h8 a1 i8 a2 j8 a3 k8 a4 o15 a5");
  const review = await nobody.post("/gomoku/review", { moves, opening_moves: 7, think_ms: 100 });
  assert.deepEqual(
    review.moves.map(({ number, mark, wins_in }) => [number, mark, wins_in]),
    [
      [8, null, undefined],
      [9, "losing-move", undefined],
      [10, null, 1],
    ],
  );
  assert.equal(review.moves[1].better.wins_in, 1);

  const slow = points("h8 a1 i8 a3 j8 a5 k8 g8 o15 l8");
  const missed = await nobody.post("/gomoku/review", { moves: slow, opening_moves: 8 });
  assert.equal(missed.moves[0].mark, "missed-win");
  assert.deepEqual(missed.moves[0].better.moves, ["l8"]);
  await nobody.refused("/gomoku/review", { moves: ["h8", "h8"] }, 422, "illegal_record");
});

test("the engine stays out of a running match between people", async (t) => {
  const server = await serverFor(t);
  const moves = points("h8 h9 i9 g7 j8 i8 j7 k7 h10 g11");
  const { id, black, white } = await played(server, moves);
  const search = (caller, question) =>
    caller.request("POST", "/gomoku/analysis", { think_ms: 1, ...question });
  const mirrored = moves.map((it) => "onmlkjihgfedcba"[it.charCodeAt(0) - 97] + it.slice(1));
  const shifted = moves.map((it) => it[0] + (Number(it.slice(1)) + 2));
  const disguises = [
    { moves },
    { moves: [...moves, "f6", "e5", "k10"] },
    { moves: moves.slice(0, -1) },
    { moves: mirrored },
    { moves: ["pass", ...shifted], rule: "freestyle", size: 19 },
  ];
  for (const question of disguises)
    assert.equal((await search(white, question)).body.code, "match_running");
  await black.refused("/gomoku/review", { moves }, 403, "match_running");
  assert.equal((await search(server.nobody, { moves: mirrored })).status, 403);
  assert.equal((await search(server.nobody, { moves: moves.slice(0, 3) })).status, 200);
  assert.equal((await search(black, { moves: points("h8 a1 b7 c12 o3 m14") })).status, 200);
  assert.equal((await search(black, { moves, think_ms: 0 })).status, 200);

  await server.stop();
  await server.start();
  assert.equal((await search(black, { moves })).status, 403);
  await black.post(`/matches/${id}/resign`);
  assert.equal((await search(black, { moves })).status, 200);
});

test("a review is refused if any position that it would search is being played", async (t) => {
  const server = await serverFor(t);
  const moves = points("h8 h9 i9 g7 j8 i8 j7 k7 h10 g11");
  const { id, black } = await played(server, moves);
  const filler = points("a1 c1 e1 o1 m1 a15 c15 o15 m15 a3 o3 a13 o13 k1");
  const review = (caller, game) =>
    caller.request("POST", "/gomoku/review", { moves: game, think_ms: 1 });
  const nearby = points("f6 e5 k10 l11 f9 e9 l8 m8 i11 j12 i5 j4");
  for (const game of [
    [...moves, ...filler],
    [...moves, ...nearby],
    [...filler, ...moves],
  ]) {
    const own = await review(black, game);
    assert.deepEqual([own.status, own.body.facts.match], [403, id]);
    assert.ok(own.body.detail.includes(id));
    const other = await review(server.nobody, game);
    assert.equal(other.body.code, "match_running");
    assert.ok(!JSON.stringify(other.body).includes(id));
  }
  const padded = { moves: [...moves, ...filler], think_ms: 1 };
  await server.nobody.refused("/gomoku/analysis", padded, 403, "match_running");
  // Once a game has gone its own way, it can be reviewed from there.
  const later = { moves: [...moves, ...nearby], think_ms: 1 };
  const { facts } = await server.nobody.refused("/gomoku/review", later, 403, "match_running");
  assert.equal(facts.open_from, "13");
  await server.nobody.refused(
    "/gomoku/review",
    { ...later, opening_moves: 12 },
    403,
    "match_running",
  );
  await server.nobody.post("/gomoku/review", { ...later, opening_moves: 13 });
  await black.post(`/matches/${id}/resign`);
  assert.equal((await review(black, padded.moves)).status, 200);
});

test("a match that has just begun closes only the first moves of its players' other games", async (t) => {
  const server = await serverFor(t);
  const { id, black } = await played(server, points("h8 h9 i9"));
  const moves = points("h8 h9 i9 g7 j8 i8 j7 k7 h10 g11");
  const review = await black.post("/gomoku/review", { moves, think_ms: 1 });
  assert.deepEqual([review.withheld, review.moves.map((it) => it.number)], [6, [8, 9, 10]]);
  await black.post(`/matches/${id}/resign`);
  assert.equal((await black.post("/gomoku/review", { moves, think_ms: 1 })).withheld, 0);
});

test("a hint against the AI is no way to ask about a match with a person", async (t) => {
  const server = await serverFor(t);
  const { id, white } = await played(server, ["h8"]);
  const practice = await white.post("/matches", { opponent: "ai", level: 1, color: "white" });
  await eventually(async () => (await white.get(`/matches/${practice.id}`)).moves.length);
  const { status, body } = await white.request("GET", `/matches/${practice.id}/hint`);
  assert.deepEqual([status, body.facts.match], [403, id]);
});
