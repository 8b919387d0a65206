import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { played, points } from "../../support/played-match.mjs";
import { binary, root, serverFor } from "../../support/server.mjs";

test("a match exports in every format, and reads back with its unclaimed foul", async (t) => {
  const server = await serverFor(t);
  const { nobody } = server;
  const moves = points("f8 a1 g8 a3 h9 a5 h10 a7 h8 a9");
  const { id, white } = await played(server, moves, { fouls: "claim", opening: "free" });
  await white.post(`/matches/${id}/resign`);
  const sgf = await nobody.request("GET", `/matches/${id}/export?format=sgf`);
  assert.match(sgf.body, /^\(;FF\[4]GM\[4]SZ\[15].*RE\[B\+R]\n;B\[fh];W\[ao]/);
  assert.equal(sgf.headers.get("content-disposition"), `attachment; filename="${id}.sgf"`);
  const record = await nobody.post("/gomoku/import", { text: sgf.body });
  assert.deepEqual([record.moves, record.black, record.rule], [moves, "Ann ]", "renju"]);

  for (const format of ["psq", "text"]) {
    const text = await nobody.get(`/matches/${id}/export?format=${format}`);
    const { detail, facts } = await nobody.refused(
      "/gomoku/import",
      { text, rule: "renju" },
      422,
      "illegal_record",
    );
    assert.match(detail, /move 9, h8, is forbidden/);
    assert.deepEqual(facts, { cause: "after_foul", move: "10", text: "a9", foul: "double-three" });
    const read = await nobody.post("/gomoku/import", { text, fouls: "claim" });
    assert.deepEqual([read.format, read.moves], [format, moves]);
  }
  assert.equal((await nobody.request("GET", `/matches/${id}/export?format=pdf`)).status, 422);
});

test("variations and comments survive export and import", async (t) => {
  const { nobody } = await serverFor(t);
  const moves = points("h8 h9 i8");
  const variations = [
    { after: 1, moves: points("i9 j10"), comments: [{ after: 3, text: "Sharp ]\n\\" }] },
    { after: 2, moves: ["pass"] },
  ];
  const comments = [0, 1].map((after) => ({ after, text: `第 ${after} 手` }));
  const text = await nobody.post("/gomoku/export", { moves, comments, variations });
  const read = await nobody.post("/gomoku/import", { text });
  assert.deepEqual([read.comments, read.variations], [comments, variations]);
  const late = [{ after: 4, text: "?" }];
  await nobody.refused("/gomoku/export", { moves, comments: late }, 422, "invalid_field");
  const adrift = [{ after: 3, moves: ["a1"] }];
  await nobody.refused("/gomoku/export", { moves, variations: adrift }, 422, "invalid_field");
});

test("records as people save them give the right moves", async (t) => {
  const { nobody } = await serverFor(t);
  const cases = readFileSync(`${root}/tests/cases/gomoku-records.jsonl`, "utf8").trim().split("\n");
  assert.equal(cases.length, 12);
  for (const { name, text, moves } of cases.map((line) => JSON.parse(line)))
    assert.deepEqual((await nobody.post("/gomoku/import", { text })).moves, moves, name);
});

test("an import says what it assumed and what it left out", async (t) => {
  const { nobody } = await serverFor(t);
  const text = "(;B[fh];W[ao];B[gh];W[am];B[hg];W[ak];B[hf];W[ai];B[hh];W[ag]) Regards";
  const { rule, assumed, notes } = await nobody.post("/gomoku/import", { text });
  assert.deepEqual([rule, assumed], ["freestyle", { rule: "freestyle", size: 15 }]);
  assert.deepEqual(
    notes.map(({ cause, text }) => [cause, text]),
    [
      ["not_renju", "freestyle"],
      ["left_out", "Regards"],
    ],
  );
  const told = await nobody.post("/gomoku/import", { text: "h8", rule: "standard", size: 19 });
  assert.deepEqual([told.assumed, told.notes], [{}, []]);
});

test("the answer of an import exports as the SGF that it came from", async (t) => {
  const { nobody } = await serverFor(t);
  const text =
    "(;FF[4]GM[4]SZ[15]CA[UTF-8]AP[gridhall:1]AB[aa]PL[W]PB[Ann]RU[Soosyrv-8]EV[Cup]BR[4d]XY[a][b]\n" +
    "(;W[hh]N[Main]LB[ii:A][jj:好]TR[hh]C[Yes])\n(;W[gg]N[Other];N[Second];B[hh]))\n";
  const record = await nobody.post("/gomoku/import", { text });
  assert.deepEqual(record.properties.at(-2), { after: 2, name: "LB", values: ["ii:A", "jj:好"] });
  assert.equal(await nobody.post("/gomoku/export", record), text);
  for (const name of ["B", "SZ", "b];W"]) {
    const properties = [{ after: 1, name, values: ["aa"] }];
    await nobody.refused("/gomoku/export", { moves: ["h8"], properties }, 422, "invalid_field");
  }
});

test("a library of 10,000 moves comes back whole", async (t) => {
  const { nobody } = await serverFor(t);
  const letters = [..."abcdefghij"].flatMap((x) => [..."abcdefghij"].map((y) => x + y));
  const replies = (move) =>
    letters
      .filter((it) => it !== move)
      .map((it) => `(;W[${it}])`)
      .join("");
  const text = `(;SZ[15]${letters.map((it) => `(;B[${it}]LB[oo:${it}]${replies(it)})`).join("")})`;
  const record = await nobody.post("/gomoku/import", { text });
  assert.equal(record.variations.length, 9899);
  const saved = await nobody.post("/gomoku/export", record);
  assert.ok(saved.replaceAll("\n", "").endsWith(text.slice("(;SZ[15]".length)));
});

test("a file is in the encoding that it or the caller declares", async (t) => {
  const { nobody } = await serverFor(t);
  // In Big5, the second byte of this name is a backslash.
  const bytes = (charset) => Buffer.from(`(;GM[4]${charset}PB[\xa5\\];B[hh])`, "latin1");
  const read = (charset, more) =>
    nobody.post("/gomoku/import", { file: bytes(charset).toString("base64"), ...more });
  assert.equal((await read("CA[Big5]")).black, "功");
  assert.equal((await read("", { encoding: "big5" })).black, "功");
  await nobody.refused(
    "/gomoku/import",
    { file: bytes("").toString("base64") },
    422,
    "bad_encoding",
  );
  await nobody.refused("/gomoku/import", { file: "not base64" }, 422, "invalid_field");
  await nobody.refused("/gomoku/import", {}, 422, "invalid_field");

  const convert = (...options) =>
    spawnSync(binary, ["gomoku", "convert", "-", ...options], {
      input: bytes(""),
      encoding: "utf8",
    });
  assert.match(convert().stderr, /--encoding/);
  const { stdout, stderr } = convert("--encoding", "big5", "--format", "psq");
  assert.equal(
    stdout,
    "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\nhomo-功\r\nhomo-2\r\n-1\r\n0,renju\r\n",
  );
  assert.match(stderr, /^note: no rule is named/);
});
