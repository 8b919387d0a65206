// Faults under load. Each test ends by checking every acknowledged command and every watcher.
// The times that they print depend on the machine, so they are reported and not judged.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Caller, Cluster, eventually, metricsOf } from "../support/server.mjs";
import { ask, cableTo, startServices } from "../support/services.mjs";
import { Load, seededRandom } from "./load.mjs";

const SEED = Number(process.env.GRIDHALL_SEED ?? 1);
const [SITES, KILLS_EACH] = [4, 25];

async function siteUnderLoad(t, options, prepare) {
  const site = new Cluster(options);
  await prepare?.(site);
  await site.start();
  t.after(() => site.stop());
  return { site, load: await Load.start(site) };
}

/** The process that has claimed a room. */
function ownerOf(site, room) {
  const [id] = ask(site.database, `SELECT node FROM rooms WHERE id = '${room}'`);
  return site.nodes.find((node) => node.output.includes(`node ${id}`));
}

const statusOf = (node) => fetch(`${node.url}/healthz`).then(({ status }) => status);

test(`a node killed, ${SITES * KILLS_EACH} times`, async (t) => {
  // Most of it is waiting, so several sites go through it side by side.
  async function killNodes(random) {
    const { site, load } = await siteUnderLoad(t);
    let slowestMs = 0;
    for (let kill = 0; kill < KILLS_EACH; kill++) {
      await sleep(random() * 200);
      const room = load.timedRoom;
      const [owner, victim] = [ownerOf(site, room), site.nodes[Math.floor(random() * 3)]];
      await victim.kill();
      const killedAt = Date.now();
      const [tookMs] = await Promise.all([load.everyoneAnswered(), victim.start()]);
      slowestMs = Math.max(slowestMs, tookMs);
      if (victim === owner) load.assertNoClockCharged(room, killedAt);
    }
    return { slowestMs, commands: await load.finish() };
  }
  const results = await Promise.all(
    Array.from({ length: SITES }, (_, i) => killNodes(seededRandom(SEED + i))),
  );
  const commands = results.reduce((sum, each) => sum + each.commands, 0);
  t.diagnostic(
    `${commands} commands; every room played again within ${Math.max(...results.map((each) => each.slowestMs))} ms`,
  );
});

test("a node frozen past its lease writes nothing stale, and rejoins", async (t) => {
  const { site, load } = await siteUnderLoad(t);
  const ann = await site.guest();
  const { id } = await ann.post("/matches", { opponent: "self", clock: { main_s: 5, periods: 0 } });
  const frozen = ownerOf(site, id);
  const others = site.nodes.filter((node) => node !== frozen);
  const [there, elsewhere] = [frozen, others[0]].map((node) => new Caller(node, ann));
  await there.post(`/matches/${id}/move`, { point: "h8" });
  await there.post(`/matches/${id}/move`, { point: "h9" });

  frozen.child.kill("SIGSTOP");
  t.after(() => frozen.child.kill("SIGCONT"));
  const stale = there.request("POST", `/matches/${id}/move`, { point: "a1" });
  const move = (point) =>
    elsewhere.request("POST", `/matches/${id}/move`, { point }, { "idempotency-key": point });
  await eventually(async () => (await move("a1")).status === 200);
  await elsewhere.post(`/matches/${id}/resign`);
  frozen.child.kill("SIGCONT");

  assert.ok([409, 503].includes((await stale).status));
  await site.whole();
  const { moves, result } = await there.get(`/matches/${id}`);
  assert.deepEqual([moves, result.reason], [["h8", "h9", "a1"], "resign"]);
  await load.everyoneAnswered();
  await load.finish();
});

for (const name of ["postgres", "nats"]) {
  test(`${name} restarted: 503 meanwhile, then it heals`, async (t) => {
    const services = await startServices();
    const { site, load } = await siteUnderLoad(t, { services });
    t.after(() => services.stop());
    // The second outage outlasts every lease.
    for (const downMs of [0, 8000]) {
      const room = load.timedRoom;
      await services.processes[name].stop();
      const stoppedAt = Date.now();
      for (const node of site.nodes) await eventually(async () => (await statusOf(node)) === 503);
      await eventually(() => load.refusals.size);
      await sleep(downMs);
      await services.processes[name].start();
      t.diagnostic(`every room played again ${await load.everyoneAnswered()} ms after it was back`);
      load.assertNoClockCharged(room, stoppedAt);
      await site.whole();
    }
    await load.finish();
  });

  for (const fault of ["cut", "silence"]) {
    test(`${name} lost to one node (${fault}): the others go on, and it rejoins`, async (t) => {
      let cable;
      const { site, load } = await siteUnderLoad(t, {}, async ({ nodes: [first] }) => {
        const at = first.place.indexOf(name === "nats" ? "--nats" : "--database") + 1;
        cable = await cableTo(first.place[at]);
        first.place[at] = cable.url;
      });
      t.after(() => cable.close());
      const [lonely, other] = site.nodes;
      const ann = await site.guest();
      const ids = [];
      while (!ids.length || ownerOf(site, ids[0]) !== lonely)
        ids.unshift((await ann.post("/matches", { opponent: "self" })).id);

      cable[fault]();
      await eventually(async () => (await statusOf(lonely)) === 503);
      const move = () =>
        new Caller(other, ann).request(
          "POST",
          `/matches/${ids[0]}/move`,
          { point: "h8" },
          { "idempotency-key": "first" },
        );
      await eventually(async () => (await move()).status === 200);
      assert.equal(
        (await new Caller(lonely, ann).request("GET", `/matches/${ids[0]}`)).status,
        503,
      );
      await new Caller(other, ann).post("/sessions/end");

      cable.mend();
      await site.whole();
      assert.deepEqual((await lonely.nobody.get(`/matches/${ids[0]}`)).moves, ["h8"]);
      await new Caller(lonely, ann).refused("/matches", {}, 401);
      await load.everyoneAnswered();
      await load.finish();
    });
  }
}

test("a rolling restart loses no game, and the rooms spread again", async (t) => {
  const { site, load } = await siteUnderLoad(t);
  for (const node of [...site.nodes, ...site.nodes]) {
    await node.stop();
    await node.start();
    await load.everyoneAnswered();
  }
  t.diagnostic(`the longest pause of any game was ${load.longestWaitMs} ms`);
  await load.finish();
  assert.doesNotMatch(site.log, /lost its lease/);

  await site.whole();
  const ann = new Caller(site.nodes[0], await site.guest());
  for (let i = 0; i < 45; i++) await ann.post("/matches");
  for (const node of site.nodes) assert.ok((await metricsOf(node)).gridhall_rooms_loaded >= 8);
});
