import { useEffect } from "preact/hooks";
import { linkTo } from "../../app/router";
import { useRoom, type Room } from "../../net/room";
import type { Schemas } from "../../net/types";
import { titleOf } from "../wording";

export type Assignment = Schemas["Assignment"];
type AssignmentEvent = Schemas["AssignmentEvent"];
export type AssignmentRoom = Room<Assignment, AssignmentEvent>;
export type AssignmentItem = Schemas["ListedAssignment"];
export type Pupil = Schemas["PupilResult"];

const REFRESH_DELAY_MS = 500;

function fold(view: Assignment, event: AssignmentEvent): Assignment {
  if (event.type !== "rules_changed") return view;
  return { ...view, check: event.check, reveal: event.reveal, closed: event.closed };
}

/**
 * Whatever concerns a pupil is hidden in the log, so only a fresh view tells of it. One view
 * follows many such events, or a large class would keep the server making them.
 */
export function useAssignment(id: string) {
  const live = useRoom(id, fold);
  const { room } = live;
  useEffect(() => {
    let timer = 0;
    function refresh(): void {
      timer = 0;
      room.refresh();
    }
    const stop = room.on("event", () => (timer ||= window.setTimeout(refresh, REFRESH_DELAY_MS)));
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [room]);
  return live;
}

export function pathOf(id: string): string {
  return `crossword/class/${id}`;
}

export function inviteLinkOf({ id, invite }: Assignment): string {
  return linkTo(`${pathOf(id)}#invite=${invite}`);
}

export function nameOfAssignment(summary: Schemas["AssignmentSummary"]): string {
  return titleOf({ ...summary, daily: null });
}
