import type { Geometry } from "../types";

export interface Palette {
  ground: string;
  outside: string;
  grid: string;
  wall: string;
  /** The two pairs of glued edges. */
  seams: [string, string];
  marker: string;
  /** By state. */
  states: string[];
  /** As ImageData holds them: by state, and by density. */
  statePixels: Uint32Array;
  densityPixels: Uint32Array;
}

type Rgb = readonly [number, number, number];

const LIGHT = {
  ground: "#fcfbf9",
  outside: "#e9e6e0",
  grid: "#edecea",
  wall: "#62676c",
  seams: ["#d97706", "#7c5ce0"] as [string, string],
  marker: "#d9480f",
  live: [13, 104, 97] as Rgb,
  dying: [[234, 120, 36] as Rgb, [240, 214, 196] as Rgb] as const,
};
const DARK: typeof LIGHT = {
  ground: "#101315",
  outside: "#1c2024",
  grid: "#1f2224",
  wall: "#a0a7ad",
  seams: ["#f5bd5b", "#b19cff"],
  marker: "#ffb454",
  live: [104, 232, 210],
  dying: [
    [240, 150, 70],
    [84, 44, 78],
  ],
};

function pixelsOf(colorOf: (value: number) => readonly number[]): Uint32Array {
  const bytes = new Uint8ClampedArray(256 * 4);
  for (let value = 1; value < 256; value++) bytes.set(colorOf(value), value * 4);
  return new Uint32Array(bytes.buffer);
}

function rgbOf(colour: string): Rgb {
  const part = (at: number): number => parseInt(colour.slice(at, at + 2), 16);
  return [part(1), part(3), part(5)];
}

/** Steps round the colour wheel by the golden angle, so that no two states look alike for long. */
function hueOf(state: number): readonly number[] {
  const angle = state * Math.PI * (3 - Math.sqrt(5));
  return [0, 1, 2].map((i) => Math.round(150 + 95 * Math.cos(angle - (i * 2 * Math.PI) / 3)));
}

/** A rule's own colours are made for its own ground, or a dark one, whatever the page's theme. */
function themeFor(isDark: boolean, { palette }: Geometry): typeof LIGHT {
  const ground = palette[0]?.colour;
  if (!ground) return isDark || palette.some(({ colour }) => colour) ? DARK : LIGHT;
  const isLight = rgbOf(ground).reduce((sum, part) => sum + part) > 384;
  return { ...(isLight ? LIGHT : DARK), ground, grid: "#80808030" };
}

export function paletteFor(isDark: boolean, geometry: Geometry): Palette {
  const { live, dying, ...rest } = themeFor(isDark, geometry);
  function stateColor(state: number): readonly number[] {
    const own = geometry.palette[state];
    if (own?.colour) return rgbOf(own.colour);
    if (state <= 1) return live;
    if (own) return hueOf(state);
    const age = Math.min((state - 2) / Math.max(geometry.states - 3, 1), 1);
    return dying[0].map((start, i) => Math.round(start + ((dying[1][i] ?? 0) - start) * age));
  }
  return {
    ...rest,
    states: Array.from({ length: 256 }, (_, state) => `rgb(${stateColor(state).join()})`),
    statePixels: pixelsOf((state) => [...stateColor(state), 255]),
    // A lone glider must still show among a million empty cells.
    densityPixels: pixelsOf((density) => [...live, 120 + 135 * Math.sqrt(density / 128)]),
  };
}
