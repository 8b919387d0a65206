/** Folds a crossword's events into its view, as the server does. */
import type { Command } from "../../net/room";
import type { Schemas } from "../../net/types";
import type { Square } from "../grid/signs";
import { cellAt, lettersOf, placeOf, rebusOf, rowsOf } from "../grid/strip";
import type { Cell, Sheet, Timer } from "../types";

export type Letter = Schemas["CrosswordLetter"];

export type Scope = Schemas["CrosswordScope"]["scope"];

export type SheetEvent = Schemas["CrosswordEvent"];

const SOLVING_EVENTS = ["written", "checked", "revealed", "paused", "resumed"];
const CLASSWORK_EVENTS = ["rules_changed", "placed", "left", "dealt", "arc_reviewed"];

export function readTimer({ elapsed_ms, since_ms, idle_ms }: Timer, nowMs: number): number {
  return elapsed_ms + Math.min(Math.max(nowMs - (since_ms ?? nowMs), 0), idle_ms);
}

export function isRunning({ since_ms, idle_ms }: Timer, nowMs: number): boolean {
  return since_ms !== null && nowMs - since_ms < idle_ms;
}

function put(sheet: Sheet, squares: Square[], letters: Letter[], more: Partial<Square>): void {
  for (const { x, y, letter, pencil } of letters) {
    const cell = cellAt(sheet, [x, y]);
    const old = squares[cell];
    const verdict = old?.letter === letter ? old.verdict : undefined;
    squares[cell] = { ...old, letter, pencil, verdict, ...more };
  }
}

function mark(sheet: Sheet, squares: Square[], places: Cell[], change: Partial<Square>): void {
  for (const place of places) Object.assign(squares[cellAt(sheet, place)] ?? {}, change);
}

/** Each cell as the server has it, with the letters still on their way laid over. */
export function squaresOf(sheet: Sheet, pending: readonly Command[] = []): Square[] {
  const squares = lettersOf(sheet.rows, sheet.rebus).map((letter): Square => ({ letter }));
  mark(sheet, squares, sheet.marks.pencilled, { pencil: true });
  mark(sheet, squares, sheet.marks.right, { verdict: "right" });
  mark(sheet, squares, sheet.marks.wrong, { verdict: "wrong" });
  mark(sheet, squares, sheet.marks.revealed, { revealed: true });
  for (const { name, args } of sheet.solved ? [] : pending) {
    if (name === "write")
      put(sheet, squares, (args as { cells: Letter[] }).cells, { pending: true });
  }
  return squares;
}

export function fold(sheet: Sheet, event: SheetEvent): Sheet | "refresh" {
  // Who wrote how much is known only to the server.
  if (event.type === "solved") return "refresh";
  if (CLASSWORK_EVENTS.includes(event.type)) return "refresh";
  if (event.type === "continued")
    return { ...sheet, sequel: { player: event.player, next: event.next } };
  if (event.type === "hidden" || !SOLVING_EVENTS.includes(event.type)) return sheet;
  const squares = squaresOf(sheet);
  if (event.type === "written" || event.type === "revealed")
    put(sheet, squares, event.cells, event.type === "revealed" ? { revealed: true } : {});
  if ("right" in event) mark(sheet, squares, event.right, { verdict: "right", pencil: false });
  if ("wrong" in event) mark(sheet, squares, event.wrong, { verdict: "wrong" });
  const where = (test: (square: Square) => unknown): Cell[] =>
    squares.flatMap((square, cell) => (test(square) ? [placeOf(sheet, cell)] : []));
  const letters = squares.map(({ letter }) => letter);
  return {
    ...sheet,
    rows: rowsOf(sheet, letters),
    rebus: rebusOf(sheet, letters),
    marks: {
      pencilled: where(({ pencil }) => pencil),
      right: where(({ verdict }) => verdict === "right"),
      wrong: where(({ verdict }) => verdict === "wrong"),
      revealed: where(({ revealed }) => revealed),
    },
    timer: {
      ...sheet.timer,
      elapsed_ms: readTimer(sheet.timer, event.at_ms),
      since_ms: event.type === "paused" ? null : event.at_ms,
    },
  };
}
