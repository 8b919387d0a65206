// gridhall gomoku bot: a Gomocup engine seated at a server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { accountOf, seat } from "../../support/accounts.mjs";
import {
  binary,
  eventually,
  ONE_PROCESS,
  root,
  runCli,
  scratchDirectory,
  serverFor,
} from "../../support/server.mjs";

const BRAIN = [binary, "gomoku", "brain", "--nodes", "300"];
const FREE = { rule: "freestyle", opening: "free", clock: null };

/** The command of an engine that gives these answers, and a way to read what it was told. */
function scripted(...answers) {
  const log = join(scratchDirectory(), "log");
  return {
    command: [join(root, "tests/support/faulty_engine.sh"), log, ...answers],
    heard: () => readFileSync(log, "utf8"),
  };
}

function startBot(t, account, engine, flags = ["--move-ms", "20"]) {
  const child = spawn(
    binary,
    ["gomoku", "bot", "--server", `${account.server.url}/`, ...flags, "--", ...engine],
    { env: { ...process.env, GRIDHALL_TOKEN: account.token } },
  );
  const bot = { child, log: "", exited: once(child, "close") };
  child.stderr.on("data", (text) => (bot.log += text));
  bot.stop = async () => {
    child.kill("SIGTERM");
    assert.deepEqual(await bot.exited, [0, null], bot.log);
  };
  t.after(() => child.kill("SIGKILL"));
  return bot;
}

function viewOnce(caller, { id }, isReady) {
  return eventually(async () => {
    const view = await caller.get(`/matches/${id}`);
    return isReady(view) && view;
  });
}

/** Plays a point once it is the caller's turn, and returns the view after the bot's answer. */
async function exchange(caller, match, point) {
  const isDue = (view) => view.result || view.players[view.turn]?.id === caller.player.id;
  await viewOnce(caller, match, isDue);
  await caller.post(`/matches/${match.id}/move`, { point });
  return viewOnce(caller, match, isDue);
}

const cornerOf = ({ moves }) => ["a15", "o15", "o1", "a13", "o13"].find((p) => !moves.includes(p));

test("two bots play every opening to its end, side by side", async (t) => {
  const server = await serverFor(t);
  const [host, one, two] = await Promise.all(
    ["Host", "One", "Two"].map((n) => accountOf(server, n)),
  );
  const openings = ["center", "free", "swap2", "soosyrv8", "taraguchi10"];
  const matches = [];
  for (const opening of openings) matches.push(await seat(host, one, two, { opening }));
  const flags = ["--move-ms", "20", "--games", "5"];
  const bots = [one, two].map((account) => startBot(t, account, [...BRAIN, "--level", "1"], flags));
  for (const match of matches) {
    const { result } = await viewOnce(host, match, (view) => view.result);
    assert.match(result.reason, /^(five|full_board)$/, match.opening);
  }
  for (const bot of bots) {
    await bot.stop();
    assert.doesNotMatch(bot.log, /error/);
  }
  assert.equal((await one.get("/me")).player.bot, true);
});

test("two bots enter a tournament by its link and play it out", async (t) => {
  const server = await serverFor(t);
  const host = await accountOf(server, "Host");
  const { id, invite } = await host.post("/tournaments", {
    name: "Engines",
    system: "round_robin",
    terms: { rule: "freestyle" },
  });
  const link = `${server.url}/tournaments/${id}#invite=${invite}`;
  const flags = ["--move-ms", "20", "--games", "0", "--tournament", link];
  const bots = [];
  for (const level of ["1", "5"]) {
    const account = await accountOf(server, `Level ${level}`);
    bots.push(startBot(t, account, [...BRAIN, "--level", level], flags));
  }
  await eventually(() => bots.every((bot) => bot.log.includes("entered the tournament Engines")));
  await host.post(`/tournaments/${id}/start`);
  const { standings } = await eventually(async () => {
    const view = await host.get(`/tournaments/${id}`);
    return view.status === "over" && view;
  });
  assert.equal(standings[0].points + standings[1].points, 1);
  for (const bot of bots) await bot.stop();
});

test("it declines what it cannot play, draws and takebacks, and takes a rematch", async (t) => {
  const server = await serverFor(t);
  const [ann, account] = [await server.guest("Ann"), await accountOf(server, "Bot")];
  const engine = scripted("0,0", "SUGGEST 1,0");
  const bot = startBot(t, account, engine.command, ["--games", "1", "--rules", "freestyle"]);
  const answer = async (terms) =>
    viewOnce(ann, await seat(ann, ann, account, terms), (view) => view.status !== "waiting");
  assert.equal((await answer({ rule: "renju" })).result.reason, "declined");
  assert.equal((await answer({ ...FREE, size: 19 })).result.reason, "declined");
  const match = await answer(FREE);
  assert.equal((await answer(FREE)).result.reason, "declined");

  await exchange(ann, match, "h8");
  assert.deepEqual((await exchange(ann, match, "h9")).moves, ["h8", "a1", "h9", "b1"]);
  assert.match(engine.heard(), /START 15\n(INFO.*\n)+BOARD\n7,7,2\nDONE\n(INFO.*\n)+TURN 7,8\n/);
  assert.ok(!engine.heard().includes(account.token));
  for (const proposal of ["draw", "takeback"]) {
    await ann.post(`/matches/${match.id}/${proposal}`);
    assert.equal((await viewOnce(ann, match, (view) => !view.proposals[proposal])).moves.length, 4);
  }
  await ann.post(`/matches/${match.id}/resign`);
  await eventually(() => bot.log.includes("won (resign)"));
  await ann.post(`/matches/${match.id}/rematch`);
  const { next } = await viewOnce(ann, match, (view) => view.next);
  await viewOnce(ann, { id: next }, (view) => view.moves.length === 1);
  await bot.stop();
});

test("one challenger cannot fill its tables", async (t) => {
  const server = await serverFor(t);
  const [ann, bob, account] = [
    await server.guest(),
    await server.guest(),
    await accountOf(server, "Bot"),
  ];
  const bot = startBot(t, account, BRAIN);
  const challenge = async (caller, clock = { days_per_move: 14 }) => {
    const match = await seat(caller, caller, account, { ...FREE, clock });
    return viewOnce(caller, match, (view) => view.status !== "waiting");
  };
  const rematch = async (match) => {
    await ann.post(`/matches/${match.id}/rematch`);
    return (await viewOnce(ann, match, (view) => view.next || !view.proposals.rematch)).next;
  };
  const ended = [await challenge(ann), await challenge(ann)];
  for (const match of ended) {
    await exchange(ann, match, "a1");
    await ann.post(`/matches/${match.id}/resign`);
    await eventually(() => bot.log.includes(`${match.id}: won`));
  }
  assert.equal((await challenge(ann, null)).status, "playing");
  assert.ok(await rematch(ended[0]));
  for (let open = 2; open < 7; open++) assert.equal((await challenge(ann)).status, "playing");
  assert.equal((await challenge(ann)).status, "over");
  assert.ok(!(await rematch(ended[1])));
  await bot.stop();

  const restarted = startBot(t, account, BRAIN);
  assert.equal((await challenge(ann)).status, "over");
  assert.equal((await challenge(bob)).status, "playing");
  await restarted.stop();
});

test("an engine that fails is started again, stood in for, and at last resigned for", async (t) => {
  const server = await serverFor(t);
  const [ann, account] = [await server.guest("Ann"), await accountOf(server, "Bot")];
  const engine = scripted("crash", "0,0", "7,7", "1,0", "15,15", "ERROR no");
  const bot = startBot(t, account, engine.command);
  let view = await seat(ann, ann, account, FREE);
  view = await exchange(ann, view, "h8");
  assert.equal(view.moves.at(-1), "a1");
  view = await exchange(ann, view, "o8");
  assert.equal(view.moves.length, 4);
  assert.match(bot.log, /chose h8, which is taken/);
  view = await exchange(ann, view, cornerOf(view));
  assert.equal(view.moves.at(-1), "b1");
  for (let turn = 0; turn < 3; turn++) view = await exchange(ann, view, cornerOf(view));
  assert.deepEqual([view.result, view.moves.length], [{ winner: "black", reason: "resign" }, 11]);
  await bot.stop();
});

test("the engine is given a share of the clock, and one that hangs loses no game", async (t) => {
  const server = await serverFor(t);
  const [ann, account] = [await server.guest("Ann"), await accountOf(server, "Bot")];
  const engine = scripted("0,0", "hang");
  const bot = startBot(t, account, engine.command, []);
  const match = await seat(ann, ann, account, { ...FREE, clock: { main_s: 8, byoyomi_s: 0 } });
  await exchange(ann, match, "h8");
  const view = await exchange(ann, match, "h9");
  assert.deepEqual([view.result, view.moves.length], [null, 4]);
  assert.ok(/timeout_turn (\d+)\nTURN/.exec(engine.heard())[1] <= 8000 / 25);
  await bot.stop();
});

test("the engine plays Swap2 if it can, and a foul is claimed", async (t) => {
  const server = await serverFor(t);
  const [ann, account] = [await server.guest("Ann"), await accountOf(server, "Bot")];
  const answers = ["0,0 1,1 2,3", "SWAP", "4,4 5,5", "UNKNOWN", "0,0", "2,0", "4,0", "6,0", "8,0"];
  const bot = startBot(t, account, scripted(...answers).command);
  const terms = { ...FREE, opening: "swap2" };
  const isAnns = (view) => view.players[view.turn]?.id === ann.player.id;

  const placed = await viewOnce(ann, await seat(ann, account, ann, terms), isAnns);
  assert.deepEqual(placed.moves, ["a1", "b2", "c4"]);
  await ann.post(`/matches/${placed.id}/choose`, { choice: "add_two" });
  await exchange(ann, placed, "h8");
  assert.equal((await exchange(ann, placed, "h9")).players.black.id, account.player.id);

  let view = await seat(ann, ann, account, terms);
  for (const point of ["h8", "h9", "h10"]) view = await exchange(ann, view, point);
  assert.deepEqual(view.moves.slice(3), ["e5", "f6"]);

  view = await viewOnce(ann, await seat(ann, account, ann, terms), isAnns);
  assert.equal(view.moves.length, 3);

  view = await seat(ann, ann, account, { fouls: "claim", clock: null });
  for (const point of ["h8", "i8", "j9", "j10", "j8"]) view = await exchange(ann, view, point);
  assert.deepEqual([view.result.winner, view.result.reason], ["white", "foul"]);

  const position = ["h8", "a15", "i8", "c15", "j9", "e15", "j10", "g15", "j8"];
  view = await seat(ann, ann, account, { fouls: "claim", clock: null, position });
  assert.equal((await viewOnce(ann, view, isAnns)).moves.length, position.length + 1);
  await bot.stop();
});

test("a game goes on after the server or the bot is killed", ONE_PROCESS, async (t) => {
  const server = await serverFor(t);
  const [ann, account] = [await server.guest("Ann"), await accountOf(server, "Bot")];
  const first = startBot(t, account, BRAIN);
  let view = await exchange(ann, await seat(ann, ann, account, FREE), "h8");
  await server.crashAndRestart();
  view = await exchange(ann, view, cornerOf(view));
  first.child.kill("SIGKILL");
  await first.exited;
  await ann.post(`/matches/${view.id}/move`, { point: cornerOf(view) });
  const second = startBot(t, account, BRAIN);
  await viewOnce(ann, view, ({ moves }) => moves.length === 6);
  await second.stop();
});

test("what keeps it from starting is named", async (t) => {
  const server = await serverFor(t);
  const { token } = await accountOf(server, "Bot");
  const cases = [
    [["--token", token], 2, /engine's command/],
    [["--token", token, "--rules", "renju,caro", "--", ...BRAIN], 2, /not caro/],
    [["--token", token, "--", "/no/engine"], 1, /cannot run \/no\/engine: No such file/],
    [["--token", token, "--", "true"], 1, /the engine ended/],
    [["--token", "wrong", "--move-ms", "20", "--", ...BRAIN], 1, /refuses the token/],
  ];
  for (const [args, expected, message] of cases) {
    const { status, stderr } = runCli(["gomoku", "bot", "--server", server.url, ...args]);
    assert.equal(status, expected, stderr);
    assert.match(stderr, message);
  }
});
