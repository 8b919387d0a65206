import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { accountOf, managedBy, PASSWORD, seat } from "../../support/accounts.mjs";
import { fixtureFile } from "../../support/fixture.mjs";
import {
  adminOf,
  Caller,
  eventually,
  ONE_PROCESS,
  scratchDirectory,
  Server,
  serverFor,
} from "../../support/server.mjs";
import { Tournament } from "../../support/tournament.mjs";

const server = new Server();
let club;
before(async () => {
  await server.start();
  club = await accountOf(server, "Club");
});
after(() => server.stop());

const members = (...names) => Promise.all(names.map((name) => managedBy(club, name)));
const profileOf = ({ player }) => `/players/${player.id}`;
const ratingOf = async (caller, rule = "renju") =>
  (await server.nobody.get(profileOf(caller))).ratings[rule];
const idsOf = ({ items }) => items.map(({ id }) => id);

/** Black challenges white, they play `moves`, and `loser` resigns. Returns the match's id. */
async function play(black, white, { loser = white, moves = "h8 h9", ...terms } = {}) {
  const { id } = await seat(black, black, white, terms);
  await white.post(`/matches/${id}/join`);
  for (const [i, point] of moves.split(" ").entries())
    await [black, white][i % 2].post(`/matches/${id}/move`, { point });
  await loser?.post(`/matches/${id}/resign`);
  return id;
}

test("a rated result counts once, under its own rule, through repeats and a crash", async () => {
  const [ann, bob] = await members("Ann", "Bob");
  const match = `/matches/${await play(ann, bob, { rated: true, loser: null })}`;
  await ann.refused(`${match}/takeback`, {}, 409, "rated_match");
  await Promise.all([1, 2, 3].map(() => bob.request("POST", `${match}/resign`, {})));
  await server.crashAndRestart();
  await ann.post(`${match}/delete`);
  await bob.post(`${match}/delete`);
  const rated = { deviation: 290.3, games: 1, provisional: true };
  assert.deepEqual(await ratingOf(ann), { rating: 1662.3, ...rated });
  assert.deepEqual(await ratingOf(bob), { rating: 1337.7, ...rated });
  assert.equal((await ratingOf(ann, "freestyle")).games, 0);
  const { ratings } = await ann.get(`${match}/ratings`);
  assert.deepEqual([ratings[bob.player.id].rating, ratings[bob.player.id].change], [1500, -162.3]);
  const { items } = await bob.get(`${profileOf(bob)}/matches`);
  assert.equal(items[0].rating_change, -162.3, "deleting a rated loss does not hide it");
  assert.equal((await ann.get(`${profileOf(ann)}/ratings`)).items.at(-1).rating, 1662.3);

  const aborted = await play(ann, bob, { rated: true, moves: "h8", loser: null });
  await bob.post(`/matches/${aborted}/abort`);
  await play(ann, bob);
  assert.equal((await ratingOf(ann)).games, 1);
  assert.equal((await ann.get(`${profileOf(ann)}/matches`)).items.length, 2);
});

test("results that arrive together all count, and only a settled rating has a rank", async () => {
  const [cy, di, ed] = await members("Cy", "Di", "Ed");
  const terms = { rated: true, rule: "standard" };
  for (let round = 0; round < 8; round++) {
    const ids = await Promise.all([1, 2, 3].map(async () => (await seat(club, cy, di, terms)).id));
    await Promise.all(
      ids.map((id, i) => [cy, di][round < 6 ? (round + i) % 2 : 0].post(`/matches/${id}/resign`)),
    );
  }
  await play(ed, cy, terms);
  assert.deepEqual(
    [(await ratingOf(cy, "standard")).games, (await ratingOf(di, "standard")).games],
    [25, 24],
  );
  const board = async (query) => {
    const { items, next } = await server.nobody.get(`/gomoku/leaderboard?rule=standard${query}`);
    return [...items.map(({ rank, player }) => `${rank} ${player.name}`), next];
  };
  assert.deepEqual(await board("&limit=2"), ["1 Di", "2 Cy", "2"]);
  assert.deepEqual(await board("&cursor=2"), ["null Ed", null]);
  await (await adminOf(server)).post("/admin/bans", { player: di.player.id });
  assert.deepEqual(await board(""), ["1 Cy", "null Ed", null]);
});

test("a guest, the AI and a given position are never rated", async () => {
  const [[fay], guest] = [await members("Fay"), await server.guest()];
  const rated = { rated: true };
  await guest.refused("/matches", rated, 403, "needs_account");
  await guest.refused("/gomoku/pairing", rated, 403, "needs_account");
  const players = { black: fay.player.id, white: guest.player.id };
  await fay.refused("/matches", { ...rated, players }, 403, "needs_account");
  const { id, invite } = await fay.post("/matches", rated);
  await guest.refused(`/matches/${id}/join`, { invite }, 403, "needs_account");
  for (const terms of [{ opponent: "ai" }, { opponent: "self" }, { position: ["h8"] }])
    assert.equal((await fay.refused("/matches", { ...rated, ...terms }, 422)).field, "rated");
});

test("deleting a player loses their rated match, and takes what their opponent has deleted", async () => {
  const [gus, hal] = await members("Gus", "Hal");
  const casual = await play(gus, hal);
  await gus.post(`/matches/${casual}/delete`);
  await play(gus, hal, { rated: true, loser: null });
  await club.post("/managed-players/delete", { player: hal.player.id });
  assert.equal((await ratingOf(gus)).rating, 1662.3);
  assert.equal((await gus.request("GET", profileOf(hal))).status, 404);
  assert.ok(!JSON.stringify(await gus.get(`${profileOf(gus)}/results`)).includes("Hal"));
  await eventually(async () => (await gus.request("GET", `/matches/${casual}`)).status === 404);
});

test("a profile lists, counts and exports only what its visitor may see", async () => {
  const [ida, jo, kim] = await members("Ida", "Jo", "Kim");
  const open = await play(ida, jo, { visibility: "public", moves: "h8 h9 i9" });
  const unlisted = await play(jo, ida, { rule: "freestyle" });
  const secret = await play(ida, kim, { visibility: "private", loser: ida });
  const running = await play(kim, ida, { visibility: "public", loser: null });
  const base = profileOf(ida);
  for (const [visitor, finished] of [
    [ida, [secret, unlisted, open]],
    [jo, [unlisted, open]],
    [kim, [secret, open]],
    [server.nobody, [open]],
  ]) {
    assert.deepEqual(idsOf(await visitor.get(`${base}/matches`)), [running, ...finished]);
    const { colors, opponents } = await visitor.get(`${base}/results`);
    for (const tallies of [Object.values(colors), opponents]) {
      const games = tallies.reduce((sum, { wins, losses }) => sum + wins + losses, 0);
      assert.equal(games, finished.length);
    }
    const text = await visitor.get(`${base}/export`);
    assert.equal((await visitor.post("/gomoku/import", { text })).games, finished.length);
  }
  for (const [query, ids] of Object.entries({
    "rule=freestyle": [unlisted],
    "color=white&finished=true": [unlisted],
    "result=loss": [secret, unlisted],
    "opening=kagetsu": [open],
    [`opponent=${kim.player.id}`]: [running, secret],
    "rated=true": [],
    "until_ms=1": [],
  }))
    assert.deepEqual(idsOf(await ida.get(`${base}/matches?${query}`)), ids, query);
  const { next } = await ida.get(`${base}/matches?limit=3`);
  assert.deepEqual(idsOf(await ida.get(`${base}/matches?cursor=${next}`)), [open]);
  const { openings } = await ida.get(`${base}/results`);
  assert.deepEqual(openings.kagetsu.black, { wins: 1, draws: 0, losses: 0 });
  assert.equal((await ida.request("GET", `${base}/export?rated=true`)).body.code, "no_games");

  await ida.post(`/matches/${open}/share`, { visibility: "private" });
  assert.deepEqual(idsOf(await server.nobody.get(`${base}/matches`)), [running]);
});

test("a guest's results and blocks follow them into an account", async () => {
  const [guest, [lee]] = [await server.guest(), await members("Lee")];
  const id = await play(guest, lee);
  await lee.post("/blocks", { player: guest.player.id });
  await guest.post("/sessions", { login: "Club", password: PASSWORD });
  assert.deepEqual(idsOf(await club.get(`${profileOf(club)}/matches`)), [id]);
  assert.deepEqual((await lee.get(`${profileOf(lee)}/results`)).opponents[0].player, club.player);
  assert.deepEqual((await lee.get("/blocks")).items, [club.player]);
});

test("the matches of format 1 are in their players' profiles, unrated", ONE_PROCESS, async (t) => {
  const data = scratchDirectory();
  copyFileSync(fixtureFile("format-1"), join(data, "gridhall.db"));
  const old = await serverFor(t, { data });
  const { account } = JSON.parse(readFileSync(fixtureFile("format-1", "expected.json")));
  const owner = new Caller(old, await old.nobody.post("/sessions", account));
  const played = (await owner.get("/matches?scope=mine")).items.filter(
    ({ status, opponent }) => status !== "waiting" && opponent !== "self",
  );
  const { items } = await owner.get(`${profileOf(owner)}/matches`);
  assert.deepEqual(idsOf({ items }), idsOf({ items: played }));
  assert.ok(items.every(({ rated }) => rated === false));
  assert.match(await owner.get(`${profileOf(owner)}/export`), /^\(;.*RE\[[BW]\+/s);
});

test("quick pairing takes the nearest rating", async () => {
  const [strong, weak, alsoStrong, alsoWeak] = await members("S1", "W1", "S2", "W2");
  const terms = { rated: true, rule: "freestyle" };
  await play(strong, weak, terms);
  await play(alsoStrong, alsoWeak, terms);
  const open = async (host) => (await host.post("/matches", { ...terms, visibility: "public" })).id;
  const seats = [await open(weak), await open(strong)];
  assert.equal((await alsoStrong.post("/gomoku/pairing", terms)).id, seats[1]);
  assert.equal((await alsoWeak.post("/gomoku/pairing", terms)).id, seats[0]);
});

test("a block stops challenges, joining and pairing, until it is lifted", async () => {
  const [max, [proxy]] = [await server.guest("Max"), await members("Proxy")];
  const [found] = (await max.get("/players?name=cL")).items;
  await max.post("/blocks", { player: found.id });
  assert.equal((await max.get(profileOf(club))).blocked, true);
  const against = ({ player }) => ({ players: { black: player.id, white: max.player.id } });
  await club.refused("/matches", against(club), 403, "blocked");
  await proxy.refused("/matches", against(proxy), 403, "blocked");
  const terms = { rule: "freestyle", size: 9 };
  const { id } = await max.post("/gomoku/pairing", terms);
  await club.refused(`/matches/${id}/join`, {}, 403, "blocked");
  assert.notEqual((await club.post("/gomoku/pairing", terms)).id, id);
  assert.deepEqual((await max.get("/feed")).items, []);
  await max.post("/blocks", { player: found.id, blocked: false });
  await club.post("/matches", against(club));
});

test("a bot is marked wherever it plays, and someone who has played people cannot become one", async () => {
  const [bot, ned] = await members("Engine", "Ned");
  await bot.post("/account/bot");
  const id = await play(bot, ned, { rated: true });
  const marked = { ...bot.player, bot: true };
  assert.deepEqual((await bot.post("/account/bot")).player, marked);
  const match = await bot.post(`/matches/${id}/chat`, { text: "good game" });
  const { items } = await ned.get("/gomoku/leaderboard");
  for (const shown of [
    match.players.black,
    match.chat[0].player,
    (await ned.get("/feed")).items[0].from,
    (await ned.get(`${profileOf(ned)}/results`)).opponents[0].player,
    items.find(({ player }) => player.id === marked.id).player,
  ])
    assert.deepEqual(shown, marked);
  await ned.refused("/account/bot", {}, 409, "has_games");

  const [casual, friend] = await members("Casual", "Friend");
  await play(casual, friend);
  await casual.refused("/account/bot", {}, 409, "has_games");
});

test("an organiser cannot call off a rated game that has begun", async () => {
  const [host, guest] = await members("Host", "Visitor");
  const terms = { rated: true };
  const it = await Tournament.open(server, [host, guest], { terms }, host);
  await it.send("start");
  const [pairing] = await it.pairings();
  await it.move(pairing, "h8 h9");
  await it.send("correct", { match: pairing.match, result: "none" });
  await host.post(`/matches/${pairing.match}/resign`);
  assert.equal((await ratingOf(guest)).rating, 1662.3);
  assert.equal(await it.pointsOf(guest.player.id), 0);
});

test("a tournament's game is as open as the tournament, and its rematch is the players' own", async () => {
  const it = await Tournament.open(server, 2, { visibility: "private" });
  await it.send("start");
  const [pairing] = await it.pairings();
  const path = `/matches/${pairing.match}`;
  await it.organiser.refused(`${path}/share`, { visibility: "public" }, 409, "tournament_match");
  await it.resign(pairing);
  await it.players[0].post(`${path}/rematch`);
  const { next } = await it.players[1].post(`${path}/rematch`);
  assert.equal((await it.players[0].get(`/matches/${next}`)).owner.id, pairing.white);
  assert.equal((await it.organiser.request("GET", `/matches/${next}`)).status, 403);
  await it.send("share", { visibility: "public" });
  assert.equal((await server.nobody.get(path)).visibility, "public");
});

test("turns come in the order in which they fall due, also after a crash", async () => {
  const [oz, pat] = await members("Oz", "Pat");
  const start = (days_per_move, moves) =>
    play(oz, pat, { clock: days_per_move && { days_per_move }, moves, loser: null });
  const ids = [await start(null), await start(14), await start(1), await start(1, "h8")];
  const turnsOf = async (caller) => idsOf(await caller.get("/gomoku/turns"));
  assert.deepEqual([await turnsOf(oz), await turnsOf(pat)], [[ids[2], ids[1], ids[0]], [ids[3]]]);
  await oz.post(`/matches/${ids[2]}/move`, { point: "a1" });
  await server.crashAndRestart();
  await eventually(async () => (await turnsOf(oz)).join() === [ids[1], ids[0]].join());
  for (const clock of [{ days_per_move: 15 }, { days_per_move: 2, main_s: 60 }])
    await oz.refused("/matches", { clock }, 422);
});

test("the AI plays on from a position, unless people are playing it", async () => {
  const [quin, ray] = await members("Quin", "Ray");
  const position = "h8 pass i8 pass j8 pass k8 g8".split(" ");
  const { id } = await quin.post("/matches", { opponent: "ai", color: "white", position });
  await eventually(async () => (await quin.get(`/matches/${id}`)).result?.reason === "five");
  const text = await quin.get(`${profileOf(quin)}/export?opening=position&opponent=ai`);
  assert.equal((await quin.post("/gomoku/import", { text })).moves.at(-1), "l8");
  for (const bad of [["h8", "h8"], ["z9"], [8], ["pass", "pass"], [...position, "l8"]])
    assert.equal((await quin.refused("/matches", { position: bad }, 422)).field, "position");

  const moves = "h8 h9 i9 g7 j10 i7 f7 g9 k11 l12 a1 c3";
  await play(quin, ray, { moves, loser: null });
  const copy = { opponent: "ai", position: moves.split(" ") };
  await quin.refused("/matches", copy, 403, "match_running");
});
