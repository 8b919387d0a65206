// What one heavy caller costs the server and the ordinary players, under the default limits.
// usage: [GRIDHALL_BINARY=PATH] node tests/bench/heavy_caller/run.mjs [CASE...]
import assert from "node:assert/strict";
import { request as httpRequest } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { skipDescriptionChecks } from "../../support/description.mjs";
import { Server } from "../../support/server.mjs";
import { diskMb, loopMs, peakMb, processorMs, tenths } from "./gauges.mjs";
import { block, CHAOS, HARD_PUZZLE, library, mosaic, noise, times } from "./inputs.mjs";
import { beside } from "./players.mjs";

const EVERYONE = ["aiMove", "signIn", "daily"];
/** Beside a measure of memory or disk, to which a password's hash or a puzzle would add. */
const MATCHES = ["aiMove"];
/** The server's address space, in GB. */
const CAPS = { words: 3, edits: 1 };

const newWorld = async (caller, args = {}) => `/worlds/${(await caller.post("/worlds", args)).id}`;

/** Sends a request, and hangs up. */
const abandon = ({ server, token }, path, body, afterMs) =>
  fetch(`${server.url}/api/v1${path}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(afterMs),
  }).catch(() => undefined);

/** Posts bytes and skips the answer, since fetch would spend more time on both than the server. */
const push = ({ server, token }, path, bytes) =>
  new Promise((resolve, reject) => {
    const options = { method: "POST", headers: { authorization: `Bearer ${token}` } };
    httpRequest(`${server.url}/api/v1${path}`, options, (answer) => {
      if (answer.statusCode !== 200) reject(new Error(`${path}: ${answer.statusCode}`));
      answer.on("end", resolve).resume();
    })
      .on("error", reject)
      .end(bytes);
  });

async function stampOften(server, eve, pattern) {
  const path = await newWorld(eve);
  const body = Buffer.from(JSON.stringify({ pattern, x: 0, y: 0 }));
  const others = await beside(server, MATCHES, async () => {
    for (let i = 0; i < 150; i++) await push(eve, `${path}/stamp`, body);
  });
  return { diskMb: await diskMb(server), ...others };
}

const CASES = {
  alone: (server) => beside(server, EVERYONE, () => sleep(3000)),

  async generate(server, eve) {
    const order = { ...HARD_PUZZLE, seconds: 30 };
    const others = await beside(server, EVERYONE, async () => {
      await Promise.all(times(6, () => abandon(eve, "/crossword/generate", order, 5000)));
    });
    await sleep(500);
    const before = processorMs(server);
    await sleep(1000);
    return { ...others, busyPercentAfterwards: Math.round((processorMs(server) - before) / 10) };
  },

  /** Guests cost nothing, so one person can be many callers. */
  async manyGuests(server) {
    const order = { ...HARD_PUZZLE, seconds: 30 };
    const guests = await Promise.all(times(16, () => server.guest()));
    return beside(server, EVERYONE, async () => {
      await Promise.all(guests.map((eve) => abandon(eve, "/crossword/generate", order, 5000)));
    });
  },

  async jumps(server, eve) {
    for (let i = 0; i < 29; i++)
      await eve.post(`${await newWorld(eve, CHAOS)}/jump`, { generation: 1e15 });
    const order = { ...CHAOS, generations: 1e12 };
    return beside(server, EVERYONE, async () => {
      await Promise.all(times(200, () => abandon(eve, "/life/evolve", order, 300)));
      await sleep(4000);
    });
  },

  async words(server, eve) {
    const list = JSON.stringify({ words: "1\n".repeat(200000) });
    const result = await beside(server, MATCHES, async () => {
      const answers = await Promise.all(
        times(60, () => eve.request("POST", "/crossword/words", list)),
      );
      const bytes = Math.max(...answers.map(({ body }) => JSON.stringify(body).length));
      const answered = answers.filter(({ status }) => status === 200).length;
      return { answered, answerKb: tenths(bytes / 1024) };
    });
    return { ...result, peakMb: peakMb(server) };
  },

  async edits(server, eve) {
    const path = await newWorld(eve);
    const others = await beside(server, MATCHES, async () => {
      for (let i = 0; i < 30; i++) await eve.post(`${path}/edit`, { set: block(i * 250) });
    });
    const liveMb = peakMb(server);
    await server.crashAndRestart();
    assert.equal((await eve.get(path)).population, "3000000");
    return { liveMb, loadMb: peakMb(server), ...others };
  },

  paddedStamps: (server, eve) => stampOften(server, eve, `${"#C padding\n".repeat(90000)}2o$2o!`),

  denseStamps: (server, eve) => stampOften(server, eve, noise()),

  async draft(server, eve) {
    const lines = times(10000, (i) => `word,The clue of ${String(i).padStart(7)}`);
    const { id } = await eve.post("/drafts", { length: 17, width: 7, words: lines.join("\n") });
    const body = Buffer.from(JSON.stringify({ words: lines.join("\n") }));
    const others = await beside(server, MATCHES, async () => {
      for (let i = 0; i < 600; i++) {
        body.write("Changed", body.indexOf(lines[(i * 7919) % lines.length]) + "word,".length);
        await push(eve, `/drafts/${id}/save`, body);
      }
    });
    const [disk, idleMb] = [await diskMb(server), peakMb(server)];
    assert.equal((await eve.get(`/drafts/${id}`)).words, JSON.parse(body).words);
    return { diskMb: disk, addedByLoadingMb: tenths(peakMb(server) - idleMb), ...others };
  },

  async vandal(server, eve) {
    const ann = await server.guest();
    const path = await newWorld(ann, { preset: "pulsar" });
    await ann.post(`${path}/step`, { generations: 3 });
    for (let i = 1; i <= 14; i++)
      await eve.post(`${path}/stamp`, { pattern: mosaic(), x: 101, y: 5001 * i });
    const removal = await ann.request("POST", `${path}/remove_edits`, { player: eve.player.id });
    const rollback = await ann.request("POST", `${path}/rollback`, { generation: 0 });
    return { removal: removal.status, rollback: rollback.status };
  },

  /** The loop thread's processor time for a whole request, which bounds its longest turn. */
  async loop(server, eve) {
    const path = await newWorld(eve, { soup: { width: 2048, height: 2048 } });
    const requests = {
      edit: ["POST", `${path}/edit`, { set: block(0) }],
      stamp: ["POST", `${path}/stamp`, { pattern: noise(), x: 0, y: 0 }],
      undo: ["POST", `${path}/undo`, {}],
      step: ["POST", `${path}/step`, {}],
      export: ["GET", `${path}/export`],
      frame: ["GET", `${path}/frame?x=-1024&y=-1024&width=2048&height=2048&generation=0`],
      fork: ["POST", "/worlds", { fork: { world: path.slice(8) } }],
      evolve: ["POST", "/life/evolve", { soup: { width: 2048, height: 2048 } }],
      history: ["GET", `${path}/history`],
      events: ["GET", `${path}/events`],
      wordList: ["POST", "/crossword/words", { words: "word,A clue\n".repeat(80000) }],
      gomokuLibrary: ["POST", "/gomoku/export", library()],
    };
    for (let i = 0; i < 300; i++) await eve.post(`${path}/edit`, { set: block(i, 1000) });
    const ms = {};
    for (const [name, request] of Object.entries(requests)) {
      const before = loopMs(server);
      await eve.succeed(...request);
      await sleep(100);
      ms[name] = tenths(loopMs(server) - before);
    }
    return ms;
  },
};

/** Too slow for a run that should end within two minutes. */
const ON_REQUEST = ["denseStamps"];
const usual = Object.keys(CASES).filter((name) => !ON_REQUEST.includes(name));

skipDescriptionChecks();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : usual) {
  const launcher = CAPS[name] ? ["prlimit", `--as=${CAPS[name] * 2 ** 30}`] : [];
  const server = await new Server({ flags: ["--rate-limits", "on"], launcher }).start();
  console.log(name, JSON.stringify(await CASES[name](server, await server.guest())));
  await server.kill();
}
