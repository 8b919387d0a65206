import type { Schemas } from "../../net/types";

export type Color = Schemas["Color"];
export type Rule = Schemas["MatchTerms"]["rule"];

/** Colours by point name, such as "h8". */
export type Stones = ReadonlyMap<string, Color>;

/** x counts from the left and y from the top, as on the screen. */
export function pointName(x: number, y: number, size: number): string {
  return `${String.fromCharCode(97 + x)}${size - y}`;
}

export function pointPlace(name: string, size: number): [x: number, y: number] {
  return [name.charCodeAt(0) - 97, size - Number(name.slice(1))];
}

export function colorOfMove(index: number): Color {
  return index % 2 ? "white" : "black";
}

export function stonesOf(moves: readonly string[]): Stones {
  return new Map(moves.flatMap((move, i) => (move === "pass" ? [] : [[move, colorOfMove(i)]])));
}

/** The `transform` that puts an SVG element on a point. */
export function atPoint(name: string, size: number): string {
  return `translate(${pointPlace(name, size).join(" ")})`;
}
