/** Crosswords as the home page and the lists show them. */
import { useList } from "../../net/lists";
import type { ListItem } from "../../net/types";
import { RoomCard, Shelf, StarterCard } from "../../ui/Cards";
import { Action } from "../../ui/Form";
import { Band } from "../band/Band";
import { sample } from "../band/sample";
import { BLOCK, lettersOf, placeOf } from "../grid/strip";
import { t } from "../messages";
import { SIZES, startDaily, startNew } from "../start";
import type { Grid, Summary } from "../types";
import { formatDuration, titleOf } from "../wording";
import "./section.css";

export type Item = ListItem & Summary;

/** Filled cells are shaded rather than lettered, so that a list spoils nothing. */
export function Thumbnail({ grid }: { grid: Grid }) {
  const paths = { block: "", filled: "", empty: "" };
  lettersOf(grid.rows).forEach((letter, cell) => {
    const kind = letter === BLOCK ? "block" : letter ? "filled" : "empty";
    paths[kind] += `M${placeOf(grid, cell).join(" ")}h1v1h-1z`;
  });
  return (
    <svg class="crossword-thumbnail" viewBox={`-1 -1 ${grid.length + 2} ${grid.width + 2}`}>
      {Object.entries(paths).map(([kind, path]) => (
        <path class={kind} d={path} />
      ))}
    </svg>
  );
}

export function progressOf({ rows, solved, timer }: Summary): string {
  if (solved) return t("solvedIn", { time: formatDuration(timer.elapsed_ms) });
  const open = lettersOf(rows).filter((letter) => letter !== BLOCK);
  const filled = open.filter(Boolean).length;
  return filled
    ? t("progress", { percent: Math.floor((100 * filled) / open.length) })
    : t("unstarted");
}

export function Card({ item }: { item: Item }) {
  return (
    <RoomCard
      href={`crossword/${item.id}`}
      title={titleOf(item)}
      detail={progressOf(item)}
      badge={item.watchers ? t("solvers", { n: item.watchers }) : undefined}
    >
      <Thumbnail grid={item} />
    </RoomCard>
  );
}

export function Showcase() {
  const list = useList<Item>("crosswords?scope=public&status=solving&limit=6");
  return <Shelf title={t("open")} list={list} Card={Card} href="crossword" />;
}

export function Starter() {
  const picture = (
    <div class="crossword-backdrop">
      <Band {...sample()} />
    </div>
  );
  return (
    <StarterCard title={t("title")} text={t("pitch")} href="crossword" picture={picture}>
      <Action class="primary" onClick={startDaily}>
        {t("daily")}
      </Action>
      <Action onClick={() => startNew(...SIZES.small)}>{t("create")}</Action>
    </StarterCard>
  );
}
