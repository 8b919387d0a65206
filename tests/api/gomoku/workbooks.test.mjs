import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { played, points } from "../../support/played-match.mjs";
import { Caller, eventually, root, Server } from "../../support/server.mjs";

const server = new Server();
before(() => server.start());
after(() => server.stop());

const LIST = readFileSync(join(root, "engine/gomoku/tactics/problems.txt"), "utf8");
/** White lets a three stand. Black overlooks that, and white then wins a race. */
const RACE = points("h8 h9 i8 i9 j8 j9 o15 k9 g9 l9");
/** The same after two more moves each, so that black's missed win has ten stones. */
const LONG_RACE = points("h8 h9 m2 a14 n13 e2 i8 i9 j8 j9 o15 k9 g9 l9");

async function workbookOf(player) {
  const path = `/workbooks/${(await player.post("/workbooks")).id}`;
  // Until crashed nodes are known to be gone, their matches cannot be checked for fair play.
  const send = (name, args = {}) =>
    eventually(async () => {
      const { status, body } = await player.request("POST", `${path}/${name}`, args);
      assert.ok(status === 200 || body.code === "busy", JSON.stringify(body));
      return body.current;
    });
  const withProblems = (count) =>
    eventually(async () => {
      const view = await player.get(path);
      return !view.waiting_games && view.problems.length >= count && view;
    });
  return { path, send, withProblems, view: () => player.get(path) };
}

test("a player has one workbook, which nobody else can open", async () => {
  const [ann, stranger] = [await server.guest(), await server.guest()];
  const views = await Promise.all(
    [1, 2, 3].map(() => ann.post("/workbooks", { visibility: "public" })),
  );
  assert.equal(new Set(views.map(({ id }) => id)).size, 1);
  const [{ id, invite, visibility, trainer_problems }] = views;
  assert.equal(visibility, "private");
  assert.ok(trainer_problems >= 2000);
  const path = `/workbooks/${id}`;
  await ann.refused(`${path}/share`, { visibility: "public" }, 403, "forbidden");
  await ann.refused(
    `${path}/grant`,
    { player: stranger.player.id, role: "editor" },
    403,
    "forbidden",
  );
  await stranger.refused(`${path}/enter`, { invite }, 403, "private_room");
  await ann.refused(`${path}/add_game`, { game: {} }, 404);
  await ann.refused(`${path}/answer`, { point: "h8" }, 409, "problem_closed");
  await ann.refused(`${path}/next`, { source: "games" }, 409, "no_such_problem");
});

test("only a problem's first result is rated, and its answers stay secret until then", async () => {
  const scout = await workbookOf(await server.guest());
  let easy;
  do {
    await scout.send("next", { rule: "freestyle" });
    easy = await scout.send("give_up");
    const { rule, size, rating, moves, answers } = easy.problem;
    assert.ok(LIST.includes(`${rule} ${size} ${rating} ${moves.join("")} ${answers.join("")}\n`));
    assert.ok(easy.rating_change <= 0 && rule === "freestyle");
  } while (easy.solution.length > 3 && (await scout.view()).rating.failed < 200);
  assert.equal(easy.solution.length, 3, "failing leads to the easiest problems");
  const { id: problem, answers } = easy.problem;

  const ann = await server.guest();
  const book = await workbookOf(ann);
  assert.equal((await book.send("next", { problem })).problem.answers, undefined);
  assert.doesNotMatch(JSON.stringify(await ann.get(`${book.path}/events`)), /answers/);
  await ann.refused(`${book.path}/answer`, { point: "h8" }, 422, "invalid_field");
  await ann.refused(
    `${book.path}/answer`,
    { point: "a1", problem: "other" },
    409,
    "problem_closed",
  );
  const solved = await book.send("answer", { point: answers[0], problem });
  assert.deepEqual([solved.last.verdict, solved.outcome], ["solves", "solved"]);
  await ann.refused(`${book.path}/answer`, { point: answers[0] }, 409, "problem_closed");
  const { rating } = await book.view();
  assert.deepEqual([rating.rating, rating.solved], [1500 + solved.rating_change, 1]);
  assert.ok(solved.rating_change > 0);

  await server.crashAndRestart();
  assert.equal((await book.send("next", { problem })).is_rated, false);
  assert.equal((await book.send("give_up")).outcome, "failed");
  assert.deepEqual((await book.view()).rating, rating);
});

test("each player of a game gets their own lesson, once, whatever crashes", async () => {
  const { id, black, white } = await played(server, RACE, { visibility: "private" });
  await server.crashAndRestart();
  const [winner, loser] = await Promise.all([white, black].map(workbookOf));
  const lessonsIn = async (book) =>
    (await book.withProblems(1)).problems.map((it) => [it.goal, it.match, it.played, it.moves]);
  assert.deepEqual(await lessonsIn(loser), [["win", id, "o15", RACE.slice(0, 6)]]);
  assert.deepEqual(await lessonsIn(winner), [["defend", id, "j9", RACE.slice(0, 5)]]);

  const { problem } = await loser.send("next", { source: "games" });
  await white.refused(`${winner.path}/next`, { problem: problem.id }, 409, "no_such_problem");
  const wrong = await loser.send("answer", { point: "o15" });
  assert.deepEqual([wrong.last.verdict, wrong.last.line.length], ["loses", 3]);
  assert.equal((await loser.send("answer", { point: "g8" })).outcome, "failed");
  await loser.send("next", { source: "games" });
  assert.equal((await loser.send("answer", { point: "k8" })).outcome, "solved");
  await server.crashAndRestart();
  const { problems, rating } = await loser.view();
  assert.deepEqual([problems.map((it) => it.solved), rating.rating], [[true], 1500]);
});

test("a copy of a running match gives no lesson until the match is over", async () => {
  const running = await played(server, LONG_RACE.slice(0, 10), { rule: "freestyle" });
  const { black, white } = await played(server, LONG_RACE, { rule: "freestyle" });
  // White's lesson has nine stones, and so is not the match's position.
  await (await workbookOf(white)).withProblems(1);
  const book = await workbookOf(black);
  const checked = 5; // created, opened, the game, its search, and the check of its problem
  const held = await eventually(async () => {
    const view = await book.view();
    return view.seq >= checked && view;
  });
  assert.deepEqual([held.problems, held.waiting_games], [[], 0]);
  await black.refused(`${book.path}/next`, { source: "games" }, 409, "no_such_problem");

  await running.white.post(`/matches/${running.id}/resign`);
  const [{ id: problem }] = (await book.withProblems(1)).problems;
  await book.send("next", { problem });
  const again = await played(server, LONG_RACE.slice(0, 10), { rule: "freestyle" });
  await black.refused(`${book.path}/answer`, { point: "k8" }, 403, "match_running");
  await black.refused(`${book.path}/give_up`, {}, 403, "match_running");
  await again.white.post(`/matches/${again.id}/resign`);
});

test("a guest who signs in brings their workbook, and a deleted account leaves none", async () => {
  const { black, white } = await played(server, RACE);
  const own = await workbookOf(black);
  await own.send("next");
  await own.send("give_up");
  const { rating } = await own.withProblems(1);
  const login = { login: "pupil", password: "a pupil's password" };
  await white.post("/account", login);
  const account = new Caller(server, await black.post("/sessions", login));
  const book = await workbookOf(account);
  const merged = await book.withProblems(2);
  assert.deepEqual(merged.problems.map(({ goal }) => goal).sort(), ["defend", "win"]);
  assert.deepEqual(merged.rating, rating);
  assert.equal((await account.get("/workbooks")).items.length, 1);

  await account.post("/account/delete", { password: login.password });
  const stranger = await server.guest();
  assert.equal((await stranger.request("GET", book.path)).status, 404);
});
