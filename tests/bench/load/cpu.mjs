// Server CPU for each durable move, with 200 matches on sockets.
import { drawnMove, LONG_MATCH } from "../../support/drawn-match.mjs";
import { Process } from "../../support/server.mjs";
import { cpuOf, percentile, programs, quickSocket } from "./parts.mjs";

const [MATCHES, MOVES, ROUNDS] = [200, 150, Number(process.env.GRIDHALL_ROUNDS ?? 5)];

/** The sockets of a match's players, in the order of their turns. */
const TABLES = {
  "one player each, who waits only for replies": async (site) => {
    const player = await site.guest();
    const { id } = await player.post("/matches", { ...LONG_MATCH, opponent: "self" });
    return { id, sockets: [await quickSocket(player)] };
  },
  "two subscribed players each, with clocks": async (site) => {
    const players = [await site.guest(), await site.guest()];
    const { id, invite } = await players[0].post("/matches", { ...LONG_MATCH, clock: {} });
    await players[1].post(`/matches/${id}/join`, { invite });
    const sockets = await Promise.all(players.map(quickSocket));
    for (const socket of sockets) socket.send({ op: "subscribe", room: id });
    return { id, sockets };
  },
};

/** Plays every match at once, and resolves with the microseconds that `readCpu` gains for each move. */
export async function costOfMoves(site, readCpu, seat = Object.values(TABLES)[1]) {
  const tables = [];
  for (let i = 0; i < MATCHES; i++) tables.push(await seat(site));
  const before = readCpu();
  await Promise.all(
    tables.map(async ({ id, sockets }) => {
      for (let i = 0; i < MOVES; i++)
        await sockets[i % sockets.length].command(id, "move", { point: drawnMove(i) });
    }),
  );
  return readCpu().map((us, i) => (us - before[i]) / (MATCHES * MOVES));
}

export async function cpu() {
  const rows = [];
  for (const [name, seat] of Object.entries(TABLES)) {
    const costs = programs.map(() => []);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [i, program] of programs.entries()) {
        const server = await new Process({ program }).start();
        costs[i].push(...(await costOfMoves(server, () => [cpuOf(server.child.pid)], seat)));
        await server.stop();
      }
    }
    const [ours, baseline] = costs.map((each) => percentile(each, 0.5));
    rows.push([
      `CPU for each durable move, ${MATCHES} matches: ${name}`,
      `${ours.toFixed(1)} µs${baseline ? `, ${(ours / baseline).toFixed(2)}× the baseline` : ""}`,
      baseline ? `baseline ${baseline.toFixed(1)} µs` : "",
    ]);
  }
  return rows;
}
