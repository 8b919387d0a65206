/** A game with its variations. A line names a place in it by the moves from the start. */

const MOST_LINES_LISTED = 40;

export type Line = readonly string[];

/** The moves that may come next, the main one first. */
export type Tree = readonly { move: string; next: Tree }[];

/** As in SGF, such as LB with "hh:A". */
export interface Property {
  name: string;
  values: string[];
}

/** A comment or a property is on the position after so many moves, counted from the start. */
export interface RecordLine {
  moves: Line;
  comments?: { after: number; text: string }[];
  properties?: (Property & { after: number })[];
}

/** It keeps the first `after` moves of the line that is listed before it. */
export interface Variation extends RecordLine {
  after: number;
}

export function countMoves(tree: Tree): number {
  return tree.reduce((sum, { next }) => sum + 1 + countMoves(next), 0);
}

export function countLines(tree: Tree): number {
  return tree.reduce((sum, { next }) => sum + countLines(next), 0) || 1;
}

/** It has too many lines to list, and is walked one position at a time. */
export function isLibrary(tree: Tree): boolean {
  return countLines(tree) > MOST_LINES_LISTED;
}

export function subtree(tree: Tree, line: Line): Tree {
  return line.reduce<Tree>((at, move) => at.find((it) => it.move === move)?.next ?? [], tree);
}

/** `line`, continued by main moves to its end. */
export function continued(tree: Tree, line: Line): Line {
  const whole = [...line];
  for (let [first] = subtree(tree, line); first; [first] = first.next) whole.push(first.move);
  return whole;
}

/** As much of `line` as the tree has. */
export function heldPart(tree: Tree, [move, ...rest]: Line): Line {
  const held = tree.find((it) => it.move === move);
  return held ? [held.move, ...heldPart(held.next, rest)] : [];
}

export function withLine(tree: Tree, [move, ...rest]: Line): Tree {
  if (!move) return tree;
  return tree.some((it) => it.move === move)
    ? tree.map((it) => (it.move === move ? { move, next: withLine(it.next, rest) } : it))
    : [...tree, { move, next: withLine([], rest) }];
}

/** Removes the last move of `line`, and all that follows it. */
export function without(tree: Tree, [move, ...rest]: Line): Tree {
  if (!rest.length) return tree.filter((it) => it.move !== move);
  return tree.map((it) => (it.move === move ? { move, next: without(it.next, rest) } : it));
}

/** Makes `line` the main one. */
export function promoted(tree: Tree, [move, ...rest]: Line): Tree {
  const chosen = tree.find((it) => it.move === move);
  if (!chosen) return tree;
  return [{ ...chosen, next: promoted(chosen.next, rest) }, ...tree.filter((it) => it !== chosen)];
}

export function sharedLength(a: Line, b: Line): number {
  const index = a.findIndex((move, i) => move !== b[i]);
  return index < 0 ? a.length : index;
}

/** Every line to its end, depth first, so the main one leads. */
export function linesOf(tree: Tree, start: Line = []): Line[] {
  return tree.length ? tree.flatMap(({ move, next }) => linesOf(next, [...start, move])) : [start];
}

export function treeOf(moves: Line, variations: readonly Variation[] = []): Tree {
  let line = moves;
  return variations.reduce(
    (tree, { after, moves: rest }) => withLine(tree, (line = [...line.slice(0, after), ...rest])),
    withLine([], moves),
  );
}

export function variationsOf(tree: Tree): { moves: Line; variations: Variation[] } {
  const lines = linesOf(tree);
  const variations = lines.slice(1).map((line, i) => {
    const after = sharedLength(line, lines[i] ?? []);
    return { after, moves: line.slice(after) };
  });
  return { moves: lines[0] ?? [], variations };
}
