/** Fills the rest of the grid, as a proposal that the setter keeps or discards. */
import { useState } from "preact/hooks";
import type { Answer } from "../../net/types";
import { toast, toastError } from "../../ui/toast";
import { useJob, type Job } from "../generate/useJob";
import { cellAt } from "../grid/strip";
import type { Editor } from "./editor";
import { withFill, withoutStaleClues } from "./edits";
import { countOpen, gridOf, vocabularyOf, type Manuscript, type WireGrid } from "./manuscript";
import { t } from "./messages";
import { pick } from "./pen";

type Crossing = NonNullable<Outcome["crossing"]>;

type Outcome = Answer<"fillGrid">;

export interface Failure {
  status: "impossible" | "timeout";
  /** Those that meet where the fill failed, and all their cells. */
  entries: Crossing["entries"];
  cells: number[];
  mayMoveBlocks: boolean;
}

export interface Autofill {
  job: Job;
  isBusy: boolean;
  /** These lapse as soon as the grid changes. */
  proposal?: WireGrid;
  failure?: Failure;
  changedBlocks: number;
  run: () => void;
  runMovingBlocks: () => void;
  keep: () => void;
  discard: () => void;
}

function failureOf(
  manuscript: Manuscript,
  outcome: Outcome,
  movedBlocks: boolean,
): Failure | undefined {
  const { status, crossing } = outcome;
  if (status === "filled") return undefined;
  const cell = crossing ? cellAt(manuscript, crossing.cell) : -1;
  const cells = manuscript.slots.flatMap(({ path }) => (path.includes(cell) ? path : []));
  return { status, entries: crossing?.entries ?? [], cells, mayMoveBlocks: !movedBlocks };
}

export function useAutofill(editor: Editor): Autofill {
  const job = useJob();
  const [isBusy, setBusy] = useState(false);
  const [made, setMade] = useState<{ letters: string[]; outcome: Outcome; movedBlocks: boolean }>();
  const manuscript = editor.manuscript.value;
  const current = made?.letters === manuscript.letters ? made : undefined;
  const proposal = current?.outcome.puzzle;

  async function fill(from: Manuscript, movedBlocks: boolean): Promise<void> {
    const grid = gridOf(withoutStaleClues(from));
    const request = { ...grid, ...vocabularyOf(from), move_blocks: movedBlocks };
    const outcome = await job.run<Outcome>("crossword/fill", request);
    if (!outcome) return;
    setMade({ letters: from.letters, outcome, movedBlocks });
    const cell = outcome.crossing && cellAt(from, outcome.crossing.cell);
    if (cell !== undefined && editor.manuscript.value.letters === from.letters)
      editor.move((now, pen) => (pen.cell === cell ? pen : pick(now, pen, cell)));
  }
  function start(movesBlocks: boolean): void {
    if (isBusy) return;
    const from = editor.manuscript.value;
    if (!countOpen(from.letters).empty) return toast(t("fill.full"));
    setBusy(true);
    // Hardly any pattern that was drawn without its words can be filled in Chinese.
    void fill(from, movesBlocks || from.language === "zh")
      .catch(toastError)
      .finally(() => setBusy(false));
  }
  function keep(): void {
    if (proposal) editor.change((old) => withFill(old, proposal));
    setMade(undefined);
  }
  return {
    job,
    isBusy,
    proposal,
    failure: current && failureOf(manuscript, current.outcome, current.movedBlocks),
    changedBlocks: current?.outcome.changed_blocks ?? 0,
    run: () => start(current?.movedBlocks ?? false),
    runMovingBlocks: () => start(true),
    keep,
    discard: () => setMade(undefined),
  };
}
