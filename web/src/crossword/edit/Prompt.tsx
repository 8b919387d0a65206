/** The question that the editor is waiting on, if there is one. */
import type { ComponentChildren } from "preact";
import { t as common } from "../../i18n/common";
import { useStore } from "../../ui/store";
import { JobProgress } from "../generate/JobProgress";
import { t as filling } from "../generate/messages";
import { keepFocus } from "../solve/focus";
import type { Autofill, Failure } from "./autofill";
import type { Keeper } from "./keeper";
import { isWholeBend } from "./layout";
import { t } from "./messages";

function Banner({
  text,
  isUrgent,
  children,
}: {
  text: string;
  isUrgent?: boolean;
  children: ComponentChildren;
}) {
  return (
    <div class={isUrgent ? "solve-banner warning" : "solve-banner"} onMouseDown={keepFocus}>
      <span>{text}</span>
      <div class="row">{children}</div>
    </div>
  );
}

/** An entry's letters, with long gaps shortened. Nothing if it has none. */
function sketchOf(pattern: string): string {
  const sketch = pattern.replace(/\.{5,}/g, "…").replaceAll(".", "·");
  return /[^.]/.test(pattern) ? ` (${sketch})` : "";
}

function describe({ status, entries }: Failure): string {
  const [first = "", second] = entries.map(
    ({ number, direction, pattern }) =>
      filling(`fill.${direction}`, { number }) + sketchOf(pattern),
  );
  const place = filling(second ? "fill.crossing" : "fill.entry", { first, second: second ?? "" });
  return filling(`fill.${status}`, { place });
}

export function Prompt({ keeper, autofill }: { keeper: Keeper; autofill: Autofill }) {
  const { editor } = keeper;
  const rival = useStore(keeper.rival);
  const bend = useStore(editor.bend);
  if (rival)
    return (
      <Banner text={t("rival")} isUrgent>
        <button class="small" onClick={() => keeper.settle("theirs")}>
          {t("rival.theirs")}
        </button>
        <button class="small" onClick={() => keeper.settle("mine")}>
          {t("rival.mine")}
        </button>
      </Banner>
    );
  if (bend)
    return (
      <Banner text={t("bend.hint")}>
        <button class="small" onClick={() => editor.bend.set(undefined)}>
          {common("cancel")}
        </button>
        <button
          class="small primary"
          disabled={!isWholeBend(editor.manuscript.value, bend)}
          onClick={() => editor.finishBend()}
        >
          {t("bend.done")}
        </button>
      </Banner>
    );
  if (autofill.job.progress) return <JobProgress job={autofill.job} />;
  if (autofill.failure)
    return (
      <Banner text={describe(autofill.failure)} isUrgent>
        <button class="small" onClick={autofill.discard}>
          {common("close")}
        </button>
        {autofill.failure.mayMoveBlocks && (
          <button
            class="small primary"
            aria-busy={autofill.isBusy}
            onClick={autofill.runMovingBlocks}
          >
            {filling("fill.moveBlocks")}
          </button>
        )}
      </Banner>
    );
  if (!autofill.proposal) return null;
  return (
    <Banner text={autofill.changedBlocks ? filling("fill.moved") : t("fill.proposal")}>
      <button class="small" onClick={autofill.discard}>
        {t("fill.discard")}
      </button>
      <button class="small" aria-busy={autofill.isBusy} onClick={autofill.run}>
        {t("fill.another")}
      </button>
      <button class="small primary" onClick={autofill.keep}>
        {t("fill.keep")}
      </button>
    </Banner>
  );
}
