// What one heavy user of Life costs the server and the other players, under the default limits.
// usage: node tests/bench/worlds/heavy.mjs [CASE...]
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { skipDescriptionChecks } from "../../support/description.mjs";
import { Server } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const CHAOS = { rule: "B34/S34:T512,512", soup: { seed: 1 } };

let seed = 1;
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const megabytes = (bytes) => Number((bytes / 2 ** 20).toFixed(1));

function peakMegabytes(server) {
  const status = readFileSync(`/proc/${server.child.pid}/status`, "utf8");
  return megabytes(/VmHWM:\s*(\d+)/.exec(status)[1] * 1024);
}

const loopMs = ({ child: { pid } }) =>
  Number(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;

async function diskMegabytes(server) {
  await server.stop();
  const sizes = readdirSync(server.data).map((name) => statSync(join(server.data, name)).size);
  await server.start();
  return megabytes(sizes.reduce((sum, size) => sum + size));
}

/** A macrocell file of about 0.5 MB, whose few leaves make many different tiles. */
function mosaic() {
  const leaf = () => times(8, () => `${times(8, () => ".*"[below(2)]).join("")}$`).join("");
  const counts = [64, 256, 18000, 4096, 1024, 256, 64, 16, 4, 1];
  const lines = ["[M2]", ...times(counts[0], leaf)];
  for (let level = 1, first = 1; level < counts.length; first += counts[level++ - 1]) {
    const child = (n) => first + (level > 2 ? n % counts[level - 1] : below(counts[level - 1]));
    for (let node = 0; node < counts[level]; node++)
      lines.push([level + 3, ...times(4, (i) => child(node * 4 + i))].join(" "));
  }
  return `${lines.join("\n")}\n`;
}

const noise = () => `${times(1000, () => times(1000, () => "bo"[below(2)]).join("")).join("$")}!`;
const block = (top) => times(100000, (i) => [i % 400, top + Math.floor(i / 400)]);

const CASES = {
  async vandal({ ann, eve, world }) {
    const path = await world({ preset: "pulsar" });
    await ann.post(`${path}/step`, { generations: 3 });
    for (let i = 1; i <= 14; i++)
      await eve.post(`${path}/stamp`, { pattern: mosaic(), x: 101, y: 5001 * i });
    const removal = await ann.request("POST", `${path}/remove_edits`, { player: eve.player.id });
    const rollback = await ann.request("POST", `${path}/rollback`, { generation: 0 });
    return { removal: removal.status, rollback: rollback.status };
  },

  async jumps({ server, ann, eve, world }) {
    const room = (await world({ ...CHAOS, rule: "B34/S34:T128,128", running: true })).slice(8);
    const socket = await Socket.open(ann);
    await socket.subscribe(room);
    socket.send({ op: "watch", room, x: -64, y: -64, width: 128, height: 128 });
    async function framesPerSecond() {
      const before = socket.frames.length;
      await sleep(4000);
      return (socket.frames.length - before) / 4;
    }
    const alone = await framesPerSecond();
    for (let i = 0; i < 29; i++) {
      const { id } = await eve.post("/worlds", CHAOS);
      await eve.request("POST", `/worlds/${id}/jump`, { generation: 1e15 });
    }
    const evolve = () =>
      fetch(`${server.url}/api/v1/life/evolve`, {
        method: "POST",
        body: JSON.stringify({ ...CHAOS, generations: 1e12 }),
        signal: AbortSignal.timeout(300),
      }).catch(() => undefined);
    await Promise.all(times(200, evolve));
    return { alone, beside: await framesPerSecond() };
  },

  async edits({ server, ann, world }) {
    const path = await world({});
    for (let i = 0; i < 30; i++) await ann.post(`${path}/edit`, { set: block(i * 250) });
    const liveMegabytes = peakMegabytes(server);
    await server.crashAndRestart();
    const { population } = await ann.get(path);
    return { population, liveMegabytes, loadMegabytes: peakMegabytes(server) };
  },

  async paddedStamps({ server, ann, world }) {
    const path = await world({});
    const pattern = `${"#C padding\n".repeat(90000)}2o$2o!`;
    for (let i = 0; i < 150; i++) await ann.post(`${path}/stamp`, { pattern, x: 0, y: 0 });
    return { diskMegabytes: await diskMegabytes(server) };
  },

  async denseStamps({ server, ann, world }) {
    const path = await world({});
    const pattern = noise();
    for (let i = 0; i < 150; i++) await ann.post(`${path}/stamp`, { pattern, x: 0, y: 0 });
    return { diskMegabytes: await diskMegabytes(server) };
  },

  /** The loop thread's processor time for a whole request, which bounds its longest turn. */
  async loop({ server, ann, world }) {
    const path = await world({ soup: { width: 2048, height: 2048 } });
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
    };
    for (let i = 0; i < 300; i++) await ann.post(`${path}/edit`, { set: block(i).slice(0, 1000) });
    const ms = {};
    for (const [name, request] of Object.entries(requests)) {
      const before = loopMs(server);
      await ann.request(...request);
      await sleep(100);
      ms[name] = Number((loopMs(server) - before).toFixed(1));
    }
    return ms;
  },
};

skipDescriptionChecks();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES)) {
  const server = await new Server({ flags: ["--rate-limits", "on"] }).start();
  const [ann, eve] = [await server.guest("Ann"), await server.guest("Eve")];
  const world = async (args) => `/worlds/${(await ann.post("/worlds", args)).id}`;
  console.log(name, JSON.stringify(await CASES[name]({ server, ann, eve, world })));
  await server.kill();
}
