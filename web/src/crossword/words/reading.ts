/** How the server reads a word list. */
import { useEffect, useState } from "preact/hooks";
import { post } from "../../net/api";
import type { Answer, Schemas } from "../../net/types";

export const SEPARATORS = [
  "none",
  "tab",
  "comma",
  "wide_comma",
  "semicolon",
  "bar",
  "dash",
  "hyphen",
  "colon",
  "equals",
  "brackets",
  "space",
  "spaces",
  "script",
  "mixed",
  "line",
] as const;
export const ROW_SEPARATORS = ["line", "comma", "semicolon", "space"] as const;
export const ROLES = ["answer", "clue", "score", "ignore"] as const;
export type Role = (typeof ROLES)[number];

export type ListFormat = Required<Schemas["CrosswordListFormat"]>;

/** A list's text, and the choices that its owner has made. The server guesses the others. */
export interface WordList {
  text: string;
  format: Partial<ListFormat>;
}

export type Word = Schemas["CrosswordWord"];

export type Reading = Required<Omit<Answer<"readWordList">, "question">> &
  Pick<Answer<"readWordList">, "question"> & { format: ListFormat };

/** The last answer stays until the next one comes. */
export interface ReadingState {
  reading?: Reading;
  error?: unknown;
  isPending: boolean;
}

const TYPING_PAUSE_MS = 450;

export function useReading({ text, format }: WordList, keepAccents: boolean): ReadingState {
  const choices = JSON.stringify([format, keepAccents]);
  const [last, setLast] = useState<{
    text: string;
    choices: string;
    reading?: Reading;
    error?: unknown;
  }>();
  const isEmpty = !text.trim();
  useEffect(() => {
    if (isEmpty) return setLast(undefined);
    const controller = new AbortController();
    const request = { words: text, words_format: format, keep_accents: keepAccents, ask: true };
    const timer = setTimeout(
      () => {
        post<Reading>("crossword/words", request, controller.signal).then(
          (reading) => setLast({ text, choices, reading }),
          (error: unknown) => controller.signal.aborted || setLast({ text, choices, error }),
        );
      },
      text === last?.text ? 0 : TYPING_PAUSE_MS,
    );
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [text, choices]);
  if (isEmpty) return { isPending: false };
  const isPending = last?.text !== text || last.choices !== choices;
  return { reading: last?.reading, error: last?.error, isPending };
}

/** The built-in words that the list's answers could cross, if they are all of one script. */
export function languageOf({ sample }: Reading): "en" | "zh" | undefined {
  const letters = sample.map(({ answer }) => answer).join("");
  if (/^\p{Script=Han}+$/u.test(letters)) return "zh";
  return /^\p{Script=Latin}+$/u.test(letters) ? "en" : undefined;
}
