// How long a move takes to reach the feed of the player whose turn it makes.
import { setTimeout as sleep } from "node:timers/promises";
import { seat } from "../../support/accounts.mjs";
import { drawnMove, LONG_MATCH } from "../../support/drawn-match.mjs";
import { Server } from "../../support/server.mjs";
import { percentile, quickSocket } from "./parts.mjs";

const MATCHES = 500;
const MOVES = 20;
const MEAN_THOUGHT_MS = 1000;

/** These two return a function that resolves with the time at which the next item arrives. */
async function followBySocket(caller, socket) {
  let arrived;
  const nextArrival = () => new Promise((resolve) => (arrived = resolve));
  socket.ws.on("message", (data) => JSON.parse(data).op === "feed" && arrived(performance.now()));
  socket.send({ op: "feed", latest: 0 });
  await nextArrival();
  return nextArrival;
}

async function followByPoll(caller) {
  let { next } = await caller.get("/feed?latest=0");
  return async () => {
    const page = await caller.get(`/feed?after=${next}&wait=60`);
    if (!page.items.length) throw new Error("an item did not arrive");
    next = page.next;
    return performance.now();
  };
}

async function layTable(server, follow) {
  const players = [await server.guest(), await server.guest()];
  const { id } = await seat(players[0], ...players, LONG_MATCH);
  await players[1].post(`/matches/${id}/join`);
  const seats = [];
  for (const player of players) {
    const socket = await quickSocket(player);
    seats.push({ socket, nextArrival: await follow(player, socket) });
  }
  return { id, seats, follow };
}

async function play({ id, seats }) {
  const delays = [];
  for (let i = 0; i < MOVES; i++) {
    const arrival = seats[1 - (i % 2)].nextArrival();
    await sleep(MEAN_THOUGHT_MS * (0.1 + 1.8 * Math.random()));
    const start = performance.now();
    await seats[i % 2].socket.command(id, "move", { point: drawnMove(i) });
    delays.push((await arrival) - start);
  }
  return delays;
}

export async function feed() {
  const server = await new Server().start();
  const ways = { "on the socket": followBySocket, "by long poll": followByPoll };
  const tables = [];
  for (let i = 0; i < MATCHES; i++) tables.push(await layTable(server, Object.values(ways)[i % 2]));
  const delays = await Promise.all(tables.map(play));
  await server.stop();
  return Object.entries(ways).map(([way, follow]) => {
    const own = delays.filter((_, i) => tables[i].follow === follow).flat();
    const ms = (share) => `${percentile(own, share).toFixed(1)} ms`;
    return [
      `A move's item reaching a feed that waits ${way}, while ${MATCHES} matches play`,
      `median ${ms(0.5)}, 99th percentile ${ms(0.99)}`,
      "",
    ];
  });
}
