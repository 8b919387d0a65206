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
  percentile,
  programs,
  quickSocket,
  residentKbOf,
  startCrowd,
  startHelper,
} from "./parts.mjs";

const WATCHERS = 10000;
const UPDATES = 40;
const ROUNDS = 3;

/** Each update reaches everyone before the next is made, so no server gains by batching. */
async function measure(pids, crowd, update) {
  const cpuOfAll = () => pids.reduce((sum, pid) => sum + cpuOf(pid), 0);
  const [cpu, before] = [cpuOfAll(), await crowd.counts()];
  for (let i = 0; i < UPDATES; i++) {
    const { messages } = await crowd.counts();
    await update(i);
    await crowd.reaches(messages + WATCHERS);
  }
  const after = await crowd.counts();
  const delivered = after.messages - before.messages;
  return {
    us: (cpuOfAll() - cpu) / delivered,
    size: Math.round((after.bytes - before.bytes) / delivered),
  };
}

async function measureRelay(program, args, sizes) {
  const relay = startHelper(program, args);
  const port = Number(await relay.readLine());
  const sender = await rawConnection({ port }, UPGRADE);
  await sender.expect(/101/);
  sender.write(frame("{}"));
  const emptyKb = residentKbOf(relay.pid);
  const crowd = await startCrowd(port, WATCHERS, {});
  const socketKb = (residentKbOf(relay.pid) - emptyKb) / WATCHERS;
  const costs = [];
  for (const size of sizes)
    costs.push(await measure([relay.pid], crowd, () => sender.write(frame("x".repeat(size)))));
  sender.destroy();
  await relay.stop();
  await crowd.stop();
  return { costs, socketKb };
}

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

async function measureProcess(program, { collection, terms, greet, command }) {
  const server = await new Process({ program }).start();
  const { pid } = server.child;
  const owner = await server.guest();
  const socket = await quickSocket(owner);
  const { id } = await owner.post(collection, terms);
  await sleep(500);
  const emptyKb = residentKbOf(pid);
  const crowd = await startCrowd(server.port, WATCHERS, greet(id));
  const socketKb = (residentKbOf(pid) - emptyKb) / WATCHERS;
  await sleep(500);
  const cost = await measure([pid], crowd, (i) => socket.command(id, ...command(i)));
  await server.stop();
  await crowd.stop();
  return { ...cost, socketKb };
}

/** The crowd is on one node and the room on another. Both count, and so does NATS. */
async function measureNodes(services, { collection, terms, greet, command }) {
  const site = await new Cluster({ services, size: 2 }).start();
  const owner = await site.guest();
  const { id } = await owner.post(collection, terms);
  const [home, edge] = site.ownerFirst(id);
  const socket = await quickSocket(new Caller(home, owner));
  const residentKb = () => residentKbOf(home.child.pid) + residentKbOf(edge.child.pid);
  const emptyKb = residentKb();
  const crowd = await startCrowd(edge.port, WATCHERS, greet(id));
  const socketKb = (residentKb() - emptyKb) / WATCHERS;
  await sleep(500);
  const sent = async () => (await metricsOf(home)).gridhall_bus_messages_sent_total;
  const sentBefore = await sent();
  const pids = [home, edge, services.processes.nats].map(({ child }) => child.pid);
  const cost = await measure(pids, crowd, (i) => socket.command(id, ...command(i)));
  const messages = ((await sent()) - sentBefore) / UPDATES;
  await crowd.stop();
  await site.stop();
  return { ...cost, socketKb, messages };
}

async function measureRooms(measureRoom) {
  const costs = [];
  for (const room of ROOMS) costs.push(await measureRoom(room));
  return costs;
}

async function measureRound(services) {
  const ours = await measureRooms((room) => measureProcess(programs[0], room));
  const baseline = programs[1] && (await measureRooms((room) => measureProcess(programs[1], room)));
  const nodes = await measureRooms((room) => measureNodes(services, room));
  const sizes = ours.map(({ size }) => size);
  const bare = await measureRelay(benchLoad, ["relay"], sizes);
  const ws = await measureRelay(
    process.execPath,
    [fileURLToPath(new URL("ws-relay.mjs", import.meta.url))],
    sizes,
  );
  return { ours, baseline, nodes, bare, ws };
}

export async function fanout() {
  const services = await startServices();
  const rounds = [];
  for (let i = 0; i < ROUNDS; i++) rounds.push(await measureRound(services));
  await services.stop();
  const median = (pick) => percentile(rounds.map(pick), 0.5);
  const of = (way, i, figure) => median((round) => round[way][i][figure]);
  const besideBaseline = (i, figure, unit) =>
    programs[1] ? `; baseline ${of("baseline", i, figure).toFixed(1)} ${unit}` : "";
  const rows = ROOMS.flatMap(({ name }, i) => {
    const [bare, ws] = ["bare", "ws"].map((peer) => median((round) => round[peer].costs[i].us));
    const cost = (way) =>
      `${of(way, i, "us").toFixed(1)} µs, ${(of(way, i, "us") / bare).toFixed(2)}× the bare loop`;
    return [
      [
        `CPU for each update delivered to 10,000 watchers of ${name} (${rounds[0].ours[i].size} bytes)`,
        cost("ours"),
        `bare loop ${bare.toFixed(1)} µs; \`ws\` ${ws.toFixed(1)} µs${besideBaseline(i, "us", "µs")}`,
      ],
      [
        "The same through a node that does not own it",
        cost("nodes"),
        `${of("nodes", i, "messages").toFixed(1)} NATS messages for each update, heartbeats included`,
      ],
    ];
  });
  return [
    ...rows,
    [
      "Memory for each idle, subscribed socket",
      `${of("ours", 0, "socketKb").toFixed(1)} KB; through two nodes ${of("nodes", 0, "socketKb").toFixed(1)} KB`,
      `\`ws\` ${median(({ ws }) => ws.socketKb).toFixed(1)} KB${besideBaseline(0, "socketKb", "KB")}`,
    ],
  ];
}
