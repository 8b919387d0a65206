/** A match from where one person sits. */
import { useMemo, useState } from "preact/hooks";
import { get } from "../../net/api";
import type { Command } from "../../net/room";
import { me } from "../../net/session";
import type { Answer } from "../../net/types";
import type { Color } from "../board/points";
import type { Match } from "../types";
import type { MatchRoom } from "./fold";

export type Hint = Answer<"getHint">;

export interface Seat {
  room: MatchRoom;
  match: Match;
  /** Undefined for a spectator. With both colours, the one to act. */
  color?: Color;
  isMyTurn: boolean;
  /** An action of mine that the server has not confirmed. */
  pending?: Command;
  /** Sends a command that is meant for the position on the screen. */
  send: (name: string, args?: object) => void;
  /** Likewise, for what stops my clock. */
  act: (name: string, args: object) => void;
  /** The fifth moves that I have marked and not yet offered. */
  marked: string[];
  setMarked: (points: string[]) => void;
  hint?: Hint;
  askForHint: () => Promise<void>;
}

const ACTIONS = ["move", "choose", "declare", "offer"];

export function opponentOf(color: Color): Color {
  return color === "black" ? "white" : "black";
}

/** State that is forgotten when `key` changes. */
export function useStateFor<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const epoch = useMemo(() => ({}), [key]);
  const [kept, keep] = useState<{ epoch: object; value?: T }>();
  return [kept?.epoch === epoch ? kept.value : undefined, (value) => keep({ epoch, value })];
}

export function positionKey({ moves, turn, step, players }: Match): string {
  return [moves.join(""), turn, step?.kind, players.black?.id].join();
}

export function useSeat(room: MatchRoom, match: Match, unanswered: Command[]): Seat {
  const position = positionKey(match);
  const shownAtMs = useMemo(() => performance.now(), [position]);
  const [marked = [], setMarked] = useStateFor<string[]>(position);
  const [hint, setHint] = useStateFor<Hint>(position);
  const holds = (color: Color): boolean => match.players[color]?.id === me.value?.id;
  const color = [match.turn ?? "black", "black", "white"].find((each): each is Color =>
    holds(each as Color),
  );
  const isAction = ({ name }: Command): boolean => ACTIONS.includes(name);
  const send = (name: string, args = {}): void => room.act(name, { ...args, seq: match.seq });
  return {
    room,
    match,
    color,
    isMyTurn: color === match.turn,
    pending: unanswered.find(isAction),
    send,
    act(name, args) {
      // Asks the room itself, since a double click can come before the page is drawn again.
      if (room.state.value.pending.some(isAction)) return;
      send(name, { ...args, thought_ms: Math.round(performance.now() - shownAtMs) });
    },
    marked,
    setMarked,
    hint,
    askForHint: () => get<Hint>(`matches/${match.id}/hint`).then(setHint),
  };
}
