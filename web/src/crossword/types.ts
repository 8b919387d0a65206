import type { Player, RoomView } from "../net/types";

export type Cell = [x: number, y: number];

export type Topology = "mobius" | "flat";

export interface CellText {
  x: number;
  y: number;
  text: string;
}

export type StyleName = "bar_right" | "bar_below" | "circled" | "shaded" | "given";

/** What a flat grid may have beside its blocks. */
export interface Trimmings {
  styles?: Partial<Record<StyleName, Cell[]>>;
  /** Its entries are paths that its setter drew, and its cells show `labels` in place of numbers. */
  variety?: boolean;
  labels?: CellText[];
}

export interface Entry {
  number: number;
  direction: "across" | "down" | "bent";
  cells: Cell[];
  clue: string;
  enumeration?: string;
  crosses_seam: boolean;
  loops: boolean;
  /** In a variety puzzle: what stands before the clue, and the heading of its list. */
  label?: string;
  list?: string;
}

export interface Grid {
  length: number;
  width: number;
  topology: Topology;
  /** "#" is a block and "." an empty cell. */
  rows: string[];
  /** The cells that hold more than the character that `rows` shows. */
  rebus?: CellText[];
}

export interface Timer {
  elapsed_ms: number;
  /** When `elapsed_ms` was read, or null if the timer is stopped. */
  since_ms: number | null;
  /** It runs for at most this long after `since_ms`. */
  idle_ms: number;
}

/** What lists and views both say of a crossword. */
export interface Summary extends Grid {
  solved: boolean;
  title: string | null;
  language: string;
  author: Player | null;
  /** The author that an imported file names. */
  byline?: string;
  /** The date, if it is a puzzle of the day. */
  daily: string | null;
  timer: Timer;
}

export type MarkName = "pencilled" | "right" | "wrong" | "revealed";

export interface Sheet extends RoomView, Summary, Trimmings {
  entries: Entry[];
  marks: Record<MarkName, Cell[]>;
  solvers: (Player & { letters: number })[];
  has_solution: boolean;
  shows_solution: boolean;
  copy_invite?: string;
  /** Words of its maker's list that are not in it: the first, and how many. Only they see it. */
  unplaced?: { words: string[]; count: number };
  intro?: string;
  copyright?: string;
  notes?: string;
  /** The puzzle that someone here went on to. */
  sequel: { player: Player; next: string } | null;
}
