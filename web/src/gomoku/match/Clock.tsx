import { useEffect, useReducer, useRef } from "preact/hooks";
import { serverNow } from "../../net/link";
import { announce } from "../../ui/toast";
import type { Color } from "../board/points";
import { t as word } from "../messages";
import type { Match, Reading, TimeControl } from "../types";
import { t } from "./messages";
import { playSound } from "./sounds";

const URGENT_MS = 10000;
const HOUR_MS = 3600000;

/** The server's time, drawn again every `everyMs` unless that is 0. */
export function useServerNow(everyMs: number): number {
  const [, redraw] = useReducer<number, unknown>((count) => count + 1, 0);
  useEffect(() => {
    const timer = everyMs && window.setInterval(redraw, everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return serverNow();
}

export function formatTime(ms: number): string {
  const wholeHours = Math.floor(ms / HOUR_MS);
  if (wholeHours >= 24)
    return word("daysLeft", { days: Math.floor(wholeHours / 24), hours: wholeHours % 24 });
  const seconds = Math.ceil(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (value: number): string => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

function runDown(reading: Reading, control: TimeControl, elapsedMs: number): Reading {
  const overMs = elapsedMs - reading.main_ms;
  if (overMs < 0) return { ...reading, main_ms: -overMs };
  const periodMs = control.byoyomi_s * 1000;
  const leftMs = reading.periods
    ? reading.period_ms + (reading.periods - 1) * periodMs - overMs
    : 0;
  if (leftMs <= 0) return { main_ms: 0, periods: 0, period_ms: 0 };
  const periods = Math.ceil(leftMs / periodMs);
  return { main_ms: 0, periods, period_ms: leftMs - (periods - 1) * periodMs };
}

/** Sounds when a period of overtime begins, and for each of the last seconds. */
function useAlarms(isActive: boolean, period: number, urgentSecond: number): void {
  const heardPeriod = useRef(period);
  useEffect(() => {
    if (isActive && period && period !== heardPeriod.current) {
      playSound("overtime");
      announce(t("overtimeBegins", { n: period }));
    }
    heardPeriod.current = period;
  }, [period]);
  useEffect(() => {
    if (isActive && urgentSecond) playSound("tick");
  }, [urgentSecond]);
}

interface ClockProps {
  control: TimeControl;
  times: NonNullable<Match["times"]>;
  color: Color;
  isMine: boolean;
}

export function Clock({ control, times, color, isMine }: ClockProps) {
  const isRunning = times.running === color;
  const nowMs = useServerNow(isRunning ? 100 : 0);
  const { main_ms, periods, period_ms } = runDown(
    times[color],
    control,
    isRunning ? Math.max(0, nowMs - times.at_ms) : 0,
  );
  const hasPeriods = periods > 0 && !control.days_per_move;
  const isOvertime = !main_ms && hasPeriods;
  const shownMs = main_ms || period_ms;
  const isUrgent = shownMs < URGENT_MS && (isOvertime || !hasPeriods);
  useAlarms(
    isMine && isRunning,
    isOvertime ? periods : 0,
    isUrgent ? Math.ceil(shownMs / 1000) : 0,
  );
  const looks = [
    isRunning && "running",
    isOvertime && "overtime",
    isUrgent && "urgent",
    control.days_per_move && "days",
  ];
  const left = isOvertime ? `${(100 * period_ms) / (control.byoyomi_s * 1000)}%` : "0%";
  return (
    <div
      class={`clock digits ${looks.filter(Boolean).join(" ")}`}
      style={{ "--left": left }}
      role="timer"
      aria-label={t("clockOf", { color: word(color) })}
    >
      {hasPeriods && (
        <small>
          {isOvertime
            ? t("overtime", { n: periods })
            : t("reserve", { n: periods, s: control.byoyomi_s })}
        </small>
      )}
      <strong>
        {isUrgent ? `0:0${(Math.floor(shownMs / 100) / 10).toFixed(1)}` : formatTime(shownMs)}
      </strong>
    </div>
  );
}
