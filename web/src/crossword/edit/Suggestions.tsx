/** Words that fit the current slot, or clues for it once it is whole. */
import { useEffect, useMemo } from "preact/hooks";
import { errorText, formatCount } from "../../i18n";
import type { Answer } from "../../net/types";
import { placeOf } from "../grid/strip";
import type { Editor } from "./editor";
import { withWord, withWording } from "./edits";
import { keyOf } from "./layout";
import { answerOf, gridOf, vocabularyOf, type Slot } from "./manuscript";
import { t } from "./messages";
import { useAnswer } from "./useAnswer";

const PAUSE_MS = 200;
const LIMIT = 120;
/** A crossing with fewer words than this is tight. */
const FEW_WORDS = 5;

type Word = Answer<"suggestWords">["words"][number];

interface SuggestionsProps {
  editor: Editor;
  slot?: Slot;
  onPreview: (answer: string | undefined) => void;
  /** After a choice, or Escape. */
  onDone: () => void;
}

/** A phrase with its gaps, as in "ICE CUBE". */
function spaced({ answer, enumeration }: Word): string {
  const letters = [...answer];
  const take = (part: string): string => letters.splice(0, Number(part)).join("");
  return enumeration?.replace(/\d+/g, take).replaceAll(",", " ") ?? answer;
}

function Room({ word: { crossing_words: n, level } }: { word: Word }) {
  if (n === 0) return <small class="dead-end">{t("words.deadEnd")}</small>;
  if (n !== null && n < FEW_WORDS) return <small>{t("words.tight", { n })}</small>;
  return <small>{level === 0 ? t("words.yours") : level >= 4 ? t("words.rare") : ""}</small>;
}

function moveFocus(
  event: KeyboardEvent & { currentTarget: HTMLElement },
  onLeave: () => void,
): void {
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>("li button")];
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") onLeave();
  if (!by) return;
  event.preventDefault();
  buttons[buttons.indexOf(event.target as HTMLElement) + by]?.focus();
}

function WordList(props: SuggestionsProps & { slot: Slot; words: Word[] }) {
  const { editor, slot, words, onPreview, onDone } = props;
  useEffect(() => () => onPreview(undefined), [words]);
  return (
    <ul
      class="words"
      onMouseLeave={() => onPreview(undefined)}
      onFocusOut={() => onPreview(undefined)}
    >
      {words.map((word, i) => (
        <li key={word.answer}>
          <button
            class="quiet"
            tabIndex={i ? -1 : 0}
            onPointerMove={({ pointerType }) => pointerType === "mouse" && onPreview(word.answer)}
            onFocus={() => onPreview(word.answer)}
            onClick={() => {
              editor.change((old) => withWord(old, slot, word.answer, word.enumeration));
              onDone();
            }}
          >
            <b class="truncate">{spaced(word)}</b>
            <Room word={word} />
          </button>
        </li>
      ))}
    </ul>
  );
}

function ClueIdeas({ editor, slot, word, onDone }: SuggestionsProps & { slot: Slot; word?: Word }) {
  const enumeration = word?.enumeration ?? slot.enumeration;
  return (
    <>
      <small>{t(word?.clues.length ? "words.ideas" : "words.noIdeas")}</small>
      <ul>
        {word?.clues.map((clue) => (
          <li>
            <button
              class="quiet"
              onClick={() => {
                editor.change((old) =>
                  withWording(old, slot, { clue, enumeration, isBuiltIn: true }),
                );
                onDone();
              }}
            >
              <bdi>{clue}</bdi>
            </button>
          </li>
        ))}
        <li>
          <button
            class="another-word"
            onClick={() => {
              editor.clearWord();
              onDone();
            }}
          >
            {t("words.another")}
          </button>
        </li>
      </ul>
    </>
  );
}

export function Suggestions(props: SuggestionsProps) {
  const { editor, slot, onDone } = props;
  const manuscript = editor.manuscript.value;
  const { letters, language, words, words_format } = manuscript;
  const question = useMemo(() => {
    if (!slot) return undefined;
    // Of two bent paths through one cell the server takes the first, so ask at a cell of its own.
    const rivals = manuscript.slots.filter(
      (each) => each !== slot && each.direction === slot.direction,
    );
    const own = slot.path.find((cell) => !rivals.some(({ path }) => path.includes(cell)));
    const [x, y] = placeOf(manuscript, own ?? slot.path[0] ?? 0);
    const place = { x, y, direction: slot.direction };
    return { ...gridOf(manuscript), ...vocabularyOf(manuscript), ...place, limit: LIMIT };
  }, [letters, language, words, words_format, slot && keyOf(slot)]);
  const { value, error, isCurrent } = useAnswer<Answer<"suggestWords">>(
    "crossword/suggest",
    question,
    PAUSE_MS,
  );

  function content() {
    if (!slot) return <small>{t("slot.none")}</small>;
    if (!isCurrent) return <small>{t("words.waiting")}</small>;
    if (!value) return <p class="problem">{errorText(error)}</p>;
    if (answerOf(letters, slot)) return <ClueIdeas {...props} slot={slot} word={value.words[0]} />;
    const { total } = value;
    return (
      <>
        <small>
          {t(total ? "words.count" : slot.loops ? "words.noLoop" : "words.none", {
            n: total,
            count: formatCount(total),
          })}
        </small>
        <WordList {...props} slot={slot} words={value.words} />
      </>
    );
  }
  return (
    <div
      class="suggestions"
      aria-busy={Boolean(slot) && !isCurrent}
      onKeyDown={(event) => moveFocus(event, onDone)}
    >
      {content()}
    </div>
  );
}
