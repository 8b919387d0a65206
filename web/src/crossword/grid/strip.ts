/** Which cells are neighbours, on a Möbius strip or a flat grid. A cell is the number y * length + x. */
import type { Cell, CellText, Topology } from "../types";

export interface Strip {
  length: number;
  width: number;
  /** Möbius, unless it says otherwise. */
  topology?: Topology;
}

/** All that sets one topology apart from another. `hasTrimmings` covers rebus cells and digits. */
const RULES = {
  mobius: { length: [6, 40], width: [3, 15], hasSeam: true, hasTrimmings: false },
  flat: { length: [2, 25], width: [2, 25], hasSeam: false, hasTrimmings: true },
} as const;

export function rulesOf({ topology = "mobius" }: Pick<Strip, "topology">) {
  return RULES[topology];
}

export type Way = "left" | "right" | "up" | "down";

export const BLOCK = "#";

export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

export function cellAt({ length }: Strip, [x, y]: Cell): number {
  return y * length + x;
}

export function placeOf({ length }: Strip, cell: number): Cell {
  return [cell % length, Math.floor(cell / length)];
}

/**
 * Unrolled, the strip is an endless band of columns in which every other lap is upside down.
 * Columns 0 to length - 1 are the flat grid as it is printed.
 */
export function isFlipped({ length }: Strip, column: number): boolean {
  return modulo(column, 2 * length) >= length;
}

/** Without a seam, the band ends with the grid. */
export function hasColumn(strip: Strip, column: number): boolean {
  return rulesOf(strip).hasSeam || (column >= 0 && column < strip.length);
}

/** The cell that the unrolled band shows at `column` and `row`. */
export function unrolledCell(strip: Strip, column: number, row: number): number {
  const y = isFlipped(strip, column) ? strip.width - 1 - row : row;
  return cellAt(strip, [modulo(column, strip.length), y]);
}

/** Undefined above the first row and below the last, and beyond an edge that is no seam. */
export function neighbour(strip: Strip, cell: number, way: Way): number | undefined {
  const [x, y] = placeOf(strip, cell);
  if (way === "up") return y > 0 ? cell - strip.length : undefined;
  if (way === "down") return y < strip.width - 1 ? cell + strip.length : undefined;
  const column = way === "right" ? x + 1 : x - 1;
  return hasColumn(strip, column) ? unrolledCell(strip, column, y) : undefined;
}

/** The way from a cell to one beside it. */
export function wayBetween(strip: Strip, from: number, to: number): Way | undefined {
  const ways = ["right", "down", "up", "left"] as const;
  return ways.find((way) => neighbour(strip, from, way) === to);
}

/** The column of each cell of `path` on the unrolled band, starting in the printed lap. */
export function unrollPath(strip: Strip, path: readonly number[]): number[] {
  let column = (path[0] ?? 0) % strip.length;
  return path.map((cell, i) => {
    const from = path[i - 1] ?? cell;
    const way = wayBetween(strip, from, cell);
    const leap = (cell % strip.length) - (from % strip.length);
    return (column += way === "right" ? 1 : way === "left" ? -1 : leap);
  });
}

/** Which pair of rows `y` belongs to, from 0 for the outermost. A pair is one cycle. */
export function pairOf({ width }: Strip, y: number): number {
  return Math.min(y, width - 1 - y);
}

/** One item for each cell: its text, "" for an empty cell, or BLOCK. */
export function lettersOf(rows: readonly string[], rebus: readonly CellText[] = []): string[] {
  const letters = rows.flatMap((row) => [...row].map((letter) => (letter === "." ? "" : letter)));
  for (const { x, y, text } of rebus) letters[(y * letters.length) / rows.length + x] = text;
  return letters;
}

export function rowsOf({ length, width }: Strip, letters: readonly string[]): string[] {
  const marks = letters.map(([first = "."]) => first);
  return Array.from({ length: width }, (_, y) =>
    marks.slice(y * length, (y + 1) * length).join(""),
  );
}

export function rebusOf(strip: Strip, letters: readonly string[]): CellText[] {
  return letters.flatMap((text, cell) => {
    const [x, y] = placeOf(strip, cell);
    return [...text].length > 1 ? [{ x, y, text }] : [];
  });
}
