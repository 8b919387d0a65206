// Other people's puzzles: flat grids, ipuz and .puz.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { BARRED, REBUS, SPIRAL } from "../../support/crossword-files.mjs";
import { root, serverFor } from "../../support/server.mjs";

const codesOf = ({ reply }) => reply.notes.map(({ code }) => code).sort();
const cellsOf = (rows) =>
  rows
    .flatMap((row, y) => row.map((letter, x) => ({ x, y, letter })))
    .filter(({ letter }) => letter !== "#");
const layoutOf = ({ topology, rows, rebus, styles, variety, labels, entries }) => ({
  topology,
  rows,
  rebus,
  styles,
  variety,
  labels,
  entries,
});

async function puzOf(caller, path) {
  const response = await fetch(`${caller.server.url}/api/v1${path}/export?format=puz`, {
    headers: { authorization: `Bearer ${caller.token}` },
  });
  assert.equal(response.status, 200);
  return Buffer.from(await response.arrayBuffer());
}

test("other people's puzzles", async (t) => {
  const server = await serverFor(t);
  const [ann, bob] = [await server.guest("Ann"), await server.guest("Bob")];

  await t.test("HTML reads as it shows, and a cell's list of values is noted", async () => {
    const cases = readFileSync(join(root, "tests/cases/saved-ipuz.jsonl"), "utf8")
      .trim()
      .split("\n");
    for (const { text, clue } of cases.map((line) => JSON.parse(line)))
      assert.equal((await ann.post("/drafts", { ipuz: text })).entries[0].clue, clue);
    for (const value of [["B", "C"], { value: ["B", "C"] }, { Across: "B", Down: "C" }]) {
      const ipuz = { ...BARRED, solution: [[value, "A", "T"], ...BARRED.solution.slice(1)] };
      const draft = await ann.post("/drafts", { ipuz });
      assert.deepEqual([draft.rows[0], codesOf(draft)], ["BAT", ["alternatives_dropped"]]);
    }
  });

  await t.test("no field takes a script into an export", async () => {
    const html = `<b>Hi</b><script>alert(1)</script><img src=x onerror=alert(1)>`;
    const ipuz = structuredClone({
      ...REBUS,
      title: html,
      intro: html,
      notes: html,
      copyright: html,
    });
    Object.assign(ipuz, { url: " Java\tScript:alert(1)", "x:y": [{ deep: html, [html]: 1 }] });
    ipuz.clues.Down[0] = { number: 1, clue: html, hints: [html], explanation: html };
    ipuz.puzzle[0][1] = { cell: 0, style: { label: html, imagebg: "javascript:alert(1)" } };
    const draft = await ann.post("/drafts", { ipuz });
    const puzzle = await ann.post("/crosswords/import", { ipuz });
    assert.ok(codesOf(draft).includes("content_dropped"));
    assert.equal(puzzle.intro, "Hi");
    for (const path of [`/drafts/${draft.id}`, `/crosswords/${puzzle.id}`]) {
      const file = await ann.get(`${path}/export?format=ipuz`);
      assert.doesNotMatch(JSON.stringify(file), /alert|script|onerror/i);
      assert.equal(file.intro, "<b>Hi</b>");
    }
  });

  await t.test("an imported puzzle shows no answer, and a rebus needs its whole text", async () => {
    const puzzle = await ann.post("/crosswords/import", {
      ipuz: { ...REBUS, saved: REBUS.solution },
    });
    const path = `/crosswords/${puzzle.id}`;
    assert.deepEqual(
      [
        puzzle.topology,
        puzzle.rows,
        puzzle.rebus,
        puzzle.byline,
        puzzle.copyright,
        codesOf(puzzle),
      ],
      ["flat", ["...", ".#.", "..."], [], "A. Setter", "© Nobody", ["progress_dropped"]],
    );
    assert.deepEqual(
      [puzzle.styles.circled.join(" "), puzzle.neighbours[0][2].right],
      ["0,0 2,2", null],
    );
    for (const rest of [
      "",
      "/events",
      "/export?format=ipuz",
      "/export?format=puz",
      "/export?format=svg",
    ])
      assert.doesNotMatch(JSON.stringify(await bob.get(path + rest)), /HEART|HHS|N4S/, rest);

    const [heart, ...others] = cellsOf(REBUS.solution);
    await bob.post(`${path}/write`, { cells: [{ ...heart, letter: "head" }, ...others] });
    await server.crashAndRestart();
    const checked = await bob.post(`${path}/check`, { scope: "puzzle" });
    assert.deepEqual(
      [checked.rows[0], checked.rebus, checked.reply.wrong],
      ["HHS", [{ x: 0, y: 0, text: "HEAD" }], [[0, 0]]],
    );
    await bob.refused(`${path}/write`, { cells: [{ ...heart, letter: "A".repeat(13) }] }, 422);
    assert.equal(
      (await bob.post(`${path}/write`, { cells: [{ ...heart, letter: "heart" }] })).solved,
      true,
    );
    assert.match(await bob.get(`${path}/export?format=svg&letters=solution`), />HEART</);
  });

  await t.test("a printed rebus stays in its cell, and large enough to read", async () => {
    const ipuz = structuredClone(REBUS);
    ipuz.solution[0] = ["WWW", "大熊猫", "TWELVELETTER"];
    const { id } = await ann.post("/crosswords/import", { ipuz });
    const svg = await ann.get(`/crosswords/${id}/export?format=svg&letters=solution`);
    const side = Number(/class="cell"[^>]* width="([\d.]+)"/.exec(svg)[1]);
    for (const [text, ems] of [
      ["WWW", 2.83],
      ["大熊猫", 3],
      ["TWELVELETTER", 7.9],
    ]) {
      const tag = new RegExp(`<text[^>]*>${text}<`).exec(svg)[0];
      const size = Number(/font-size="([\d.]+)"/.exec(tag)[1]);
      const width = Number(/textLength="([\d.]+)"/.exec(tag)?.[1] ?? size * ems);
      assert.ok(width < side && size > side / 4, tag);
    }
  });

  await t.test("a file with no solution can be filled, but not checked", async () => {
    const puzzle = await ann.post("/crosswords/import", {
      ipuz: { ...REBUS, solution: undefined },
    });
    const path = `/crosswords/${puzzle.id}`;
    assert.deepEqual([puzzle.has_solution, codesOf(puzzle)], [false, ["unchecked"]]);
    assert.equal((await ann.post(`${path}/write`, { cells: [{ x: 0, y: 0 }] })).solved, false);
    for (const help of ["check", "reveal"])
      await ann.refused(`${path}/${help}`, { scope: "puzzle" }, 409, "no_solution");
  });

  await t.test(
    "bars, given letters and a setter's own paths are kept, and come back from ipuz",
    async () => {
      const barred = await ann.post("/crosswords/import", { ipuz: BARRED });
      assert.deepEqual(
        [barred.variety, barred.entries.length, barred.styles.bar_below.join(" "), barred.rows[2]],
        [false, 5, "1,0 1,1", ".O."],
      );
      const svg = await ann.get(`/crosswords/${barred.id}/export?format=svg`);
      assert.equal(svg.match(/class="bar"/g).length, 2);
      assert.doesNotMatch(svg, /twist/);
      const spiral = await ann.post("/crosswords/import", { ipuz: SPIRAL });
      assert.deepEqual(
        [
          spiral.entries.map(({ list, label }) => `${list} ${label}`),
          spiral.intro,
          codesOf(spiral),
        ],
        [["Inward 1-4", "Outward 4-1"], "Hidden\n• Find this one", ["clues_unplaced"]],
      );
      const revealed = await ann.post(`/crosswords/${spiral.id}/reveal`, {
        scope: "entry",
        number: 2,
      });
      assert.equal(revealed.solved, true);
      for (const ipuz of [REBUS, BARRED, SPIRAL]) {
        const draft = await ann.post("/drafts", { ipuz });
        const again = await ann.post("/drafts", {
          ipuz: await ann.get(`/drafts/${draft.id}/export?format=ipuz`),
        });
        assert.deepEqual(layoutOf(again), layoutOf(draft));
        assert.equal((await ann.post("/crosswords/publish", { draft: draft.id })).topology, "flat");
      }
      for (const [{ id }, cause] of [
        [barred, "bars"],
        [spiral, "variety"],
      ]) {
        const { body } = await ann.request("GET", `/crosswords/${id}/export?format=puz`);
        assert.deepEqual([body.code, body.facts.cause], ["not_for_puz", cause]);
      }
    },
  );

  await t.test(".puz goes out with its checksums, and comes back whole", async () => {
    const draft = await ann.post("/drafts", { ipuz: REBUS });
    const path = `/drafts/${draft.id}`;
    const puz = await puzOf(ann, path);
    // puzpy, which verifies every checksum, reads exactly these bytes.
    assert.deepEqual(puz, readFileSync(join(root, "tests/fuzz/seeds/puz/rebus")));
    const chinese = await ann.post(`${path}/save`, { title: "熊猫", rows: ["HÉ熊", "E#O", "N4S"] });
    for (const [bytes, expected] of [
      [puz, draft],
      [Buffer.concat([Buffer.from("From: a mailer\r\n"), puz, Buffer.from("\r\n")]), draft],
      [await puzOf(ann, path), chinese],
    ]) {
      const again = await ann.post("/drafts", { puz: bytes.toString("base64") });
      assert.deepEqual(
        [layoutOf(again), again.title, codesOf(again)],
        [layoutOf(expected), expected.title, []],
      );
    }
    const changed = (at, byte) =>
      Buffer.from(puz)
        .fill(byte, at, at + 1)
        .toString("base64");
    const locked = await ann.post("/crosswords/import", { puz: changed(0x32, 4) });
    assert.deepEqual(codesOf(locked), ["bad_checksum", "solution_locked", "unchecked"]);
    for (const [bytes, cause] of [
      [btoa("PK not a puzzle"), "format"],
      [puz.subarray(0, 100).toString("base64"), "damaged"],
      [puz.subarray(0, -4).toString("base64"), "damaged"],
      [changed(0x2c, 26), "size"],
    ])
      assert.equal(
        (await ann.refused("/drafts", { puz: bytes }, 422, "bad_puz")).facts.cause,
        cause,
      );
  });

  await t.test("a flat draft goes to 25×25, and is filled within its bars", async () => {
    const large = await ann.post("/drafts", { topology: "flat", length: 25, width: 25 });
    assert.equal(large.entries.length, 50);
    await ann.refused("/drafts", { topology: "flat", length: 26, width: 5 }, 422);
    await ann.refused("/drafts", { length: 8, width: 3, styles: { circled: [[0, 0]] } }, 422);
    const entries = Array(70).fill({ cells: Array(80).fill([0, 0]) });
    assert.match(
      (await ann.refused(`/drafts/${large.id}/save`, { entries }, 422)).detail,
      /5000 cells/,
    );
    const grid = {
      topology: "flat",
      rows: ["...", "...", "..."],
      styles: {
        bar_below: [
          [1, 0],
          [1, 1],
        ],
      },
    };
    const { puzzle } = await ann.post("/crossword/fill", grid);
    const verdict = await ann.post("/crossword/validate", puzzle);
    assert.deepEqual([puzzle.entries.length, verdict.valid], [5, true]);

    const path = `/drafts/${large.id}`;
    const strip = await ann.post(`${path}/save`, {
      topology: "mobius",
      rows: Array(3).fill("........"),
      entries: [],
    });
    await server.crashAndRestart();
    assert.deepEqual(layoutOf(await ann.get(path)), layoutOf(strip));
  });
});
