// usage: node tests/bench/life/run.mjs [--golly BGOLLY] [--before GRIDHALL] [--rounds N] [ROW...]
// Runs gridhall, on each kernel path that this CPU has, by turns with bgolly and perhaps an earlier
// gridhall. Checks their populations and prints the medians as Markdown.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpus } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { binary, runCli, scratchDirectory } from "../../support/server.mjs";
import { GOLLY_RULES, workloads } from "./workloads.mjs";

const { values, positionals } = parseArgs({
  options: { golly: { type: "string" }, before: { type: "string" }, rounds: { type: "string" } },
  allowPositionals: true,
});
const bgolly = values.golly ?? "bgolly";
const rounds = Number(values.rounds ?? 3);
const version = /bgolly (\S+)/.exec(spawnSync(bgolly, { encoding: "utf8" }).stdout)?.[1];
const measurer = join(dirname(binary), "tests/bench_life_measure");
const directory = scratchDirectory();

/** The first is the headline: most processors have AVX2 and no more. */
const paths = ["avx2", "avx512", "portable"].filter(
  (path) => runCli(["life", "run", "-", "--generations", 0, "--kernel", path], "o!").status === 0,
);

function measure(...command) {
  const result = spawnSync(measurer, command.map(String), { encoding: "utf8" });
  assert.ok(!result.error, `build ${measurer} first`);
  assert.equal(result.status, 0, `${command.join(" ")}: ${result.stderr}`);
  const [cpu, wall, kilobytes] = result.stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { cpu, wall, megabytes: kilobytes / 1024, output: result.stdout };
}

function runOurs(program, { generations, population, name }, file, ...options) {
  const result = measure(program, "life", "run", file, "--generations", generations, ...options);
  assert.equal(JSON.parse(result.output).population, population, name);
  return result;
}

function runGolly({ generations, population, name }, file, algorithm, ...options) {
  const flags = ["-a", algorithm, "-s", GOLLY_RULES, "-m", generations, ...options];
  const result = measure(bgolly, ...flags, file);
  const counted = result.output.trim().split(" ").at(-1).replaceAll(",", "");
  if (!options.includes("-q")) assert.equal(counted, population, name);
  return result;
}

const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

function contendersFor(workload, file) {
  const { engine, kind, generations } = workload;
  const ours =
    (path, ...options) =>
    () =>
      runOurs(binary, workload, file, "--rules", GOLLY_RULES, "--kernel", path, ...options);
  const contenders = { auto: ours(paths[0]) };
  // Where bgolly steps one generation at a time, it is told not to count each.
  const pace = workload.isSteppedSingly ? ["-q", "-q"] : ["-i", generations];
  for (const algorithm of workload.algorithms) {
    if (algorithm === "Super" && parseFloat(version) < 4) continue;
    contenders[algorithm] = () => runGolly(workload, file, algorithm, ...pace);
  }
  // Tables use no vector code.
  for (const path of kind === "table" ? paths.slice(0, 1) : paths) {
    contenders[path] = ours(path, "--engine", engine);
  }
  if (values.before && ["generations", "hashlife"].includes(kind)) {
    contenders.before = () => runOurs(values.before, workload, file, "--engine", engine);
  }
  if (workload.row === 4) contenders.threaded = ours(paths[0], "--engine", engine, "--threads", 2);
  return contenders;
}

function runWorkload(workload) {
  const file = workload.create(directory);
  const contenders = contendersFor(workload, file);
  if (workload.isSteppedSingly) runGolly(workload, file, workload.algorithms[0]);
  const samples = Array.from({ length: rounds }, () =>
    Object.values(contenders).map((run) => run()),
  );
  const medians = Object.fromEntries(
    Object.keys(contenders).map((name, index) => {
      const of = (field) => median(samples.map((round) => round[index][field]));
      return [name, { cpu: of("cpu"), wall: of("wall"), megabytes: of("megabytes") }];
    }),
  );
  const gollys = workload.algorithms.flatMap((algorithm) => medians[algorithm] ?? []);
  const golly = gollys.sort((a, b) => a.cpu - b.cpu)[0];
  return { ...workload, ...medians, golly, ours: medians[paths[0]] };
}

const ratio = ({ golly, ours }) => golly.cpu / ours.cpu;
const seconds = (result) => result?.cpu.toFixed(3) ?? "";
const times = (value) => `${value.toFixed(value < 20 ? 1 : 0)}×`;
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function printHeader(...names) {
  console.log();
  printRow(...names);
  printRow(...names.map(() => "---"));
}

function printTargets(results) {
  const mean = (numbers) => numbers.reduce((a, b) => a * b) ** (1 / numbers.length);
  const lowest = (numbers) => Math.min(...numbers);
  const leaner = ({ golly, ours }) => golly.megabytes / ours.megabytes;
  const sinceBefore = ({ before, ours }) => before && before.cpu / ours.cpu;
  const byThreads = ({ ours, threaded }) => threaded && ours.wall / threaded.wall;
  const targets = [
    ["Dense torus", "torus", ratio, lowest, 12],
    ["Unbounded tiles, geometric mean", "plane", ratio, mean, 4],
    ["Unbounded tiles, the lowest", "plane", ratio, lowest, 3],
    ["Generations, against the earlier gridhall", "generations", sinceBefore, lowest, 1],
    ["HashLife, against the earlier gridhall", "hashlife", sinceBefore, mean, 1],
    ["HashLife, geometric mean", "hashlife", ratio, mean, 1.5],
    ["LifeHistory", "history", ratio, lowest, 10],
    ["Rule tables, the lowest", "table", ratio, lowest, 2],
    ["Rule tables, bgolly's memory over ours", "table", leaner, lowest, 1],
    ["Larger than Life, the lowest", "range", ratio, lowest, 3],
    ["Two threads against one, wall time", "plane", byThreads, lowest, 1.5],
  ];
  printHeader("Work", "Target", "Measured", "Met");
  for (const [name, kind, figure, summary, target] of targets) {
    const figures = results.filter((one) => one.kind === kind).flatMap((one) => figure(one) ?? []);
    if (figures.length === 0) continue;
    const value = summary(figures);
    printRow(name, `${target}×`, `${value.toFixed(2)}×`, value >= target ? "yes" : "no");
  }
}

const chosen = workloads.filter(({ row }) => !positionals.length || positionals.includes(`${row}`));
const [headline, ...otherPaths] = paths;
console.log(`bgolly ${version} on ${cpus()[0].model.trim()}; CPU seconds, median of ${rounds}.`);
printHeader(
  "#",
  "Workload",
  "Generations",
  "bgolly",
  headline,
  "Ratio",
  "MB, bgolly / ours",
  ...otherPaths,
  "auto",
);
const results = chosen.map((workload) => {
  const result = runWorkload(workload);
  const { row, name, generations, golly, ours, auto } = result;
  printRow(
    row,
    name,
    generations.toLocaleString("en"),
    seconds(golly),
    seconds(ours),
    times(ratio(result)),
    `${golly.megabytes.toFixed(0)} / ${ours.megabytes.toFixed(0)}`,
    ...otherPaths.map((path) => seconds(result[path])),
    seconds(auto),
  );
  return result;
});
printTargets(results);
