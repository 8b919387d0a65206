// Kills the server at random moments under load, and finds every acknowledged command afterwards.
import { EventEmitter, once } from "node:events";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isSanitized, serverFor } from "../../support/server.mjs";
import { COMMANDS_PER_ROOM, GAMES, SteadyPlayer } from "../../support/steady-player.mjs";

const KILLS = isSanitized ? 10 : 200;
const progress = new EventEmitter();

test(`${KILLS} kills lose no acknowledged command, in any game`, async (t) => {
  const server = await serverFor(t);
  const players = [];
  for (const game of GAMES) players.push(new SteadyPlayer(await server.guest(), game));
  for (const player of players) await player.sendNext();
  for (let kill = 0; kill < KILLS; kill++) {
    const playing = Promise.all(
      players.map((player) => player.playUntilKilled(() => progress.emit("acknowledged"))),
    );
    // Counting answers, not time, gives a slow machine as much to lose as a fast one.
    const answers = Math.floor(Math.random() * 16);
    for (let i = 0; i < answers; i++) await Promise.race([playing, once(progress, "acknowledged")]);
    await sleep(Math.random() * 4);
    await server.kill();
    await playing;
    await server.start();
    await Promise.all(players.map((player) => player.verify()));
  }
  for (const player of players) {
    await player.sendNext();
    t.diagnostic(
      `${player.game.collection}: ${(player.rooms - 1) * COMMANDS_PER_ROOM + player.acknowledged} commands`,
    );
  }
});
