/** Says in words what a puzzle, a clue or a time is. */
import { language } from "../i18n";
import { t } from "./messages";
import type { Entry, Summary } from "./types";

export function formatDay(date: string): string {
  const style = { day: "numeric", month: "long", timeZone: "UTC" } as const;
  return new Date(date).toLocaleDateString(language.value, style);
}

type Titled = Pick<Summary, "title" | "daily" | "length" | "width" | "topology">;

export function titleOf({ title, daily, length, width, topology }: Titled): string {
  return (
    title ||
    (daily
      ? t("daily.of", { day: formatDay(daily) })
      : t(`untitled.${topology ?? "mobius"}`, { length, width }))
  );
}

export function formatDuration(durationMs: number): string {
  const seconds = Math.floor(durationMs / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (count: number): string => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

type Named = Pick<Entry, "number" | "direction" | "label" | "list">;

const MAX_ENTRY = 80;

export function labelOf({ number, label }: Named): string {
  return label ?? `${number}`;
}

function headingOf({ direction, list }: Named): string {
  return list ?? t(direction);
}

export function nameOf(entry: Named): string {
  return `${labelOf(entry)} ${headingOf(entry)}`.trim();
}

/** Each heading with its entries, in the order in which they first come. */
export function listsOf<T extends Named>(entries: readonly T[]): [heading: string, entries: T[]][] {
  const headings = [...new Set(entries.map(headingOf))];
  return headings.map((name) => [name, entries.filter((entry) => headingOf(entry) === name)]);
}

/** With its word lengths, unless it ends in those already, or in those of words that share it. */
export function clueOf({ clue, enumeration, cells }: Entry): string {
  const stated = /[(（](\d+(?:[-,' ] ?\d+)*)[)）]\s*$/.exec(clue)?.[1] ?? "";
  const total = stated.split(/\D+/).reduce((sum, part) => sum + Number(part), 0);
  const hasLengths = total >= cells.length && total <= MAX_ENTRY;
  return hasLengths ? clue : `${clue} (${enumeration ?? cells.length})`;
}

/** Where an entry goes, or "" if that is plain from the grid. */
export function routeOf({ cells, crosses_seam, loops, direction }: Entry): string {
  if (!crosses_seam) return "";
  const [x = 0, y = 0] = cells[0] ?? [];
  const landings = cells.filter(
    ([column], i) => Math.abs(column - (cells[i - 1]?.[0] ?? column)) > 1,
  );
  return [
    t("route.starts", { row: y + 1, column: x + 1 }),
    ...landings.map(([, row], i) => t(i ? "route.again" : "route.crosses", { row: row + 1 })),
    loops ? t("route.loops") : "",
    direction === "bent" ? t("route.bends") : "",
  ].join("");
}
