import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { root, runCli, scratchDirectory, serverFor } from "../../support/server.mjs";

const cluesOf = ({ sample }) =>
  Object.fromEntries(sample.map(({ answer, clues }) => [answer, clues[0] ?? ""]));
const UNCLEAR = "otter playful river swimmer\nbadger digs at night";

test("word lists over the API", async (t) => {
  const server = await serverFor(t);
  const { nobody } = server;
  const read = (body) => nobody.post("/crossword/words", body);

  await t.test("lists as people save them read rightly, and so does their format", async () => {
    const lines = readFileSync(join(root, "tests/cases/saved-word-lists.jsonl"), "utf8").trim();
    for (const { name, text, words } of lines.split("\n").map((line) => JSON.parse(line))) {
      const reading = await read({ words: text });
      assert.deepEqual(cluesOf(reading), words, name);
      assert.deepEqual(await read({ words: text, words_format: reading.format }), reading, name);
    }
  });

  await t.test("the table shows the split, and what is left out is said", async () => {
    const reading = await read({ words: "Word\tType\tMeaning\nbrisk (adj.)\tadj.\tquick" });
    assert.deepEqual(reading.table, [
      { line: 1, header: true, cells: ["Word", "Type", "Meaning"] },
      { line: 2, header: false, cells: ["brisk (adj.)", "adj.", "quick"] },
    ]);
    assert.deepEqual(reading.format.columns, ["answer", "ignore", "clue"]);
    assert.deepEqual(
      reading.left_out.map(({ code, line, text, rows }) => [code, line, text, rows]),
      [
        ["remark", 2, "(adj.)", 1],
        ["cell", 2, "adj.", 1],
      ],
    );
  });

  await t.test("a list that reads two ways is refused until the choice is made", async () => {
    for (const [path, body, field] of [
      ["words", { words: UNCLEAR }, "words_format.separator"],
      ["generate", { words_down: UNCLEAR }, "words_down_format.separator"],
    ]) {
      assert.equal(
        (await nobody.refused(`/crossword/${path}`, body, 422, "unclear_list")).field,
        field,
      );
    }
    assert.equal((await read({ words: UNCLEAR, ask: true })).question.choice, "separator");
    const answers = async (separator) =>
      Object.keys(cluesOf(await read({ words: UNCLEAR, words_format: { separator } })));
    assert.deepEqual(await answers("space"), ["OTTER", "BADGER"]);
    assert.deepEqual(await answers("none"), ["OTTERPLAYFULRIVERSWIMMER", "BADGERDIGSATNIGHT"]);
    for (const columns of [["clue"], ["answer", "answer"], ["answer", 7]]) {
      const problem = await nobody.refused(
        "/crossword/words",
        { words: "cat", words_format: { columns } },
        422,
      );
      assert.equal(problem.field, "words_format");
    }
  });

  await t.test("a draft keeps the format of its list", async () => {
    const ann = await server.guest();
    const list = { words: UNCLEAR, words_format: { separator: "space" } };
    const { id } = await ann.post("/drafts", { length: 8, width: 3, ...list });
    assert.deepEqual((await ann.get(`/drafts/${id}`)).words_format, list.words_format);
  });

  await t.test("200,000 bad rows get a short answer that counts them all", async () => {
    const words = `comet\n${"r2d2\n".repeat(199999)}`;
    const { report } = await nobody.post("/crossword/generate", { words, seed: 1, seconds: 30 });
    for (const answer of [report, await read({ words })]) {
      assert.deepEqual([answer.skipped.length, answer.skipped_count], [200, 199999]);
      assert.deepEqual(answer.skipped_by_code, { not_letters: 199999 });
      assert.ok(JSON.stringify(answer).length < 30000);
    }
    await nobody.refused("/crossword/words", { words: "cat,".repeat(200001) }, 413, "too_large");
  });

  await t.test(
    "words with no clue are offered built-in ones, and take the chosen one",
    async () => {
      const words = "cell\nzorblax\ncomet,Tailed";
      const [cell, zorblax, ...others] = (await read({ words })).unclued_words;
      assert.deepEqual(
        [cell.answer, cell.clues.length > 1, zorblax.clues, others],
        ["CELL", true, [], []],
      );
      const clues = [{ answer: "Cell", clue: "Unit of life" }];
      const { entries, report } = await nobody.post("/crossword/generate", {
        words,
        clues,
        seed: 1,
      });
      assert.equal(entries.find(({ answer }) => answer === "CELL").clue, "Unit of life");
      assert.deepEqual([report.unclued, report.unplaced], [["ZORBLAX"], []]);
    },
  );

  await t.test("a subject's own words and senses have definitions", async () => {
    const words = [
      "cell",
      "enzyme",
      "ribosomes",
      "mitochondria",
      "food chain",
      "aardvark",
      "zwieback",
    ];
    const offers = (await read({ words })).unclued_words.map(({ clues }) => clues.join("|"));
    const senses = [
      /unit of all organisms/,
      /proteins/,
      /organelle.*\(plural\)/,
      /organelle/,
      /eaten/,
      /mammal/,
      /bread/,
    ];
    senses.forEach((sense, i) => assert.match(offers[i], sense));
    const { entries } = await nobody.post("/crossword/generate", { words: "enzyme", seed: 1 });
    assert.match(entries.find(({ answer }) => answer === "ENZYME").clue, /proteins/);
  });
});

test("the command line takes the encoding and the format by flag", () => {
  const path = join(scratchDirectory(), "list.txt");
  const words = (...flags) => runCli(["crossword", "words", path, ...flags]);
  writeFileSync(path, Buffer.from("bab5bfdf2cb0eac45f", "hex"));
  assert.match(words().stderr, /line 1 is not text in the encoding UTF-8.*--encoding/);
  assert.equal(words("--encoding", "big5").stdout, "熊貓\t\t50\t國寶\n");

  writeFileSync(path, UNCLEAR);
  const refused = words();
  assert.deepEqual([refused.status, refused.stdout], [1, ""]);
  assert.match(refused.stderr, /give --separator/);
  assert.match(
    words("--separator", "space", "--header", "1").stdout,
    /^BADGER\t\t50\tdigs at night\n$/,
  );
  assert.match(
    words("--separator", "space", "--columns", "ignore,answer").stderr,
    /left out a cell/,
  );
  assert.equal(words("--columns", "clue").status, 2);

  const grid = join(scratchDirectory(), "grid.txt");
  writeFileSync(grid, Buffer.from("\xc9..#\n####", "latin1"));
  writeFileSync(path, Buffer.from("\xe9t\xe9", "latin1"));
  const fill = runCli(["crossword", "fill", grid, "--words", path, "--encoding", "windows-1252"]);
  assert.equal(fill.stdout, "ETE#\n####\n");
});
