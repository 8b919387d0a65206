// The data that each format's release wrote, and what a server must show of it.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Caller, root } from "./server.mjs";

export const FORMATS = readdirSync(join(root, "migrations"))
  .filter((name) => name.endsWith(".sql"))
  .map((_, i) => `format-${i + 1}`);
const MOVING_WITH_TIME = /^(now_ms|times|away|trainer_problems)$/;

/** Later releases may add fields. */
function assertKept(actual, expected, where) {
  if (!expected || typeof expected !== "object") return assert.equal(actual, expected, where);
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, where);
  for (const key of Object.keys(expected).filter((name) => !MOVING_WITH_TIME.test(name))) {
    // A fate that was not known then may have been worked out by now.
    if (key === "fate" && !expected.fate) continue;
    assertKept(actual?.[key], expected[key], `${where}.${key}`);
  }
}

const NEXT_COMMAND = {
  worlds: () => ["step", { generations: 1 }],
  matches: (view) => (view.status === "playing" ? ["resign"] : ["rematch"]),
  tournaments: () => ["configure", { name: "Renamed" }],
  studies: () => ["show", { moves: ["a1"] }],
  workbooks: () => ["next", { source: "games" }],
  crosswords: () => ["chat", { text: "still here" }],
  assignments: () => ["share", { new_invites: true }],
  drafts: () => ["save", { title: "Retitled" }],
};

export const fixtureFile = (format, name = "gridhall.db") =>
  join(root, "tests/fixtures", format, name);

/** All of it is there, and can be played on. */
export async function assertFixtureOpens(format, server) {
  const expected = JSON.parse(readFileSync(fixtureFile(format, "expected.json")));
  const owner = new Caller(server, await server.nobody.post("/sessions", expected.account));

  // Before a room is loaded, a list shows its stored summary, which must be as described too.
  for (const collection of Object.keys(NEXT_COMMAND)) await owner.get(`/${collection}?scope=mine`);

  for (const [path, answer] of Object.entries(expected.answers ?? {}))
    assertKept(await owner.get(path), answer, path);

  for (const { path, view, events, cells, isUnlisted } of expected.rooms) {
    const collection = path.split("/")[1];
    assertKept(await owner.get(path), view, path);
    assertKept((await owner.get(`${path}/events`)).events, events, `${path}/events`);
    if (cells) assert.equal(await owner.get(`${path}/export`), cells);
    const { items } = await owner.get(`/${collection}?scope=mine`);
    assert.ok(isUnlisted || items.some(({ id }) => id === view.id), `${path} is not listed`);
    const [name, args] = NEXT_COMMAND[collection](view);
    assert.ok((await owner.post(`${path}/${name}`, args)).seq > view.seq);
  }
  await new Caller(server, { token: expected.adminToken }).get("/admin/rooms");
  await new Caller(server, { token: expected.readOnlyToken }).refused(
    "/matches",
    {},
    403,
    "read_only",
  );
}
