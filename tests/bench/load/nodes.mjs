// What it costs to be one node of several: forwarding a move, and storing it in PostgreSQL.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { drawnMove, LONG_MATCH } from "../../support/drawn-match.mjs";
import { Caller, Cluster } from "../../support/server.mjs";
import { startServices } from "../../support/services.mjs";
import { costOfMoves } from "./cpu.mjs";
import { cpuOf, percentile, quickSocket } from "./parts.mjs";

/** Moves take turns between the two ways, so that both meet the same disk. */
async function forwarding(services) {
  const site = await new Cluster({ services, size: 2 }).start();
  const delays = [[], []];
  const player = await site.guest();
  for (let match = 0; match < 4; match++) {
    const { id } = await player.post("/matches", { ...LONG_MATCH, opponent: "self" });
    const sockets = [];
    for (const node of site.ownerFirst(id))
      sockets.push(await quickSocket(new Caller(node, player)));
    for (let i = 0; i < 300; i++) {
      await sleep(2);
      const start = performance.now();
      await sockets[i % 2].command(id, "move", { point: drawnMove(i) });
      delays[i % 2].push(performance.now() - start);
    }
  }
  await site.stop();
  const [direct, forwarded] = delays.map((each) => percentile(each, 0.5));
  return [
    "A move sent to a node that does not own its match (median)",
    `${forwarded.toFixed(2)} ms, ${(forwarded - direct).toFixed(2)} ms more`,
    `sent to the owner ${direct.toFixed(2)} ms`,
  ];
}

function cpuOfFamily(pid) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g);
  return [pid, ...children].reduce((sum, each) => sum + cpuOf(each), 0);
}

async function storing(services) {
  const site = await new Cluster({ services }).start();
  const { postgres, nats } = services.processes;
  const [ours, database, broker] = await costOfMoves(site, () => [
    site.nodes.reduce((sum, { child }) => sum + cpuOf(child.pid), 0),
    cpuOfFamily(postgres.child.pid),
    cpuOf(nats.child.pid),
  ]);
  await site.stop();
  return [
    "CPU for each durable move through three nodes, 200 matches with two subscribed players each",
    `the nodes ${ours.toFixed(0)} µs`,
    `PostgreSQL ${database.toFixed(0)} µs; NATS ${broker.toFixed(0)} µs`,
  ];
}

export async function nodes() {
  const services = await startServices();
  const rows = [await forwarding(services), await storing(services)];
  await services.stop();
  return rows;
}
