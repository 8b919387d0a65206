// Challenges, seating, and what the feed says of them.
import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { accountOf, managedBy, PASSWORD, seat } from "../../support/accounts.mjs";
import { Caller, Server, serverFor } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const server = new Server();
before(() => server.start());
after(() => server.stop());

const guests = (...names) => Promise.all(names.map((name) => server.guest(name)));
const feedOf = async (caller) => (await caller.get("/feed")).items;
const typesOf = async (caller) => (await feedOf(caller)).map(({ type }) => type);
const listsOf = async (caller) => (await caller.get("/matches?scope=mine")).items;

test("a challenge is accepted, played and played again, and each step is in the feeds", async () => {
  const [ann, bob, eve] = await guests("Ann", "Bob", "Eve");
  const waiting = bob.get("/feed?wait=30");
  const { id, status, invited, invite } = await seat(ann, ann, bob, { visibility: "private" });
  const base = `/matches/${id}`;
  assert.deepEqual([status, invited], ["waiting", { black: null, white: bob.player }]);
  const { items, next } = await waiting;
  assert.deepEqual(
    items.map((it) => [it.type, it.room, it.from, it.color, it.terms.rule]),
    [["challenge", id, ann.player, "white", "renju"]],
  );
  assert.deepEqual(await listsOf(bob), []);
  await eve.refused(`${base}/join`, { invite }, 409, "seat_taken");
  await ann.refused(`${base}/move`, { point: "h8" }, 409, "not_your_turn");

  for (let tap = 0; tap < 2; tap++)
    assert.equal((await bob.post(`${base}/join`)).status, "playing");
  const socket = await Socket.open(bob);
  socket.send({ op: "feed", after: next });
  assert.deepEqual((await socket.take({ op: "feed" })).items, []);
  await ann.post(`${base}/move`, { point: "h8" });
  const [turn] = (await socket.take({ op: "feed" })).items;
  assert.deepEqual([turn.type, turn.color, turn.from], ["your_turn", "white", ann.player]);
  await bob.post(`${base}/move`, { point: "h9", seq: turn.seq });
  await ann.post(`${base}/resign`);
  for (let again = 0; again < 3; again++) {
    await ann.post(`${base}/rematch`);
    await ann.post(`${base}/decline`, { proposal: "rematch" });
  }
  await ann.post(`${base}/rematch`);
  const rematch = await bob.get(`/matches/${(await bob.post(`${base}/rematch`)).next}`);
  assert.deepEqual(rematch.players, { black: bob.player, white: ann.player });

  assert.deepEqual(await typesOf(ann), ["your_turn", "your_turn", "match_ended", "rematch"]);
  const heard = await feedOf(bob);
  assert.deepEqual(
    heard.map(({ type }) => type),
    ["challenge", "your_turn", "match_ended", "rematch", "your_turn"],
  );
  assert.deepEqual(heard[2].result, { winner: "white", reason: "resign" });
  assert.equal((await feedOf(ann))[3].next, rematch.id);
  assert.deepEqual(await feedOf(eve), []);
});

test("a challenge that is declined, withdrawn or deleted cannot be taken, and both hear", async () => {
  const [ann, bob] = await guests("Ann", "Bob");
  const endings = [
    [bob, "decline_challenge", "declined", 409],
    [ann, "abort", "aborted", 409],
    [ann, "delete", "aborted", 404],
  ];
  for (const [caller, command, reason, status] of endings) {
    const { id } = await seat(ann, bob, ann);
    await caller.post(`/matches/${id}/${command}`);
    await bob.refused(`/matches/${id}/join`, {}, status);
    for (const each of [ann, bob]) {
      const last = (await feedOf(each)).at(-1);
      assert.deepEqual([last.room, last.result.reason], [id, reason]);
    }
  }
  assert.deepEqual(await listsOf(bob), []);
});

test("two who are seated by a third must both join, and the third cannot delete their game", async () => {
  const [host, ann, bob] = await guests("Host", "Ann", "Bob");
  const { id } = await seat(host, ann, bob, { visibility: "public" });
  assert.notEqual((await ann.post("/gomoku/pairing")).id, id);
  assert.equal((await bob.post(`/matches/${id}/join`)).status, "waiting");
  const view = await ann.post(`/matches/${id}/join`);
  assert.deepEqual([view.status, view.invited], ["playing", undefined]);
  await host.refused(`/matches/${id}/move`, { point: "h8" }, 403, "not_a_player");
  await host.post(`/matches/${id}/delete`);
  await ann.post(`/matches/${id}/move`, { point: "h8" });
  await bob.post(`/matches/${id}/resign`);
  assert.deepEqual(await typesOf(host), ["match_ended"]);
});

test("a service seats its players, sees their match, and hears for them", async () => {
  const service = await accountOf(server, "club");
  const [ann, bob] = [await managedBy(service, "ann"), await managedBy(service, "bob")];
  const { id, status } = await seat(service, ann, bob, { visibility: "private" });
  assert.equal(status, "playing");
  await ann.post(`/matches/${id}/move`, { point: "h8" });
  await bob.post(`/matches/${id}/resign`);
  assert.deepEqual(
    (await feedOf(service)).map(({ type, player }) => [type, player]),
    [
      ["your_turn", ann],
      ["your_turn", bob],
      ["match_ended", ann],
      ["match_ended", bob],
      ["match_ended", service],
    ].map(([type, { player }]) => [type, player.id]),
  );
  await ann.post(`/matches/${id}/rematch`);
  const { next } = await bob.post(`/matches/${id}/rematch`);
  assert.deepEqual((await service.get(`/matches/${next}`)).players.black, bob.player);

  const stranger = await server.guest();
  assert.equal((await seat(stranger, ann, bob)).status, "waiting");
});

test("players that make no match are refused by their field", async () => {
  const [ann, bob] = await guests("Ann", "Bob");
  const players = { black: ann.player.id, white: bob.player.id };
  for (const [args, field] of [
    [{ players: { ...players, white: "unknown" } }, "players.white"],
    [{ players: { ...players, white: ann.player.id } }, "players"],
    [{ players: { black: ann.player.id } }, "players.white"],
    [{ players, opponent: "ai" }, "opponent"],
    [{ players, color: "white" }, "color"],
  ]) {
    const { body } = await ann.request("POST", "/matches", args);
    assert.deepEqual([body.code, body.field], ["invalid_field", field]);
  }
});

test("a challenge follows a guest into their account, and ends with a deleted player", async () => {
  const [ann, bob, cat] = await guests("Ann", "Bob", "Cat");
  await accountOf(server, "robert");
  const [first, second] = [await seat(ann, ann, bob), await seat(ann, ann, cat)];
  const session = await bob.post("/sessions", { login: "robert", password: PASSWORD });
  const robert = new Caller(server, session);
  assert.equal((await feedOf(robert))[0].room, first.id);
  assert.deepEqual((await robert.post(`/matches/${first.id}/join`)).players.white, robert.player);
  await cat.post("/account/delete");
  const view = await ann.get(`/matches/${second.id}`);
  assert.deepEqual([view.status, view.invited.white.name], ["over", "[deleted]"]);
});

test("a solved puzzle is in the feed", async () => {
  const ann = await server.guest("Ann");
  const { id } = await ann.post("/crosswords", { length: 8, width: 3 });
  await ann.post(`/crosswords/${id}/reveal`, { scope: "puzzle" });
  assert.deepEqual(
    (await feedOf(ann)).map(({ type, room, from }) => [type, room, from]),
    [["puzzle_solved", id, ann.player]],
  );
});

test("one player's challenges to another are limited", { skip: "nodes" in server }, async (t) => {
  const flags = ["--rate-limits", "on", "--challenges-per-minute", 1];
  const limited = await serverFor(t, { flags });
  const target = await limited.guest();
  const statuses = [];
  for (let i = 0; i < 8; i++) {
    const sender = await limited.guest();
    const players = { black: sender.player.id, white: target.player.id };
    for (let tries = 0; tries < 2; tries++)
      statuses.push((await sender.request("POST", "/matches", { players })).status);
  }
  assert.deepEqual(statuses.slice(0, 4), [201, 429, 201, 429]);
  assert.ok(statuses.filter((status) => status === 201).length < 8, "new guests get round it");
});
