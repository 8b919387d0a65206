// The server's processor time for each kind of picture, and the share of it on the loop.
import { readFileSync } from "node:fs";
import { skipDescriptionChecks } from "../../support/description.mjs";
import { pictureBytes } from "../../support/pictures.mjs";
import { played } from "../../support/played-match.mjs";
import { metricsOf, Server } from "../../support/server.mjs";

const REPEATS = 5;

skipDescriptionChecks();
const server = await new Server().start();
const ann = await server.guest("Ann");
const world = await ann.post("/worlds", { soup: {} });
const puzzle = await ann.post("/crosswords", { length: 17, width: 7, seed: 1 });
const scattered = Array.from({ length: 60 }, (_, i) => (112 + i * 38) % 225);
const moves = scattered.map((n) => String.fromCharCode(97 + (n % 15)) + (Math.floor(n / 15) + 1));
const match = await played(server, moves, { rule: "freestyle" });

const processMs = async () => (await metricsOf(server)).process_cpu_seconds_total * 1000;
const { pid } = server.child;
const loopMs = () => parseInt(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, "utf8")) / 1e6;

for (const [name, path, type] of [
  ["soup, PNG", `/worlds/${world.id}/picture`],
  ["soup, GIF", `/worlds/${world.id}/picture?format=gif`, "image/gif"],
  ["60 moves, PNG", `/matches/${match.id}/picture?numbers=true`],
  ["60 moves, GIF", `/matches/${match.id}/picture?format=gif`, "image/gif"],
  ["17×7 puzzle, PNG", `/crosswords/${puzzle.id}/picture`],
]) {
  const [processBefore, loopBefore] = [await processMs(), loopMs()];
  let bytes;
  for (let i = 0; i < REPEATS; i++) bytes = await pictureBytes(ann, path, type);
  const [all, loop] = [(await processMs()) - processBefore, loopMs() - loopBefore];
  const each = (ms) => `${(ms / REPEATS).toFixed(1)} ms`;
  console.log(`${name}: ${each(all)}, ${each(loop)} on the loop, ${bytes.length >> 10} KB`);
}
await server.stop();
