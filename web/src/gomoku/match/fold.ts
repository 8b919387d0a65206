import type { Room } from "../../net/room";
import type { Schemas } from "../../net/types";
import type { Match } from "../types";

/** An event carries those of these that it changes. */
const CHANGING_FIELDS = [
  "players",
  "invited",
  "turn",
  "step",
  "proposals",
  "begun",
  "opening_moves",
  "opening_name",
  "forbidden",
  "times",
  "away",
  "result",
  "next",
] as const;

export type MatchEvent = Schemas["MatchEvent"];

export type MatchRoom = Room<Match, MatchEvent>;

export function fold(match: Match, event: MatchEvent): Match {
  const carried = event as Schemas["MatchChanges"];
  const changes = CHANGING_FIELDS.filter((name) => name in carried).map(
    (name) => [name, carried[name]] as const,
  );
  const next: Match = { ...match, ...Object.fromEntries(changes) };
  switch (event.type) {
    case "moved":
      return { ...next, moves: [...match.moves, event.point] };
    case "took_back":
      return { ...next, moves: match.moves.slice(0, event.move_count) };
    case "restarted":
      return { ...next, moves: match.position ?? [] };
    case "joined":
      return { ...next, status: "playing", invited: undefined };
    case "ended":
      return { ...next, status: "over" };
    default:
      return next;
  }
}
