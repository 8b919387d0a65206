/** A tournament's numbers and state, in words. */
import { language } from "../i18n";
import { t } from "./messages";
import type { ListedTournament, Pairing } from "./types";

const FRACTIONS = ["", "¼", "½", "¾"];

export function pointsText(points: number): string {
  const whole = Math.floor(points);
  return `${whole || ""}${FRACTIONS[(points - whole) * 4] ?? ""}` || "0";
}

/** What one side has from a game: a forfeit is + or −, as on a wall chart. */
export function scoreText({ result, reason }: Pairing, color: "black" | "white"): string {
  if (!result) return "…";
  if (result === "draw") return "½";
  if (reason === "forfeit" || result === "none") return result === color ? "+" : "−";
  return result === color ? "1" : "0";
}

export function progressText(
  it: Pick<ListedTournament, "status" | "round" | "round_count">,
): string {
  return t(`status.${it.status}`, { round: it.round, count: it.round_count });
}

export function noShowText(seconds: number): string {
  const [unit, size] = seconds >= 7200 ? (["hours", 3600] as const) : (["minutes", 60] as const);
  return t("firstMove", { time: t(unit, { n: +(seconds / size).toFixed(2) }) });
}

export function timeText(timeMs: number): string {
  return new Date(timeMs).toLocaleString(language.value, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}
