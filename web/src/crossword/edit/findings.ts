/** What stands between a manuscript and publishing: the validator's findings, and the editor's own. */
import { useMemo } from "preact/hooks";
import type { Answer, Schemas } from "../../net/types";
import type { Square } from "../grid/signs";
import { cellAt } from "../grid/strip";
import { nameOf } from "../wording";
import { gridOf, hasStaleClue, hasWrongLengths, type Manuscript, type Slot } from "./manuscript";
import { t } from "./messages";
import { useAnswer } from "./useAnswer";

const PAUSE_MS = 400;

type Code = Schemas["CrosswordFinding"]["code"];

type Verdict = Answer<"validatePuzzle">;

export interface Finding {
  code: Code | "stale_clue" | "wrong_lengths";
  /** "unfinished" is work that is still to do, which is not marked on the grid. */
  severity: "error" | "warning" | "unfinished";
  cells: number[];
  slots: Slot[];
  count?: number;
}

export interface Review {
  /** Errors first. */
  findings: Finding[];
  /** The validator has seen the manuscript as it stands. */
  isCurrent: boolean;
  error?: unknown;
}

/** A finding about entries lists their cells, one entry after the other. */
function slotsNamedBy({ slots }: Manuscript, cells: number[]): Slot[] {
  const half = cells.length / 2;
  const find = (path: number[]): Slot[] =>
    slots.filter(
      (slot) => slot.path.length === path.length && slot.path.every((cell, i) => cell === path[i]),
    );
  const whole = find(cells);
  return whole.length ? whole : [...find(cells.slice(0, half)), ...find(cells.slice(half))];
}

function ownFindings({ letters, slots, variety }: Manuscript): Finding[] {
  const findings: Finding[] = [];
  for (const slot of slots) {
    const place = { cells: slot.path, slots: [slot] };
    if (hasWrongLengths(slot))
      findings.push({ code: "wrong_lengths", severity: "error", ...place });
    if (hasStaleClue(letters, slot))
      findings.push({ code: "stale_clue", severity: "warning", ...place });
  }
  const empty = letters.flatMap((letter, cell) => (letter ? [] : [cell]));
  const unclued = slots.filter(({ clue }) => !clue.trim() && !variety);
  const severity = "unfinished";
  if (empty.length)
    findings.push({ code: "empty_cells", severity, cells: empty, slots: [], count: empty.length });
  if (unclued.length)
    findings.push({
      code: "missing_clue",
      severity,
      cells: [],
      slots: unclued,
      count: unclued.length,
    });
  return findings;
}

export function useReview(manuscript: Manuscript): Review {
  const question = useMemo(
    () => ({ ...gridOf(manuscript), language: manuscript.language }),
    [manuscript],
  );
  const { value, error, isCurrent } = useAnswer<Verdict>("crossword/validate", question, PAUSE_MS);
  // Those of an earlier manuscript stay as they were until the next verdict, so that nothing blinks.
  const judged = useMemo(
    () =>
      (value?.findings ?? [])
        .filter(({ code }) => code !== "empty_cells" && code !== "missing_clue")
        .map(({ code, severity, cells }): Finding => {
          const path = cells.map((place) => cellAt(manuscript, place));
          return { code, severity, cells: path, slots: slotsNamedBy(manuscript, path) };
        }),
    [value],
  );
  const findings = useMemo(() => {
    const rank = ({ severity }: Finding): number =>
      ["error", "unfinished", "warning"].indexOf(severity);
    return [...judged, ...ownFindings(manuscript)].sort((a, b) => rank(a) - rank(b));
  }, [judged, manuscript]);
  return { findings, isCurrent, error };
}

export function textOf({ code, slots, count = 0 }: Finding): string {
  const [a = "", b = ""] = slots.map(nameOf);
  return t(`finding.${code}`, { a, b, n: count });
}

export function markFindings(squares: Square[], findings: readonly Finding[]): void {
  for (const { severity, cells, code } of findings) {
    if (severity === "unfinished" || code === "no_seam_word") continue;
    for (const cell of cells) {
      const square = squares[cell];
      if (square) square.fault ??= severity;
    }
  }
}
