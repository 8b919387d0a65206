/** The tools of rules with more than two states: a palette to draw with, and ways to mark cells. */
import { useMemo } from "preact/hooks";
import { isDark } from "../../app/theme";
import { useStore } from "../../ui/store";
import { paletteFor } from "../canvas/palette";
import { stateName, t } from "../ruleMessages";
import type { Geometry } from "../types";
import type { PartProps } from "./part";

export function hasMarks({ family }: Geometry): boolean {
  return family === "history" || family === "super";
}

export function StatePalette({ model: { editor }, world }: PartProps) {
  const [ink, dark] = [useStore(editor.ink), useStore(isDark)];
  const { states: colours } = useMemo(() => paletteFor(dark, world), [dark, world.palette]);
  const states = Array.from({ length: world.states - 1 }, (_, i) => i + 1);
  return (
    <div class="life-floating life-banner life-palette" role="group" aria-label={t("palette")}>
      <small role="status">{ink === "mark" ? t("markPenHint") : stateName(world, ink)}</small>
      <div>
        {hasMarks(world) && (
          <button
            class="small"
            aria-pressed={ink === "mark"}
            onClick={() => editor.ink.set("mark")}
          >
            {t("markPen")}
          </button>
        )}
        {states.map((state) => (
          <button
            key={state}
            class="life-swatch"
            title={stateName(world, state)}
            aria-label={stateName(world, state)}
            aria-pressed={ink === state}
            onClick={() => editor.ink.set(state)}
          >
            <i style={{ background: colours[state] }} />
            {state}
          </button>
        ))}
      </div>
    </div>
  );
}

/** Each gives a state's new state. Odd states are live. */
const MARKINGS = {
  mark: (state: number) => (state % 2 ? 3 : state),
  start: (state: number) => (state % 2 ? 5 : state),
  markTrail: (state: number) => (state === 2 ? 4 : state),
  clearTrail: (state: number) => ([2, 10, 12].includes(state) ? 0 : state),
  unmark: (state: number) => (state === 3 || state === 5 ? 1 : state === 4 ? 0 : state),
  plain: (state: number) => state % 2,
};

/** Works on the selection, or without one on the whole world. */
export function MarkingMenu({ model: { editor }, world }: PartProps) {
  const names = Object.keys(MARKINGS) as (keyof typeof MARKINGS)[];
  function choose(menu: HTMLSelectElement): void {
    const name = names.find((each) => each === menu.value);
    menu.value = "";
    if (!name) return;
    const pairs = Array.from(
      { length: world.states },
      (_, from) => [from, MARKINGS[name](from)] as const,
    );
    editor.repaint(pairs.filter(([from, to]) => from !== to));
  }
  return (
    <select
      class="life-marking"
      aria-label={t("marking")}
      onChange={(event) => choose(event.currentTarget)}
    >
      <option value="">{t("marking")}…</option>
      {names.map((name) => (
        <option value={name}>{t(`marking.${name}`)}</option>
      ))}
    </select>
  );
}
