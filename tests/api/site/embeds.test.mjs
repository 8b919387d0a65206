import assert from "node:assert/strict";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import test, { after, before } from "node:test";
import { REBUS } from "../../support/crossword-files.mjs";
import { decodePng, pictureBytes } from "../../support/pictures.mjs";
import { played } from "../../support/played-match.mjs";
import { adminOf, Caller, Server, serverFor } from "../../support/server.mjs";
import { Socket } from "../../support/socket.mjs";

const server = new Server({ flags: ["--trusted-proxies", "127.0.0.1"] });
let ann, asAnn;
before(async () => {
  ann = await (await server.start()).guest("Ann");
  asAnn = [{ authorization: `Bearer ${ann.token}` }, { cookie: `gridhall=${ann.token}` }];
});
after(() => server.stop());

const underEmbed = ({ url }) => new Caller({ url: `${url}/embed` });

/** Not by fetch, which sets its own Host. */
async function pageOf({ url }, path, headers = {}) {
  const response = await new Promise((resolve) => get(url + path, { headers }, resolve));
  const html = await text(response);
  const tags = [...html.matchAll(/<meta property="og:([^"]+)" content="([^"]*)"/g)].map(
    ([, name, content]) => [name, content.replace(/&#(\d+);/g, (_, n) => String.fromCharCode(n))],
  );
  const { statusCode: status } = response;
  return { status, headers: response.headers, html, og: Object.fromEntries(tags) };
}

const puzzleOf = (terms) =>
  ann.post("/crosswords/import", { ipuz: JSON.stringify(REBUS), ...terms });

test("only the embed may be framed", async () => {
  const { id } = await ann.post("/worlds");
  const html = { accept: "text/html" };
  for (const path of ["/", `/life/${id}`, "/account", "/index.html", "/embedded", "/embed/../"]) {
    const { headers } = await pageOf(server, path, html);
    assert.match(headers["content-security-policy"], /frame-ancestors 'self'/, path);
  }
  for (const path of [
    `/embed/life/${id}`,
    "/embed/account",
    "/embed/index.html",
    "/embed/metrics",
  ]) {
    const page = await pageOf(server, path, html);
    assert.doesNotMatch(page.headers["content-security-policy"], /frame-ancestors/);
    assert.match(page.html, /src="assets\/embed-/, path);
  }
});

test("under /embed no session counts, and nothing can be changed", async () => {
  const { id } = await ann.post("/worlds");
  const embed = underEmbed(server);
  for (const headers of asAnn) {
    const { body } = await embed.request("GET", `/worlds/${id}`, undefined, headers);
    assert.deepEqual([body.role, body.invite], ["none", undefined]);
    for (const call of ["POST /guests", "GET /me", "GET /worlds", `POST /worlds/${id}/clear`]) {
      const answer = await embed.request(...call.split(" "), undefined, headers);
      assert.deepEqual([answer.status, answer.headers.get("set-cookie")], [403, null], call);
    }
    const socket = await Socket.open(embed, { headers });
    socket.send({ op: "auth", token: ann.token });
    assert.equal((await socket.take({ op: "error" })).error.code, "read_only");
    assert.equal((await socket.subscribe(id)).role, "none");
    assert.equal((await socket.command(id, "clear")).error.code, "read_only");
    await socket.close();
  }
});

test("a link unfurls with a title and a picture, and users' text stays text", async () => {
  const name = `"><script>'&amp; %s 世界`;
  const world = await ann.post("/worlds", { name, pattern: "3o!" });
  const match = await played(server, ["h8"]);
  const puzzle = await puzzleOf();
  for (const [path, title, description, chinese] of [
    [`/life/${world.id}`, name, "B3/S23 · generation 0 · population 3", /第 0 代/],
    [`/gomoku/${match.id}`, "Ann ] – Bo", "Renju 15×15 · White to move", /轮到白方/],
    [`/crossword/${puzzle.id}`, "Café mini", "Crossword 3 × 3 · 4 clues · A. Setter", /4 条提示/],
    [`/crossword/${puzzle.id}/copy`, "Café mini", "Crossword 3 × 3 · 4 clues · A. Setter", /填字/],
  ]) {
    const { og, html } = await pageOf(server, path);
    assert.deepEqual([og.title, og.description], [title, description]);
    assert.equal(html.split(/<script|<title/).length, 3);
    const picture = decodePng(Buffer.from(await (await fetch(og.image)).arrayBuffer()));
    assert.deepEqual([picture.width, picture.height], [+og["image:width"], +og["image:height"]]);
    const inChinese = await pageOf(server, path, { "accept-language": "zh-CN,zh;q=0.9" });
    assert.match(inChinese.og.description, chinese);
  }
  for (const path of [`/gomoku/${world.id}`, "/life/000000000000", "/life/help"]) {
    const { status, og } = await pageOf(server, path);
    assert.deepEqual([status, og], [200, {}], path);
  }
});

test("a preview's picture is where the client sees the site", async (t) => {
  const forwarded = {
    "x-forwarded-host": "club.example:8443",
    "x-forwarded-proto": "https",
    "x-forwarded-prefix": "/games/",
  };
  const direct = await serverFor(t);
  for (const [site, headers, expected] of [
    [server, forwarded, "https://club.example:8443/games"],
    [server, { host: "club.example", "x-forwarded-prefix": "/" }, "http://club.example"],
    [server, { host: 'club"><b>' }, undefined],
    [direct, { ...forwarded, host: "lan.example:8080" }, "http://lan.example:8080"],
  ]) {
    const { id } = await (await site.guest("Cy")).post("/worlds");
    const { og } = await pageOf(site, `/life/${id}`, headers);
    assert.equal(
      og.image?.split("?")[0],
      expected && `${expected}/embed/api/v1/worlds/${id}/picture`,
    );
  }
});

test("a private room is in no embed or preview, even for its owner", async () => {
  const terms = { visibility: "private" };
  const plain = (await pageOf(server, "/life/000000000000")).html;
  const embed = underEmbed(server);
  for (const [section, collection, { id }] of [
    ["life", "worlds", await ann.post("/worlds", terms)],
    ["gomoku", "matches", await ann.post("/matches", terms)],
    ["crossword", "crosswords", await puzzleOf(terms)],
    ["crossword", "crosswords", await ann.post("/drafts", { length: 8, width: 3 })],
  ]) {
    for (const headers of [{}, ...asAnn]) {
      assert.equal((await pageOf(server, `/${section}/${id}`, headers)).html, plain);
      for (const path of [`/${collection}/${id}`, `/${collection}/${id}/picture`])
        assert.ok((await embed.request("GET", path, undefined, headers)).status >= 401, path);
      const socket = await Socket.open(embed, { headers });
      for (const op of ["subscribe", "watch"]) {
        socket.send({ op, room: id });
        assert.equal((await socket.take({ op: "error" })).error.code, "unauthenticated");
      }
      assert.deepEqual(socket.messages, []);
      await socket.close();
    }
    const { status } = await server.nobody.request("GET", `/${collection}/${id}/picture`);
    assert.ok(status >= 401);
  }
});

test("an id that is not UTF-8 names no room", async () => {
  for (const prefix of ["", "/embed"])
    assert.equal((await fetch(`${server.url}${prefix}/api/v1/worlds/%ff`)).status, 404);
});

test("a private server shows none of its rooms", async (t) => {
  const closed = await serverFor(t, { flags: ["--private"] });
  const admin = await adminOf(closed);
  const { id } = await admin.post("/worlds", { visibility: "public" });
  const headers = { cookie: `gridhall=${admin.token}` };
  assert.deepEqual((await pageOf(closed, `/life/${id}`, headers)).og, {});
  const embed = underEmbed(closed);
  const { body } = await embed.request("GET", `/worlds/${id}/picture`, undefined, headers);
  assert.equal(body.code, "not_admitted");
  const socket = await Socket.open(embed, { headers });
  socket.send({ op: "subscribe", room: id });
  assert.equal((await socket.take({ op: "error" })).error.code, "not_admitted");
});

test("a puzzle is shown live without a letter, until it is made private", async () => {
  const { id, invite } = await puzzleOf();
  const path = `/crosswords/${id}`;
  const shown = async () => [
    await pictureBytes(ann, `${path}/picture`),
    (await pageOf(server, `/crossword/${id}`, { ...asAnn[1], host: "club.example" })).html,
  ];
  const blank = await shown();
  const embed = underEmbed(server);
  const [socket, leaver] = [await Socket.open(embed), await Socket.open(embed)];
  let heard = "";
  socket.ws.on("message", (data) => (heard += data));
  for (const each of [socket, leaver]) {
    each.send({ op: "watch", room: id });
    const outline = await each.take({ type: "outline" });
    assert.deepEqual([outline.rows, outline.entries[0].clue], [["...", ".#.", "..."], "Firesides"]);
  }
  await leaver.close();

  await ann.post(`${path}/write`, { cells: [{ x: 1, y: 0, letter: "Ж" }] });
  assert.deepEqual((await socket.take({ type: "filled" })).rows, [".*.", ".#.", "..."]);
  await ann.post(`${path}/reveal`, { scope: "puzzle" });
  assert.deepEqual((await socket.take({ solved: true })).rows, ["***", "*#*", "***"]);
  socket.send({ op: "watch", room: id });
  await socket.take({ type: "outline" });
  assert.doesNotMatch(heard.replaceAll(id, ""), /Ж|HEART|SOS|N4S|answer/);
  assert.ok(!heard.includes(invite));
  assert.deepEqual(await shown(), blank);
  for (const query of ["", "/events", "/export?format=ipuz"])
    assert.equal((await embed.request("GET", path + query)).status, 403);

  await ann.post(`${path}/share`, { visibility: "private" });
  assert.equal((await socket.take({ op: "error" })).error.code, "unauthenticated");
});
