/** The other people at a puzzle: their colours and their cursors. */
import { useEffect, useState } from "preact/hooks";
import { me } from "../../net/session";
import type { Player } from "../../net/types";
import type { Square } from "../grid/signs";
import { cellOf, type Cursor } from "./moves";
import type { Solver } from "./solver";

const COLOURS = [
  "#d6336c",
  "#2f6fed",
  "#8b46e0",
  "#d9590c",
  "#2b8a3e",
  "#0b7f96",
  "#a8561c",
  "#5661b3",
];
const SIGNAL_DELAY_MS = 80;

export interface Companion extends Player {
  colour: string;
  cursor?: Cursor;
}

/** Everyone's page works out the same colours, and no two match until they run out. */
function withColours(players: readonly Player[]): Companion[] {
  const taken = new Set<number>();
  return [...players]
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .map((player) => {
      let slot = [...player.id].reduce((sum, each) => sum + each.charCodeAt(0), 0) % COLOURS.length;
      while (taken.has(slot) && taken.size < COLOURS.length) slot = (slot + 1) % COLOURS.length;
      taken.add(slot);
      return { ...player, colour: COLOURS[slot] ?? "" };
    });
}

/** Shares this page's cursor, and returns everyone else who is present. */
export function useCompany(solver: Solver, presence: { players: Player[] }): Companion[] {
  const [cursors, setCursors] = useState(new Map<string, Cursor>());
  useEffect(
    () =>
      solver.room.on("signal", ({ player, data }) => {
        const word = solver.puzzle.words.find(({ id }) => id === data.word);
        const index = word?.path.findIndex((_, i) => i === data.index) ?? -1;
        if (player && word && index >= 0)
          setCursors((old) => new Map(old).set(player.id, { word, index }));
      }),
    [solver],
  );
  // Signals are not kept, so the cursor is sent again whenever someone arrives.
  useEffect(() => {
    let timer = 0;
    function send(): void {
      const { word, index } = solver.cursor.value;
      solver.room.signal({ word: word.id, index });
      timer = 0;
    }
    send();
    const stop = solver.cursor.listen(() => (timer ||= window.setTimeout(send, SIGNAL_DELAY_MS)));
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [solver, presence]);
  return withColours(presence.players)
    .filter(({ id }) => id !== me.value?.id)
    .map((player) => ({ ...player, cursor: cursors.get(player.id) }));
}

export function showCompany(squares: Square[], company: readonly Companion[]): void {
  for (const { cursor, colour } of company) {
    if (!cursor) continue;
    for (const cell of cursor.word.path) Object.assign(squares[cell] ?? {}, { tint: colour });
    Object.assign(squares[cellOf(cursor)] ?? {}, { frame: colour });
  }
}
