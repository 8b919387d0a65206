import { useEffect, useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { me } from "../../net/session";
import { preference, useStore } from "../../ui/store";
import { t as teaching } from "../assignment/messages";
import type { Square } from "../grid/signs";
import { rulesOf } from "../grid/strip";
import { t } from "../messages";
import { formatDuration } from "../wording";
import { arcOf, isHeldUp, namesIn } from "./classwork";
import type { Solver } from "./solver";
import { check, type DialogName } from "./Toolbar";

const SETTLE_MS = 600;

export const knowsTheTwist = preference("crossword.knowsTheTwist", false);

/** True once `value` has stood for a moment: a full grid's "solved" follows its last letter. */
function useSettled(value: string): boolean {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled === value;
}

interface BannerProps {
  solver: Solver;
  squares: readonly Square[];
  onDialog: (name: DialogName) => void;
}

/** The one thing most worth saying below the grid, if there is any. */
export function Banner({ solver, squares, onDialog }: BannerProps) {
  const { solved, timer, role, sequel, has_solution } = solver.sheet;
  const isNew = !useStore(knowsTheTwist) && rulesOf(solver.sheet).hasSeam;
  const hasSettled = useSettled(solver.sheet.rows.join());
  const say = (mood: string, text: string, action?: string, onClick?: () => void) => (
    <p class={`solve-banner ${mood}`}>
      <span class="grow">{text}</span>
      {action && (
        <button class="small" onClick={onClick}>
          {action}
        </button>
      )}
    </p>
  );
  if (solved) {
    const text = t("solvedIn", { time: formatDuration(timer.elapsed_ms) });
    const friend = sequel && sequel.player.id !== me.value?.id && sequel.player;
    return (
      <>
        {say("good", text, t("finish.show"), () => onDialog("results"))}
        {friend &&
          say("", t("sequel", { name: friend.name }), t("sequel.join", { name: friend.name }), () =>
            navigate(`crossword/${sequel.next}`),
          )}
      </>
    );
  }
  if (role === "viewer") return say("", t("watching"));
  const holdUp = isHeldUp(solver.sheet);
  if (holdUp) return say("warning", teaching(`held.${holdUp}`));
  if (squares.every(({ letter, pending }) => letter && !pending) && hasSettled) {
    if (!has_solution) return say("", t("noSolution"));
    if (!solver.offers("check")) return say("warning", t("full"));
    return say("warning", t("full"), t("check"), () => check(solver, "puzzle"));
  }
  const arc = arcOf(solver.sheet, me.value?.id);
  if (arc !== undefined) {
    const names = namesIn(solver.sheet, arc);
    const key = names.length > 1 ? "yourArc.team" : "yourArc";
    return say("", teaching(key, { n: arc + 1, names: names.join(", ") }));
  }
  return isNew ? say("", t("pitch"), t("help.show"), () => onDialog("help")) : null;
}
