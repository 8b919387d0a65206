/** A study's view, and the board that it describes. */
import type { Fold } from "../../net/replica";
import type { Schemas } from "../../net/types";
import { edited, positionOf, recordOf, studyOf, visit, type Study } from "../study/analysis/study";

export type StudyView = Schemas["Study"];
export type StudyEvent = Schemas["StudyEvent"];

export function boardOf({ record, position }: StudyView): Study {
  return visit(studyOf({ ...record, notes: undefined }), position);
}

function boardAfter(view: StudyView, event: StudyEvent): Study | undefined {
  switch (event.type) {
    case "shown":
      return visit(boardOf(view), event.moves);
    case "commented":
      return edited(boardOf(view), { name: "comment", moves: event.moves, text: event.text });
    case "promoted":
      return edited(boardOf(view), { name: "promote", moves: event.moves });
    case "pruned":
      return edited(boardOf(view), { name: "prune", moves: event.moves });
    default:
      return undefined;
  }
}

export const fold: Fold<StudyView, StudyEvent> = (view, event) => {
  if (event.type === "renamed") return { ...view, name: event.name };
  const board = boardAfter(view, event);
  if (!board) return view;
  const record = recordOf(board) as StudyView["record"];
  return { ...view, record, position: positionOf(board).moves };
};
