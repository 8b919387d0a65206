/** What is on the analysis board, and the changes that a person makes to it. */
import type { Answer } from "../../../net/types";
import type { Rule } from "../../board/points";
import { placeOf, remarksOf, withoutRemarks, withRemarks, type Remarks } from "./remarks";
import {
  continued,
  isLibrary,
  promoted,
  sharedLength,
  subtree,
  treeOf,
  variationsOf,
  withLine,
  without,
  type Line,
  type Property,
  type RecordLine,
  type Tree,
  type Variation,
} from "./tree";

export const RENJU_SIZE = 15;

interface Facts {
  rule: Rule;
  size: number;
  fouls?: "lose" | "block" | "claim";
  /** So many first moves only lay out a position. */
  setup?: number;
  black?: string;
  white?: string;
  date?: string;
  result?: string;
}

/** What an import assumed or left out. */
export type Note = Answer<"importGame">["notes"][number];

/** A game as the server imports and exports it. */
export interface GameRecord extends Facts, RecordLine {
  variations?: Variation[];
  notes?: Note[];
}

/** A change to the moves or comments, other than a new move. Its `name` is a study's command. */
export type Edit =
  { name: "comment"; moves: Line; text: string } | { name: "promote" | "prune"; moves: Line };

export interface Study extends Remarks {
  facts: Facts;
  tree: Tree;
  /** Until they are dismissed. */
  notes?: Note[];
  /** The line in the move list, and how much of it is on the board. Both include the set-up. */
  line: Line;
  shown: number;
  /** The latest, for whoever passes changes on. */
  edit?: Edit;
}

export function setupOf(study: Study): number {
  return study.facts.setup ?? 0;
}

export function studyOf(record: GameRecord): Study {
  const { rule, size, fouls, setup, black, white, date, result, moves, variations, notes } = record;
  const facts = { rule, size, fouls, setup, black, white, date, result };
  const tree = treeOf(moves, variations);
  // A problem opens before its solution, and a library at its root.
  const shown = setup || (isLibrary(tree) ? 0 : moves.length);
  return { facts, tree, notes, ...remarksOf(record), line: moves, shown };
}

export function recordOf(study: Study): GameRecord {
  return { ...study.facts, ...withRemarks(variationsOf(study.tree), study) };
}

/** Those of the position after `count` moves of the line. */
export function propertiesAt(study: Study, count: number): readonly Property[] {
  return study.properties[placeOf(study.line, count)] ?? [];
}

export function edited(study: Study, edit: Edit): Study {
  const { moves } = edit;
  if (edit.name === "comment") {
    const comments = { ...study.comments, [placeOf(moves, moves.length)]: edit.text };
    return { ...study, edit, comments, tree: withLine(study.tree, moves) };
  }
  if (edit.name === "promote") return { ...study, edit, tree: promoted(study.tree, moves) };
  const tree = without(study.tree, moves);
  const pruned = { ...study, ...withoutRemarks(study, moves), edit, tree };
  if (sharedLength(moves, study.line) < moves.length) return pruned;
  const line = continued(tree, moves.slice(0, -1));
  return { ...pruned, line, shown: Math.min(study.shown, moves.length - 1) };
}

/** Replaces the comment on the position that is shown. */
export function withComment(study: Study, text: string): Study {
  return edited(study, { name: "comment", moves: positionOf(study).moves, text });
}

export function positionOf({ facts: { rule, size }, line, shown }: Study) {
  return { rule, size, moves: line.slice(0, shown) };
}

/** Shows the position after `moves`, adding them to the tree if they are new. */
export function visit(study: Study, moves: Line): Study {
  const tree = withLine(study.tree, moves);
  const kept = sharedLength(moves, study.line);
  return {
    ...study,
    tree,
    line: kept === moves.length ? study.line : continued(tree, moves),
    shown: moves.length,
  };
}

export function deleteShownMove(study: Study): Study {
  return edited(study, { name: "prune", moves: positionOf(study).moves });
}

/** Gives the turn to the other side with a pass, or by taking back one that leads nowhere. */
export function switchSides(study: Study): Study {
  const { moves } = positionOf(study);
  const isIdlePass =
    moves.at(-1) === "pass" &&
    study.shown > setupOf(study) &&
    !subtree(study.tree, moves).length &&
    !study.comments[placeOf(moves, study.shown)] &&
    !propertiesAt(study, study.shown).length;
  return isIdlePass ? deleteShownMove(study) : visit(study, [...moves, "pass"]);
}
