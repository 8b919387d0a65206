// usage: node tests/bench/load/run.mjs [fanout] [moves] [cpu] [nodes] [sizing] [latency] [feed]
//            [rooms] [soak]
// GRIDHALL_BASELINE names another build's binary, to be measured side by side.
// Needs a build with the tests. Talks only to servers that it starts on loopback.
import { skipDescriptionChecks } from "../../support/description.mjs";
import { cpu } from "./cpu.mjs";
import { fanout } from "./fanout.mjs";
import { feed } from "./feed.mjs";
import { latency, moves } from "./moves.mjs";
import { nodes } from "./nodes.mjs";
import { rooms } from "./rooms.mjs";
import { sizing } from "./sizing.mjs";
import { soak } from "./soak.mjs";

skipDescriptionChecks();

const measurements = { fanout, moves, cpu, nodes, sizing, latency, feed, rooms, soak };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(measurements);
const unknown = names.find((name) => !Object.hasOwn(measurements, name));
if (unknown) {
  console.error(`${unknown} is none of: ${Object.keys(measurements).join(", ")}`);
  process.exit(2);
}
console.log("| Measure | gridhall | Beside it |\n| --- | --- | --- |");
for (const name of names) {
  for (const row of await measurements[name]()) console.log(`| ${row.join(" | ")} |`);
}
