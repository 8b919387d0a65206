import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { points } from "../../support/played-match.mjs";
import { Server } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const server = new Server();
before(() => server.start());
after(() => server.stop());

const SGF =
  "(;GM[4]SZ[15]RU[renju]PB[Åsa]C[Start];B[hh]LB[hg:A](;W[hg]C[Direct];B[ig])(;W[ig]TR[aa];B[jh]))";

async function newStudy(terms = {}) {
  const coach = await server.guest("Coach");
  const view = await coach.post("/studies", { name: "Lesson", ...terms });
  const path = `/studies/${view.id}`;
  const edit = (name, moves, more) =>
    coach.post(`${path}/${name}`, { moves: points(moves), ...more });
  return { coach, view, path, edit };
}

test("a study keeps all of an imported game, and exports the same file", async () => {
  const record = await server.nobody.post("/gomoku/import", { text: SGF });
  const { coach, view, path } = await newStudy({ record, position: ["H8", "i9"] });
  assert.deepEqual(view.position, ["h8", "i9"]);
  assert.deepEqual(view.record.variations, record.variations);
  assert.equal(await coach.get(`${path}/export`), await coach.post("/gomoku/export", record));
});

test("followers hear each edit, and a crash loses none", async () => {
  const { coach, view, path, edit } = await newStudy();
  const socket = await Socket.open(await server.guest());
  socket.send({ op: "subscribe", room: view.id });
  await socket.take({ op: "state" });
  await edit("show", "h8 h9 i9");
  const { seq } = await edit("show", "h8 i9 j8");
  assert.equal((await edit("show", "h8 i9 j8")).seq, seq, "a double tap logs nothing");
  await edit("comment", "h8 i9", { text: "Indirect\n<b>" });
  await edit("comment", "h8 h9 i9", { text: "Goes with its move" });
  await edit("promote", "h8 i9");
  await edit("show", "h8 h9 i9 g7");
  await edit("prune", "h8 h9 i9");
  await edit("prune", "h8 h9 i9");
  assert.deepEqual((await socket.take({ type: "shown" })).moves, points("h8 h9 i9"));
  assert.equal((await socket.take({ type: "commented" })).text, "Indirect\n<b>");
  await socket.take({ type: "pruned" });
  await socket.close();

  await server.crashAndRestart();
  const { record, position } = await coach.get(path);
  assert.deepEqual(position, ["h8", "h9"]);
  assert.deepEqual(record.moves, points("h8 i9 j8"));
  assert.deepEqual(record.variations, [{ after: 1, moves: ["h9"] }]);
  assert.deepEqual(record.comments, [{ after: 2, text: "Indirect\n<b>" }]);
});

test("a study takes only legal lines, and keeps its set-up stones", async () => {
  const { coach, path, edit } = await newStudy({ record: { moves: points("h8 h9"), setup: 2 } });
  const refused = (name, moves, code) =>
    coach.refused(`${path}/${name}`, { moves: points(moves) }, 422, code);
  await refused("show", "h8 h9 h8", "illegal_record");
  await refused("show", "h8 h9 i8 a1 j8 a3 k8 a5 l8 a7", "illegal_record");
  await refused("show", "h8 h9 z1", "invalid_field");
  await refused("show", "h8 i9 j8", "invalid_field");
  await refused("show", "h8", "invalid_field");
  await refused("prune", "h8 h9", "invalid_field");
  assert.deepEqual((await edit("show", "h8 h9 pass")).record.moves, points("h8 h9 pass"));
});

test("a full study refuses more, and takes it once there is room", async () => {
  const grid = Array.from(
    { length: 225 },
    (_, i) => `${"abcdefghijklmno"[i % 15]}${1 + ((i / 15) | 0)}`,
  );
  const lines = grid
    .slice(0, 25)
    .flatMap((first) =>
      grid
        .slice(26)
        .map((second, i) =>
          i ? { after: 1, moves: [second] } : { after: 0, moves: [first, second] },
        ),
    );
  const record = { moves: lines[0].moves, variations: lines.slice(1) };
  const { coach, path, edit } = await newStudy({ record });
  await coach.refused(`${path}/show`, { moves: ["h8"] }, 413, "study_full");
  await edit("prune", "a1 o15");
  await edit("show", "h8");
  record.variations.push({ after: 0, moves: ["h8"] });
  await coach.refused("/studies", { name: "Library", record }, 413, "study_full");

  const text = "x".repeat(65536);
  for (const point of grid.slice(0, 8)) await edit("comment", point, { text });
  await coach.refused(`${path}/comment`, { moves: ["h8"], text: "x" }, 413, "study_full");
  await edit("comment", "a1", { text: "shorter" });
  const view = await edit("comment", "h8", { text: "x" });
  await server.crashAndRestart();
  assert.deepEqual((await coach.get(path)).record, view.record, "from its snapshot");
});
