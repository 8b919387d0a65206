// Whether stored rooms cost anything while nobody asks for them.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { drawnMove, LONG_MATCH } from "../../support/drawn-match.mjs";
import { Server } from "../../support/server.mjs";
import { percentile, residentKbOf } from "./parts.mjs";

/** Copies of a finished public match, each with its whole log. */
function copyRoom(server, id, count) {
  const input = `
    CREATE TEMP TABLE model AS SELECT * FROM rooms WHERE id = '${id}';
    INSERT INTO rooms (id, kind, owner, created_ms, updated_ms, seq, visibility, status, summary, visited_ms)
      SELECT printf('copy%08d', value), kind, owner, created_ms, updated_ms, seq, visibility, status, summary, visited_ms
      FROM generate_series(2, ${count}), model;
    INSERT INTO events (room, seq, type, at_ms, actor, data, secret)
      SELECT rooms.number, events.seq, type, at_ms, actor, data, secret
      FROM rooms, model, events WHERE rooms.id LIKE 'copy%' AND room = model.number;
    INSERT INTO members (player, room, has_role)
      SELECT owner, number, 1 FROM rooms WHERE id LIKE 'copy%';`;
  execFileSync("sqlite3", ["-bail", join(server.data, "gridhall.db")], { input });
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measure(count) {
  const server = await new Server().start();
  const owner = await server.guest();
  const { id } = await owner.post("/matches", {
    ...LONG_MATCH,
    opponent: "self",
    visibility: "public",
  });
  for (let i = 0; i < 6; i++) await owner.post(`/matches/${id}/move`, { point: drawnMove(i) });
  await owner.post(`/matches/${id}/resign`);
  await server.stop();
  copyRoom(server, id, count);
  const [starts, lists] = [[], []];
  for (let i = 0; i < 15; i++) {
    starts.push(await timed(() => server.start()));
    await server.stop();
  }
  await server.start();
  await sleep(1000);
  const idleMb = residentKbOf(server.child.pid) / 1024;
  for (let i = 0; i < 600; i++) {
    lists.push(await timed(() => owner.get(`/matches?cursor=${count - i * 10}`)));
  }
  await server.stop();
  return `start ${percentile(starts, 0.5).toFixed(0)} ms, idle ${idleMb.toFixed(1)} MB, list ${percentile(lists, 0.5).toFixed(2)} ms`;
}

export async function rooms() {
  const fewer = await measure(10000);
  return [["100,000 stored rooms (medians)", await measure(100000), `10,000 rooms: ${fewer}`]];
}
