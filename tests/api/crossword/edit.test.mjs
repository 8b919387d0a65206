import assert from "node:assert/strict";
import test from "node:test";
import { eventually, serverFor } from "../../support/server.mjs";

const replaceFirst = (items, first) => [first, ...items.slice(1)];

const essence = ({ title, author, language, rows, entries }) => ({
  title,
  author,
  language,
  rows,
  entries,
});

async function draftOf(setter, order, more = {}) {
  const { rows, entries, language } = await setter.post("/crossword/generate", {
    seed: 7,
    ...order,
  });
  return setter.post("/drafts", { rows, entries, language, ...more });
}

const exportOf = (caller, path, query = "") => caller.get(`${path}/export?format=ipuz${query}`);

test("a draft is kept, guarded against stale saves, and published when it is finished", async (t) => {
  const server = await serverFor(t);
  const [ann, bob] = [await server.guest("Ann"), await server.guest("Bob")];
  const empty = await ann.post("/drafts", { length: 8, width: 3 });
  assert.deepEqual(
    [empty.visibility, empty.rows[0], empty.entry_count],
    ["private", "........", 10],
  );
  const path = `/drafts/${empty.id}`;
  const publish = ["/crosswords/publish", { draft: empty.id }];
  assert.match((await ann.refused(...publish, 409, "unfinished")).detail, /no letter/);

  const { rows, entries } = await ann.post("/crossword/generate", {
    length: 12,
    width: 5,
    seed: 7,
  });
  const withFirst = (change) => ({ entries: replaceFirst(entries, { ...entries[0], ...change }) });
  await ann.post(`${path}/save`, { revision: 1, rows, ...withFirst({ clue: "" }) });
  await ann.refused(`${path}/save`, { revision: 1, title: "Late" }, 409, "stale");
  await ann.refused(`${path}/save`, { rows: ["...", "...", "..."] }, 422, "invalid_field");
  assert.match((await ann.refused(...publish, 409, "unfinished")).detail, /across has no clue/);
  await ann.post(`${path}/save`, withFirst({ enumeration: "40,2" }));
  assert.match((await ann.refused(...publish, 409, "unfinished")).detail, /must add up/);
  const last = { title: "Twist", author: "Arachne", ...withFirst({ clued_answer: "OLD" }) };
  const saved = await ann.post(`${path}/save`, last);
  assert.deepEqual([saved.revision, saved.length, saved.entries[0].clued_answer], [4, 12, "OLD"]);
  assert.equal((await ann.post(`${path}/save`, last)).seq, saved.seq);

  await bob.refused(...publish, 403);
  const puzzle = await ann.post(...publish);
  assert.deepEqual(
    [puzzle.title, puzzle.author],
    ["Twist", { id: ann.player.id, name: "Arachne" }],
  );
  await ann.refused("/crosswords/publish", { draft: puzzle.id }, 404);
  await eventually(async () => (await ann.get(path)).published.length);
  await server.crashAndRestart();
  const reopened = await ann.get(path);
  assert.deepEqual(essence(reopened), essence(saved));
  assert.deepEqual(
    reopened.published.map(({ id, revision }) => [id, revision]),
    [[puzzle.id, 4]],
  );
  const cells = rows
    .flatMap((row, y) => [...row].map((letter, x) => ({ x, y, letter })))
    .filter(({ letter }) => letter !== "#");
  assert.equal((await bob.post(`/crosswords/${puzzle.id}/write`, { cells })).solved, true);
});

test("a draft with a long history opens from its snapshot", async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const { id, entries } = await draftOf(ann, { length: 8, width: 3 });
  const save = (clue) =>
    ann.post(`/drafts/${id}/save`, { entries: replaceFirst(entries, { ...entries[0], clue }) });
  await Promise.all(Array.from({ length: 130 }, (_, i) => save(`Clue ${i}`)));
  await server.stop();
  await server.start();
  const saved = await save("Last");
  await server.crashAndRestart();
  const reopened = await ann.get(`/drafts/${id}`);
  assert.deepEqual([essence(reopened), reopened.revision], [essence(saved), 132]);
});

test("answers reach only a draft's members, the author, and those who have solved it", async (t) => {
  const server = await serverFor(t);
  const [ann, bob] = [await server.guest(), await server.guest()];
  // Greek answers with English clues: any Greek capital that comes back is a leak.
  const greek = (text) =>
    text.replace(/[A-Z]/g, (c) => "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩϘϜ"[c.charCodeAt() - 65]);
  const file = await exportOf(ann, `/drafts/${(await draftOf(ann, { length: 12, width: 5 })).id}`);
  file.solution = file.solution.map((row) => row.map(greek));
  Object.assign(file, { explanation: "Ω", notes: "Ω", "x.example:key": "Ω", copyright: "Free" });
  file.clues.Down[0].explanation = "Ω";
  file.puzzle[0][0] = { cell: file.puzzle[0][0], value: "Ω", style: { shapebg: "circle" } };
  const draft = await ann.post("/drafts", { ipuz: file, words: "ΩΩΩ", visibility: "public" });
  const path = `/crosswords/${(await ann.post("/crosswords/publish", { draft: draft.id })).id}`;
  const copy = `/crosswords/${(await bob.post("/crosswords/copy", { source: path.split("/")[2] })).id}`;

  const reads = [
    "/drafts",
    ...[`/drafts/${draft.id}`, path, copy].flatMap((room) =>
      ["", "/events", "/export?format=ipuz", "/export?format=ipuz&letters=solution"].map(
        (rest) => room + rest,
      ),
    ),
  ];
  for (const caller of [bob, server.nobody])
    for (const read of reads)
      assert.doesNotMatch(
        JSON.stringify((await caller.request("GET", read)).body),
        /\p{sc=Greek}/u,
        read,
      );
  await bob.refused(`/drafts/${draft.id}/save`, { title: "Mine" }, 403);
  await bob.refused("/crosswords/publish", { draft: draft.id }, 403);
  const solvers = await exportOf(bob, path);
  assert.deepEqual(
    [solvers.copyright, solvers.puzzle[0][0].style],
    ["Free", { shapebg: "circle" }],
  );

  const withAuthor = { ...file, author: ann.player.name };
  assert.deepEqual(await exportOf(ann, `/drafts/${draft.id}`), file);
  assert.deepEqual(await exportOf(ann, path), withAuthor);
  assert.equal((await exportOf(ann, path, "&letters=none")).solution, undefined);
  await bob.post(`${copy}/reveal`, { scope: "puzzle" });
  assert.deepEqual(await exportOf(bob, copy), { ...withAuthor, saved: file.solution });
});

test("ipuz comes back whole, and also without the extension field", async (t) => {
  const ann = await (await serverFor(t)).guest();
  const text = `Q & A: <i>"x"</i> &amp; 1 < 2 (3)`;
  const loop = {
    cells: Array.from({ length: 16 }, (_, i) => [(i + 3) % 8, i < 5 || i > 12 ? 0 : 2]),
    clue: text,
  };
  const drafts = [
    await draftOf(ann, { length: 17, width: 7 }, { title: text, author: "李 & Co" }),
    await draftOf(ann, { length: 17, width: 9, bent_entries: 2 }),
    await draftOf(ann, { length: 10, width: 5, long_word: true }),
    await draftOf(ann, { length: 12, width: 5, language: "zh" }),
    await ann.post("/drafts", { rows: ["é..Ж....", ".#.#.#.#", "........"], entries: [loop] }),
  ];
  for (const draft of drafts) {
    const file = await exportOf(ann, `/drafts/${draft.id}`);
    assert.doesNotMatch(JSON.stringify(file), /<i>/);
    const whole = await ann.post("/drafts", { ipuz: JSON.stringify(file) });
    assert.deepEqual([essence(whole), whole.reply.notes], [essence(draft), []]);

    for (const origin of [1, 0, undefined]) {
      const plain = structuredClone({ ...file, "gridhall:mobius": undefined });
      for (const clue of Object.values(plain.clues).flat())
        clue.cells =
          origin === undefined
            ? undefined
            : clue.cells.map((place) => place.map((n) => n - 1 + origin));
      if (origin === undefined && draft.entries.some(({ direction }) => direction === "bent"))
        continue;
      if (origin === undefined)
        plain.clues.Across = plain.clues.Across.filter(({ clue }) => !/^See \d/.test(clue));
      const { rows, entries } = await ann.post("/drafts", { ipuz: plain });
      assert.deepEqual(
        { rows, entries },
        { rows: draft.rows, entries: draft.entries },
        `from ${origin}`,
      );
    }
  }
});

const FLAT = {
  version: "http://ipuz.org/v2",
  kind: ["http://ipuz.org/crossword#1"],
  title: "Caf&eacute; &#8470;1",
  dimensions: { width: 7, height: 3 },
  puzzle: [
    ["1", 0, 0, 0, 0, 0, { cell: 2 }],
    [0, "#", "#", null, "#", "#", 0],
    [3, 0, 0, 0, 0, 0, 0],
  ],
  solution: ["icecube", "n#####e", "knuckel"].map((row) => [...row]),
  clues: {
    "Across:Horizontal": [
      [1, "It <i>chills</i>\na drink (3,4) "],
      { number: "3", clue: "Joint", continued: [{ direction: "Down", number: 1 }] },
    ],
    Down: [{ number: 1, clue: "See 3", enumeration: 3 }, ["2", "Slippery fish"], "No number"],
  },
};

test("another program's flat crossword is read as people save it", async (t) => {
  const ann = await (await serverFor(t)).guest();
  const text = JSON.stringify(FLAT, null, 2);
  for (const ipuz of [FLAT, `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`, `ipuz(${text})`]) {
    const { title, rows, entries, reply } = await ann.post("/drafts", { ipuz });
    assert.deepEqual([title, rows], ["Café №1", ["ICECUBE", "N#####E", "KNUCKEL"]]);
    assert.deepEqual(
      entries.map(({ clue, enumeration }) => [clue, enumeration]),
      [
        ["It chills a drink", "3,4"],
        ["Joint", undefined],
        ["See 3", undefined],
        ["Slippery fish", undefined],
      ],
    );
    assert.deepEqual(
      reply.notes.map(({ code }) => code),
      ["link_dropped", "formatting_dropped", "clue_dropped"],
    );
  }
  const withFirst = (grid, cell) => ({
    ...FLAT,
    [grid]: replaceFirst(FLAT[grid], replaceFirst(FLAT[grid][0], cell)),
  });
  for (const [ipuz, cause] of [
    [
      { ...FLAT, clues: { Across: [{ number: 1, continued: [{ number: 9 }] }] } },
      /"continued" in clue 1/,
    ],
    ["", /not an ipuz file/],
    [text.slice(0, -9), /at line \d+/],
    [{}, /no "puzzle"/],
    [{ ...FLAT, kind: ["http://ipuz.org/sudoku#1"] }, /another kind/],
    [{ ...FLAT, dimensions: { width: 26, height: 26 } }, /2 to 25 of each/],
    [{ ...FLAT, solution: [[], [], []] }, /row 1 of "solution"/],
    [withFirst("solution", "ICECUBEMACHINE"), /row 1, column 1 holds "ICECUBEMACHINE"/],
  ])
    assert.match((await ann.refused("/drafts", { ipuz }, 422, "bad_ipuz")).detail, cause);
});

test("word lengths at the end of a clue are published once", async (t) => {
  const ann = await (await serverFor(t)).guest();
  const draft = await draftOf(ann, { length: 12, width: 5 });
  const [first, second, third, fourth, ...rest] = draft.entries;
  const phrase = `1,${second.cells.length - 1}`;
  const entries = [
    { ...first, clue: `Space rock (${first.cells.length})`, enumeration: "" },
    { ...second, clue: `A phrase (${phrase.replace(",", ", ")})` },
    { ...third, clue: `From a phone (${third.cells.length}) `, enumeration: "" },
    { ...fourth, clue: `国宝（${fourth.cells.length}）\u3000`, enumeration: "" },
    ...rest,
  ];
  await ann.post(`/drafts/${draft.id}/save`, { entries });
  const file = await exportOf(ann, `/drafts/${draft.id}`);
  assert.equal(file.clues.Across.find(({ clue }) => /^Space/.test(clue)).enumeration, undefined);
  const [one, two, three, four] = (await ann.post("/crosswords/publish", { draft: draft.id }))
    .entries;
  assert.deepEqual([three.clue, four.clue], ["From a phone", "国宝"]);
  assert.deepEqual([one.clue, two.clue, two.enumeration], ["Space rock", "A phrase", phrase]);
});
