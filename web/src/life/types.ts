import type { Room } from "../net/room";
import type { ListItem, RoomEvent, RoomView } from "../net/types";
import type { Find } from "./census/types";

export interface Fate {
  /** Frames tell no other kind, since those follow from the period and the population. */
  kind?: "died" | "still" | "periodic" | "settled";
  period: number;
  generation: string;
  exact: boolean;
}

export interface Bounds {
  left: string;
  top: string;
  right: string;
  bottom: string;
}

interface Summary {
  name: string;
  rule: string;
  running: boolean;
  generation: string;
  population: string;
  bounds: Bounds | null;
  fate: Fate | null;
}

/** What drawing needs to know of a rule. */
export interface Geometry {
  rule: string;
  family: "ring" | "history" | "super" | "table" | "range";
  has_rule_file: boolean;
  states: number;
  /** By state; empty where all but state 1 are a cell's ages. */
  palette: { colour: string | null; name: string | null }[];
  neighbourhood: "moore" | "von_neumann" | "hexagonal";
  space: {
    kind: "unbounded" | "plane" | "torus" | "klein" | "cross" | "mobius" | "sphere";
    width: number;
    height: number;
    /** Whether crossing the top or bottom mirrors x, and crossing a side y. */
    mirrors_x: boolean;
    mirrors_y: boolean;
  };
}

/** The cells of a moment in the past, whose rule may not be the present one. */
export type Description = Geometry & Pick<Summary, "bounds">;

/** What a file said besides its cells, and what of it could not be kept. */
export interface Notes {
  credits: { name?: string; author?: string; comments?: string } | null;
  left_out: { code: string; detail: string }[];
}

export interface World extends RoomView, Summary, Geometry, Notes {
  speed: number;
  stride: number;
  warp: boolean;
  pause_reason: string | null;
  jump: { from: string; target: string; reached: string } | null;
  jump_failure: string | null;
  finds: Find[];
}

export interface WorldItem extends ListItem, Summary {
  thumbnail?: { width: number; height: number; bits: string } | null;
}

export interface WorldEvent
  extends RoomEvent, Partial<Pick<World, "name" | "running" | "speed" | "stride" | "warp">> {
  generation: string;
  target?: string;
  find?: Find;
  reason?: string;
}

export type WorldRoom = Room<World, WorldEvent>;

export interface History {
  kept: { generation: string; seq: number; population: string; at_ms: number }[];
  contributors: { id: string; name: string; edits: number; seq: number; generation: string }[];
  awaiting_owner: { visitors: number; bytes: number };
}

/** Counts and the fate come with the frames, so the view's are left as they were. */
export function fold(world: World, event: WorldEvent): World | "refresh" {
  const { type, generation, target = "", reason = null } = event;
  const { name = world.name, running = world.running } = event;
  const { speed = world.speed, stride = world.stride, warp = world.warp } = event;
  const next = { ...world, name, running, speed, stride, warp };
  if (type === "rule_changed" || type === "rolled_back") return "refresh";
  if (event.find || (world.finds.length && ["edits_removed", "edit_undone"].includes(type)))
    return "refresh";
  if (type === "started" || type === "paused") return { ...next, pause_reason: reason };
  if (type === "jumped" || type === "jump_ended")
    return { ...next, jump: null, jump_failure: reason };
  if (type !== "jump_started") return next;
  return { ...next, jump: { from: generation, reached: generation, target }, jump_failure: null };
}

export function mayControl(world: World): boolean {
  return world.role === "owner" || world.role === "editor";
}
