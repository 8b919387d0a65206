/** Works out a grid's slots from its blocks and bars, as the server does. Pure functions. */
import { BLOCK, cellAt, neighbour, rulesOf, type Strip } from "../grid/strip";
import { DIRECTIONS } from "../solve/moves";
import type { StyleName, Trimmings } from "../types";
import type { Manuscript, Slot, Wording } from "./manuscript";

export type Shape = Pick<Slot, "direction" | "path" | "loops">;
type Grid = Strip & Trimmings & { letters: readonly string[] };

export const NO_WORDING: Wording = { clue: "", enumeration: "", cluedAnswer: "", isBuiltIn: false };

export function isOpen({ letters }: Grid, cell: number | undefined): cell is number {
  return cell !== undefined && letters[cell] !== BLOCK;
}

export function hasStyle(grid: Grid, cell: number, name: StyleName): boolean {
  return grid.styles?.[name]?.some((place) => cellAt(grid, place) === cell) ?? false;
}

/** The cell after `cell`, unless a block, a bar or an edge ends its word. */
function nextInRun(
  grid: Grid,
  cell: number | undefined,
  way: "right" | "down",
): number | undefined {
  if (!isOpen(grid, cell) || hasStyle(grid, cell, way === "right" ? "bar_right" : "bar_below"))
    return undefined;
  const next = neighbour(grid, cell, way);
  return isOpen(grid, next) ? next : undefined;
}

/** The open cells from `start` up to the end of its word, or to `start` again. */
export function runFrom(grid: Grid, start: number, way: "right" | "down"): number[] {
  const path: number[] = [];
  let cell: number | undefined = start;
  for (; isOpen(grid, cell) && cell !== path[0]; cell = nextInRun(grid, cell, way)) path.push(cell);
  return path;
}

function runsOf(grid: Grid, loopStarts: readonly number[]): Shape[] {
  const runs: Shape[] = [];
  grid.letters.forEach((_, cell) => {
    if (nextInRun(grid, neighbour(grid, cell, "left"), "right") !== cell)
      runs.push({ direction: "across", path: runFrom(grid, cell, "right"), loops: false });
    if (nextInRun(grid, neighbour(grid, cell, "up"), "down") !== cell)
      runs.push({ direction: "down", path: runFrom(grid, cell, "down"), loops: false });
  });
  for (let y = 0; rulesOf(grid).hasSeam && 2 * y < grid.width; y++) {
    const cycle = runFrom(grid, y * grid.length, "right");
    if (cycle.length < (2 * y + 1 === grid.width ? 1 : 2) * grid.length) continue;
    const start = loopStarts.find((cell) => cycle.includes(cell)) ?? y * grid.length;
    runs.push({ direction: "across", path: runFrom(grid, start, "right"), loops: true });
  }
  return runs.filter(({ path }) => path.length > 1);
}

export function keyOf({ direction, path }: Shape): string {
  return `${direction} ${path.join()}`;
}

function liesInside(run: Shape, bent: Shape): boolean {
  return !run.loops && `,${bent.path.join()},`.includes(`,${run.path.join()},`);
}

function numbered(slots: Omit<Slot, "number">[]): Slot[] {
  const startOf = ({ path }: Shape): number => path[0] ?? 0;
  const rank = ({ direction }: Shape): number => DIRECTIONS.indexOf(direction);
  const starts = [...new Set(slots.map(startOf))].sort((a, b) => a - b);
  return slots
    .map((slot) => ({ ...slot, number: starts.indexOf(startOf(slot)) + 1 }))
    .sort((a, b) => rank(a) - rank(b) || a.number - b.number || a.path.length - b.path.length);
}

/**
 * Gives every run a slot. A bent path stays unless a block has cut it. A slot that is new takes its
 * wording from `remembered`, or else from a vanished slot that it overlaps.
 */
export function layOut(
  manuscript: Manuscript,
  remembered: ReadonlyMap<string, Wording> = new Map(),
): Manuscript {
  const old = manuscript.slots;
  const bent = old.filter(
    ({ direction, path }) => direction === "bent" && path.every((cell) => isOpen(manuscript, cell)),
  );
  const loopStarts = old.flatMap(({ loops, path }) => (loops ? path.slice(0, 1) : []));
  const runs = runsOf(manuscript, loopStarts).filter(
    (run) => !bent.some((path) => liesInside(run, path)),
  );
  const kept = new Map(old.map((slot) => [keyOf(slot), slot]));
  const keys = new Set(runs.map(keyOf));
  const orphans = new Set(old.filter((slot) => slot.clue && !keys.has(keyOf(slot))));
  function inherit(run: Shape): Wording {
    const orphan = [...orphans].find(
      ({ direction, path }) =>
        direction === run.direction && path.some((cell) => run.path.includes(cell)),
    );
    if (!orphan) return NO_WORDING;
    orphans.delete(orphan);
    return orphan.path.length === run.path.length ? orphan : { ...orphan, enumeration: "" };
  }
  const slots = runs.map((run) => ({
    ...(kept.get(keyOf(run)) ?? remembered.get(keyOf(run)) ?? inherit(run)),
    ...run,
  }));
  return { ...manuscript, letters: [...manuscript.letters], slots: numbered([...slots, ...bent]) };
}

/** The ways of a path's straight legs, as in "DRD". */
function legsOf(strip: Strip, path: readonly number[]): string {
  const steps = path
    .slice(1)
    .map((cell, i) => (cell === neighbour(strip, path[i] ?? 0, "right") ? "R" : "D"));
  return steps.join("").replace(/(.)\1+/g, "$1");
}

/** `path` taken on in a straight line to `cell`, or cut back to it. Otherwise it is unchanged. */
export function extendBend(grid: Grid, path: number[], cell: number): number[] {
  if (path.includes(cell)) return path.slice(0, path.indexOf(cell) + 1);
  for (const way of ["down", "right"] as const) {
    const run = runFrom(grid, path.at(-1) ?? cell, way);
    const longer = [...path, ...run.slice(1, run.indexOf(cell) + 1)];
    const isSound = new Set(longer).size === longer.length && /^D?R?D?$/.test(legsOf(grid, longer));
    if (run.includes(cell) && isSound) return longer;
  }
  return path;
}

/** It turns, and crosses the seam. */
export function isWholeBend(strip: Strip, path: readonly number[]): boolean {
  const crosses = path.some(
    (cell, i) => cell % strip.length === 0 && path[i - 1] === neighbour(strip, cell, "left"),
  );
  return crosses && legsOf(strip, path).length > 1;
}
