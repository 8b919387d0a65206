/** Fills the rest of the grid, as a proposal that the setter keeps or discards. */
import { useState } from "preact/hooks";
import { toast, toastError } from "../../ui/toast";
import { useJob, type Job } from "../generate/useJob";
import type { Editor } from "./editor";
import { withFill, withoutStaleClues } from "./edits";
import { countOpen, gridOf, vocabularyOf, type Manuscript, type WireGrid } from "./manuscript";
import { t } from "./messages";

interface Outcome {
  status: "filled" | "impossible" | "timeout";
  puzzle?: WireGrid;
}

export interface Autofill {
  job: Job;
  isBusy: boolean;
  /** It lapses as soon as the grid changes. */
  proposal?: WireGrid;
  run: () => void;
  keep: () => void;
  discard: () => void;
}

export function useAutofill(editor: Editor): Autofill {
  const job = useJob();
  const [isBusy, setBusy] = useState(false);
  const [made, setMade] = useState<{ letters: string[]; puzzle: WireGrid }>();
  const proposal = made?.letters === editor.manuscript.value.letters ? made.puzzle : undefined;

  async function fill(manuscript: Manuscript): Promise<void> {
    const request = { ...gridOf(withoutStaleClues(manuscript)), ...vocabularyOf(manuscript) };
    const outcome = await job.run<Outcome>("crossword/fill", request);
    if (outcome?.puzzle) setMade({ letters: manuscript.letters, puzzle: outcome.puzzle });
    else if (outcome)
      toast(t(outcome.status === "impossible" ? "fill.impossible" : "fill.timeout"), true);
  }
  function run(): void {
    if (isBusy) return;
    if (!countOpen(editor.manuscript.value.letters).empty) return toast(t("fill.full"));
    setBusy(true);
    void fill(editor.manuscript.value)
      .catch(toastError)
      .finally(() => setBusy(false));
  }
  function keep(): void {
    if (proposal) editor.change((old) => withFill(old, proposal));
    setMade(undefined);
  }
  return { job, isBusy, proposal, run, keep, discard: () => setMade(undefined) };
}
