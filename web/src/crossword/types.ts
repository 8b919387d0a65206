import type { Schemas } from "../net/types";

export type Sheet = Schemas["Crossword"];
export type Summary = Schemas["CrosswordSummary"];
export type Grid = Pick<Summary, "length" | "width" | "topology" | "rows" | "rebus">;
/** What a flat grid may have beside its blocks. */
export type Trimmings = Pick<Sheet, "styles" | "variety" | "labels">;
export type Cell = Schemas["CrosswordPlace"];
export type CellText = Schemas["CrosswordCellTexts"][number];
export type Topology = Schemas["CrosswordTopology"];
export type Entry = Schemas["CrosswordEntry"];
export type Timer = Summary["timer"];
export type StyleName = keyof Schemas["CrosswordStyles"];
export type MarkName = keyof Sheet["marks"];
