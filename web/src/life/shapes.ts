/** Patterns small enough to hold cell by cell: stamps, previews and the library. */

/** x, y and state, from the top left of the shape. */
type Dot = readonly [number, number, number];

export interface Shape {
  width: number;
  height: number;
  dots: Dot[];
}

export const MOST_DOTS = 100000;

const STATES_PER_PREFIX = 24;

function stateOf(letters: string): number {
  if (letters === "b" || letters === ".") return 0;
  if (letters === "o") return 1;
  const prefix = letters.length > 1 ? letters.charCodeAt(0) - "o".charCodeAt(0) : 0;
  return prefix * STATES_PER_PREFIX + letters.charCodeAt(letters.length - 1) - 64;
}

function lettersOf(state: number): string {
  const prefix = Math.floor((state - 1) / STATES_PER_PREFIX);
  const letter = String.fromCharCode(65 + ((state - 1) % STATES_PER_PREFIX));
  return prefix ? String.fromCharCode("o".charCodeAt(0) + prefix) + letter : letter;
}

/** Reads RLE as the server writes it. Undefined if it has more than MOST_DOTS cells. */
export function readShape(rle: string): Shape | undefined {
  const body = rle.replace(/^(#|x ?=).*$/gm, "").replace(/!.*|\s/gs, "");
  const dots: Dot[] = [];
  let [x, y, left, top, right, bottom] = [0, 0, Infinity, Infinity, -1, -1];
  for (const [, digits, letters = ""] of body.matchAll(/(\d*)([p-y]?[A-X]|[bo.$])/g)) {
    const count = Number(digits || 1);
    const state = letters === "$" ? 0 : stateOf(letters);
    if (state) {
      if (dots.length + count > MOST_DOTS) return undefined;
      for (let i = 0; i < count; i++) dots.push([x + i, y, state]);
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + count - 1), y];
    }
    [x, y] = letters === "$" ? [0, y + count] : [x + count, y];
  }
  if (!dots.length) return { width: 0, height: 0, dots };
  return {
    width: right - left + 1,
    height: bottom - top + 1,
    dots: dots.map(([across, down, state]) => [across - left, down - top, state]),
  };
}

export function writeShape({ dots }: Shape): string {
  const isBinary = dots.every(([, , state]) => state === 1);
  const run = (count: number, text: string): string =>
    count > 1 ? `${count}${text}` : text.repeat(count);
  let [x, y, rle] = [0, 0, ""];
  for (const [across, down, state] of [...dots].sort((a, b) => a[1] - b[1] || a[0] - b[0])) {
    if (down > y) x = 0;
    rle += run(down - y, "$") + run(across - x, isBinary ? "b" : ".");
    rle += isBinary ? "o" : lettersOf(state);
    [x, y] = [across + 1, down];
  }
  return `${rle}!`;
}

function remap(shape: Shape, move: (x: number, y: number) => [number, number]): Shape {
  const moved = shape.dots.map(([x, y, state]) => [...move(x, y), state] as const);
  const extreme = (pick: (a: number, b: number) => number, axis: 0 | 1): number =>
    moved.reduce((best, dot) => pick(best, dot[axis]), moved[0]?.[axis] ?? 0);
  const [left, top] = [extreme(Math.min, 0), extreme(Math.min, 1)];
  return {
    width: extreme(Math.max, 0) - left + 1,
    height: extreme(Math.max, 1) - top + 1,
    dots: moved.map(([x, y, state]) => [x - left, y - top, state]),
  };
}

/** Clockwise, by a quarter of a turn, or a sixth on a hexagonal grid. */
export function rotated(shape: Shape, isHexagonal: boolean): Shape {
  return remap(shape, (x, y) => (isHexagonal ? [x - y, x] : [-y, x]));
}

/** Left for right, as the grid is drawn. */
export function flipped(shape: Shape, isHexagonal: boolean): Shape {
  return remap(shape, (x, y) => [isHexagonal ? y - x : -x, y]);
}
