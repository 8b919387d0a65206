// What 600 one-line changes to a draft's 250 KB word list cost on disk, and to load.
// usage: [GRIDHALL_BINARY=PATH] node tests/bench/draft_history/run.mjs
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { skipDescriptionChecks } from "../../support/description.mjs";
import { Server } from "../../support/server.mjs";

const CHANGES = 600;
const LINES = 10000;

function peakKb(server) {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))[1]);
}

function diskKb({ data }) {
  return Math.round(
    readdirSync(data).reduce((sum, name) => sum + statSync(join(data, name)).size, 0) / 1024,
  );
}

skipDescriptionChecks();
const server = await new Server().start();
const setter = await server.guest();
await server.stop();
const emptyKb = diskKb(server);
await server.start();

const lines = Array.from({ length: LINES }, (_, i) => `word,The clue of ${String(i).padStart(7)}`);
const { id } = await setter.post("/drafts", { length: 17, width: 7, words: lines.join("\n") });
for (let i = 0; i < CHANGES; i++) {
  lines[(i * 7919) % LINES] = `other,Change ${i}`;
  await setter.post(`/drafts/${id}/save`, { words: lines.join("\n") });
}
await server.stop();
const storedKb = diskKb(server) - emptyKb;

await server.start();
const idleKb = peakKb(server);
const { words } = await setter.get(`/drafts/${id}`);
if (words !== lines.join("\n")) throw new Error("the draft came back changed");
console.log({
  listKb: Math.round(words.length / 1024),
  storedKb,
  loadingKb: peakKb(server) - idleKb,
});
await server.stop();
