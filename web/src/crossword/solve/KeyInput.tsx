import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Way } from "../grid/strip";
import { t } from "../messages";
import { Typing, type Script, type Typist } from "./typing";

const ARROWS: Record<string, [upright: Way, flipped: Way]> = {
  ArrowLeft: ["left", "left"],
  ArrowRight: ["right", "right"],
  ArrowUp: ["up", "down"],
  ArrowDown: ["down", "up"],
};
/** What browsers report for a key that an input method has taken. */
const COMPOSING_KEY_CODE = 229;

/** Safari ends a composition before the Enter that ended it, and tells only by the key's code. */
export function isForInputMethod({ isComposing, keyCode }: KeyboardEvent): boolean {
  return isComposing || keyCode === COMPOSING_KEY_CODE;
}

interface KeyInputProps {
  typist: Typist;
  inputRef: RefObject<HTMLInputElement>;
  /** The cursor's cell is shown upside down, so the arrows for up and down are swapped. */
  flipped: boolean;
  script: Script;
  isReadOnly?: boolean;
  /** `way` is set for an arrow. Returns false to leave the key to the browser. */
  onKey: (event: KeyboardEvent, way?: Way) => boolean;
}

/** The unseen text field that takes a grid's keys. */
export function KeyInput(props: KeyInputProps) {
  const { typist, inputRef, flipped, script, isReadOnly, onKey } = props;
  const { waitsForChoice, isChinese, takesDigits } = script;
  const typing = useMemo(
    () => new Typing(typist, script),
    [typist, waitsForChoice, isChinese, takesDigits],
  );
  const [spelling, setSpelling] = useState("");
  const isReading = useRef(false);
  // Safari before 16.4 does not say of an input event that it is part of a composition.
  const isInComposition = useRef(false);

  // Someone who is tabbing through the page goes on past the grid, until they use it.
  const arrival = useRef<"focused" | "tabbing" | "solving">("solving");

  function read(input: HTMLInputElement, isComposing: boolean): void {
    isInComposition.current = isComposing;
    isReading.current = true;
    typing.read(input, isComposing);
    isReading.current = false;
    setSpelling(isComposing && waitsForChoice ? input.value.trim() : "");
  }
  function abandonComposition(): void {
    if (isReading.current || !inputRef.current) return;
    isInComposition.current = false;
    arrival.current = "solving";
    typing.reset(inputRef.current);
    setSpelling("");
  }
  useLayoutEffect(() => {
    abandonComposition();
    return typist.cursor.listen(abandonComposition);
  }, [typing]);

  function onKeyDown(event: KeyboardEvent): void {
    if (arrival.current === "tabbing" && ["Tab", "Shift"].includes(event.key)) return;
    arrival.current = "solving";
    if (isForInputMethod(event)) return;
    if (onKey(event, ARROWS[event.key]?.[flipped ? 1 : 0])) event.preventDefault();
  }
  return (
    <>
      <input
        class="key-input"
        ref={inputRef}
        aria-label={t("grid")}
        aria-describedby="current-clue grid-hint"
        inputMode={isReadOnly ? "none" : "text"}
        enterKeyHint="next"
        autocomplete="off"
        autocorrect="off"
        autocapitalize="characters"
        spellcheck={false}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => {
          if (key === "Tab" && arrival.current === "focused") arrival.current = "tabbing";
        }}
        onFocus={() => {
          abandonComposition();
          arrival.current = "focused";
        }}
        onInput={(event) => read(event.currentTarget, event.isComposing ?? isInComposition.current)}
        // Preact spells these events' names wrongly in browsers that have no property for them.
        {...{
          oncompositionstart: () => (isInComposition.current = true),
          oncompositionend: (event: Event) => read(event.target as HTMLInputElement, false),
        }}
      />
      {spelling && <span class="spelling">{spelling}</span>}
    </>
  );
}
