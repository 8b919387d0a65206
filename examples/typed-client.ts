// Plays a match and follows a world, with every request, answer and message typed.
// The types come from the server:
//   npx openapi-typescript http://127.0.0.1:8080/api/v1/openapi.json -o gridhall-api.d.ts
// usage: npx tsx typed-client.ts http://127.0.0.1:8080, or here tools/run in place of npx tsx
import { on, once } from "node:events";
import createClient from "openapi-fetch";
import WebSocket from "ws";
import type { components, paths } from "./gridhall-api";

type Schemas = components["schemas"];

const baseUrl = `${process.argv[2] ?? "http://127.0.0.1:8080"}/api/v1`;

async function ok<T>(call: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await call;
  if (data) return data;
  throw new Error(`${error?.code}: ${error?.detail}`);
}

const guest = createClient<paths>({ baseUrl }).POST("/guests", { body: { name: "Example" } });
const headers = { authorization: `Bearer ${(await ok(guest)).token}` };
const api = createClient<paths>({ baseUrl, headers });

/** Plays the server's own hints against its AI, and hears the replies by long polling. */
async function playMatch(): Promise<void> {
  const { id, seq } = await ok(
    api.POST("/matches", { body: { rule: "freestyle", size: 9, opponent: "ai", level: 1 } }),
  );
  const params = { path: { id } };
  let turn: Schemas["Match"]["turn"] = "black";
  for (let after = seq; turn;) {
    if (turn === "black") {
      const { args } = await ok(api.GET("/matches/{id}/hint", { params }));
      await ok(api.POST("/matches/{id}/move", { params, body: { point: args.point ?? "pass" } }));
    }
    const query = { after, wait: 30 };
    const { events } = await ok(api.GET("/matches/{id}/events", { params: { ...params, query } }));
    for (const event of events) {
      after = event.seq;
      if (event.type !== "moved") continue;
      console.log(event.color, event.point);
      turn = event.turn ?? null;
    }
  }
  const { items } = await ok(api.GET("/matches", { params: { query: { scope: "mine" } } }));
  for (const { moves, result } of items) console.log(`${result?.reason} in ${moves.length} moves`);
}

/** Sends the R-pentomino to where it settles, and hears of its arrival on the WebSocket. */
async function followWorld(): Promise<void> {
  const { id, seq } = await ok(api.POST("/worlds", { body: { pattern: "b2o$2o$bo!" } }));
  const params = { path: { id } };
  await ok(api.POST("/worlds/{id}/jump", { params, body: { generation: 1103 } }));

  const socket = new WebSocket(`${baseUrl.replace(/^http/, "ws")}/ws`, { headers });
  await once(socket, "open");
  const subscribe: Schemas["ClientMessage"] = { op: "subscribe", room: id, after: seq };
  socket.send(JSON.stringify(subscribe));
  for await (const [text] of on(socket, "message")) {
    const message = JSON.parse(String(text)) as Schemas["ServerMessage"];
    if (message.op === "error") throw new Error(message.error.detail);
    if (message.op !== "event") continue;
    if (message.type === "jump_started") console.log(`jumping to ${message.target}`);
    if (message.type === "jumped" || message.type === "jump_ended") break;
  }
  socket.close();
  const { population, generation } = await ok(api.GET("/worlds/{id}", { params }));
  console.log(`${population} cells at generation ${generation}`);
}

await playMatch();
await followWorld();
