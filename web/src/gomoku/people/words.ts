/** Ratings, results and openings, in words. */
import { language } from "../../i18n";
import type { Schemas } from "../../net/types";
import { OPENINGS } from "../lobby/TermsFields";
import { openingName } from "../match/openingNames";
import { t as word } from "../messages";

export function ratingText({ rating, provisional }: Schemas["Rating"]): string {
  return `${Math.round(rating)}${provisional ? "?" : ""}`;
}

export function changeText(change: number): string {
  return `${change < 0 ? "−" : "+"}${Math.round(Math.abs(change))}`;
}

export function tallyText({ wins, draws, losses }: Schemas["Tally"]): string {
  return `${wins}–${draws}–${losses}`;
}

export function gamesIn({ wins, draws, losses }: Schemas["Tally"]): number {
  return wins + draws + losses;
}

/** For a key of a profile's `openings`. */
export function openingText(key: string): string {
  const procedure = OPENINGS.find((name) => name === key);
  if (procedure) return word(`opening.${procedure}`);
  return key === "position" ? word("fromPosition") : openingName(key);
}

export function dateText(timeMs: number, timeZone?: string): string {
  return new Date(timeMs).toLocaleDateString(language.value, { dateStyle: "medium", timeZone });
}
