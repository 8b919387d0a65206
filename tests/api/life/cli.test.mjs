// `gridhall life run`, and whether Golly reads what it writes.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { binary, runCli, scratchDirectory } from "../../support/server.mjs";

const directory = scratchDirectory();
const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const ACORN = "bo$3bo$2o2b3o!";

function run(input, generations, ...flags) {
  const result = runCli(["life", "run", "-", "--generations", generations, ...flags], input);
  assert.equal(result.stderr, "");
  assert.equal(result.status, 0);
  return JSON.parse(result.stdout);
}

test("prints the result, counting on from the file's generation", () => {
  assert.deepEqual(run(`#CXRLE Gen=100\n${GLIDER}`, 4, "--rule", "b36s23"), {
    rule: "B36/S23",
    generation: "104",
    population: "5",
    width: "3",
    height: "3",
  });
  assert.deepEqual(Object.values(run("o!", 1)), ["B3/S23", "1", "0", "0", "0"]);
});

test("every engine gives the same answer", () => {
  for (const flags of [[], ["--engine", "tiles", "--threads", 2], ["--engine", "hashlife"]]) {
    assert.equal(run(ACORN, 5206, ...flags).population, "633");
    assert.equal(run(GLIDER, 81, "--rule", "B3/S23:M20,60", ...flags).population, "5");
  }
});

test("numbers past 2^64 are exact", () => {
  const { population, width } = run("o!", 2n ** 60n, "--rule", "B12345678/S012345678");
  assert.equal(width, String(2n ** 61n + 1n));
  assert.equal(population, String((2n ** 61n + 1n) ** 2n));
});

test("reads a file by its content and writes one by its name", () => {
  const [input, output] = [join(directory, "gzipped.rle"), join(directory, "out.CELLS.gz")];
  writeFileSync(input, gzipSync("xq4_456"));
  assert.equal(runCli(["life", "run", input, "--generations", 4, "--out", output]).status, 0);
  assert.equal(String(gunzipSync(readFileSync(output))), "!Rule: B3/S23\n.O\n..O\nOOO\n");
});

test("Golly runs what we write to the same cells", () => {
  const cases = [
    ["B3/S23", "QuickLife", "rle"],
    ["B3/S23", "QuickLife", "cells"],
    ["B3/S2-i34q", "HashLife", "mc"],
    ["B03/S23", "QuickLife", "rle"],
    ["B3/S23:K15*,12", "QuickLife", "rle"],
    ["B36/S23:P13,12", "HashLife", "mc"],
    ["1234/2/40:T21+3,20", "Generations", "rle"],
    ["2345/2/4:C21,20", "Generations", "mc"],
    ["B2/S34H", "HashLife", "mc.gz"],
    ["LifeHistory:S21", "RuleLoader", "rle"],
    ["BriansBrain", "RuleLoader", "mc"],
    ["JvN29", "JvN", "rle"],
    ["B2/S2m34H", "QuickLife", "rle"],
    ["12m34/2op/3H", "Generations", "mc"],
    ["MAPDC4HGIIs5Hyox0EH5myw5A", "QuickLife", "rle"],
    ["W30", "QuickLife", "rle"],
    ["R2,C3,M1,S2..6,B3..4,NN:T40,30", "Larger than Life", "rle"],
  ];
  const ours = join(directory, "ours.rle");
  const theirs = join(directory, "theirs.rle");
  const cellsIn = (path) =>
    /rule = .*\n([^!]*)/.exec(readFileSync(path, "utf8"))[1].replaceAll("\n", "");
  for (const [rule, algorithm, ending] of cases) {
    const written = join(directory, `written.${ending}`);
    run(ACORN, 31, "--rule", rule, "--out", written);
    assert.notEqual(run(ACORN, 60, "--rule", rule, "--out", ours).population, "0", rule);
    const last = ending === "cells" ? "29" : "60";
    const golly = spawnSync("bgolly", [
      "-a",
      algorithm,
      "-s",
      "/usr/share/golly/Rules/",
      "-m",
      last,
      "-i",
      "1",
      "-o",
      theirs,
      written,
    ]);
    assert.equal(golly.status, 0, `${rule}: ${golly.error ?? golly.stdout}`);
    assert.equal(cellsIn(theirs), cellsIn(ours), `${rule} as ${ending}`);
  }
});

test("credits reach the output in the named encoding, and what is left out is said", () => {
  const [input, output] = [join(directory, "latin.rle"), join(directory, "credited.rle")];
  writeFileSync(input, `#N Glider\n#O Ren\u00e9\n${GLIDER}${GLIDER}`, "latin1");
  const args = ["life", "run", input, "--generations", 0, "--out", output];
  assert.match(runCli(args).stderr, /more than one pattern.*\n.*name the file's encoding/);
  assert.doesNotMatch(runCli([...args, "--encoding", "windows-1252"]).stderr, /encoding/);
  assert.match(readFileSync(output, "utf8"), /^#CXRLE .*\n#N Glider\n#O Ren\u00e9\nx = 3/);
});

test("a folder supplies rules, and the output needs it no more", () => {
  const out = join(directory, "fade.mc");
  const rule = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
  writeFileSync(join(directory, "Fade.rule"), `${rule}100002\n200000\n`);
  assert.equal(run("x=1,y=1,rule=Fade\nA!", 1, "--rules", directory, "--out", out).population, "1");
  assert.equal(run(readFileSync(out, "utf8"), 1).population, "0");
});

test("bad input exits 1 and bad usage 2, with the cause", () => {
  const out = join(directory, "never.rle");
  const cases = [
    ["", [], 1, /no pattern/],
    ["x = 1, y = 1\n\n2o?!", [], 1, /line 3: "\?"/],
    [GLIDER, ["--rule", "Unheard-of"], 1, /"Unheard-of".*--rules/],
    [GLIDER, ["--rules", join(directory, "missing")], 1, /folder of rules/],
    [GLIDER, ["--encoding", "runes"], 1, /not an encoding/],
    [GLIDER, ["--kernel", "abacus"], 2, /kernel/],
    [`#CXRLE Gen=9223372036854775807\n${GLIDER}`, [], 1, /2\^63/],
    ["99999999999o!", [], 1, /memory cap/],
    [ACORN, ["--rule", "B2/S", "--memory", 1, "--out", out], 1, /generation \d+.*1 MB; --memory/],
    [GLIDER, ["--rule", "/2/3", "--out", join(directory, "ages.cells")], 1, /two states/],
    [GLIDER, ["--out", join(directory, "missing/out.rle")], 1, /cannot write/],
    [GLIDER, ["--out", "picture.png"], 2, /\.rle/],
    [GLIDER, ["--engine", "quick"], 2, /engine/],
    [GLIDER, ["--threads", 0], 2, /threads/],
  ];
  for (const [input, flags, status, cause] of cases) {
    const result = runCli(["life", "run", "-", "--generations", 9000, ...flags], input);
    assert.deepEqual([result.status, result.stdout], [status, ""], result.stderr);
    assert.match(result.stderr, cause);
  }
  assert.ok(!existsSync(out));
});

test("a terminal sees progress", async () => {
  const file = join(directory, "glider.rle");
  writeFileSync(file, GLIDER);
  const endless = `"${binary}" life run "${file}" --generations ${2n ** 60n} --engine tiles`;
  // `script` supplies the terminal, and Ctrl-C ends the run at its first report.
  const terminal = spawn("script", ["-qfc", `timeout --foreground 60 ${endless}`, "/dev/null"]);
  let screen = "";
  terminal.stdout.on("data", (text) => (screen += text));
  terminal.stdout.once("data", () => terminal.stdin.write("\x03"));
  await once(terminal, "close");
  assert.match(screen, /\d+ of 1152921504606846976 generations \(0%\)/);
});
