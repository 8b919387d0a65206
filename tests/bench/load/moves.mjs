// Durable moves a second, and a move's delay on a busy server.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { drawnMove, LONG_MATCH } from "../../support/drawn-match.mjs";
import { Process, scratchDirectory } from "../../support/server.mjs";
import { percentile, programs, quickSocket, startCrowd } from "./parts.mjs";

/** SQLite alone, with the server's settings, storing one small row in each commit. */
function commitsPerSecond() {
  const commits = 3000;
  const run = (sql) => {
    const start = performance.now();
    execFileSync("sqlite3", [join(scratchDirectory(), "one.db")], {
      input: `PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves (point);\n${sql}`,
    });
    return performance.now() - start;
  };
  return (commits * 1000) / (run("INSERT INTO moves VALUES ('h8');\n".repeat(commits)) - run(""));
}

async function movesPerSecond(matches, movesEach) {
  const server = await new Process().start();
  const tables = [];
  for (let i = 0; i < matches; i++) {
    const player = await server.guest();
    const { id } = await player.post("/matches", { ...LONG_MATCH, opponent: "self" });
    tables.push(quickSocket(player).then((socket) => ({ id, socket })));
  }
  const seated = await Promise.all(tables);
  const start = performance.now();
  await Promise.all(
    seated.map(async ({ id, socket }) => {
      for (let i = 0; i < movesEach; i++) await socket.command(id, "move", { point: drawnMove(i) });
    }),
  );
  const rate = (matches * movesEach * 1000) / (performance.now() - start);
  await server.stop();
  return rate;
}

export async function moves() {
  const count = (rate) => Math.round(rate).toLocaleString("en");
  const [alone, single, ours] = [
    commitsPerSecond(),
    await movesPerSecond(1, 399),
    await movesPerSecond(500, 200),
  ];
  return [
    [
      "Acknowledged durable moves a second, 500 matches at once",
      `${count(ours)}, ${(ours / alone).toFixed(1)}× SQLite's`,
      `one commit a move: SQLite alone ${count(alone)}; this server with one match ${count(single)}`,
    ],
  ];
}

/** Keeps one level 8 search running, by starting a new game whenever the AI has answered. */
async function keepAiThinking(caller, isOver) {
  let answers = 0;
  for (; !isOver(); answers++) {
    const { id } = await caller.post("/matches", { opponent: "ai", level: 8 });
    let { seq } = await caller.post(`/matches/${id}/move`, { point: "h8" });
    for (const point of ["a1", "o15"]) {
      await caller.get(`/matches/${id}/events?after=${seq}&wait=30`);
      if (isOver()) break;
      ({ seq } = await caller.post(`/matches/${id}/move`, { point }));
    }
    await caller.post(`/matches/${id}/resign`);
  }
  return answers;
}

async function measureDelays(program) {
  const server = await new Process({ program }).start();
  const players = [await server.guest(), await server.guest()];
  const [ann, bob] = players;
  const world = await ann.post("/worlds", {
    rule: "B3/S23:T2048,2048",
    soup: { width: 2048, height: 2048, seed: 1 },
  });
  await ann.post(`/worlds/${world.id}/run`, { warp: true });
  const { id, invite } = await ann.post("/matches", LONG_MATCH);
  await bob.post(`/matches/${id}/join`, { invite });
  const crowds = [
    await startCrowd(server.port, 1000, {
      op: "watch",
      room: world.id,
      x: 0,
      y: 0,
      width: 128,
      height: 128,
    }),
    await startCrowd(server.port, 1000, { op: "subscribe", room: id }),
  ];
  const sockets = [await quickSocket(ann), await quickSocket(bob)];
  for (const socket of sockets) socket.send({ op: "subscribe", room: id });
  const delays = [];
  const thinkers = Array.from({ length: 10 }, () =>
    keepAiThinking(ann, () => delays.length === 399),
  );
  for (let i = 0; i < 399; i++) {
    await sleep(40 + Math.random() * 20);
    const point = drawnMove(i);
    const arrived = new Promise(
      (resolve) =>
        (sockets[1 - (i % 2)].onEvent = (event) =>
          event.point === point && resolve(performance.now())),
    );
    const start = performance.now();
    await sockets[i % 2].command(id, "move", { point });
    delays.push((await arrived) - start);
  }
  await Promise.all(thinkers);
  for (const crowd of crowds) await crowd.counts().then(crowd.stop);
  await server.stop();
  const ms = (share) => `${percentile(delays, share).toFixed(1)} ms`;
  return `median ${ms(0.5)}, 99th percentile ${ms(0.99)}`;
}

export async function latency() {
  return [
    [
      "A move reaching the opponent, while a 2048² soup runs at warp, 10 level 8 AI games think, and 1,000 watch each of the world and the match",
      await measureDelays(programs[0]),
      programs[1] ? `baseline ${await measureDelays(programs[1])}` : "",
    ],
  ];
}
