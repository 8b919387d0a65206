/** What an assignment's rules and arcs mean for one person at one grid. Pure functions. */
import type { Schemas } from "../../net/types";
import type { Square } from "../grid/signs";
import { cellAt } from "../grid/strip";
import type { Sheet } from "../types";
import type { Word } from "./moves";

type Classwork = Schemas["Classwork"];

/** The rules that bind the viewer. None binds the teacher. */
export function rulesFor({ classwork, role }: Sheet): Classwork | undefined {
  return role === "owner" ? undefined : classwork;
}

export function isHeldUp(sheet: Sheet): "closed" | "undealt" | undefined {
  const rules = rulesFor(sheet);
  if (rules?.closed) return "closed";
  return rules?.shared && !rules.arcs.length ? "undealt" : undefined;
}

/** Neighbours are far apart in hue. None has the cursor's yellow or the current word's teal. */
export function colourOf(arc: number): string {
  const step = (arc * 92) % 240;
  return `hsl(${(step < 180 ? 205 + step : step - 100) % 360}, 80%, 42%)`;
}

export function arcOf({ classwork }: Sheet, player: string | undefined): number | undefined {
  return classwork?.pupils.find((pupil) => pupil.player.id === player)?.arc;
}

export function namesIn({ classwork }: Sheet, arc: number): string[] {
  return classwork?.pupils.filter((it) => it.arc === arc).map(({ player }) => player.name) ?? [];
}

/** From each cell to its arc. */
export function arcsByCell(sheet: Sheet): Map<number, number> {
  const arcs = sheet.classwork?.arcs ?? [];
  return new Map(
    arcs.flatMap(({ cells }, arc) => cells.map((place) => [cellAt(sheet, place), arc] as const)),
  );
}

/** The same for the cells in which `player` may not write. */
export function othersCells(sheet: Sheet, player: string | undefined): Map<number, number> {
  const [arcs, own] = [rulesFor(sheet)?.arcs, arcOf(sheet, player)];
  return new Map(
    [...arcsByCell(sheet)].filter(([, arc]) => arc !== own && arcs?.[arc]?.open === false),
  );
}

/** The words of the player's arc, and then those of the open ones. Undefined if they have no arc. */
export function ownWords(
  sheet: Sheet,
  player: string | undefined,
  words: Word[],
): Word[] | undefined {
  const arcs = sheet.classwork?.arcs ?? [];
  const own = arcs[arcOf(sheet, player) ?? -1];
  if (!own) return undefined;
  return [own, ...arcs.filter((arc) => arc.open && arc !== own)]
    .flatMap(({ entries }) => entries.map((index) => sheet.entries[index]))
    .flatMap((entry) =>
      words.filter((it) => it.number === entry?.number && it.direction === entry.direction),
    );
}

/** Washes `cells` in their arcs' colours, and frames those of them that the current word passes. */
export function showArcs(
  squares: Square[],
  cells: Map<number, number>,
  word: readonly number[],
): void {
  for (const [cell, arc] of cells) {
    const colour = colourOf(arc);
    Object.assign(squares[cell] ?? {}, { tint: colour }, word.includes(cell) && { frame: colour });
  }
}
