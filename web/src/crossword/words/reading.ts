/** How the server reads a word list. */
import { useEffect, useState } from "preact/hooks";
import { post } from "../../net/api";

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

export interface ListFormat {
  separator: (typeof SEPARATORS)[number];
  row_separator: (typeof ROW_SEPARATORS)[number];
  header: number;
  columns: Role[];
  numbered: boolean;
  html: boolean;
}

/** A list's text, and the choices that its owner has made. The server guesses the others. */
export interface WordList {
  text: string;
  format: Partial<ListFormat>;
}

export interface Word {
  answer: string;
  clues: string[];
}

type SkipCode =
  | "heading"
  | "comment"
  | "no_answer"
  | "not_letters"
  | "too_short"
  | "too_long"
  | "long_clue"
  | "duplicate"
  | "unsplit"
  | "extra_cells";
type OmissionCode = "numbering" | "remark" | "markup" | "media" | "cell" | "score";
type QuestionCode =
  "signs" | "hyphens" | "lines" | "spaces" | "rows" | "order" | "texts" | "numbers";

export interface Reading {
  count: number;
  unclued: number;
  sample: Word[];
  unclued_words: Word[];
  format: ListFormat;
  table: { line: number; header: boolean; cells: string[] }[];
  question?: { code: QuestionCode; choice: keyof ListFormat };
  skipped: { line: number; text: string; code: SkipCode }[];
  skipped_count: number;
  left_out: { line: number; text: string; code: OmissionCode; rows: number }[];
}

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
