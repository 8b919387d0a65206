// One person's act takes nothing from another, and leaves nothing of theirs behind.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import test, { after, before } from "node:test";
import { adminOf, Caller, Server, serverFor } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const password = "long enough";
const server = new Server();
before(() => server.start());
after(() => server.stop());

async function accountOn(site, name) {
  const caller = await site.guest(name);
  caller.credentials = { login: randomUUID(), password };
  await caller.post("/account", caller.credentials);
  return caller;
}

async function runningMatch(black, white, terms) {
  const { id, invite } = await black.post("/matches", terms);
  await white.post(`/matches/${id}/join`, { invite });
  await black.post(`/matches/${id}/move`, { point: "h8" });
  await white.post(`/matches/${id}/move`, { point: "h9" });
  return `/matches/${id}`;
}

const ownIds = async (caller, collection) =>
  (await caller.get(`/${collection}?scope=mine`)).items.map(({ id }) => `/${collection}/${id}`);
const underKey = () => ({ "idempotency-key": randomUUID() });

test("deleting a match between people takes it out of one's own list, until both have", async () => {
  const [ann, bob] = [await server.guest(), await server.guest()];
  const match = await runningMatch(ann, bob);
  await ann.refused(`${match}/delete`, {}, 409, "match_running");
  await ann.post(`${match}/resign`);
  await ann.post(`${match}/delete`);
  assert.deepEqual([await ownIds(ann, "matches"), await ownIds(bob, "matches")], [[], [match]]);
  assert.equal((await ann.get(match)).result.winner, "white");
  await bob.post(`${match}/delete`);
  assert.equal((await bob.request("GET", match)).status, 404);
});

test("a deleted account resigns, leaves shared rooms to others, and is named nowhere", async () => {
  const [ann, bob] = [await accountOn(server, "Annabel Lee"), await server.guest("Bob")];
  const match = await runningMatch(ann, bob, { visibility: "private" });
  const [shared, alone] = [await ann.post("/worlds"), await ann.post("/worlds")];
  await bob.post(`/worlds/${shared.id}/enter`, { invite: shared.invite });
  await bob.post(`/worlds/${alone.id}/chat`, { text: "only talking" });
  const his = await bob.post("/crosswords", { length: 8, width: 3 });
  const [x, y] = his.entries[0].cells[0];
  await ann.post(`/crosswords/${his.id}/write`, { cells: [{ x, y, letter: "A" }] });
  const { rows, entries } = await ann.post("/crossword/generate", { length: 8, width: 3 });
  const draft = await ann.post("/drafts", { rows, entries });
  const published = await ann.post("/crosswords/publish", { draft: draft.id });
  const copy = await bob.post("/crosswords/copy", { source: published.id });
  const kept = [match, `/worlds/${shared.id}`, `/crosswords/${his.id}`, `/crosswords/${copy.id}`];
  for (const path of kept.slice(0, 3))
    await ann.post(`${path}/chat`, { text: "in a kingdom by the sea" });

  const { deleted } = await ann.post("/account/delete", { password });
  assert.deepEqual(deleted.sort(), [alone.id, draft.id, published.id].sort());
  for (const restarts of [false, true]) {
    if (restarts) await server.crashAndRestart();
    assert.deepEqual((await bob.get(match)).result, { winner: "white", reason: "resign" });
    assert.equal((await bob.get(kept[1])).role, "owner");
    const paths = kept.flatMap((path) => [path, `${path}/events`, `/${path.split("/")[1]}`]);
    for (const path of paths)
      assert.doesNotMatch(JSON.stringify(await bob.get(path)), /Annabel|kingdom/, path);
  }
  await bob.refused(`${match}/rematch`, {}, 409, "no_opponent");
});

test("an editor who inherits a match cannot delete it for the player who stays", async () => {
  const [ann, ...others] = [await server.guest(), await server.guest(), await server.guest()];
  // Among editors, the least id inherits.
  const [heir, bob] = others.sort((a, b) => (a.player.id < b.player.id ? -1 : 1));
  const match = await runningMatch(ann, bob);
  await ann.post(`${match}/grant`, { player: heir.player.id, role: "editor" });
  await ann.post("/account/delete");
  await heir.request("POST", `${match}/delete`, {});
  assert.equal((await bob.get(match)).result.winner, "white");
});

test("another password under the same key is refused, not taken for a repeat", async () => {
  const ann = await accountOn(server);
  const key = underKey();
  const change = { ...ann.credentials, current_password: password, password: "the second one" };
  await ann.post("/account", change, key);
  await ann.post("/account", change, key);
  const third = { ...change, current_password: change.password, password: "the third one" };
  assert.equal((await ann.request("POST", "/account", third, key)).body.code, "key_reused");
});

test("strangers whose keys are the same are not given one guest", async (t) => {
  const site = await serverFor(t, { flags: ["--trusted-proxies", "127.0.0.1"] });
  const headers = { "idempotency-key": "request-00000001" };
  const from = async (address) =>
    (await site.nobody.post("/guests", {}, { ...headers, "x-forwarded-for": address })).token;
  const first = await from("192.0.2.1");
  assert.equal(await from("192.0.2.1"), first);
  assert.notEqual(await from("192.0.2.2"), first);
});

test("a room that is still being made does not outlive its deleted owner", async () => {
  const ann = await server.guest();
  const terms = { length: 20, width: 9, visibility: "public" };
  const making = Array.from({ length: 6 }, () => ann.request("POST", "/crosswords", terms));
  await ann.post("/account/delete");
  await Promise.all(making);
  assert.deepEqual((await server.nobody.get("/crosswords")).items, []);
});

test("signing in brings a guest's drafts, seats and edits into the account", async () => {
  const [ann, guest, bob] = [
    await accountOn(server, "Ann"),
    await server.guest(),
    await server.guest(),
  ];
  const draft = await guest.post("/drafts", { length: 8, width: 3 });
  const match = await runningMatch(bob, guest, { visibility: "private" });
  const world = `/worlds/${(await bob.post("/worlds")).id}`;
  await guest.post(`${world}/edit`, { set: [[0, 0]] });
  const daily = await guest.post("/crosswords/daily");

  const signedIn = new Caller(server, await guest.post("/sessions", ann.credentials));
  await guest.refused("/matches", {}, 401, "bad_token");
  await guest.post("/sessions", ann.credentials);
  assert.equal((await signedIn.get(`/drafts/${draft.id}`)).role, "owner");
  assert.deepEqual(await ownIds(ann, "matches"), [match]);
  assert.equal((await ann.post("/crosswords/daily")).id, daily.id);
  assert.equal((await ann.post(`${world}/undo`)).population, "0");
  await bob.post(`${match}/move`, { point: "a1" });
  assert.deepEqual((await ann.post(`${match}/move`, { point: "a2" })).players.white, ann.player);
});

test("a private match's watchers follow its rematch, which exists once it is named", async () => {
  const [ann, bob, eve] = [await server.guest(), await server.guest(), await server.guest()];
  const match = await runningMatch(ann, bob, { visibility: "private" });
  await eve.post(`${match}/enter`, { invite: (await ann.get(match)).watch_invite });
  const socket = await Socket.open(eve);
  await socket.subscribe(match.split("/")[2]);
  await ann.post(`${match}/resign`);
  await ann.post(`${match}/rematch`);
  const followed = socket.take({ type: "rematched" }).then(({ next }) => socket.subscribe(next));
  const { next } = await bob.post(`${match}/rematch`);
  assert.deepEqual([(await followed).id, (await followed).players.black], [next, bob.player]);
});

test("a chosen name survives making an account, and a guest cannot pass for one", async () => {
  const ann = await accountOn(server, "Ann of Cleves");
  assert.equal((await ann.get("/me")).player.name, "Ann of Cleves");
  const { id } = await ann.post("/worlds");
  await ann.post(`/worlds/${id}/chat`, { text: "it is I" });
  const { chat } = await (
    await server.guest("ann of cleves ")
  ).post(`/worlds/${id}/chat`, { text: "no, I" });
  assert.deepEqual(
    chat.map((line) => line.has_account),
    [true, false],
  );
  assert.match(chat[1].player.name, / #\w{4}$/);
});

test("a long poll ends with its token, its password or a ban", async () => {
  const admin = await adminOf(server);
  const endings = [
    [401, (reader) => reader.post("/sessions/end")],
    [401, (_, ann) => ann.post("/account", { ...ann.credentials, current_password: password })],
    [403, (_, ann) => admin.post("/admin/bans", { player: ann.player.id })],
  ];
  for (const [status, end] of endings) {
    const [ann, bob] = [await accountOn(server), await server.guest()];
    const { id, invite } = await bob.post("/worlds", { visibility: "private" });
    const { seq } = await ann.post(`/worlds/${id}/enter`, { invite });
    const reader = new Caller(server, await server.nobody.post("/sessions", ann.credentials));
    const poll = reader.request("GET", `/worlds/${id}/events?after=${seq}&wait=30`);
    await reader.get(`/worlds/${id}`);
    await end(reader, ann);
    await bob.post(`/worlds/${id}/chat`, { text: "a secret" });
    assert.equal((await poll).status, status);
    if (status === 403) await reader.post("/sessions/end");
  }
});

test("a stranger's guesses are bounded, and do not keep the owner out", async (t) => {
  const flags = ["--guesses-per-minute", 1, "--trusted-proxies", "127.0.0.1"];
  const site = await serverFor(t, { flags });
  const node = site.nodes?.[0] ?? site;
  const { credentials } = await accountOn(node);
  const signIn = (address, more) =>
    node.nobody.request(
      "POST",
      "/sessions",
      { ...credentials, ...more },
      { "x-forwarded-for": `192.0.2.${address}` },
    );
  for (const status of [401, 429, 429])
    assert.equal((await signIn(1, { password: "guess" })).status, status);
  const { device } = (await signIn(2)).body;

  const statuses = [];
  for (let address = 3; address < 20; address++)
    statuses.push((await signIn(address, { password: "guess" })).status);
  assert.ok(statuses.includes(429));
  assert.equal((await signIn(1, { device: device.replace(/.$/, "!") })).status, 429);
  assert.equal((await signIn(1, { device })).status, 201);
});

test("an invitation is spent once for each person", async (t) => {
  const site = await serverFor(t, { flags: ["--private"] });
  const admin = await adminOf(site);
  const key = underKey();
  const { code } = await admin.post("/admin/invitations", { uses: 5 }, key);
  assert.equal((await admin.post("/admin/invitations", { uses: 5 }, key)).code, code);
  const usesLeft = async () =>
    (await admin.get("/admin/invitations")).items.map((each) => each.uses_left);

  const [first, again] = await Promise.all(
    [1, 2].map(() => site.nobody.post("/guests", { code }, key)),
  );
  assert.deepEqual(again, first);
  const ann = new Caller(site, first);
  await ann.post("/me/code", { code });
  const credentials = { login: "ann", password };
  for (let i = 0; i < 2; i++) await ann.post("/account", credentials, key);
  await new Caller(site, await site.nobody.post("/guests", { code })).post(
    "/sessions",
    credentials,
  );
  assert.deepEqual(await usesLeft(), [4]);
});

test("an admin can undo a pause, and sees who only draws", async () => {
  const [admin, eve] = [await adminOf(server), await server.guest("Eve")];
  const { id } = (await server.nobody.get("/worlds")).items.find(({ owner }) => !owner);
  await admin.post("/admin/rooms/pause", { room: id });
  await admin.post("/admin/rooms/run", { room: id });
  assert.equal((await eve.post(`/worlds/${id}/edit`, { set: [[0, 0]] })).running, true);
  const { items } = await admin.get("/admin/rooms");
  assert.equal(items.find((item) => item.id === id).people[eve.player.id], "Eve");
});

test("a draft's log is trimmed and says so, and a full quota stops only growth", async (t) => {
  const site = await serverFor(t, { flags: ["--player-storage-mb", 3] });
  const [ann, bob] = [await site.guest(), await site.guest()];
  const match = await runningMatch(ann, bob);
  const wordsOf = (round) =>
    Array.from({ length: 9000 }, (_, i) => `word,Clue ${round * 9000 + i}`).join("\n");
  const draft = `/drafts/${(await ann.post("/drafts", { length: 8, width: 3 })).id}`;
  for (let round = 0; round < 30; round++)
    await ann.post(`${draft}/save`, { words: wordsOf(round) });
  await site.crashAndRestart();
  assert.equal((await ann.get(draft)).words, wordsOf(29));
  const { status, body } = await ann.request("GET", `${draft}/events?after=0`);
  assert.deepEqual(
    [status, Number(body.facts.first_seq)],
    [410, (await ann.get(`${draft}/events`)).events[0].seq],
  );

  const another = () => ann.request("POST", "/drafts", { length: 8, width: 3, words: wordsOf(0) });
  let answer;
  for (let i = 0; i < 30 && answer?.status !== 413; i++) answer = await another();
  assert.equal(answer.body.code, "quota_exceeded");
  await ann.post(`${match}/move`, { point: "a1" });
  await ann.post(`${draft}/delete`);
  assert.equal((await another()).status, 201);
});
