/** What the form holds, and the request that it becomes. */
import { clueFor, type WrittenClues } from "../words/ClueChoices";
import type { ReadingState, Word, WordList } from "../words/reading";

export const LIST_NAMES = ["words", "words_across", "words_down", "words_seam"] as const;
export type ListName = (typeof LIST_NAMES)[number];

export const FULL_MIN_WIDTH = 7;

export interface Order {
  length: number;
  width: number;
  difficulty: "easy" | "medium" | "hard";
  language: "en" | "zh";
  style: "lattice" | "full";
  /** 0 leaves it to the generator. */
  seamWords: number;
  longWord: boolean;
  loopWord: boolean;
  bentEntries: number;
  lists: Record<ListName, WordList>;
  /** With a list, the generator chooses the size. */
  fitsWords: boolean;
  clues: WrittenClues;
  wordsAs: "theme" | "vocabulary";
  keepAccents: boolean;
  title: string;
  seed: string;
  visibility: "public" | "unlisted" | "private";
}

export type Readings = Record<ListName, ReadingState>;

const NO_LIST: WordList = { text: "", format: {} };

export function firstOrder(language: Order["language"]): Order {
  return {
    length: 16,
    width: 5,
    difficulty: "medium",
    language,
    style: "lattice",
    seamWords: 0,
    longWord: false,
    loopWord: false,
    bentEntries: 0,
    lists: { words: NO_LIST, words_across: NO_LIST, words_down: NO_LIST, words_seam: NO_LIST },
    fitsWords: true,
    clues: {},
    wordsAs: "theme",
    keepAccents: false,
    title: "",
    seed: "",
    visibility: "unlisted",
  };
}

export function usedLists(order: Order): ListName[] {
  return LIST_NAMES.filter((name) => order.lists[name].text.trim());
}

export function isSizedByWords(order: Order): boolean {
  return order.fitsWords && usedLists(order).length > 0;
}

/** The words that came without a clue, each once. */
export function uncluedWords(readings: Readings): Word[] {
  const words = LIST_NAMES.flatMap((name) => readings[name].reading?.unclued_words ?? []);
  return [...new Map(words.map((word) => [word.answer, word])).values()];
}

export function canBeFull(order: Order): boolean {
  return (isSizedByWords(order) || order.width >= FULL_MIN_WIDTH) && order.language === "en";
}

export function styleOf(order: Order): Order["style"] {
  return canBeFull(order) ? order.style : "lattice";
}

/** How many rows can carry a seam word. */
export function seamRows(order: Order): number {
  return styleOf(order) === "full" ? order.width : Math.ceil(order.width / 2);
}

export function requestOf(order: Order, readings: Readings): object {
  const lists = usedLists(order).flatMap((name): [string, unknown][] => [
    [name, order.lists[name].text],
    [`${name}_format`, order.lists[name].format],
  ]);
  return {
    ...(isSizedByWords(order) ? {} : { length: order.length, width: order.width }),
    difficulty: order.difficulty,
    language: order.language,
    style: styleOf(order),
    seam_words: Math.min(order.seamWords, seamRows(order)) || undefined,
    long_word: order.longWord,
    loop_word: order.loopWord,
    bent_entries: order.bentEntries,
    ...Object.fromEntries(lists),
    clues: uncluedWords(readings).map((word) => ({
      answer: word.answer,
      clue: clueFor(word, order.clues),
    })),
    words_as: order.wordsAs,
    keep_accents: order.keepAccents,
    title: order.title.trim() || undefined,
    seed: order.seed.trim() || undefined,
    visibility: order.visibility,
  };
}
