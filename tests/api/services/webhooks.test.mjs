// Every post here goes to a receiver of the test's own, on loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { Webhook } from "standardwebhooks";
import { accountOf, managedBy, seat } from "../../support/accounts.mjs";
import { makeCertificate } from "../../support/certificate.mjs";
import { receiverFor } from "../../support/receiver.mjs";
import { eventually, ONE_PROCESS, Server, serverFor } from "../../support/server.mjs";

const flags = ["--webhook-allow", "127.0.0.1"];
const server = new Server({ flags });
before(() => server.start());
after(() => server.stop());

/** A service with two players. `play()` adds two `your_turn`s and three `match_ended`s to its feed. */
async function serviceOf(server, login) {
  const service = await accountOf(server, login);
  const [ann, bob] = [await managedBy(service, "安"), await managedBy(service, "bob")];
  return Object.assign(service, {
    async play() {
      const { id } = await seat(service, ann, bob);
      await ann.post(`/matches/${id}/move`, { point: "h8" });
      await bob.post(`/matches/${id}/resign`);
    },
    log: async ({ id }) => (await service.get(`/webhooks/deliveries?id=${id}`)).items,
    failing: async () => (await service.get("/webhooks")).items[0].failing,
  });
}

const itemsOf = ({ posts }) => posts.map(({ item }) => item);

test("the feed arrives in order and signed, though another receiver never answers", async (t) => {
  const service = await serviceOf(server, "club");
  await service.play();
  const { next } = await service.get("/feed");
  const [slow, all, some] = [await receiverFor(t, 0), await receiverFor(t), await receiverFor(t)];
  const stalled = await service.post("/webhooks", { url: slow.url });
  const hook = await service.post("/webhooks", { url: all.url });
  await service.post("/webhooks", { url: some.url, types: ["match_ended"] });
  await service.play();
  await eventually(() => slow.posts.length && all.posts.length === 5 && some.posts.length === 3);
  const { items } = await service.get(`/feed?after=${next}`);
  assert.deepEqual(
    all.posts.map(({ body, headers }) => new Webhook(hook.secret).verify(body, headers)),
    items,
  );
  assert.throws(() => new Webhook(stalled.secret).verify(all.posts[0].body, all.posts[0].headers));
  assert.deepEqual(itemsOf(some), items.slice(2));
  assert.deepEqual(await service.log(stalled), [], "the others waited for its timeout");
  assert.ok(!JSON.stringify(await service.get("/webhooks")).includes(hook.secret));

  const delivery = await service.post("/webhooks/test", { id: hook.id });
  assert.deepEqual([delivery.delivered, delivery.status], [true, 204]);
  const { body, headers } = all.posts[5];
  assert.equal(new Webhook(hook.secret).verify(body, headers).type, "test");
  assert.deepEqual((await service.log(hook))[0], delivery);

  const stranger = await accountOf(server, "stranger");
  for (const action of ["test", "retry", "delete"])
    await stranger.refused(`/webhooks/${action}`, { id: hook.id }, 404);
  await service.post("/webhooks/delete", { id: hook.id });
  await service.play();
  await eventually(() => some.posts.length === 6);
  assert.equal(all.posts.length, 6);
});

test("what a receiver refuses is sent again under one id, after a kill too", async (t) => {
  const own = await serverFor(t, { flags });
  const service = await serviceOf(own, "club");
  const receiver = await receiverFor(t, 500);
  const hook = await service.post("/webhooks", { url: receiver.url });
  await service.play();
  await eventually(async () => (await service.failing())?.attempts >= 2);
  await own.kill();
  const refused = receiver.posts.splice(0);
  receiver.status = 200;
  await own.start();
  await eventually(() => receiver.posts.length >= 5);
  assert.deepEqual(itemsOf(receiver), (await service.get("/feed")).items);
  const ids = [...refused, receiver.posts[0]].map(({ headers }) => headers["webhook-id"]);
  assert.equal(new Set(ids).size, 1);
  const first = (await service.log(hook)).at(-1);
  assert.deepEqual([first.attempt, first.delivered, first.status], [1, false, 500]);
});

test("an item that can never be delivered may be skipped, once", async (t) => {
  const service = await serviceOf(server, "picky");
  const receiver = await receiverFor(t, 400);
  const { id } = await service.post("/webhooks", { url: receiver.url });
  await service.play();
  const { item } = await eventually(service.failing);
  for (let tap = 0; tap < 2; tap++) await service.post("/webhooks/retry", { id, skip: item });
  const { items } = await service.get("/feed");
  await eventually(async () => (await service.failing())?.item === items[1].id);
});

test("an item is given up in time for those behind it to be tried", ONE_PROCESS, async (t) => {
  const own = await serverFor(t, { flags });
  const service = await serviceOf(own, "club");
  const receiver = await receiverFor(t, 400);
  const hook = await service.post("/webhooks", { url: receiver.url });
  await service.play();
  await eventually(service.failing);
  await own.stop();
  const input = `UPDATE feed SET at_ms = at_ms - ${13.5 * 24 * 60 * 60 * 1000};
    UPDATE webhooks SET attempts = 300, due_ms = 0`;
  execFileSync("sqlite3", ["-bail", join(own.data, "gridhall.db")], { input });
  await own.start();
  const { items } = await service.get("/feed");
  await eventually(async () => (await service.failing())?.item === items[1].id);
  const givenUp = (await service.log(hook)).filter((delivery) => delivery.given_up);
  assert.deepEqual(
    givenUp.map(({ item }) => item),
    [items[0].id],
  );
  receiver.status = 204;
  await eventually(() => receiver.posts.at(-1).item.id === items.at(-1).id);
});

test("nothing is posted over HTTPS to a receiver whose certificate is not trusted", async (t) => {
  const { cert, key } = makeCertificate();
  const receiver = await receiverFor(
    t,
    204,
    {},
    { cert: readFileSync(cert), key: readFileSync(key) },
  );
  const service = await accountOf(server, "careful");
  const { id } = await service.post("/webhooks", { url: receiver.url });
  assert.equal((await service.post("/webhooks/test", { id })).failure, "tls");
  assert.deepEqual(receiver.posts, []);
});

test("no redirect is followed, and no proxy from the environment is used", async (t) => {
  const elsewhere = await receiverFor(t);
  const receiver = await receiverFor(t, 307, { location: elsewhere.url });
  const env = { http_proxy: elsewhere.url, all_proxy: elsewhere.url, no_proxy: "", NO_PROXY: "" };
  const service = await accountOf(await serverFor(t, { flags, env }), "club");
  const { id } = await service.post("/webhooks", { url: receiver.url });
  const { delivered, status } = await service.post("/webhooks/test", { id });
  assert.deepEqual([delivered, status, elsewhere.posts], [false, 307, []]);
});

test("by default loopback is not reached, by its address or by a name", async (t) => {
  const receiver = await receiverFor(t);
  const service = await accountOf(await serverFor(t), "club");
  const { body } = await service.request("POST", "/webhooks", { url: receiver.url });
  assert.deepEqual([body.field, body.facts.cause], ["url", "not_public"]);
  const url = receiver.url.replace("127.0.0.1", "localhost");
  const { id } = await service.post("/webhooks", { url });
  assert.equal((await service.post("/webhooks/test", { id })).failure, "not_public");
  assert.deepEqual(receiver.posts, []);
});

test("a webhook can ask for every type of item, and for no other", async (t) => {
  const { schemas } = (await server.nobody.get("/openapi.json")).components;
  const types = Object.keys(schemas.FeedItem.discriminator.mapping);
  const service = await accountOf(server, "typed");
  const { url } = await receiverFor(t);
  await service.post("/webhooks", { url, types });
  const { body } = await service.request("POST", "/webhooks", { url, types: ["match_end"] });
  assert.equal(body.field, "types");
});
