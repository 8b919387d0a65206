import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { accountOf, managedBy, PASSWORD } from "../../support/accounts.mjs";
import { Caller, eventually, Server } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";
import { Tournament } from "../../support/tournament.mjs";

const server = new Server();
before(() => server.start());
after(() => server.stop());

const open = (...args) => Tournament.open(server, ...args);
const statusOf = async (caller, path) => (await caller.request("GET", path)).status;
const feedOf = async (caller, type) =>
  (await caller.get("/feed")).items.filter((item) => item.type === type);

test("a Swiss of five runs to its end through a kill, with a new bye in each round", async () => {
  const terms = { rule: "freestyle", size: 11, clock: { main_s: 300, increment_s: 3 } };
  const it = await open(5, { rounds: 3, terms });
  await it.organiser.refused(`${it.path}/next_round`, {}, 409, "not_started");
  let view = await it.send("start");
  const [first] = view.rounds[0].pairings;
  const match = await it.organiser.get(`/matches/${first.match}`);
  assert.deepEqual(
    [match.status, match.size, match.clock.main_s, match.players.black.id, match.tournament],
    ["playing", 11, 300, first.black, it.id],
  );
  await it.organiser.refused(`${it.path}/start`, {}, 409, "already_started");
  await it.organiser.refused(`${it.path}/next_round`, {}, 409, "round_running");
  await it.move(first, "f6 a1");
  await it.caller(first.black).post(`/matches/${first.match}/draw`);
  await it.caller(first.white).post(`/matches/${first.match}/draw`);
  await server.crashAndRestart();
  assert.equal(await it.pointsOf(first.white), 0.5);
  for (const round of [2, 3]) {
    assert.equal((await it.playRound()).status, "playing");
    const taps = await Promise.all([1, 2].map(() => it.send("next_round", { round })));
    assert.deepEqual(
      taps.map(({ rounds }) => rounds.length),
      [round, round],
    );
  }
  view = await it.playRound();
  assert.equal(view.status, "over");
  const pairs = view.rounds.flatMap(({ pairings }) => pairings.map((p) => [p.black, p.white]));
  assert.equal(new Set(pairs.map((pair) => pair.sort().join())).size, 6);
  assert.equal(new Set(view.rounds.map(({ bye }) => bye)).size, 3);
  assert.equal(
    view.standings.reduce((sum, { points }) => sum + points, 0),
    9,
  );
  assert.deepEqual((await it.organiser.get(`${it.path}/standings`)).standings, view.standings);
  assert.equal((await it.organiser.get("/matches?scope=mine")).items.length, 6);
  const told = await feedOf(it.caller(first.black), "round_started");
  assert.deepEqual([told.length, told[0].room, told[0].match], [3, it.id, first.match]);
  assert.equal((await feedOf(it.organiser, "tournament_ended")).length, 1);
  await it.organiser.refused(`${it.path}/next_round`, {}, 409, "tournament_over");
});

test("a kill while a round is being seated leaves each pair exactly one match", async () => {
  const it = await open(24);
  const socket = await Socket.open(it.organiser);
  await socket.subscribe(it.id);
  socket.send({ op: "command", id: "start", room: it.id, name: "start" });
  const { pairings } = await socket.take({ type: "paired" });
  await server.crashAndRestart();
  assert.deepEqual(await it.pairings(), pairings);
  assert.equal((await it.playRound()).standings[11].points, 1);
  assert.equal((await it.organiser.get("/matches?scope=mine")).items.length, 12);
});

test("a round robin takes a late entry, and gives byes for a player who withdraws", async () => {
  const it = await open(4, { system: "round_robin" });
  assert.equal((await it.send("start")).round_count, 3);
  await it.playRound();
  const [leaver] = it.players;
  await leaver.post(`${it.path}/withdraw`);
  await it.enter(await server.guest("Late"));
  let view;
  do await it.send("next_round");
  while ((view = await it.playRound()).status !== "over");
  for (const { player } of it.players.slice(1)) {
    const opponents = view.rounds.flatMap(({ pairings, byes }) => [
      ...pairings.flatMap((p) => (p.black === player.id ? p.white : [])),
      ...pairings.flatMap((p) => (p.white === player.id ? p.black : [])),
      ...byes.flatMap((bye) => (bye.player === player.id ? bye.absent : [])),
    ]);
    const others = it.players.map((each) => each.player.id).filter((id) => id !== player.id);
    assert.deepEqual(opponents.sort(), others.sort());
  }
  assert.ok(
    !JSON.stringify(view.rounds.slice(1).map((r) => r.pairings)).includes(leaver.player.id),
  );
});

test("a timer starts the rounds, and a no-show loses, is withdrawn and may come back", async () => {
  const it = await open(2, { system: "round_robin", no_show_s: 1 });
  await it.enter(await server.guest());
  await it.organiser.refused(`${it.path}/configure`, { starts_at_ms: 1e9 }, 422);
  await it.send("configure", { starts_at_ms: Date.now() });
  const [{ black, white, result, reason }] = await eventually(async () => {
    const [round] = (await it.view()).rounds;
    return round?.pairings[0].result && round.pairings;
  });
  assert.deepEqual([result, reason, await it.pointsOf(white)], ["white", "forfeit", 1]);
  const rowOf = (view) => view.standings.find(({ player }) => player.id === black);
  assert.equal(rowOf(await it.view()).withdrawn, "no_show");
  assert.equal(rowOf(await it.caller(black).post(`${it.path}/join`)).withdrawn, null);
  await it.send("configure", { pause_s: 0, no_show_s: 600 });
  for (const count of [2, 3]) {
    await eventually(async () => (await it.view()).rounds.length === count);
    await it.playRound();
  }
  assert.equal((await it.view()).status, "over");
});

test("a swap does not turn a result, and the organiser can correct one at any time", async () => {
  const it = await open(4, { terms: { rule: "standard", opening: "swap2", clock: null } });
  const [swapped, stuck] = (await it.send("start")).rounds[0].pairings;
  for (const point of ["h8", "h9", "j10"]) await it.move(swapped, point);
  await it.caller(swapped.white).post(`/matches/${swapped.match}/choose`, { choice: "swap" });
  await it.resign(swapped, "white");
  assert.deepEqual([await it.pointsOf(swapped.black), await it.pointsOf(swapped.white)], [1, 0]);

  await it.caller(stuck.black).refused(`/matches/${stuck.match}/abort`, {}, 409);
  await it.send("correct", { match: stuck.match, result: "white" });
  assert.equal((await it.organiser.get(`/matches/${stuck.match}`)).status, "over");
  const { rounds } = await it.send("next_round");
  await it.playRound();
  const view = await it.send("correct", { match: stuck.match, result: "none" });
  assert.deepEqual(view.rounds[0].pairings[1], { ...stuck, result: "none", reason: "organiser" });
  assert.deepEqual(
    view.rounds[1].pairings.map(({ match }) => match),
    rounds[1].pairings.map(({ match }) => match),
  );
  assert.equal(
    view.standings.reduce((sum, { points }) => sum + points, 0),
    3,
  );
  await it.organiser.refused(`${it.path}/correct`, { match: it.id, result: "draw" }, 422);
});

test("a Swiss ends when no pairing is left, or when the organiser finishes it", async () => {
  const pair = await open(1, { rounds: 3 });
  await pair.organiser.refused(`${pair.path}/start`, {}, 409, "too_few_players");
  await pair.enter(pair.organiser);
  await pair.send("start");
  await pair.playRound();
  const ended = await pair.send("next_round");
  assert.deepEqual([ended.status, ended.no_pairing, ended.round_count], ["over", true, 1]);

  const it = await open(4, { rounds: 3 });
  await it.send("start");
  await it.organiser.refused(`${it.path}/delete`, {}, 409, "tournament_running");
  assert.equal((await it.send("finish")).status, "playing");
  const late = await server.guest();
  await late.refused(`${it.path}/join`, { invite: it.invite }, 409, "entry_closed");
  assert.equal((await it.playRound()).status, "over");
  await it.send("delete");
  assert.deepEqual((await it.organiser.get("/tournaments?scope=mine")).items, []);
  assert.equal((await it.players[0].get("/tournaments?scope=mine")).items[0].leaders.length, 3);
});

test("a private tournament's games are for its organiser and members alone", async () => {
  const it = await open(4, { visibility: "private" });
  const stranger = await server.guest();
  await stranger.refused(`${it.path}/join`, {}, 403, "bad_invite");
  const [game, other] = (await it.send("start")).rounds[0].pairings;
  const path = `/matches/${game.match}`;
  const neighbour = it.caller(other.black);
  await it.move(game, "h8 h9");
  assert.deepEqual((await it.organiser.get(path)).moves, ["h8", "h9"]);
  for (const route of [path, `${it.path}/boards`, `${it.path}/export?format=sgf`])
    assert.equal(await statusOf(stranger, route), 403);
  const walls = await Promise.all([1, 2, 3].map(() => neighbour.get(`${it.path}/boards`)));
  for (const { boards } of walls)
    assert.deepEqual(
      boards.map(({ moves }) => moves),
      [["h8", "h9"], []],
    );
  for (const caller of [neighbour, it.organiser, it.caller(game.black)])
    await caller.post(`${it.path}/watch`, { match: game.match });
  assert.equal((await neighbour.get(path)).role, "viewer");
  assert.equal((await it.caller(game.black).get(path)).role, "editor");
  await it.send("share", { visibility: "unlisted" });
  assert.equal(await statusOf(stranger, path), 200);
  await it.send("share", { visibility: "private" });
  assert.equal(await statusOf(stranger, path), 403);
});

test("a service enters its own players and nobody else, and a removal holds", async () => {
  const service = await accountOf(server, "service");
  const [pupil, guest] = [await managedBy(service, "pupil"), await server.guest()];
  const it = await open([await accountOf(server, "ann")], { terms: { rated: true } });
  const [join, withdraw, { invite }] = [`${it.path}/join`, `${it.path}/withdraw`, it];
  const player = pupil.player.id;
  await guest.refused(join, { invite }, 403, "needs_account");
  await guest.refused(join, { invite, player }, 403);
  await it.organiser.refused(join, { player }, 403);
  await service.post(join, { invite, player });
  assert.equal((await service.post(join, { player })).standings.length, 2);
  await it.players[0].refused(withdraw, { player }, 403);
  assert.equal((await service.post(withdraw, { player })).standings.length, 1);
  await service.post(join, { player });
  await it.enter(await managedBy(service, "third"));
  await it.send("start");
  assert.equal((await feedOf(service, "round_started")).length, 2);
  const [game] = await it.pairings();
  assert.equal((await it.organiser.get(`/matches/${game.match}`)).rated, true);
  await it.send("withdraw", { player });
  await pupil.refused(join, { invite }, 403, "removed_from_tournament");
  assert.ok((await it.send("join", { player })).standings.every((row) => !row.withdrawn));
});

test("it goes on when a guest signs in, a player is deleted, and the organiser too", async () => {
  const account = await accountOf(server, "bea");
  const it = await open(6, { rounds: 2, visibility: "private" });
  const [merged, left, last] = (await it.send("start")).rounds[0].pairings;
  const session = { login: "bea", password: PASSWORD };
  it.players.push(new Caller(server, await it.caller(merged.black).post("/sessions", session)));
  await it.resign(merged);
  assert.equal(await it.pointsOf(account.player.id), 1);

  const gone = it.caller(left.black);
  await gone.post("/account/delete");
  await eventually(async () => (await it.pointsOf(left.white)) === 1);
  assert.ok(
    !JSON.stringify(await it.organiser.get(`${it.path}/events`)).includes(gone.player.name),
  );

  await it.organiser.post("/account/delete");
  it.organiser = it.caller((await account.get(it.path)).owner.id);
  await it.send("watch", { match: last.match });
  assert.equal(await statusOf(it.organiser, `/matches/${last.match}`), 200);
  await it.playRound();
  assert.equal((await it.send("next_round")).rounds[1].pairings.length, 2);
  assert.equal((await it.playRound()).status, "over");
});

test("the exports keep names as text, and hold every game", async () => {
  const names = ['=SUM(1,"2")', "小波]"];
  const guests = [await server.guest(names[0]), await server.guest(names[1])];
  const it = await open(guests, { name: "Cup [2]" });
  const [game] = (await it.send("start")).rounds[0].pairings;
  await it.move(game, "h8 a1 i8 a3 j8 a5 k8 a7 l8");
  assert.deepEqual((await it.organiser.get(`${it.path}/export`)).split("\r\n"), [
    "number,rank,name,points,buchholz,sonneborn_berger,wins,withdrawn,round_1",
    `1,1,"'=SUM(1,""2"")",1,0,0,1,,W2b`,
    '2,2,"小波]",0,1,0,0,,L1w',
    "",
  ]);
  const text = await it.organiser.get(`${it.path}/export?format=sgf&round=1`);
  assert.match(text, /EV\[Cup \[2\\\]\]RO\[1\]/);
  const { black, white, result, moves } = await it.organiser.post("/gomoku/import", { text });
  assert.deepEqual([black, white, result, moves.length], [...names, "B+", 9]);
  assert.equal(await statusOf(it.organiser, `${it.path}/export?format=sgf&round=2`), 422);
});

test("games start from the terms' position, and a view's terms make a like tournament", async () => {
  const position = ["h8", "h9", "i9"];
  const first = await open(2, { terms: { position, clock: { days_per_move: 3 } } });
  const { terms, no_show_s } = await first.view();
  assert.equal(no_show_s, 3 * 86400);
  const it = await open(first.players, { terms });
  const [{ match }] = (await it.send("start")).rounds[0].pairings;
  const { moves, clock } = await it.organiser.get(`/matches/${match}`);
  assert.deepEqual([moves, clock.days_per_move], [position, 3]);
});

test("terms and rounds that cannot be are refused by name", async () => {
  const organiser = await server.guest();
  for (const [fields, field] of [
    [{ terms: { rule: "renju", size: 19 } }, "terms.size"],
    [{ rounds: 51 }, "rounds"],
    [{ name: " " }, "name"],
  ]) {
    const body = { name: "Open", system: "swiss", ...fields };
    assert.equal((await organiser.refused("/tournaments", body, 422)).field, field);
  }
});
