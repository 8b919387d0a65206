import type { Room } from "../net/room";
import type { Schemas } from "../net/types";

export type World = Schemas["World"];
export type WorldItem = Schemas["ListedWorld"];
export type WorldEvent = Schemas["WorldEvent"];
export type WorldRoom = Room<World, WorldEvent>;
export type Bounds = NonNullable<World["bounds"]>;
export type Geometry = Schemas["WorldGeometry"];
export type Notes = Schemas["WorldNotes"];
export type History = Schemas["WorldHistory"];

type WholeFate = NonNullable<World["fate"]>;
/** Frames tell no `kind` that follows from the period and the population. */
export type Fate = Omit<WholeFate, "kind"> & Partial<WholeFate>;

/** The cells of a moment in the past, whose rule may not be the present one. */
export type Description = Geometry & Pick<World, "bounds">;

/** Counts and the fate come with the frames, so the view's are left as they were. */
export function fold(world: World, event: WorldEvent): World | "refresh" {
  switch (event.type) {
    case "rule_changed":
    case "rolled_back":
    case "found":
      return "refresh";
    case "edits_removed":
    case "edit_undone":
      return world.finds.length ? "refresh" : world;
    case "renamed":
      return { ...world, name: event.name };
    case "paced":
      return { ...world, ...paceOf(event) };
    case "started":
      return { ...world, ...paceOf(event), running: true, pause_reason: null };
    case "paused":
      return { ...world, running: false, pause_reason: event.reason ?? null };
    case "jump_started": {
      const { generation, target } = event;
      const jump = { from: generation, reached: generation, target };
      return { ...world, jump, jump_failure: null };
    }
    case "jumped":
      return { ...world, jump: null, jump_failure: null };
    case "jump_ended":
      return { ...world, jump: null, jump_failure: event.reason };
    default:
      return world;
  }
}

function paceOf({ speed, stride, warp }: Pick<World, "speed" | "stride" | "warp">) {
  return { speed, stride, warp };
}

export function mayControl(world: World): boolean {
  return world.role === "owner" || world.role === "editor";
}
