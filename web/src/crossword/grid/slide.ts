/** Chooses which columns of the unrolled band the flat view shows. */
import { hasColumn, isFlipped, modulo, unrollPath, type Strip } from "./strip";

export interface Window {
  /** Its first column. */
  offset: number;
  columns: number;
}

/** Columns that should be in view together, given in one lap. */
export interface Span {
  first: number;
  last: number;
  /** A down word reads properly only in a lap that is the right way up. */
  needsUpright: boolean;
}

/** How far ahead of the cursor to look in a word that is too long for the window. */
const LOOKAHEAD = 2;

/** The whole of `path` if it fits in `columns`, or else the part around its cell at `index`. */
export function spanOf(
  strip: Strip,
  path: readonly number[],
  index: number,
  columns: number,
): Span {
  const unrolled = unrollPath(strip, path);
  const [first, last] = [Math.min(...unrolled), Math.max(...unrolled)];
  if (last - first < columns)
    return { first, last, needsUpright: first === last && path.length > 1 };
  const at = unrolled[index] ?? first;
  return {
    first: Math.max(first, at - LOOKAHEAD),
    last: Math.min(last, at + LOOKAHEAD),
    needsUpright: false,
  };
}

/** The distances, in whole laps, at which `span` appears again in or around the window. */
function lapsNear(strip: Strip, { offset }: Window, span: Span): number[] {
  const nearest = Math.round((offset - span.first) / strip.length);
  return [0, 1, -1, 2, -2]
    .map((lap) => (nearest + lap) * strip.length)
    .filter((shift) => hasColumn(strip, span.first + shift))
    .filter((shift) => !span.needsUpright || !isFlipped(strip, span.first + shift));
}

/** The distance in columns from `span` to its copy inside the window, if there is one. */
export function shiftInto(strip: Strip, window: Window, span: Span): number | undefined {
  return lapsNear(strip, window, span).find(
    (shift) =>
      span.first + shift >= window.offset && span.last + shift < window.offset + window.columns,
  );
}

function flippedColumns(strip: Strip, { offset, columns }: Window): number {
  return Array.from({ length: columns }, (_, i) => isFlipped(strip, offset + i)).filter(Boolean)
    .length;
}

/**
 * The offset at which `span` reads straight: the present one if that will do, or else the one
 * that shows least of the strip upside down and, of those, is nearest.
 */
export function offsetFor(strip: Strip, window: Window, span: Span): number {
  if (shiftInto(strip, window, span) !== undefined) return window.offset;
  const { columns } = window;
  let best = { offset: window.offset, cost: Infinity };
  for (const shift of lapsNear(strip, window, span)) {
    const [lowest, highest] = [span.last + shift - columns + 1, span.first + shift];
    for (let offset = lowest; offset <= highest; offset++) {
      const touchesEdge = offset === lowest || offset === highest;
      const cost =
        flippedColumns(strip, { offset, columns }) * 1000 +
        Math.abs(offset - window.offset) +
        (touchesEdge ? 2 : 0);
      if (cost < best.cost) best = { offset, cost };
    }
  }
  return best.offset;
}

/** The nearest offset at which the window has no room beyond the band's ends. */
export function offsetWithin(strip: Strip, { offset, columns }: Window): number {
  if (!hasColumn(strip, offset + columns - 1))
    return offset < 0 ? 0 : Math.max(0, strip.length - columns);
  return hasColumn(strip, offset) ? offset : 0;
}

/** The first column of the window that holds the cell's column `x`, if any does. */
export function firstColumnOf(strip: Strip, window: Window, x: number): number | undefined {
  const distance = modulo(x - window.offset, strip.length);
  return distance < window.columns ? window.offset + distance : undefined;
}
