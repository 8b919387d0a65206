/** A player's record of the daily puzzle, and how it reads. */
import { linkTo } from "../../app/router";
import { useResource } from "../../net/resource";
import type { Schemas } from "../../net/types";
import { today } from "../start";
import { formatDuration } from "../wording";
import { addDays } from "./dates";
import { t } from "./messages";

export type Archive = Schemas["DailyArchive"];
export type DayRecord = Schemas["DailyRecord"];

export function useArchive(language: string) {
  return useResource<Archive>(`dailies?language=${language}`);
}

export function recordOf(archive: Archive, date: string): DayRecord | undefined {
  return archive.days.find((record) => record.date === date);
}

export function archivePath(date: string, language: string): string {
  return `crossword/daily?date=${date}&language=${language}`;
}

export function stateOf(record?: DayRecord): "new" | "started" | "solved" | "streak" {
  if (!record?.solve) return record ? "started" : "new";
  return record.solve.in_streak ? "streak" : "solved";
}

export function aidsOf({ aids }: DayRecord): string {
  return aids.length ? aids.map((aid) => t(`aid.${aid}`)).join(" · ") : t("unaided");
}

/** Its link leads to the calendar, since the solver's own grid would show the answers. */
export function shareText(archive: Archive, record: DayRecord, language: string): string {
  const { date, solve } = record;
  const n = archive.streak.current;
  const showsStreak = solve?.in_streak && n > 1 && date >= addDays(today(), -1);
  const facts = [formatDuration(solve?.elapsed_ms ?? 0), aidsOf(record)];
  return [
    t(language === "zh" ? "share.zh" : "share.en", { date }),
    [...facts, ...(showsStreak ? [t("streak.days", { n })] : [])].join(" · "),
    solve?.tiles,
    linkTo(archivePath(date, language)),
  ].join("\n");
}
