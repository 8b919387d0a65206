// The costs that only a very large site notices, for the calculation in docs/cluster.md.
import { once } from "node:events";
import { drawnMove, LONG_MATCH } from "../../support/drawn-match.mjs";
import { Cluster } from "../../support/server.mjs";
import { ask, startServices } from "../../support/services.mjs";
import { cpuOf, quickSocket, residentKbOf } from "./parts.mjs";

const [TABLES, MATCHES_A_TABLE, MOVES, PINGS] = [100, 20, 40, 500];

async function play(players, sockets) {
  const { id, invite } = await players[0].post("/matches", { ...LONG_MATCH, clock: {} });
  await players[1].post(`/matches/${id}/join`, { invite });
  for (let i = 0; i < MOVES; i++) await sockets[i % 2].command(id, "move", { point: drawnMove(i) });
  for (const socket of sockets) socket.send({ op: "subscribe", room: id });
}

async function ping(socket) {
  for (let i = 0; i < PINGS; i++) {
    socket.send({ op: "ping" });
    await once(socket.ws, "message");
  }
}

export async function sizing() {
  const services = await startServices();
  const site = await new Cluster({ services }).start();
  const sum = (read) => site.nodes.reduce((total, { child }) => total + read(child.pid), 0);
  const storedBytes = () => ask(site.database, "SELECT pg_database_size(current_database())")[0];
  const tables = [];
  for (let i = 0; i < TABLES; i++) {
    const players = [await site.guest(), await site.guest()];
    tables.push({ players, sockets: await Promise.all(players.map(quickSocket)) });
  }

  const cpu = sum(cpuOf);
  await Promise.all(tables.flatMap(({ sockets }) => sockets.map(ping)));
  const pingUs = (sum(cpuOf) - cpu) / (2 * TABLES * PINGS);

  const [kb, bytes] = [sum(residentKbOf), storedBytes()];
  await Promise.all(
    tables.map(async ({ players, sockets }) => {
      for (let i = 0; i < MATCHES_A_TABLE; i++) await play(players, sockets);
    }),
  );
  const matches = TABLES * MATCHES_A_TABLE;
  const matchKb = (sum(residentKbOf) - kb) / matches;
  const moveBytes = (storedBytes() - bytes) / (matches * MOVES);
  await site.stop();
  await services.stop();
  return [
    ["CPU for each `ping` that a page sends", `${pingUs.toFixed(1)} µs`, ""],
    [
      `A running match of ${MOVES} moves, on three nodes`,
      `${matchKb.toFixed(0)} KB of memory`,
      `${moveBytes.toFixed(0)} bytes a move in PostgreSQL, with its receipt and feed item`,
    ],
  ];
}
