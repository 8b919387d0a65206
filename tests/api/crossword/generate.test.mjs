import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertIsFill, plainWords, readCells, slotsOf } from "../../support/crossword-rules.mjs";
import { eventually, root, runCli, scratchDirectory, serverFor } from "../../support/server.mjs";

const directory = scratchDirectory();
function save(name, text) {
  writeFileSync(join(directory, name), text);
  return join(directory, name);
}

/** Wide open: no search gets to the end of it. */
const ENDLESS = Array(8).fill("........#.......#");

test("the command line fills the stored patterns, or proves that it cannot", () => {
  const words = plainWords(readFileSync("/usr/share/dict/american-english", "utf8"));
  const list = save("words.txt", words.join("\n"));
  const capitals = new Set(words.map((word) => word.toUpperCase()));
  const lines = readFileSync(join(root, "tests/cases/crossword-grids.jsonl"), "utf8").trim();
  for (const { name, rows, qxw } of lines.split("\n").map((line) => JSON.parse(line))) {
    if (!/loop(16|24)$|long(9|21)$|20x7-full/.test(name)) continue;
    const run = runCli(
      ["crossword", "fill", "-", "--words", list, "--seconds", 600],
      rows.join("\r\n"),
    );
    assert.equal(run.status, qxw === "no-fill" ? 3 : 0, name);
    if (!run.status) assertIsFill(rows, run.stdout.trim().split("\n"), capitals);
  }
  const fill = (grid, ...flags) =>
    runCli(["crossword", "fill", "-", "--words", list, ...flags], grid);
  assert.equal(fill(ENDLESS.join("\n"), "--seconds", "0.01").status, 4);
  assert.equal(fill("......", "--seconds", "soon").status, 2);
  const ragged = fill("......\n.....");
  assert.deepEqual([ragged.status, /row 2 has 5 cells/.test(ragged.stderr)], [1, true]);
});

test("the command line generates from a user's file and reports its skipped rows", () => {
  const list = save("theme.csv", "\ufeffAnswer;Clue\r\ncafé;<b>Bar</b>\r\nR2D2;Droid\r\n");
  const generate = (flags) =>
    runCli(`crossword generate --length 14 --width 5 ${flags}`.split(" "));
  const run = generate(`--seed 3 --words ${list}`);
  assert.match(run.stderr, /theme.csv:3: skipped "R2D2;Droid": .*digits/);
  const { rows, entries } = JSON.parse(run.stdout);
  assert.equal(entries.find(({ answer }) => answer === "CAFE").clue, "<b>Bar</b>");
  assert.deepEqual(entries.map(({ cells }) => `${cells}`).sort(), slotsOf(rows).map(String).sort());
  for (const { cells, answer } of entries) assert.equal(readCells(rows, cells), answer);
  const refused = generate("--style full");
  assert.deepEqual([refused.status, /width of 7/.test(refused.stderr)], [1, true]);
});

test("services make and judge puzzles without a room", async (t) => {
  const server = await serverFor(t);
  const { nobody } = server;
  const order = { length: 14, width: 5, seed: "tea", bent_entries: 1, difficulty: "hard" };
  const puzzle = await nobody.post("/crossword/generate", order);

  await t.test("a generated puzzle is the command line's, and is valid as it is", async () => {
    const flags = "--length 14 --width 5 --seed tea --bent-entries 1 --difficulty hard";
    assert.deepEqual(puzzle, JSON.parse(runCli(`crossword generate ${flags}`.split(" ")).stdout));
    const verdict = await nobody.post("/crossword/validate", puzzle);
    assert.deepEqual([verdict.valid, verdict.twisted, verdict.findings], [true, true, []]);
    assert.deepEqual(verdict.puzzle.entries, puzzle.entries);
  });

  await t.test("findings name their cells", async () => {
    const [first, ...rest] = puzzle.entries;
    const answer = (first.answer[0] === "Q" ? "X" : "Q") + first.answer.slice(1);
    const entries = [...rest, { ...first, answer }];
    const { valid, findings } = await nobody.post("/crossword/validate", { ...puzzle, entries });
    assert.equal(valid, false);
    assert.deepEqual(
      findings.map(({ code, severity, cells }) => [code, severity, cells]),
      [["crossing_disagrees", "error", [first.cells[0]]]],
    );
  });

  await t.test("a draft is filled around its letters, clues and bent entry", async () => {
    const { cells, answer } = puzzle.entries.find(({ direction }) => direction === "bent");
    const rows = puzzle.rows.map((row) => row.replace(/[^#]/g, "."));
    const draft = { rows, entries: [{ cells, answer, clue: "Mine" }], seed: 1 };
    const filled = await nobody.post("/crossword/fill", draft);
    assert.equal(filled.status, "filled");
    assert.deepEqual(
      [filled.puzzle.entries.at(-1).answer, filled.puzzle.entries.at(-1).clue],
      [answer, "Mine"],
    );
    assert.deepEqual((await nobody.post("/crossword/validate", filled.puzzle)).findings, []);
    const few = { ...draft, words: ["cat"], words_as: "vocabulary" };
    assert.equal((await nobody.post("/crossword/fill", few)).status, "impossible");
  });

  await t.test("a fill that fails names the crossing, and may move blocks", async () => {
    const failed = await nobody.post("/crossword/fill", {
      topology: "flat",
      rows: ["BOX", "##.", "##Q"],
    });
    assert.deepEqual(failed.crossing, {
      cell: [2, 0],
      entries: [
        { number: 1, direction: "across", pattern: "BOX" },
        { number: 2, direction: "down", pattern: "X.Q" },
      ],
    });

    for (const [language, word] of [
      ["en", "ZORBLAX"],
      ["zh", "熊猫"],
    ]) {
      const given = ["", "", `#${word}#`, "", ""].map((row) => row.padEnd(14, "."));
      const entries = [{ cells: [...word].map((_, i) => [i + 1, 2]), clue: "Mine" }];
      const draft = { rows: given, entries, language, seed: 1, seconds: 30 };
      assert.equal(
        (await nobody.post("/crossword/fill", { ...draft, move_blocks: false })).status,
        "impossible",
      );
      const moved = await nobody.post("/crossword/fill", { ...draft, move_blocks: true });
      assert.ok(moved.changed_blocks > 0);
      assert.equal(moved.puzzle.rows[2].slice(1, word.length + 1), word);
      assert.equal(moved.puzzle.entries.find(({ answer }) => answer === word).clue, "Mine");
      const { valid, twisted } = await nobody.post("/crossword/validate", moved.puzzle);
      assert.deepEqual([valid, twisted], [true, true]);
    }
    const lonely = ["", "..熊猫", "", "......饕餮", ""];
    const stranded = await nobody.post("/crossword/fill", {
      rows: lonely.map((row) => row.padEnd(12, ".")),
      language: "zh",
    });
    assert.deepEqual([stranded.status, stranded.crossing.cell], ["impossible", [6, 3]]);
  });

  await t.test("suggestions fit across the seam", async () => {
    const draft = { rows: ["####ca", "######", ".#####"], x: 0, y: 2, direction: "across" };
    const { words, total } = await nobody.post("/crossword/suggest", {
      ...draft,
      limit: 3,
      words: "caq,Mine",
    });
    assert.deepEqual([words[0].answer, words[0].clues, words.length], ["CAQ", ["Mine"], 3]);
    assert.ok(total > 5 && words.every(({ answer, clues }) => /^CA.$/.test(answer) && clues[0]));
    await nobody.refused("/crossword/suggest", { ...draft, direction: "down" }, 422, "no_entry");
  });

  await t.test("a list is read back with its skipped rows", async () => {
    const read = await nobody.post("/crossword/words", {
      words: "Milky Way\tHome\nox\tBeast\nemu",
    });
    assert.deepEqual([read.count, read.unclued, read.sample[0].enumeration], [2, 1, "5,3"]);
    assert.deepEqual(
      read.skipped.map(({ line, code }) => [line, code]),
      [[2, "too_short"]],
    );
  });

  await t.test("bad input names its field", async () => {
    const rows = ["......", "......", "......"];
    for (const [path, body, field] of [
      ["generate", { ...order, seam_words: 9 }, "seam_words"],
      ["generate", { ...order, seed: [] }, "seed"],
      ["generate", { width: 5 }, "length"],
      ["generate", { ...order, day: "2027-02-30" }, "day"],
      ["generate", { ...order, day: "2027-02-03", words: "cat" }, "day"],
      ["generate", { ...order, words: 7 }, "words"],
      ["generate", { ...order, words_down: [{ clue: "Lost" }] }, "words_down"],
      ["generate", { ...order, words_seam: "1\n2" }, "words_seam"],
      ["validate", { rows: ["......", "...", "......"] }, "rows"],
      ["validate", { rows: ["..?...", "......", 1] }, "rows"],
      ["validate", { rows, length: 7 }, "rows"],
      ["validate", { rows, entries: [{ cells: [[6, 0]] }] }, "entries"],
      [
        "fill",
        {
          rows,
          entries: [
            {
              cells: [
                [0, 0],
                [0, 0],
              ],
            },
          ],
        },
        "entries",
      ],
    ]) {
      assert.equal((await nobody.refused(`/crossword/${path}`, body, 422)).field, field);
    }
  });

  await t.test("a room takes the generator's inputs and keeps its answers and seed", async () => {
    const ann = await server.guest();
    const words = [{ answer: "zebra", clue: "Striped" }, "x".repeat(40), "no"];
    const own = { bent_entries: 0, seed: "s3cr3t", title: "Zoo", words };
    const view = await ann.post("/crosswords", { ...order, ...own });
    assert.ok(view.entries.some(({ clue }) => clue === "Striped"));
    assert.deepEqual([view.reply.unplaced, view.reply.skipped[0].line], [["X".repeat(40)], 3]);
    const unplaced = async (caller) => (await caller.get(`/crosswords/${view.id}`)).unplaced;
    assert.deepEqual(await unplaced(ann), { words: ["X".repeat(40)], count: 1 });
    assert.equal(await unplaced(await server.guest()), undefined);
    const seen = JSON.stringify([view, await ann.get(`/crosswords/${view.id}/events`)]);
    assert.doesNotMatch(seen, /ZEBRA|s3cr3t/);
  });

  await t.test("a long run shows progress to its sender, who can cancel it", async () => {
    const [ann, bob] = [await server.guest(), await server.guest()];
    const job = { rows: ENDLESS, job: "big", seconds: 30 };
    const running = ann.refused("/crossword/fill", job, 409, "cancelled");
    const progress = (caller) => caller.request("GET", "/crossword/progress?job=big");
    await eventually(async () => (await progress(ann)).body.entries === slotsOf(ENDLESS).length);
    assert.equal((await progress(bob)).status, 404);
    await bob.refused("/crossword/cancel", { job: "big" }, 404);
    await ann.refused("/crossword/fill", job, 409, "job_exists");
    assert.equal((await ann.post("/crossword/cancel", { job: "big" })).state, "cancelled");
    await running;
    assert.equal((await progress(ann)).status, 404);
    const brief = await ann.post("/crossword/fill", { ...job, seconds: 0.01 });
    assert.equal(brief.status, "timeout");
  });
});
