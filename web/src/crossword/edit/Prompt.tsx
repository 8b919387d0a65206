/** The question that the editor is waiting on, if there is one. */
import type { ComponentChildren } from "preact";
import { t as common } from "../../i18n/common";
import { useStore } from "../../ui/store";
import { JobProgress } from "../generate/JobProgress";
import { keepFocus } from "../solve/focus";
import type { Autofill } from "./autofill";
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
  if (!autofill.proposal) return null;
  return (
    <Banner text={t("fill.proposal")}>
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
