// All three games under load through a balancer's worth of nodes, with a watcher in every room.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { drawnMove, LONG_MATCH } from "../support/drawn-match.mjs";
import { Caller, eventually } from "../support/server.mjs";
import { Socket } from "../support/socket.mjs";
import { GAMES, SteadyPlayer } from "../support/steady-player.mjs";

const MAIN_MS = 3600000;
const PAUSE_MS = 40;
/** For a commit on a busy machine. Any outage is longer. */
const SLACK_MS = 1000;

const TIMED_MATCH = {
  ...GAMES[0],
  terms: { ...LONG_MATCH, opponent: "self", clock: { main_s: MAIN_MS / 1000, periods: 0 } },
  command: (index) => ["move", { point: drawnMove(index) }],
};

/** The same numbers for the same seed, from 0 up to 1. */
export function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Repeats a request through the next node after a 503 or no answer, as a client must. */
class PatientCaller extends Caller {
  refusals = new Set();

  async request(...call) {
    const attempt = async () => {
      const answer = await super.request(...call).catch((error) => {
        if (error instanceof assert.AssertionError) throw error;
      });
      if (answer?.status !== 503) return answer;
      this.refusals.add(answer.body.code);
    };
    return eventually(attempt);
  }
}

/** Follows a room through any node, and resumes whenever its socket closes. */
class Watcher {
  events = [];
  isOver = false;

  constructor(site, path, seq) {
    Object.assign(this, { site, path, seq, room: path.split("/")[2] });
    this.following = this.follow();
    this.following.catch(() => {});
  }

  async follow() {
    while (!this.isOver) {
      this.socket = await Socket.open(this.site.nobody).catch(() => sleep(50));
      if (!this.socket) continue;
      let fault;
      this.socket.ws.on("message", () => {
        for (const message of this.socket.messages.splice(0)) fault ??= this.take(message);
      });
      this.socket.send({ op: "subscribe", room: this.room, after: this.seq });
      if (this.isOver) this.socket.close();
      await this.socket.closed;
      assert.equal(fault, undefined);
    }
  }

  take({ op, room, ...message }) {
    if (op === "error") return void this.socket.close();
    if (op !== "event" || message.seq !== this.seq + 1)
      return `${room}: ${op} ${message.seq} came after ${this.seq}`;
    this.events.push(message);
    this.seq = message.seq;
  }

  /** It has heard exactly the log. */
  async verify(caller) {
    const { events, seq } = await caller.get(
      `${this.path}/events?after=${this.seq - this.events.length}`,
    );
    await Promise.race([this.following, eventually(() => this.seq >= seq)]);
    this.isOver = true;
    await this.socket?.close();
    await this.following;
    assert.deepEqual(this.events.slice(0, events.length), events);
  }
}

export class Load {
  /** For each player: {at, path, view} of every answer. */
  answers = new Map();
  #checks = [];
  #isOver = false;

  static async start(site) {
    const load = new Load();
    load.players = [];
    for (const game of [TIMED_MATCH, ...GAMES]) {
      load.players.push(new SteadyPlayer(new PatientCaller(site, await site.guest()), game));
    }
    load.playing = Promise.all(load.players.map((player) => load.#play(site, player)));
    load.playing.catch(() => {});
    await load.everyoneAnswered();
    return load;
  }

  async #play(site, player) {
    const answers = [];
    this.answers.set(player, answers);
    let watcher;
    const finishRoom = () => {
      this.#checks.push(watcher?.verify(player.caller));
      this.#checks.at(-1)?.catch(() => {});
    };
    while (!this.#isOver) {
      const sentAt = Date.now();
      await player.sendNext();
      answers.push({
        sentAt,
        at: Date.now(),
        id: player.view.id,
        times: { ...player.view.times, now_ms: player.view.now_ms },
      });
      if (watcher?.path !== player.path) {
        finishRoom();
        watcher = new Watcher(site, player.path, player.view.seq);
      }
      await sleep(PAUSE_MS);
    }
    finishRoom();
  }

  /** Resolves with how long it took until each player had had an answer to a new request. */
  async everyoneAnswered() {
    const since = Date.now();
    const hasAnswer = (player) => this.answers.get(player).at(-1)?.sentAt > since;
    await Promise.race([this.playing, eventually(() => this.players.every(hasAnswer))]);
    return Date.now() - since;
  }

  /** The longest that any request has waited for its answer. */
  get longestWaitMs() {
    return Math.max(...[...this.answers.values()].flat().map(({ sentAt, at }) => at - sentAt));
  }

  get refusals() {
    return new Set(this.players.flatMap(({ caller }) => [...caller.refusals]));
  }

  get timedRoom() {
    return this.players[0].view.id;
  }

  /** The turn of the timed match that was running at `outageAt` was charged for no time after it. */
  assertNoClockCharged(room, outageAt) {
    const left = ({ times }) => times.black.main_ms + times.white.main_ms;
    const answers = this.answers.get(this.players[0]).filter(({ id }) => id === room);
    // A turn begins when its move is taken, between the request and the answer.
    const index = answers.findLastIndex(({ at }) => at < outageAt);
    const [before, after, next] = answers.slice(index, index + 3);
    if (index < 0 || !after) return;
    const charged = left(before) - left(next ?? after);
    const wasUp = outageAt - before.sentAt + (next ? next.at - after.times.now_ms : 0);
    assert.ok(charged <= wasUp + SLACK_MS, `${room} was charged ${charged} ms of ${wasUp}`);
  }

  /** Checks every acknowledged command and every watcher's sequence. Resolves with their number. */
  async finish() {
    this.#isOver = true;
    await this.playing;
    await Promise.all([...this.#checks, ...this.players.map((player) => player.verify())]);
    return [...this.answers.values()].flat().length;
  }
}
