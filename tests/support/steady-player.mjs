// Load under which every acknowledged command can be found again.
import assert from "node:assert/strict";
import { drawnMove, LONG_MATCH } from "./drawn-match.mjs";

export const COMMANDS_PER_ROOM = 150;

const letterOf = (index) => String.fromCharCode(65 + (index % 26));

/** For each game: its nth command, and how a view shows the number of commands that have run. */
export const GAMES = [
  {
    collection: "matches",
    terms: { ...LONG_MATCH, opponent: "self" },
    command: (index) => ["move", { point: drawnMove(index) }],
    shows: (view, count) =>
      view.moves.join() === Array.from({ length: count }, (_, i) => drawnMove(i)).join(),
  },
  {
    // A glider flies away while blocks, which never change, are added behind it.
    collection: "worlds",
    terms: { pattern: "bo$2bo$3o!", running: true, speed: 200 },
    command(index) {
      const x = -10 - 5 * index;
      const block = [0, 1, 2, 3].map((i) => [x + (i & 1), i >> 1]);
      return index % 2 ? ["edit", { set: block }] : ["stamp", { pattern: "2o$2o!", x, y: 0 }];
    },
    shows: (view, count) => view.population === String(5 + 4 * count),
  },
  {
    collection: "worlds",
    terms: { pattern: "b2o$2o$bo!" },
    command: () => ["step", { generations: 3 }],
    shows: (view, count) => view.generation === String(3 * count),
  },
  {
    collection: "crosswords",
    terms: { length: 8, width: 3 },
    command(index, { entries }) {
      const [x, y] = entries[0].cells[0];
      return ["write", { cells: [{ x, y, letter: letterOf(index) }] }];
    },
    shows({ entries, rows }, count) {
      const [x, y] = entries[0].cells[0];
      return rows[y][x] === (count ? letterOf(count - 1) : ".");
    },
  },
];

/** Sends one game's commands in order, repeating with the same key whatever got no answer. */
export class SteadyPlayer {
  view = null;
  acknowledged = 0;
  rooms = 0;

  constructor(caller, game) {
    Object.assign(this, { caller, game });
  }

  get path() {
    return `/${this.game.collection}/${this.view.id}`;
  }

  async sendNext() {
    if (!this.view || this.acknowledged === COMMANDS_PER_ROOM) {
      const key = { "idempotency-key": `room-${this.rooms}` };
      this.view = await this.caller.post(`/${this.game.collection}`, this.game.terms, key);
      this.acknowledged = 0;
      this.rooms++;
      return;
    }
    const [name, args] = this.game.command(this.acknowledged, this.view);
    const key = { "idempotency-key": `command-${this.acknowledged}` };
    this.view = await this.caller.post(`${this.path}/${name}`, args, key);
    assert.ok(this.game.shows(this.view, ++this.acknowledged), `${this.path} ran one twice`);
  }

  async playUntilKilled(onAnswer) {
    try {
      for (;;) {
        await this.sendNext();
        onAnswer();
      }
    } catch (error) {
      if (error instanceof assert.AssertionError) throw error;
    }
  }

  async verify() {
    if (!this.view) return;
    const view = await this.caller.get(this.path);
    // The command that was in flight may or may not have been committed.
    const counts = [this.acknowledged, this.acknowledged + 1];
    assert.ok(
      counts.some((count) => this.game.shows(view, count)),
      `${this.path} lost a command`,
    );
    assert.ok(view.seq >= this.view.seq);
  }
}
