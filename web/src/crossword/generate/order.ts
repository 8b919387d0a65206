/** What the form holds, and the request that it becomes. */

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
  lists: Record<ListName, string>;
  wordsAs: "theme" | "vocabulary";
  keepAccents: boolean;
  title: string;
  seed: string;
  visibility: "public" | "unlisted" | "private";
}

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
    lists: { words: "", words_across: "", words_down: "", words_seam: "" },
    wordsAs: "theme",
    keepAccents: false,
    title: "",
    seed: "",
    visibility: "unlisted",
  };
}

export function canBeFull({ width, language }: Order): boolean {
  return width >= FULL_MIN_WIDTH && language === "en";
}

export function styleOf(order: Order): Order["style"] {
  return canBeFull(order) ? order.style : "lattice";
}

/** How many rows can carry a seam word. */
export function seamRows(order: Order): number {
  return styleOf(order) === "full" ? order.width : Math.ceil(order.width / 2);
}

export function requestOf(order: Order): object {
  const lists = Object.entries(order.lists).filter(([, text]) => text.trim());
  return {
    length: order.length,
    width: order.width,
    difficulty: order.difficulty,
    language: order.language,
    style: styleOf(order),
    seam_words: Math.min(order.seamWords, seamRows(order)) || undefined,
    long_word: order.longWord,
    loop_word: order.loopWord,
    bent_entries: order.bentEntries,
    ...Object.fromEntries(lists),
    words_as: order.wordsAs,
    keep_accents: order.keepAccents,
    title: order.title.trim() || undefined,
    seed: order.seed.trim() || undefined,
    visibility: order.visibility,
  };
}
