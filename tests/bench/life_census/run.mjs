// usage: node tests/bench/life_census/run.mjs [--peer APGMERA] [--soups N] [--rounds N]
// Times the census of soups by turns with apgmera, and compares its shares with Catagolue's.
// The peer must be a build that cannot upload its results.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpus } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { binary } from "../../support/server.mjs";

// Catagolue's census of B3/S23, by its contributors: one object in so many.
const catagolue = {
  xs4_33: 3.24,
  xp2_7: 3.49,
  xs6_696: 6.11,
  xq4_153: 11.4,
  xs7_2596: 20.7,
  xs5_253: 22.4,
  xs6_356: 32.5,
  xs4_252: 103,
  xs8_6996: 106,
  xs7_25ac: 319,
  xp2_7e: 457,
};

const { values } = parseArgs({
  options: {
    peer: { type: "string" },
    soups: { type: "string", default: "10000" },
    rounds: { type: "string", default: "10" },
  },
});
const soups = Number(values.soups);
const rounds = Number(values.rounds);

function measure(...command) {
  const measurer = join(dirname(binary), "tests/bench_life_measure");
  const result = spawnSync(measurer, command.map(String), { encoding: "utf8" });
  assert.ok(!result.error, `build ${measurer} first`);
  assert.equal(result.status, 0, `${command.join(" ")}: ${result.stderr}`);
  const seconds = Number(result.stderr.trim().split("\n").at(-1).split(" ")[0]);
  return { seconds, output: result.stdout };
}

const counts = {};
const seconds = { ours: 0, peer: 0 };
let peerBanner = "";
for (let seed = 1; seed <= rounds; seed++) {
  const ours = measure(binary, "life", "census", "--soups", soups, "--seed", seed);
  seconds.ours += ours.seconds;
  for (const [code, count] of Object.entries(JSON.parse(ours.output).objects)) {
    counts[code] = (counts[code] ?? 0) + count;
  }
  if (!values.peer) continue;
  const peer = measure(values.peer, "-n", soups, "-t", 1, "-v", 0, "-s", seed);
  seconds.peer += peer.seconds;
  peerBanner = peer.output.match(/apgmera v[\d.]+|AVX\d?|SSE2/g).join(", ");
}

const total = soups * rounds;
const objects = Object.values(counts).reduce((sum, count) => sum + count);
console.log(`${cpus()[0].model}: ${total} soups, ${(objects / total).toFixed(2)} objects each\n`);
console.log("| Object | One in, Catagolue | One in, here | Standard errors apart |");
console.log("| --- | --- | --- | --- |");
for (const [code, oneIn] of Object.entries(catagolue)) {
  const expected = objects / oneIn;
  // The table's three digits are uncertain by more than the commonest counts are.
  const rounding = (expected * 10 ** (Math.floor(Math.log10(oneIn)) - 2)) / oneIn / Math.sqrt(12);
  const error = Math.hypot(Math.sqrt(expected * (1 - 1 / oneIn)), rounding);
  const apart = ((counts[code] - expected) / error).toFixed(1);
  console.log(`| \`${code}\` | ${oneIn} | ${(objects / counts[code]).toPrecision(4)} | ${apart} |`);
}
console.log(`\ngridhall: ${Math.round(total / seconds.ours)} soups a CPU second`);
if (values.peer) {
  const ratio = (seconds.peer / seconds.ours).toFixed(2);
  console.log(`${peerBanner}: ${Math.round(total / seconds.peer)}; the ratio is ${ratio}`);
}
