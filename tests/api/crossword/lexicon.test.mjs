// Checks the word tables that the build embeds, by rules written apart from those that made them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { cuss } from "cuss";
import { binary, root, scratchDirectory } from "../../support/server.mjs";

function readTable(language) {
  const text = readFileSync(join(dirname(binary), `engine/crossword/${language}.tsv`), "utf8");
  return text
    .trimEnd()
    .split("\n")
    .map((line) => {
      const [answer, level, lengths, own, hard, ...plain] = line.split("\t");
      const clues = hard ? [...plain, hard] : plain;
      return { answer, level: Number(level), lengths, own: Number(own), hard, plain, clues };
    });
}

const english = readTable("english");
const chinese = readTable("chinese");
const byAnswer = new Map([...english, ...chinese].map((entry) => [entry.answer, entry]));

const wordsIn = (clue) => clue.toUpperCase().match(/[A-Z]+/g) ?? [];
const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);

function assertNone(entries, isFaulty) {
  assert.deepEqual(entries.filter(isFaulty).slice(0, 5), []);
}

for (const [language, table, shape] of [
  ["English", english, /^[A-Z]{3,32}$/],
  ["Chinese", chinese, /^\p{Script=Han}{2,32}$/u],
]) {
  test(`${language} rows are well formed, sorted and distinct`, () => {
    assertNone(table, ({ answer }) => !shape.test(answer));
    assertNone(table, ({ answer }, index) => index > 0 && table[index - 1].answer >= answer);
    assertNone(table, ({ level }) => ![1, 2, 3, 4].includes(level));
    assertNone(table, ({ own, plain }) => plain.length === 0 || !(own <= plain.length));
    assertNone(table, ({ clues }) => new Set(clues).size < clues.length);
    assertNone(table, ({ clues }) => clues.some((clue) => !/^[^*^|]{2,70}$/.test(clue)));
    assertNone(table, (row) => row.lengths && sum(row.lengths.split(/[,-]/)) !== row.answer.length);
  });
}

test("there are enough answers of every kind", () => {
  const directory = join(root, "tools/lexicon/english");
  const sheets = readdirSync(directory).map((name) => readFileSync(join(directory, name), "utf8"));
  const written = sheets.join("").match(/^[a-z].*\|/gm).length;
  assert.ok(written >= 4500, `${written} answers have a line of their own`);
  assert.ok(english.length >= 38000, `${english.length} English answers`);
  assert.ok(chinese.length >= 8000, `${chinese.length} Chinese answers`);
  for (let length = 3; length <= 18; length++) {
    const ours = english.filter(({ answer, own }) => own > 0 && answer.length === length);
    assert.ok(ours.length >= (length <= 12 ? 150 : 20), `${ours.length} of ${length} letters`);
  }
});

test("thousands of English answers have a hard clue, each of its own", () => {
  const clued = english.filter(({ hard }) => hard);
  assert.ok(clued.length >= 3000, `${clued.length} hard clues`);
  const asShown = clued.map(({ answer, hard }) => `${hard} (${answer.length})`);
  assert.equal(new Set(asShown).size, clued.length);
  assert.equal(byAnswer.get("SMELT").hard, "Get the lead out, say?");
  assert.equal(byAnswer.get("SMELTED").hard, "Got the lead out, say?");
  assert.equal(byAnswer.get("TRESSES").hard, "Locks that take no key");
  assertNone(clued, ({ hard }) => /^(Ones|Those) who (is|has|does)\b|Somethings/.test(hard));
});

test("nearly every Chinese word of two characters can be crossed at both", () => {
  const holders = new Map();
  for (const character of chinese.flatMap(({ answer }) => [...new Set(answer)])) {
    holders.set(character, (holders.get(character) ?? 0) + 1);
  }
  const pairs = chinese.filter(({ answer }) => answer.length === 2);
  const open = pairs.filter(({ answer }) => [...answer].every((c) => holders.get(c) > 1));
  assert.ok(open.length >= 5000 && open.length >= 0.85 * pairs.length, `${open.length} words`);
  assert.ok(holders.get("熊") > 1 && holders.get("猫") > 1);
});

test("no Chinese answer or clue is coarse or partisan", () => {
  const unfit = /他妈|王八|婊|妓|屁股|淫|强奸|自杀|色情|白痴|汉奸|鬼子|文革|台独|法轮|共产|国民党/;
  assertNone(chinese, ({ answer, clues }) => unfit.test([answer, ...clues].join(" ")));
});

test("the sample for a blind reader has 100 clues, and its key comes apart", () => {
  const sample = (...more) =>
    spawnSync(join(root, "tools/run"), ["tools/lexicon/sample.ts", binary, "seed", ...more], {
      cwd: root,
      encoding: "utf8",
    }).stdout.match(/(?<=^\d+\. ).*/gm);
  const [clues, key] = [sample(), sample("key")];
  assert.equal(new Set(key).size, 100);
  for (const [index, answer] of key.entries()) {
    const { clues: known, lengths } = byAnswer.get(answer);
    assert.ok(known.some((clue) => clues[index] === `${clue} (${lengths || answer.length})`));
  }
});

test("no English clue holds its answer, or the answer with another ending", () => {
  assertNone(english, ({ answer, clues }) => {
    const stem = answer.replace(/(?<=....)(S|ED|ING|LY)$/, "");
    const forms = [answer, stem, `${stem}S`, `${stem}ED`, `${stem}ING`];
    return clues.flatMap(wordsIn).some((word) => forms.includes(word));
  });
});

test("no Chinese clue holds more than half of its answer", () => {
  assertNone(chinese, ({ answer, clues }) =>
    clues.some((clue) => [...answer].filter((c) => clue.includes(c)).length * 2 > answer.length),
  );
});

test("nothing is offensive, and harmless words stay", () => {
  const harmless = wordsIn(readFileSync(join(root, "tools/lexicon/harmless-words.txt"), "utf8"));
  const isRude = (word) =>
    cuss[word.toLowerCase()] > 0 && !harmless.some((fine) => word.startsWith(fine.slice(0, -1)));
  assertNone(english, ({ answer, clues }) => [answer, ...clues.flatMap(wordsIn)].some(isRude));
  for (const word of ["RAPED", "MIDGETS", "NEGRO", "SUICIDAL", "HARLOT", "GYPPED", "SEXIEST"]) {
    assert.ok(!byAnswer.has(word), word);
  }
  for (const word of ["BANANA", "ASSESS", "TITLE", "SPADE", "GRAPE", "BUTTER", "TESTED"]) {
    assert.ok(byAnswer.has(word), word);
  }
});

test("a clue is inflected like its answer", () => {
  for (const [answer, clue] of [
    ["ABANDON", "Leave behind"],
    ["ABANDONS", "Leaves behind"],
    ["ABANDONED", "Left behind"],
    ["ABANDONING", "Leaving behind"],
    ["HOPPED", "Jumped on one leg"],
    ["HOPED", "Wished"],
    ["OFFICERS", "Captains or colonels"],
    ["YOUNGSTERS", "Children"],
    ["HUMPS", "Camels' features"],
    ["GIGGLING", "Laughing nervously"],
  ]) {
    assert.equal(byAnswer.get(answer)?.clues[0], clue);
  }
  assertNone(english, ({ clues }) => clues.some((clue) => /^(Keep|Stopp)ing \w+ing\b/.test(clue)));
  assertNone(english, ({ clues }) => clues.some((clue) => /\ban [bcdfgptv][aeiou]/.test(clue)));
  assert.deepEqual(byAnswer.get("SEED").plain, ["Plant starter"]);
});

test("phrases give the lengths of their words", () => {
  assert.equal(byAnswer.get("ONCEINABLUEMOON").lengths, "4,2,1,4,4");
  assert.equal(byAnswer.get("BIRDSEYEVIEW").lengths, "5-3,4");
  assert.equal(byAnswer.get("千里之行始于足下").lengths, "4,4");
});

test("a sheet reads as editors save it, and each fault is named with its line", () => {
  const scratch = scratchDirectory();
  mkdirSync(join(scratch, "tools/lexicon/chinese"), { recursive: true });
  const build = (text) => {
    writeFileSync(join(scratch, "tools/lexicon/chinese/a.txt"), text);
    const tool = join(root, "tools/lexicon/chinese.ts");
    return spawnSync(join(root, "tools/run"), [tool], { cwd: scratch, encoding: "utf8" });
  };
  const saved = build("\uFEFF# note\r\nlevel 3\r\n\r\n 大海 | 百川的归宿 \r\n");
  assert.equal(saved.stdout, "大海\t3\t\t1\t\t百川的归宿\n");

  const faulty = build("大海|百川的归宿\n大海|汪洋\n火山|会喷火\n天空\n");
  assert.equal(faulty.status, 1);
  assert.match(faulty.stderr, /a\.txt:2: "大海" already has a line/);
  assert.match(faulty.stderr, /a\.txt:3: "会喷火" gives away "火山"/);
  assert.match(faulty.stderr, /a\.txt:4: expected answer\|clue/);
});

test("pieces of sentences and terms of trade are not answers", () => {
  for (const answer of ["STAYAT", "HARDLYA", "BEGIVEN", "SHEEPROT", "DERV"]) {
    assert.ok(!byAnswer.has(answer), answer);
  }
  assert.equal(byAnswer.get("STAVEOFF").lengths, "5,3");
});
