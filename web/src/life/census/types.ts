export type Kind =
  "still_life" | "oscillator" | "spaceship" | "gun" | "puffer" | "dies" | "unknown";

export interface Rarity {
  one_in?: number | null;
  rarer_than?: number | null;
}

/** What any pattern or object is. */
export interface Described extends Rarity {
  kind: Kind;
  period: number;
  dx: number;
  dy: number;
  apgcode: string | null;
  name: string | null;
  name_zh: string | null;
}

export interface Identity extends Described {
  generations: number;
}

export interface Species extends Described {
  apgcode: string;
  pattern: string | null;
}

export interface Place {
  x: string;
  y: string;
  width: number;
  height: number;
}

export interface Counted extends Species {
  count: number;
}

export interface Census {
  generation: string;
  settled: boolean;
  restless_cells: number;
  kinds: number;
  details: (Counted & { places: Place[] })[];
}

export interface Haul {
  soups: number;
  next: number;
  seed: string;
  rule: string;
  details: (Counted & { soup: string })[];
}

export interface Find extends Species, Place {
  born: string;
  replay: string;
}
