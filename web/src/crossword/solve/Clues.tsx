import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../../ui/Icon";
import { t as teaching } from "../assignment/messages";
import type { Square } from "../grid/signs";
import { t } from "../messages";
import { clueOf, labelOf, listsOf, nameOf, routeOf } from "../wording";
import type { Companion } from "./company";
import { cellOf, isFinished, type Cursor, type Puzzle, type Word } from "./moves";
import { keepFocus } from "./focus";

function ClueText({ word }: { word: Word }) {
  const route = routeOf(word);
  return (
    <span class="grow">
      <bdi>{clueOf(word)}</bdi> {route && <small class="route">{route}</small>}
    </span>
  );
}

interface ClueBarProps {
  word: Word;
  onStep: (step: 1 | -1) => void;
  onTurn: () => void;
}

/** The current clue. On a phone it sits on top of the keyboard. */
export function ClueBar({ word, onStep, onTurn }: ClueBarProps) {
  return (
    <div class="clue-bar" onMouseDown={keepFocus}>
      <IconButton name="back" label={t("clue.previous")} onClick={() => onStep(-1)} />
      <p id="current-clue" onClick={onTurn}>
        <b>{nameOf(word)} </b>
        <ClueText word={word} />
      </p>
      <IconButton name="forward" label={t("clue.next")} onClick={() => onStep(1)} />
    </div>
  );
}

interface ClueListsProps {
  puzzle: Puzzle;
  cursor: Cursor;
  squares: readonly Square[];
  company: readonly Companion[];
  /** Listed first, and apart. */
  ownWords?: Word[];
  onChoose: (word: Word) => void;
}

function ClueList(props: ClueListsProps & { title: string; words: Word[] }) {
  const { title, words, cursor, squares, company, onChoose } = props;
  const isOwn = words === props.ownWords;
  const list = useRef<HTMLOListElement>(null);
  const near = words.includes(cursor.word)
    ? cursor.word
    : words.find(({ path }) => path.includes(cellOf(cursor)));
  // Scrolls the list alone: scrollIntoView would move the page away from the grid as well.
  useLayoutEffect(() => {
    const [box, item] = [list.current, list.current?.querySelector<HTMLElement>(".near")];
    if (!box || !item) return;
    const top = item.offsetTop - box.scrollTop;
    if (top < 0 || top + item.offsetHeight > box.clientHeight) box.scrollTop = item.offsetTop - 40;
  }, [near]);
  return (
    <section
      class={`clue-list ${isOwn ? "own" : words[0]?.list ? "" : words[0]?.direction}`}
      aria-label={title}
    >
      <h2>{title}</h2>
      <ol ref={list}>
        {words.map((word) => (
          <li key={word.id} class={word === near ? "near" : undefined}>
            <button
              class={isFinished(word, squares) ? "finished" : undefined}
              aria-current={word === cursor.word}
              tabIndex={word === (near ?? words[0]) ? 0 : -1}
              onClick={() => onChoose(word)}
            >
              <b>{isOwn ? nameOf(word) : labelOf(word)}</b>
              <ClueText word={word} />
              {company
                .filter((each) => each.cursor?.word === word)
                .map(({ name, colour }) => (
                  <i class="companion-dot" title={name} style={{ background: colour }} />
                ))}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function ClueLists(props: ClueListsProps) {
  // In a variety puzzle, a word with no clue is only there to carry the cursor.
  const { words, variety } = props.puzzle;
  const { ownWords } = props;
  const rest = words.filter((word) => (word.clue || !variety) && !ownWords?.includes(word));
  return (
    <div class="panel clue-lists">
      {ownWords && <ClueList {...props} title={teaching("ownWords")} words={ownWords} />}
      {listsOf(rest).map(([title, listed]) => (
        <ClueList {...props} title={title} words={listed} />
      ))}
    </div>
  );
}
