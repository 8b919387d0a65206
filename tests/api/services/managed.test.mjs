import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { accountOf, managedBy, PASSWORD, seat } from "../../support/accounts.mjs";
import { adminOf, Caller, Server, serverFor } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const server = new Server();
let club, rival;
before(async () => {
  await server.start();
  [club, rival] = [await accountOf(server, "club"), await accountOf(server, "rival")];
});
after(() => server.stop());

async function linkFor({ player }) {
  const { path } = await club.post("/managed-players/link", { player: player.id });
  return /^account#link=(\w+)$/.exec(path)[1];
}

test("an account and an external id name one player", async () => {
  const twins = await Promise.all([1, 2, 3].map(() => managedBy(club, "用户/1", "Ann")));
  for (const twin of twins) assert.deepEqual((await twin.get("/me")).player, twins[0].player);
  const bot = new Caller(server, await club.post("/tokens", { name: "bot" }));
  const renamed = await managedBy(bot, "用户/1", "Anne");
  assert.deepEqual(renamed.player, { id: twins[0].player.id, name: "Anne" });
  assert.deepEqual((await twins[0].get("/me")).player, renamed.player);
  assert.notEqual((await managedBy(rival, "用户/1")).player.id, renamed.player.id);
  assert.deepEqual(await club.get("/managed-players"), {
    items: [{ ...renamed.player, external_id: "用户/1" }],
    next: null,
  });
});

test("only a player's own manager acts for them, with a token that may write", async () => {
  const ann = await managedBy(club, "ann");
  const player = ann.player.id;
  const reader = new Caller(server, await club.post("/tokens", { name: "r", read_only: true }));
  await reader.refused("/managed-players", { external_id: "ann" }, 403, "read_only");
  await ann.refused("/managed-players", { external_id: "x" }, 403, "needs_account");
  await rival.refused("/managed-players/link", { player }, 404);
  await rival.refused("/managed-players/delete", { player }, 404);
  await club.refused("/managed-players/link", { player: rival.player.id }, 404);
});

test("a link signs in once, and its session cannot take the player from the manager", async () => {
  const bob = await managedBy(club, "bob");
  const link = await linkFor(bob);
  const expected = { player: bob.player, manager: club.player, replaces: null };
  for (let look = 0; look < 2; look++)
    assert.deepEqual(await server.nobody.post("/sessions/link/inspect", { link }), expected);
  const taps = await Promise.all(
    [1, 2].map(() => server.nobody.request("POST", "/sessions/link", { link })),
  );
  assert.deepEqual(taps.map(({ status }) => status).sort(), [201, 403]);
  const browser = new Caller(server, taps.find(({ status }) => status === 201).body);
  for (let i = 0; i < 50; i++) await managedBy(club, "bob");
  assert.equal((await bob.request("GET", "/feed")).status, 401, "old tokens pile up");
  assert.equal((await browser.get("/me")).managed, true);
  const account = { login: "bob", password: "long enough to pass" };
  await browser.refused("/account", account, 403, "managed_player");
  await browser.refused("/tokens", { name: "mine" }, 403, "managed_player");
  await browser.post("/sessions/end");
});

test("a link replaces nobody unasked, and a guest's games are not stranded", async () => {
  const cat = await managedBy(club, "cat");
  let link = await linkFor(cat);
  await rival.refused("/sessions/link", { link }, 409, "signed_in");
  await rival.post("/sessions/link", { link, replaces: "player" });
  assert.deepEqual((await rival.get("/me")).player, rival.player);

  const guest = await server.guest();
  const { id } = await guest.post("/matches", { opponent: "self", visibility: "private" });
  link = await linkFor(cat);
  await guest.refused("/sessions/link", { link, replaces: "player" }, 409, "signed_in");
  await guest.post("/sessions/link", { link, replaces: "guest" });
  assert.deepEqual((await cat.get(`/matches/${id}`)).owner, cat.player);
});

test("a deleted player resigns, loses their tokens and links, and frees the external id", async () => {
  const [dan, eve] = [await managedBy(club, "dan"), await managedBy(club, "eve")];
  const { id } = await seat(club, dan, eve);
  await dan.post(`/matches/${id}/move`, { point: "h8" });
  await eve.post(`/matches/${id}/move`, { point: "h9" });
  const link = await linkFor(dan);
  await club.post("/managed-players/delete", { player: dan.player.id });
  const { result, players } = await eve.get(`/matches/${id}`);
  assert.deepEqual([result.winner, players.black.name], ["white", "[deleted]"]);
  assert.equal((await dan.request("GET", "/feed")).status, 401);
  await server.nobody.refused("/sessions/link", { link }, 403, "bad_link");
  assert.notEqual((await managedBy(club, "dan")).player.id, dan.player.id);
  assert.deepEqual((await club.get("/me")).player, club.player);
});

test("a link never makes a managed player an admin", async () => {
  const [admin, fay] = [await adminOf(server), await managedBy(club, "fay")];
  await admin.post("/matches", { opponent: "self" });
  const link = await linkFor(fay);
  await admin.refused("/sessions/link", { link, replaces: "guest" }, 403, "needs_account");
  assert.deepEqual([(await admin.get("/me")).admin, (await fay.get("/me")).admin], [true, false]);
});

test("on a private server only an admin lets people in as managed players", async (t) => {
  const own = await serverFor(t, { flags: ["--private"] });
  const admin = await adminOf(own);
  const { code } = await admin.post("/admin/invitations", { name: "One pupil", uses: 1 });
  const pupil = new Caller(own, await own.nobody.post("/guests", { code }));
  await pupil.post("/account", { login: "pupil", password: PASSWORD });
  await pupil.refused("/managed-players", { external_id: "friend" }, 403, "needs_admin");
  await admin.post("/account", { login: "teacher", password: PASSWORD });
  await (await managedBy(admin, "member")).post("/matches", { opponent: "self" });
});

test("a manager's ban or deletion reaches their players at once", async () => {
  const [admin, rogue] = [await adminOf(server), await accountOf(server, "rogue")];
  const gus = await managedBy(rogue, "gus");
  const socket = await Socket.open(gus);
  const poll = gus.request("GET", "/feed?wait=30");
  await admin.post("/admin/bans", { player: rogue.player.id });
  assert.equal((await poll).status, 403);
  assert.equal(await socket.closed, 1001);
  await gus.refused("/matches", { opponent: "self" }, 403, "banned");
  await admin.post("/admin/bans", { player: rogue.player.id, banned: false });
  assert.equal((await gus.get("/me")).managed, true);
  await rogue.post("/account/delete", { password: PASSWORD });
  assert.equal((await gus.get("/me")).managed, false);
});
