// Tries every route and command in every role. A route with no row here fails the first test.
import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { adminOf, Caller, Server } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

// "reader" is the owner with a read-only token. In a match, the "player" has the other seat.
const ANYONE = ["nobody", "reader", "stranger", "admin", "watcher", "player", "owner"];
const WRITERS = ANYONE.slice(2);
const CONTRIBUTORS = ["stranger", "admin", "player", "owner"];
const PLAYERS = ["player", "owner"];
const OWNER = ["owner"];
const ADMIN = ["admin"];
const MEMBERS = ["reader", "watcher", "player", "owner"];

const AREA = { x: 0, y: 0, width: 4, height: 4 };
const THUMBNAIL = { pixel_width: 64, pixel_height: 64 };
const ROWS = { rows: ["........", "........", "........"] };

/** [who is let through in a public room, arguments]. A private room admits only its members. */
const IN_ANY_ROOM = {
  "GET ": [ANYONE],
  "GET /events": [ANYONE],
  "POST /chat": [WRITERS, { text: "hello" }],
  "POST /enter": [[], { invite: "a guess" }],
  "POST /grant": [OWNER, { player: "unknown", role: "viewer" }],
  "POST /share": [OWNER, { new_invites: true }],
  "POST /delete": [OWNER],
};

const ROOMS = {
  worlds: {
    terms: { pattern: "3o!" },
    routes: {
      "GET /export": [ANYONE],
      "GET /frame": [ANYONE, AREA],
      "GET /history": [ANYONE],
      "GET /picture": [ANYONE, THUMBNAIL],
      "GET /identify": [ANYONE],
      "GET /census": [ANYONE],
      "POST /edit": [CONTRIBUTORS, { set: [[9, 9]] }],
      "POST /stamp": [CONTRIBUTORS, { pattern: "2o$2o!", x: 20, y: 20 }],
      "POST /erase": [CONTRIBUTORS, AREA],
      "POST /undo": [CONTRIBUTORS],
      "POST /repaint": [CONTRIBUTORS, { ...AREA, states: [[1, 0]] }],
      "POST /step": [PLAYERS],
      "POST /run": [PLAYERS],
      "POST /pause": [PLAYERS],
      "POST /pace": [PLAYERS, { speed: 5 }],
      "POST /jump": [PLAYERS, { generation: 1000000 }],
      "POST /cancel": [PLAYERS],
      "POST /clear": [OWNER],
      "POST /rule": [OWNER, { rule: "B36/S23" }],
      "POST /rename": [OWNER, { name: "Mine" }],
      "POST /rollback": [OWNER, { generation: 0 }],
      "POST /remove_edits": [OWNER, { player: "unknown" }],
      "POST /keep_edits": [OWNER],
    },
  },
  matches: {
    entrance: "join",
    routes: {
      "GET /export": [ANYONE],
      "GET /picture": [ANYONE, THUMBNAIL],
      "GET /ratings": [ANYONE],
      "GET /hint": [["reader", ...PLAYERS]],
      "POST /join": [{ public: WRITERS, private: PLAYERS }, { invite: "a guess" }],
      "POST /decline_challenge": [[]],
      "POST /move": [PLAYERS, { point: "h8" }],
      "POST /choose": [PLAYERS, { choice: "swap" }],
      "POST /declare": [PLAYERS, { count: 2 }],
      "POST /offer": [PLAYERS, { points: ["a1"] }],
      "POST /claim": [PLAYERS],
      "POST /claim_win": [PLAYERS],
      "POST /restart": [PLAYERS],
      "POST /draw": [PLAYERS],
      "POST /takeback": [PLAYERS],
      "POST /accept": [PLAYERS, { proposal: "takeback" }],
      "POST /decline": [PLAYERS, { proposal: "draw" }],
      "POST /abort": [PLAYERS],
      "POST /resign": [PLAYERS],
      "POST /rematch": [PLAYERS],
      "POST /delete": [PLAYERS],
    },
  },
  studies: {
    terms: { name: "Lesson" },
    routes: {
      "GET /export": [ANYONE],
      "POST /show": [PLAYERS, { moves: ["h8"] }],
      "POST /comment": [PLAYERS, { moves: ["h8"], text: "The centre" }],
      "POST /promote": [PLAYERS, { moves: ["h8"] }],
      "POST /prune": [PLAYERS, { moves: ["h8"] }],
      "POST /rename": [PLAYERS, { name: "Mine" }],
    },
  },
  tournaments: {
    terms: { name: "Open", system: "swiss" },
    entrance: "join",
    routes: {
      "GET /standings": [ANYONE],
      "GET /boards": [ANYONE],
      "GET /export": [ANYONE],
      "POST /withdraw": [PLAYERS],
      "POST /join": [{ public: WRITERS, private: PLAYERS }, { invite: "a guess" }],
      "POST /watch": [WRITERS, { match: "unknown" }],
      "POST /configure": [OWNER, { pause_s: 60 }],
      "POST /start": [OWNER],
      "POST /next_round": [OWNER],
      "POST /correct": [OWNER, { match: "unknown", result: "draw" }],
      "POST /finish": [OWNER],
    },
  },
  crosswords: {
    terms: { length: 8, width: 3 },
    routes: {
      "GET /export": [ANYONE, { format: "svg" }],
      "GET /picture": [ANYONE, THUMBNAIL],
      "POST /write": [CONTRIBUTORS, { cells: [{ x: 0, y: 0, letter: "A" }] }],
      "POST /check": [CONTRIBUTORS, { scope: "puzzle" }],
      "POST /pause": [CONTRIBUTORS],
      "POST /resume": [CONTRIBUTORS],
      "POST /continue": [CONTRIBUTORS, { next: "another" }],
      "POST /reveal": [PLAYERS, { scope: "puzzle" }],
      "POST /deal": [OWNER],
      "POST /place": [OWNER, { player: "unknown", arc: 0 }],
    },
  },
  assignments: {
    terms: { source: "unknown" },
    prepare: async (owner) => ({
      source: (await owner.post("/crosswords", { length: 8, width: 3 })).id,
    }),
    entrance: "join",
    routes: {
      "GET /export": [["reader", "owner"]],
      "POST /join": [PLAYERS, { invite: "a guess" }],
      "POST /rules": [OWNER, { check: true }],
      "POST /remove": [OWNER, { player: "unknown" }],
    },
  },
  drafts: {
    terms: { length: 8, width: 3 },
    routes: {
      "GET /export": [MEMBERS, { format: "ipuz" }],
      "POST /save": [PLAYERS, { title: "Mine" }],
    },
  },
};

/** A workbook is its owner's alone: nobody else can be given a role. */
const WORKBOOK = {
  "GET ": [["reader", "owner"]],
  "GET /events": [["reader", "owner"]],
  "POST /next": [OWNER],
  "POST /answer": [OWNER, { point: "a1" }],
  "POST /give_up": [OWNER],
  "POST /chat": [OWNER, { text: "hello" }],
  "POST /enter": [[], { invite: "a guess" }],
  "POST /grant": [[], { player: "unknown", role: "viewer" }],
  "POST /share": [[], { visibility: "public" }],
  "POST /delete": [OWNER],
};

/** Routes outside rooms. The last two end the caller's token, so nothing can follow them. */
const SERVICES = {
  "POST /guests": [ANYONE],
  "GET /me": [ANYONE],
  "POST /me": [WRITERS, { name: "Renamed" }],
  "POST /me/code": [[], { code: "a guess" }],
  "POST /account": [WRITERS, { login: "ann", password: "short" }],
  "POST /sessions": [[], { login: "unknown", password: "long enough to pass" }],
  "POST /account/recovery-code": [[], { password: "a guess" }],
  "POST /account/reset": [[], { code: "a guess", password: "long enough to pass" }],
  "POST /account/reset/inspect": [[], { code: "a guess" }],
  "GET /feed": [ANYONE.slice(1)],
  "GET /tokens": [WRITERS],
  "POST /tokens": [WRITERS, { name: "bot" }],
  "POST /tokens/revoke": [WRITERS, { id: "unknown" }],
  "GET /admin/rooms": [ADMIN],
  "POST /admin/rooms/pause": [ADMIN, { room: "unknown" }],
  "POST /admin/rooms/run": [ADMIN, { room: "unknown" }],
  "POST /admin/rooms/cancel": [ADMIN, { room: "unknown" }],
  "POST /admin/rooms/delete": [ADMIN, { room: "unknown" }],
  "GET /admin/bans": [ADMIN],
  "POST /admin/bans": [ADMIN, { player: "unknown" }],
  "GET /admin/invitations": [ADMIN],
  "POST /admin/invitations": [ADMIN],
  "POST /admin/invitations/revoke": [ADMIN, { id: "unknown" }],
  "POST /admin/reset-links": [ADMIN, { login: "nobody's" }],
  "GET /life/patterns": [ANYONE],
  "GET /life/rules": [ANYONE],
  "POST /life/identify": [ANYONE, { pattern: "3o!" }],
  "POST /life/census": [ANYONE, { pattern: "3o!" }],
  "POST /life/soups": [ANYONE, { soups: 1 }],
  "POST /life/evolve": [ANYONE, { pattern: "3o!", generations: 1 }],
  "POST /gomoku/pairing": [WRITERS],
  "GET /gomoku/turns": [ANYONE.slice(1)],
  "GET /gomoku/leaderboard": [ANYONE],
  "GET /players": [ANYONE.slice(1), { name: "a" }],
  ...Object.fromEntries(
    ["", "/ratings", "/results", "/matches", "/export"].map((part) => [
      `GET /players/{id}${part}`,
      [ANYONE],
    ]),
  ),
  "GET /blocks": [ANYONE.slice(1)],
  "POST /blocks": [WRITERS, { player: "unknown" }],
  "POST /account/bot": [WRITERS],
  "POST /gomoku/analysis": [ANYONE, { moves: ["h8"] }],
  "POST /gomoku/review": [ANYONE, { moves: ["h8"], think_ms: 10 }],
  "POST /gomoku/import": [ANYONE, { text: "h8 h9" }],
  "POST /gomoku/export": [ANYONE, { moves: ["h8"] }],
  "GET /workbooks": [ANYONE],
  "POST /workbooks": [WRITERS],
  "POST /crosswords/copy": [WRITERS, { source: "unknown" }],
  "POST /crosswords/publish": [WRITERS, { draft: "unknown" }],
  "POST /crosswords/import": [
    WRITERS,
    {
      ipuz: {
        puzzle: [
          [1, 2],
          [3, 0],
        ],
      },
    },
  ],
  "POST /crosswords/daily": [WRITERS],
  "GET /dailies": [ANYONE.slice(1)],
  "GET /dailies/fastest": [ANYONE],
  "POST /dailies/listing": [WRITERS, { listed: false }],
  "POST /crossword/generate": [ANYONE, { length: 8, width: 3 }],
  "POST /crossword/validate": [ANYONE, ROWS],
  "POST /crossword/suggest": [ANYONE, { ...ROWS, x: 0, y: 0, direction: "down" }],
  "POST /crossword/fill": [ANYONE, ROWS],
  "POST /crossword/words": [ANYONE, { words: "cat,Pet" }],
  "GET /crossword/progress": [ANYONE, { job: "an-unknown-job-name" }],
  "POST /crossword/cancel": [["nobody", ...WRITERS], { job: "an-unknown-job-name" }],
  ...Object.fromEntries(
    Object.entries(ROOMS).flatMap(([collection, { terms }]) => [
      [`GET /${collection}`, [ANYONE]],
      [`POST /${collection}`, [WRITERS, terms]],
    ]),
  ),
  // Nobody here has an account: services.test.mjs tries these with one.
  "GET /managed-players": [[]],
  "POST /managed-players": [[], { external_id: "1" }],
  "POST /managed-players/delete": [[], { player: "unknown" }],
  "POST /managed-players/link": [[], { player: "unknown" }],
  "POST /sessions/link": [[], { link: "a guess" }],
  "POST /sessions/link/inspect": [[], { link: "a guess" }],
  "GET /webhooks": [[]],
  "POST /webhooks": [[], { url: "http://127.0.0.1/" }],
  "POST /webhooks/delete": [[], { id: "unknown" }],
  "POST /webhooks/test": [[], { id: "unknown" }],
  "POST /webhooks/retry": [[], { id: "unknown" }],
  "GET /webhooks/deliveries": [[], { id: "unknown" }],
  "POST /account/delete": [WRITERS],
  "POST /sessions/end": [WRITERS],
};

const server = new Server();
before(() => server.start());
after(() => server.stop());

const routesOf = (collection) =>
  Object.entries({ ...ROOMS[collection].routes, ...IN_ANY_ROOM, ...ROOMS[collection].routes })
    // Nothing can follow a deletion.
    .sort(([a], [b]) => (a === "POST /delete") - (b === "POST /delete"));
const isTurnedAway = (status) => status === 401 || status === 403;

async function newCast() {
  const cast = { nobody: server.nobody, admin: await adminOf(server) };
  for (const role of ["stranger", "watcher", "player", "owner"]) cast[role] = await server.guest();
  const { token } = await cast.owner.post("/tokens", { name: "reader", read_only: true });
  return { ...cast, reader: new Caller(server, { token }) };
}

async function ask(caller, method, path, args = {}) {
  const answer = await (method === "GET"
    ? caller.request(method, `${path}?${new URLSearchParams(args)}`)
    : caller.request(method, path, args));
  assert.ok(answer.status < 500, `${method} ${path}: ${answer.status}`);
  return answer;
}

test("the table has every route that the server describes", async () => {
  const { paths } = await server.nobody.get("/openapi.json");
  const described = Object.entries(paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const inRooms = Object.keys(ROOMS).flatMap((collection) =>
    routesOf(collection).map(([route]) => route.replace(" ", ` /${collection}/{id}`)),
  );
  inRooms.push(...Object.keys(WORKBOOK).map((route) => route.replace(" ", " /workbooks/{id}")));
  assert.deepEqual(["GET /ws", ...Object.keys(SERVICES), ...inRooms].sort(), described.sort());
});

for (const [collection, { terms, prepare, entrance = "enter" }] of Object.entries(ROOMS)) {
  for (const visibility of ["public", "private"]) {
    test(`${visibility} ${collection} let each role do its part and no more`, async () => {
      const cast = await newCast();
      const prepared = await prepare?.(cast.owner);
      const room = await cast.owner.post(`/${collection}`, { ...terms, ...prepared, visibility });
      const base = `/${collection}/${room.id}`;
      await cast.player.post(`${base}/${entrance}`, { invite: room.invite });
      const { seq } = await cast.watcher.post(`${base}/enter`, { invite: room.watch_invite });
      const admitted = visibility === "public" ? ANYONE : MEMBERS;

      const sockets = {};
      for (const role of ANYONE) {
        sockets[role] = await Socket.open(cast[role]);
        sockets[role].send({ op: "subscribe", room: room.id });
        const { op, state } = await sockets[role].take({ room: room.id });
        assert.equal(op, admitted.includes(role) ? "state" : "error", role);
        const { items } = await cast[role].get(`/${collection}`);
        const listed = items.find(({ id }) => id === room.id);
        assert.equal(Boolean(listed), admitted.includes(role), `listed for ${role}`);
        if (role === "owner") continue;
        const seen = JSON.stringify([
          state,
          listed,
          await cast[role].request("GET", `${base}/events`),
        ]);
        assert.ok(!seen.includes(room.invite), `${role} sees the invite`);
        assert.ok(!seen.includes(room.watch_invite), `${role} sees the watch invite`);
      }

      const tries = routesOf(collection).flatMap(([route, [roles, args]]) =>
        ANYONE.map((role) => {
          const [method, name] = route.split(" ");
          const isAllowed = (roles[visibility] ?? roles).includes(role) && admitted.includes(role);
          return { method, name, args, role, isAllowed, label: `${route} as ${role}` };
        }),
      );
      for (const { method, name, args, role, label } of tries.filter((one) => !one.isAllowed)) {
        const { status, body } = await ask(cast[role], method, base + name, args);
        assert.ok(isTurnedAway(status), `${label}: ${status}`);
        if (method === "GET") continue;
        const { error } = await sockets[role].command(room.id, name.slice(1), args);
        assert.equal(error?.code, body.code, `${label}, by socket`);
      }
      assert.equal((await cast.owner.get(base)).seq, seq, "a refusal changed the room");
      for (const { method, name, args, role, label } of tries.filter((one) => one.isAllowed)) {
        const { status } = await ask(cast[role], method, base + name, args);
        assert.ok(!isTurnedAway(status) && status !== 404, `${label}: ${status}`);
      }
      await Promise.all(Object.values(sockets).map((socket) => socket.close()));
    });
  }
}

test("a workbook lets through its owner alone", async () => {
  const cast = await newCast();
  const { id } = await cast.owner.post("/workbooks");
  for (const [route, [roles, args]] of Object.entries(WORKBOOK)) {
    const [method, name] = route.split(" ");
    for (const role of ANYONE) {
      const { status } = await ask(cast[role], method, `/workbooks/${id}${name}`, args);
      assert.equal(!isTurnedAway(status), roles.includes(role), `${route} as ${role}: ${status}`);
    }
  }
});

test("routes outside rooms let through those whom they are for", async () => {
  let cast = await newCast();
  for (const [route, [roles, args]] of Object.entries(SERVICES)) {
    if (route === "POST /sessions/end") cast = await newCast();
    for (const role of ANYONE) {
      const own = args?.login === "unknown" ? { ...args, login: `unknown-${role}` } : args;
      const { status } = await ask(cast[role], ...route.split(" "), own);
      assert.equal(!isTurnedAway(status), roles.includes(role), `${route} as ${role}: ${status}`);
    }
  }
});
