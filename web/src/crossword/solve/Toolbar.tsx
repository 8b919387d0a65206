import { navigate } from "../../app/router";
import { confirmed } from "../../ui/confirm";
import { Icon } from "../../ui/Icon";
import { preference } from "../../ui/store";
import { toast, toastError } from "../../ui/toast";
import { t as teaching } from "../assignment/messages";
import { rulesOf } from "../grid/strip";
import { t } from "../messages";
import { startCopy } from "../start";
import type { Cell } from "../types";
import { rulesFor } from "./classwork";
import { keepFocus } from "./focus";
import { Menu, useSwitch, type MenuItem } from "./Menu";
import type { Scope } from "./sheet";
import { skipsFilled, type Solver } from "./solver";

const SCOPES = ["cell", "entry", "puzzle"] as const;
const RING_ICON = "M2 11c0-6 20-6 20 0v2c0 6-20 6-20 0zM2 11c2 4 9 3 12 1s6-3 8 1";

export const slidesAlong = preference("crossword.slides", true);

export type DialogName = "help" | "share" | "finish" | "results" | "download" | "rebus" | "assign";

export function check(solver: Solver, scope: Scope): void {
  solver.ask<{ right: Cell[]; wrong: Cell[] }>("check", scope).then(({ right, wrong }) => {
    const n = wrong.length;
    toast(t(n ? "check.wrong" : right.length ? "check.right" : "check.empty", { n }));
  }, toastError);
}

async function reveal(solver: Solver, scope: Scope): Promise<void> {
  const question = {
    title: t("revealAll"),
    text: t("revealAll.warning"),
    action: t("revealAll.confirm"),
  };
  if (scope !== "puzzle" || (await confirmed(question))) await solver.ask("reveal", scope);
}

interface ToolbarProps {
  solver: Solver;
  showsStrip: boolean;
  onShowStrip: (shows: boolean) => void;
  onNudge: (columns: number) => void;
  onDialog: (name: DialogName) => void;
  /** After a tool has done its work, so that typing can go on. */
  onDone: () => void;
}

export function Toolbar({
  solver,
  showsStrip,
  onShowStrip,
  onNudge,
  onDialog,
  onDone,
}: ToolbarProps) {
  const { id, role, has_solution, classwork } = solver.sheet;
  const { hasSeam, hasTrimmings } = rulesOf(solver.sheet);
  const pencil = useSwitch(t("pencil"), solver.usesPencil);
  const mayReveal = role === "owner" || role === "editor";
  const scoped = (run: (scope: Scope) => void, disabled = false): MenuItem[] =>
    SCOPES.map((scope) => ({
      text: t(`scope.${scope}`),
      disabled,
      run: () => {
        onDone();
        run(scope);
      },
    }));
  const more: MenuItem[] = [
    useSwitch(t("slides"), slidesAlong),
    useSwitch(t("skipsFilled"), skipsFilled),
    { text: t("clearWord"), disabled: !solver.mayWrite, run: () => solver.clearWord() },
    {
      text: t("copy"),
      disabled: role === "viewer" || rulesFor(solver.sheet) !== undefined,
      run: () => void startCopy(id).catch(toastError),
    },
    {
      text: teaching("new"),
      disabled: role === "viewer" || !has_solution || classwork !== undefined,
      run: () => onDialog("assign"),
    },
    { text: t("print"), run: () => navigate(`crossword/${id}/print`) },
    { text: t("download"), run: () => onDialog("download") },
    { text: t("help"), run: () => onDialog("help") },
  ];
  return (
    <div class="solve-tools" role="group" aria-label={t("tools")} onMouseDown={keepFocus}>
      <button
        class="quiet"
        title={pencil.text}
        aria-label={pencil.text}
        aria-pressed={pencil.checked}
        disabled={!solver.mayWrite}
        onClick={pencil.run}
      >
        <Icon name="pencil" />
        <span class="roomy">{pencil.text}</span>
      </button>
      <Menu
        label={t("check")}
        disabled={!solver.mayWrite || !solver.offers("check")}
        items={scoped((scope) => check(solver, scope))}
      >
        <Icon name="check" />
        {t("check")}
      </Menu>
      <Menu
        label={t("reveal")}
        disabled={!solver.mayWrite || !solver.offers("reveal")}
        note={mayReveal ? undefined : t("reveal.needsRole")}
        items={scoped((scope) => void reveal(solver, scope).catch(toastError), !mayReveal)}
      >
        <Icon name="eye" />
        {t("reveal")}
      </Menu>
      <span class="grow" />
      {hasSeam &&
        ([-1, 1] as const).map((step) => (
          <button
            class="quiet square roomy"
            title={t(step < 0 ? "slide.left" : "slide.right")}
            aria-label={t(step < 0 ? "slide.left" : "slide.right")}
            onClick={() => onNudge(step)}
          >
            <Icon path={step < 0 ? "M11 7l-5 5 5 5M18 7l-5 5 5 5" : "M13 7l5 5-5 5M6 7l5 5-5 5"} />
          </button>
        ))}
      {hasTrimmings && (
        <button
          class="quiet"
          title={t("rebus.title")}
          disabled={!solver.mayWrite}
          onClick={() => onDialog("rebus")}
        >
          {t("rebus")}
        </button>
      )}
      {hasSeam && (
        <button
          class="quiet"
          title={t("strip")}
          aria-pressed={showsStrip}
          onClick={() => onShowStrip(!showsStrip)}
        >
          <span class="roomy">
            <Icon path={RING_ICON} />
          </span>
          3D
        </button>
      )}
      <Menu label={t("more")} items={more}>
        <Icon name="more" />
      </Menu>
    </div>
  );
}
