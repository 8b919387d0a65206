/** The ways to start on a puzzle. Each opens its page. */
import { navigate } from "../app/router";
import { language } from "../i18n";
import { post } from "../net/api";
import { serverNow } from "../net/link";
import { rulesOf } from "./grid/strip";
import type { Solver } from "./solve/solver";
import type { Sheet } from "./types";

export const SIZES = { small: [12, 5], medium: [17, 7], large: [23, 9] } as const;

async function open(path: string, body: object): Promise<void> {
  navigate(`crossword/${(await post<Sheet>(path, body)).id}`);
}

/** The date where the player is. */
export function today(): string {
  const offsetMs = new Date().getTimezoneOffset() * 60000;
  return new Date(serverNow() - offsetMs).toISOString().slice(0, 10);
}

export function openDaily(date: string, language: string): Promise<void> {
  return open("crosswords/daily", { date, language });
}

export function startDaily(): Promise<void> {
  return openDaily(today(), language.value);
}

export function startNew(length: number, width: number): Promise<void> {
  return open("crosswords", { length, width, language: language.value });
}

/** Another like this one, and the others here are told where to follow. */
export async function startSequel(solver: Solver): Promise<void> {
  const { sheet, room } = solver;
  const [length, width] = rulesOf(sheet).hasSeam ? [sheet.length, sheet.width] : SIZES.medium;
  const { id } = await post<Sheet>("crosswords", { length, width, language: sheet.language });
  const theirs = solver.sheet.sequel?.next;
  if (theirs && theirs !== sheet.sequel?.next) {
    // A friend asked at the same moment, and was first.
    navigate(`crossword/${theirs}`);
    return post(`crosswords/${id}/delete`);
  }
  if (sheet.role !== "viewer") await room.command("continue", { next: id });
  navigate(`crossword/${id}`);
}

export function startCopy(source: string): Promise<void> {
  return open("crosswords/copy", { source });
}
