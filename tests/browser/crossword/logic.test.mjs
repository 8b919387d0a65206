// The client's pure crossword functions, run in Node.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { buildSync } from "esbuild";
import { root, runCli, serverFor } from "../../support/server.mjs";

const modules = [
  "grid/strip",
  "grid/slide",
  "solve/moves",
  "strip3d/surface",
  "edit/layout",
  "edit/edits",
  "edit/manuscript",
];
const { outputFiles } = buildSync({
  stdin: {
    contents: modules.map((name) => `export * from "./${name}";`).join(""),
    resolveDir: join(root, "web/src/crossword"),
  },
  bundle: true,
  format: "esm",
  write: false,
});
const client = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

function generate(flags) {
  return client.puzzleOf(
    JSON.parse(runCli(`crossword generate --seed 7 ${flags}`.split(" ")).stdout),
  );
}

test("the seam mirrors the rows", () => {
  const strip = { length: 8, width: 3 };
  for (const [from, way, to] of [
    [[7, 0], "right", [0, 2]],
    [[7, 1], "right", [0, 1]],
    [[7, 2], "right", [0, 0]],
    [[0, 0], "left", [7, 2]],
  ]) {
    assert.deepEqual(
      client.placeOf(strip, client.neighbour(strip, client.cellAt(strip, from), way)),
      to,
    );
  }
  assert.equal(client.neighbour(strip, 3, "up"), undefined);
});

test("from anywhere, the view slides to where the word reads straight", () => {
  for (const flags of [
    "--length 8 --width 3 --loop-word",
    "--length 8 --width 5 --long-word",
    "--length 30 --width 6",
  ]) {
    const puzzle = generate(flags);
    for (const { path, direction, answer } of puzzle.words) {
      const columns = Math.max(10, path.length);
      for (let start = -2 * puzzle.length; start < 2 * puzzle.length; start++) {
        const span = client.spanOf(puzzle, path, 0, columns);
        const offset = client.offsetFor(puzzle, { offset: start, columns }, span);
        const shown = Array.from({ length: puzzle.width }, (_, row) =>
          Array.from({ length: columns }, (_, i) => client.unrolledCell(puzzle, offset + i, row)),
        );
        const lines =
          direction === "across" ? shown : shown[0].map((_, i) => shown.map((row) => row[i]));
        assert.ok(
          lines.some((line) => `,${line},`.includes(`,${path},`)),
          `${answer} from ${start}`,
        );
      }
    }
  }
});

// ####AB
// ####E#
// CD##FG   1 across is ABCD, 1 down AEF, and 2 across FG.
const small = client.puzzleOf({
  length: 6,
  width: 3,
  entries: [
    {
      number: 1,
      direction: "down",
      cells: [
        [4, 0],
        [4, 1],
        [4, 2],
      ],
    },
    {
      number: 1,
      direction: "across",
      cells: [
        [4, 0],
        [5, 0],
        [0, 2],
        [1, 2],
      ],
    },
    {
      number: 2,
      direction: "across",
      cells: [
        [4, 2],
        [5, 2],
      ],
    },
  ],
});
const nameOf = ({ word, index }) => `${word.number} ${word.direction} ${index}`;
const squaresOf = (...rows) => client.lettersOf(rows).map((letter) => ({ letter }));

test("an arrow turns before it moves, and follows the strip over seam and blocks", () => {
  let cursor = { word: small.words[0], index: 0 };
  for (const [way, expected] of [
    ["down", "1 down 0"],
    ["up", "1 down 0"],
    ["right", "1 across 0"],
    ["right", "1 across 1"],
    ["right", "1 across 2"],
    ["right", "1 across 3"],
    ["right", "2 across 0"],
    ["up", "1 down 2"],
    ["up", "1 down 1"],
    ["left", "1 down 1"],
  ]) {
    assert.equal(nameOf((cursor = client.arrow(small, cursor, way))), expected, way);
  }
});

test("Tab finds the next gap, and on a full grid the next clue", () => {
  const start = { word: small.words[0], index: 0 };
  for (const [rows, step, expected] of [
    [["####..", "####.#", "..##.."], 1, "2 across 0"],
    [["####..", "####.#", "..##.."], -1, "1 down 0"],
    [["####AB", "####.#", "CD##FG"], 1, "1 down 1"],
    [["####AB", "####E#", "C.##FG"], 1, "1 across 3"],
    [["####AB", "####E#", "CD##FG"], 1, "2 across 0"],
    [["####AB", "####E#", "CD##FG"], -1, "1 down 0"],
  ]) {
    assert.equal(
      nameOf(client.nextClue(small, start, squaresOf(...rows), step)),
      expected,
      `${rows}`,
    );
  }
});

test("no face of the 3D strip is mirrored, and its two laps lie back to back", () => {
  const { positions, uvs, triangles } = client.surfaceOf(1);
  for (let i = 0; i < triangles.length; i += 3) {
    const [a, b, c] = triangles
      .slice(i, i + 3)
      .map((corner) => uvs.slice(2 * corner, 2 * corner + 2));
    assert.ok((b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]));
  }
  const points = new Map();
  for (let i = 0; i < uvs.length / 2; i++) {
    points.set(`${uvs[2 * i]} ${uvs[2 * i + 1]}`, positions.slice(3 * i, 3 * i + 3));
  }
  for (const [key, point] of points) {
    const [u, v] = key.split(" ").map(Number);
    const behind = points.get(`${u < 0 ? u + 0.5 : u - 0.5} ${1 - v}`);
    assert.ok(Math.hypot(...point.map((value, axis) => value - behind[axis])) < 1e-9, key);
  }
});

const DETAILS = { title: "", author: "", language: "en", words: "" };

function manuscriptOf(rows) {
  return client.layOut(client.manuscriptOf({ ...DETAILS, rows, entries: [] }));
}

test("the editor finds and numbers the same entries as the server", async (t) => {
  const { nobody } = await serverFor(t);
  let state = 1;
  const random = (below) => (state = (state * 48271) % 2147483647) % below;
  const shapeOf = ({ number, direction, cells, loops }) => ({ number, direction, cells, loops });
  let bends = 0;
  for (let round = 0; round < 60; round++) {
    const [length, width, rarity] = [6 + random(6), 3 + random(5), 3 + random(20)];
    const row = () => Array.from({ length }, () => (random(rarity) ? "." : "#")).join("");
    let draft = manuscriptOf(Array.from({ length: width }, row));
    const corners = [2 * length - 2, (width - 2) * length, (width - 1) * length];
    const path = corners.reduce((so, cell) => client.extendBend(draft, so, cell), [length - 2]);
    if (client.isWholeBend(draft, path)) [draft, bends] = [client.withBend(draft, path), bends + 1];
    const { rows, entries } = client.gridOf(draft);
    const bent = entries.filter(({ direction }) => direction === "bent");
    const { puzzle, findings } = await nobody.post("/crossword/validate", {
      rows,
      entries: bent,
      complete_entries: true,
    });
    assert.deepEqual(entries.map(shapeOf), puzzle.entries.map(shapeOf), rows.join("/"));
    assert.ok(!findings.some(({ code }) => code === "bad_path"), rows.join("/"));
  }
  assert.ok(bends > 10);
});

test("a clue follows its word when blocks move or the grid grows, and knows when it is stale", () => {
  const first = manuscriptOf(["#CATS#", "######", "######"]);
  const clued = client.withWording(first, first.slots[0], { clue: "Pets" });
  const shortened = client.layOut(client.withLetters(clued, [[1, "#"]]));
  const grown = client.resized(clued, { length: 7, width: 3 });
  assert.deepEqual(
    [shortened, grown].map(({ letters, slots: [slot] }) => [
      client.answerOf(letters, slot),
      slot.clue,
      client.hasStaleClue(letters, slot),
    ]),
    [
      ["ATS", "Pets", true],
      ["CATS", "Pets", false],
    ],
  );
});

test("word lengths leave with a phrase's letters, and come with a fill's", () => {
  const empty = manuscriptOf(["#....#", "######", "######"]);
  const phrase = client.withWord(empty, empty.slots[0], "ABIT", "1,3");
  const cleared = client.withoutLetters(
    client.withWording(phrase, phrase.slots[0], { clue: "Mine" }),
  );
  const fill = client.gridOf(client.withWord(empty, empty.slots[0], "UPTO", "2,2"));
  const [{ clue, enumeration }] = client.withFill(cleared, fill).slots;
  assert.deepEqual([cleared.slots[0].enumeration, clue, enumeration], ["", "Mine", "2,2"]);
});

test("the editor finds the same entries as the server in a flat grid with bars", async (t) => {
  const ann = await (await serverFor(t)).guest();
  const styles = {
    bar_right: [
      [1, 0],
      [0, 3],
    ],
    bar_below: [
      [2, 1],
      [4, 0],
    ],
  };
  const rows = [".....", "...#.", ".....", "....."];
  const draft = await ann.post("/drafts", { topology: "flat", rows, styles });
  const manuscript = client.manuscriptOf(draft);
  const shapes = ({ slots }) =>
    slots.map(({ number, direction, path }) => [number, direction, path]);
  assert.deepEqual(shapes(client.layOut({ ...manuscript, slots: [] })), shapes(manuscript));
});

test("a whole word lands on its own cells, wherever the cursor waits", () => {
  for (const [word, index, typed, hasTyped, start] of [
    ["回...", 1, "回头是岸", false, 0],
    ["回...", 1, "回头", false, 0],
    ["回...", 1, "头是岸", false, 1],
    ["..是.", 3, "回头是岸", true, 0],
    ["天...", 1, "天向上", false, 1],
    ["高...", 1, "高兴", true, 1],
    ["回...", 1, "回", false, 1],
  ])
    assert.equal(
      client.startFor([...word], index, [...typed], hasTyped),
      start,
      `${typed} in ${word}`,
    );
});

test("a built-in clue leaves with its word, and a setter's own stays", () => {
  const entries = [0, 1].map((y) => ({
    direction: "across",
    cells: [
      [0, y],
      [1, y],
    ],
    clue: "",
  }));
  const fill = (rows, clue) => ({ rows, entries: entries.map((entry) => ({ ...entry, clue })) });
  const clues = ({ slots }) => slots.map(({ clue }) => clue);
  const empty = client.manuscriptOf({ topology: "flat", ...fill(["..", ".."], "") });
  const filled = client.withFill(empty, fill(["AB", "CD"], "First"));
  const edited = client.withWording(filled, filled.slots[1], { clue: "Mine" });
  const cleared = client.manuscriptOf(client.contentOf(client.withoutLetters(edited)));
  assert.deepEqual(clues(client.withoutStaleClues(cleared)), ["", "Mine"]);
  assert.deepEqual(clues(client.withFill(cleared, fill(["EF", "GH"], "Second"))), [
    "Second",
    "Mine",
  ]);
  assert.deepEqual(
    clues(
      client.withLetters(edited, [
        [0, "X"],
        [2, "X"],
      ]),
    ),
    ["", "Mine"],
  );
});
