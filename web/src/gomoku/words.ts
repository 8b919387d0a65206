/** A match's terms and state, in words. */
import { markedName } from "../ui/PlayerName";
import type { Color } from "./board/points";
import { t } from "./messages";
import type { Result, Summary, Terms, TimeControl } from "./types";

function durationText(seconds: number): string {
  return seconds >= 120 || seconds === 0
    ? t("minutes", { n: +(seconds / 60).toFixed(1) })
    : t("seconds", { n: seconds });
}

export function clockText(clock: TimeControl | null): string {
  if (!clock) return t("noClock");
  if (clock.days_per_move) return t("daysPerMove", { n: clock.days_per_move });
  const { main_s, byoyomi_s, periods, increment_s } = clock;
  const parts = [
    main_s && durationText(main_s),
    increment_s && t("increment", { time: durationText(increment_s) }),
    byoyomi_s &&
      periods &&
      t("byoyomi", { time: (periods > 1 ? `${periods} × ` : "") + durationText(byoyomi_s) }),
  ];
  return parts.filter(Boolean).join(" + ");
}

/** Leaves out what is usual. */
export function gameText({ rule, size, opening, rated, position }: Terms): string {
  const parts = [
    t(`rule.${rule}`),
    size !== 15 && `${size}×${size}`,
    opening !== "center" && opening !== "free" && t(`opening.${opening}`),
    position && t("fromPosition"),
    rated && t("rated"),
  ];
  return parts.filter(Boolean).join(" · ");
}

export function playerName(match: Summary, color: Color): string {
  if (match.opponent === "self") return t(color);
  const player = match.players[color] ?? match.invited?.[color];
  if (player) return markedName(player);
  return match.level ? t("aiName", { n: match.level }) : t("openSeat");
}

export function outcomeText({ winner, reason }: Result): string {
  if (winner) return t("wins", { color: t(winner) });
  return t(["aborted", "declined", "expired"].includes(reason) ? "notPlayed" : "draw");
}

export function reasonText({ winner, reason, foul, point = "" }: Result): string {
  const loser = t(winner === "black" ? "white" : "black");
  return t(`reason.${reason}`, { loser, point, foul: foul ? t(`foul.${foul}`) : "" });
}

export function statusText({ result, turn }: Summary): string {
  if (result) return outcomeText(result);
  return turn ? t("turn", { color: t(turn) }) : t("waiting");
}
