// Server CPU for each update delivered to a crowd, and memory for each idle socket.
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { drawnMove, LONG_MATCH } from "../../support/drawn-match.mjs";
import { frame, rawConnection, UPGRADE } from "../../support/raw.mjs";
import { Caller, Cluster, metricsOf, Process } from "../../support/server.mjs";
import { startServices } from "../../support/services.mjs";
import {
  benchLoad,
  cpuOf,
  programs,
  quickSocket,
  residentKbOf,
  startCrowd,
  startHelper,
} from "./parts.mjs";

const WATCHERS = 10000;
const [ROUNDS, UPDATES_A_ROUND] = [16, 5];

const ROOMS = [
  {
    name: "a match",
    collection: "/matches",
    terms: { ...LONG_MATCH, opponent: "self" },
    greet: (room) => ({ op: "subscribe", room }),
    command: (i) => ["move", { point: drawnMove(i) }],
  },
  {
    name: "a world's viewport",
    collection: "/worlds",
    terms: { pattern: "o2bobo3b3o$2o2b2obo$bob2o3b2o$3obobo2bo$o2b3ob2o$b2o2bo2bo!" },
    greet: (room) => ({ op: "watch", room, x: -256, y: -160, width: 512, height: 320 }),
    command: () => ["step", { generations: 1 }],
  },
];

/* Each way of serving a crowd resolves with its processes, its crowd, how to make the next update
 * and how to stop. */

async function gather(port, greeting, pids) {
  const residentKb = () => pids.reduce((sum, pid) => sum + residentKbOf(pid), 0);
  await sleep(500);
  const emptyKb = residentKb();
  const crowd = await startCrowd(port, WATCHERS, greeting);
  return { pids, crowd, socketKb: (residentKb() - emptyKb) / WATCHERS, updates: 0, costs: [] };
}

async function byRelay(program, args, size) {
  const relay = startHelper(program, args);
  const port = Number(await relay.readLine());
  const sender = await rawConnection({ port }, UPGRADE);
  await sender.expect(/101/);
  sender.write(frame("{}"));
  return {
    ...(await gather(port, {}, [relay.pid])),
    update: () => sender.write(frame("x".repeat(size))),
    stop: () => (sender.destroy(), relay.stop()),
  };
}

async function byProcess(program, { collection, terms, greet, command }) {
  const server = await new Process({ program }).start();
  const owner = await server.guest();
  const socket = await quickSocket(owner);
  const { id } = await owner.post(collection, terms);
  return {
    ...(await gather(server.port, greet(id), [server.child.pid])),
    update: (i) => socket.command(id, ...command(i)),
    stop: () => server.stop(),
  };
}

/** The crowd is on one node and the room on another. Both count, and so does NATS. */
async function byNodes(services, { collection, terms, greet, command }) {
  const site = await new Cluster({ services, size: 2 }).start();
  const owner = await site.guest();
  const { id } = await owner.post(collection, terms);
  const [home, edge] = site.ownerFirst(id);
  const socket = await quickSocket(new Caller(home, owner));
  const pids = [home, edge, services.processes.nats].map(({ child }) => child.pid);
  return {
    ...(await gather(edge.port, greet(id), pids)),
    update: (i) => socket.command(id, ...command(i)),
    stop: () => site.stop(),
    sent: async () => (await metricsOf(home)).gridhall_bus_messages_sent_total,
  };
}

/** Each update reaches everyone before the next is made, so no server gains by batching. */
async function playRound(way) {
  const cpuOfAll = () => way.pids.reduce((sum, pid) => sum + cpuOf(pid), 0);
  const [sent, before] = [await way.sent?.(), await way.crowd.counts()];
  const [cpu, ownerCpu] = [cpuOfAll(), cpuOf(way.pids[0])];
  for (let i = 0; i < UPDATES_A_ROUND; i++) {
    const { messages } = await way.crowd.counts();
    await way.update(way.updates++);
    await way.crowd.reaches(messages + WATCHERS);
  }
  const [us, ownerUs] = [cpuOfAll() - cpu, cpuOf(way.pids[0]) - ownerCpu];
  const after = await way.crowd.counts();
  const delivered = after.messages - before.messages;
  return {
    us: us / delivered,
    ownerUs: ownerUs / delivered,
    size: Math.round((after.bytes - before.bytes) / delivered),
    messages: ((await way.sent?.()) - sent) / UPDATES_A_ROUND,
  };
}

/** The ways take short turns, because a shared machine's speed drifts by more than they differ. */
async function measureRoom(services, room) {
  const ours = await byProcess(programs[0], room);
  const { size } = await playRound(ours);
  const wsRelay = fileURLToPath(new URL("ws-relay.mjs", import.meta.url));
  const ways = {
    ours,
    ...(programs[1] && { baseline: await byProcess(programs[1], room) }),
    nodes: await byNodes(services, room),
    bare: await byRelay(benchLoad, ["relay"], size),
    ws: await byRelay(process.execPath, [wsRelay], size),
  };
  for (let round = 0; round < ROUNDS; round++)
    for (const way of Object.values(ways)) way.costs.push(await playRound(way));
  for (const way of Object.values(ways)) {
    await way.crowd.stop();
    await way.stop();
  }
  return { ...ways, size, name: room.name };
}

const mean = (way, figure) => way.costs.reduce((sum, cost) => sum + cost[figure], 0) / ROUNDS;

export async function fanout() {
  const services = await startServices();
  const results = [];
  for (const room of ROOMS) results.push(await measureRoom(services, room));
  await services.stop();
  const us = (way) => `${mean(way, "us").toFixed(1)} µs`;
  const kb = (way) => `${way.socketKb.toFixed(1)} KB`;
  const rows = results.flatMap(({ name, size, ours, baseline, nodes, bare, ws }) => {
    const cost = (way) =>
      `${us(way)}, ${(mean(way, "us") / mean(bare, "us")).toFixed(2)}× the bare loop`;
    return [
      [
        `CPU for each update delivered to 10,000 watchers of ${name} (${size} bytes)`,
        cost(ours),
        `bare loop ${us(bare)}; \`ws\` ${us(ws)}${baseline ? `; baseline ${us(baseline)}` : ""}`,
      ],
      [
        "The same through a node that does not own it",
        cost(nodes),
        `the owner's share ${mean(nodes, "ownerUs").toFixed(2)} µs; ${mean(nodes, "messages").toFixed(1)} NATS messages for each update, heartbeats included`,
      ],
    ];
  });
  const [{ ours, baseline, nodes, ws }] = results;
  return [
    ...rows,
    [
      "Memory for each idle, subscribed socket",
      `${kb(ours)}; through two nodes ${kb(nodes)}`,
      `\`ws\` ${kb(ws)}${baseline ? `; baseline ${kb(baseline)}` : ""}`,
    ],
  ];
}
