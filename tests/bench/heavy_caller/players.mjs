// The ordinary players, who note how long they are kept waiting.
import { setTimeout as sleep } from "node:timers/promises";
import { Socket } from "../../support/socket.mjs";
import { CHAOS } from "./inputs.mjs";

const ACCOUNT = { login: "regular", password: "long enough" };
const SHORTEST_MS = 2000;

async function timed(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

/** Each does one thing as a new guest, so that no rate stops it, and gives the wait in ms. */
const ERRANDS = {
  async aiMove(guest) {
    const { id } = await guest.post("/matches", { opponent: "ai", level: 2 });
    return timed(async () => {
      const { seq } = await guest.post(`/matches/${id}/move`, { point: "h8" });
      await guest.get(`/matches/${id}/events?after=${seq}&wait=30`);
    });
  },
  signIn: (guest) =>
    timed(async () => {
      ACCOUNT.device = (await guest.post("/sessions", ACCOUNT)).device;
    }),
  daily: (guest) => timed(() => guest.post("/crosswords/daily")),
};

async function watchWorld(server) {
  const watcher = await server.guest();
  const world = { ...CHAOS, rule: "B34/S34:T128,128", running: true };
  const { id: room } = await watcher.post("/worlds", world);
  const socket = await Socket.open(watcher);
  await socket.subscribe(room);
  socket.send({ op: "watch", room, x: -64, y: -64, width: 128, height: 128 });
  return { socket, end: () => watcher.post(`/worlds/${room}/delete`) };
}

/**
 * Runs `heavy` while one player watches a world and others repeat `errands`. Gives its
 * result, the frames a second, and each errand's longest wait.
 */
export async function beside(server, errands, heavy) {
  if (errands.includes("signIn")) {
    delete ACCOUNT.device;
    await (await server.guest()).post("/account", ACCOUNT);
  }
  const { socket, end } = await watchWorld(server);
  const start = performance.now();
  const waits = {};
  let isOver = false;
  async function repeat(name) {
    for (waits[`${name}Ms`] = 0; !isOver; await sleep(500 * errands.length)) {
      const wait = await ERRANDS[name](await server.guest());
      waits[`${name}Ms`] = Math.max(waits[`${name}Ms`], wait);
    }
  }
  const players = Promise.all(errands.map(repeat));
  const [result] = await Promise.all([heavy(), sleep(SHORTEST_MS)]);
  const frames = Math.round((socket.frames.length * 1000) / (performance.now() - start));
  isOver = true;
  await players;
  await end();
  return { ...result, ...waits, frames };
}
