/**
 * Turns the changes of a text input into moves. Reading text rather than keys is what makes phone
 * keyboards, dead keys, input methods and pasting all work.
 */

/** Whoever writes in a grid: a solver or a setter. */
export interface Typist {
  readonly cursor: { listen(listener: () => void): () => void };
  type(letters: readonly string[]): void;
  /** Undoes the latest letter, as when an input method changes its mind. */
  retract(): void;
  backspace(): void;
  turn(): void;
  /** A full stop, or "#". */
  dot(): void;
}

/** The input always starts with this, so that a phone's Backspace has something to delete. */
export const PADDING = " ";

/** A capital, unless that would be two letters, as for ß. */
export function capital(letter: string): string {
  const upper = letter.toUpperCase();
  return [...upper].length === 1 ? upper : letter;
}

export interface Script {
  /**
   * A phone keyboard composes even English words, and those letters should show as they come. Set
   * this where letters are spelled out first, as in pinyin.
   */
  waitsForChoice: boolean;
  /** The answers are Chinese, so spelling that was never turned into characters is no answer. */
  isChinese: boolean;
  takesDigits: boolean;
}

// Modifier letters are left out, except Japanese ones: a dead key shows as one, such as ˆ.
const LETTERS = /[\p{Lu}\p{Ll}\p{Lt}\p{Lo}ー々]/gu;
const LETTERS_AND_DIGITS = /[\p{Lu}\p{Ll}\p{Lt}\p{Lo}\dー々]/gu;
/** What an input method commits when the focus leaves it early. Capitals are meant, as in 卡拉OK. */
const SPELLING = /[\p{Ll}\p{sc=Bopomofo}]/gu;

export class Typing {
  /** The letters of the unfinished composition that are already in the grid. */
  private written: string[] = [];

  private isComposed = false;

  constructor(
    private typist: Typist,
    private script: Script,
  ) {}

  read(input: HTMLInputElement, isComposing: boolean): void {
    const { typist, written, script } = this;
    this.isComposed ||= isComposing;
    if (isComposing && script.waitsForChoice) return;
    // A composition that a click cut short may arrive afterwards, as plain text.
    const isChosen = script.isChinese && (this.isComposed || /[a-z].*[a-z]/.test(input.value));
    const text = isChosen ? PADDING + input.value.replace(SPELLING, "").trim() : input.value;
    const letters =
      text.normalize("NFKC").match(script.takesDigits ? LETTERS_AND_DIGITS : LETTERS) ?? [];
    let kept = 0;
    while (kept < written.length && written[kept] === letters[kept]) kept++;
    for (let i = kept; i < written.length; i++) typist.retract();
    if (kept < letters.length) typist.type(letters.slice(kept));
    this.written = letters;
    if (isComposing) return;

    const last = text.slice(PADDING.length).slice(-1);
    if (!text && !written.length) typist.backspace();
    else if (/\s/.test(last) && letters.length === kept) typist.turn();
    else if (/[.。#]/.test(last)) typist.dot();
    this.reset(input);
  }

  /** Also ends a composition, leaving in the grid whatever it has put there. */
  reset(input: HTMLInputElement): void {
    this.written = [];
    this.isComposed = false;
    if (input.value !== PADDING) input.value = PADDING;
    input.setSelectionRange(PADDING.length, PADDING.length);
  }
}
