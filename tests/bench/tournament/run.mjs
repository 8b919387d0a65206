// How long a round of a 256-player Swiss takes to pair and seat, and how good its pairing is.
// usage: [GRIDHALL_BINARY=PATH] node tests/bench/tournament/run.mjs [PATH_OF_BBPPAIRINGS]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { skipDescriptionChecks } from "../../support/description.mjs";
import { scratchDirectory, Server } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";
import { Tournament } from "../../support/tournament.mjs";

const PLAYERS = 256;
const ROUNDS = 9;
const peer = process.argv[2];

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** The history so far, in FIDE's report format. Black, who starts, is its "w". */
function reportOf({ rounds, standings }, ids) {
  const lines = ids.map((id, index) => {
    const { points } = standings.find(({ player }) => player.id === id);
    const games = rounds.map(({ pairings }) => {
      const { black, white, result } = pairings.find((it) => [it.black, it.white].includes(id));
      const [color, opponent] = id === black ? ["black", white] : ["white", black];
      const score = result === "draw" ? "=" : Number(result === color);
      return `  ${String(ids.indexOf(opponent) + 1).padStart(4)} ${id === black ? "w" : "b"} ${score}`;
    });
    const number = String(index + 1).padStart(4);
    return `${`001 ${number}`.padEnd(80)}${points.toFixed(1).padStart(4)} ${number}${games.join("")}`;
  });
  return [`XXR ${ROUNDS}`, "XXC white1", ...lines, ""].join("\n");
}

function askPeer(view, ids) {
  const [input, output] = ["in", "out"].map((name) => join(scratchDirectory(), name));
  writeFileSync(input, reportOf(view, ids));
  const began = performance.now();
  execFileSync(peer, ["--dutch", input, "-p", output]);
  const ms = performance.now() - began;
  const lines = readFileSync(output, "utf8").trim().split(/\r?\n/).slice(1);
  const pairs = lines.map((line) => line.split(" ").map((number) => ids[number - 1]));
  return { ms, pairings: pairs.map(([black, white]) => ({ black, white })) };
}

/** The sum of the squared gaps in half points, and how many have a colour for the second time running. */
function faultsOf(pairings, { rounds, standings }) {
  const points = new Map(standings.map((row) => [row.player.id, 2 * row.points]));
  const wasBlack = new Set(rounds.at(-1)?.pairings.map(({ black }) => black));
  const sum = (measure) => pairings.reduce((total, it) => total + measure(it), 0);
  return {
    gaps: sum(({ black, white }) => (points.get(black) - points.get(white)) ** 2),
    repeats: rounds.length && sum(({ black, white }) => wasBlack.has(black) + !wasBlack.has(white)),
  };
}

/** The slowest answer to a ping until `work` is done. */
async function slowestPing(socket, work) {
  let [isDone, slowest] = [false, 0];
  void work.finally(() => (isDone = true));
  while (!isDone) {
    const began = performance.now();
    socket.send({ op: "ping" });
    await socket.take({ op: "pong" });
    slowest = Math.max(slowest, performance.now() - began);
    await sleep(2);
  }
  return slowest;
}

/** The earlier entrant is the stronger, and one game in ten is drawn. */
function play(it, pairing, ids) {
  const lead = (ids.indexOf(pairing.white) - ids.indexOf(pairing.black)) / PLAYERS;
  if (random() < 0.1) return it.send("correct", { match: pairing.match, result: "draw" });
  return it.resign(pairing, random() < 0.5 + lead / 2 ? "white" : "black");
}

skipDescriptionChecks();
const server = await new Server().start();
const it = await Tournament.open(server, PLAYERS, { rounds: ROUNDS });
const ids = it.players.map(({ player }) => player.id);
const [watcher, pinger] = [await Socket.open(it.organiser), await Socket.open(server.nobody)];
await watcher.subscribe(it.id);
const rows = [];
for (let round = 1; round <= ROUNDS; round++) {
  const before = await it.view();
  const began = performance.now();
  const timed = (work) => work.then(() => Math.round(performance.now() - began));
  const seating = timed(it.send(round === 1 ? "start" : "next_round"));
  const [paired_ms, seated_ms, ping] = await Promise.all([
    timed(watcher.take({ type: "paired", round })),
    seating,
    slowestPing(pinger, seating),
  ]);
  assert.equal((await it.organiser.get(`${it.path}/boards`)).boards.length, PLAYERS / 2);
  const pairings = await it.pairings();
  const row = { paired_ms, seated_ms, ping_ms: Math.round(ping), ...faultsOf(pairings, before) };
  if (peer) {
    const theirs = askPeer(before, ids);
    const { gaps, repeats } = faultsOf(theirs.pairings, before);
    Object.assign(row, { peer_ms: Math.round(theirs.ms), peer_gaps: gaps, peer_repeats: repeats });
  }
  rows.push(row);
  await Promise.all(pairings.map((pairing) => play(it, pairing, ids)));
}
console.table(Object.fromEntries(rows.map((row, index) => [index + 1, row])));
await server.stop();
