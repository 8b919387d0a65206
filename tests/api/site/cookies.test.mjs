import assert from "node:assert/strict";
import test from "node:test";
import { serverFor, ONE_PROCESS } from "../../support/server.mjs";

async function newCookie(server) {
  const { headers, body } = await server.nobody.request("POST", "/guests", {});
  return { ...body, pair: headers.get("set-cookie").split(";")[0] };
}

async function holderOf(server, ...pairs) {
  const headers = { cookie: pairs.join("; ") };
  return (await server.nobody.request("GET", "/me", undefined, headers)).body.player?.id;
}

test(
  "each site reads its own cookie, on any port, and else a released one",
  ONE_PROCESS,
  async (t) => {
    const [first, second] = [await serverFor(t), await serverFor(t)];
    const [ann, bob, early] = [
      await newCookie(first),
      await newCookie(second),
      await first.guest(),
    ];
    assert.equal(await holderOf(first, bob.pair, ann.pair), ann.player.id);
    assert.equal(await holderOf(second, ann.pair, bob.pair), bob.player.id);

    const released = `gridhall=${early.token}`;
    assert.equal(await holderOf(first, "flag", bob.pair, released), early.player.id);
    assert.equal(await holderOf(first, released, ann.pair), ann.player.id);
    assert.equal(await holderOf(second, released), undefined);

    await first.stop();
    first.port = 0;
    await first.start();
    assert.equal(await holderOf(first, ann.pair), ann.player.id);
  },
);
