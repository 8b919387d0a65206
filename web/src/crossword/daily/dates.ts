/** A date is text such as 2027-01-31, and a month its first seven characters. Neither has a zone. */
import { language } from "../../i18n";

const DAY_MS = 24 * 60 * 60 * 1000;
const A_MONDAY = "2024-01-01";

export function addDays(date: string, count: number): string {
  return new Date(Date.parse(date) + count * DAY_MS).toISOString().slice(0, 10);
}

export const monthOf = (date: string): string => date.slice(0, 7);

export function addMonths(month: string, count: number): string {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + count);
  return monthOf(date.toISOString());
}

export function datesOf(month: string): string[] {
  const dates = Array.from({ length: 31 }, (_, i) => addDays(`${month}-01`, i));
  return dates.filter((date) => monthOf(date) === month);
}

/** 0 for Monday. */
export const weekdayOf = (date: string): number => (new Date(date).getUTCDay() + 6) % 7;

export function formatDate(date: string, style: Intl.DateTimeFormatOptions): string {
  return new Date(date).toLocaleDateString(language.value, { ...style, timeZone: "UTC" });
}

export function formatWeekday(weekday: number, style: "narrow" | "long"): string {
  return formatDate(addDays(A_MONDAY, weekday), { weekday: style });
}
