import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t as common } from "../../i18n/common";
import type { Schemas } from "../../net/types";
import { formatDuration, nameOf } from "../wording";
import type { Assignment } from "./assignment";
import { t } from "./messages";

const FIRST_SHOWN = 6;
const STATES = ["right", "wrong", "revealed", "open"] as const;

function WordRow({ word, showsAnswer }: { word: Schemas["WordResult"]; showsAnswer: boolean }) {
  const facts = [
    ...STATES.filter((state) => word[state]).map((state) => t(`word.${state}`, { n: word[state] })),
    ...(word.mean_ms === null ? [] : [t("word.took", { time: formatDuration(word.mean_ms) })]),
  ];
  return (
    <li class="class-word">
      <p>
        <b>{nameOf(word)}</b> <bdi>{word.clue}</bdi>{" "}
        {showsAnswer && <bdi class="badge">{word.answer}</bdi>}
      </p>
      <small>{facts.join(" · ")}</small>
      {showsAnswer && word.guesses.length > 0 && (
        <small>
          {t("word.guesses", {
            words: word.guesses.map(({ word, count }) => `${word} ×${count}`).join(", "),
          })}
        </small>
      )}
    </li>
  );
}

/** The answers are hidden at first, since the teacher's screen is often the class's too. */
export function WordList({ view, children }: { view: Assignment; children: ComponentChildren }) {
  const [showsAnswers, setShowsAnswers] = useState(false);
  const [showsAll, setShowsAll] = useState(false);
  const words = view.words ?? [];
  const isStarted = words.some((word) => STATES.some((state) => word[state]));
  const shown = isStarted ? words.slice(0, showsAll ? undefined : FIRST_SHOWN) : [];
  return (
    <section class="panel stack" aria-label={t("words")}>
      <div class="row wrap">
        <h2 class="class-words-title">{t("words")}</h2>
        <button
          class="small"
          aria-pressed={showsAnswers}
          onClick={() => setShowsAnswers(!showsAnswers)}
        >
          {t("words.answers")}
        </button>
        {children}
      </div>
      {!isStarted && <p class="empty">{t("words.empty")}</p>}
      <ol class="class-list">
        {shown.map((word) => (
          <WordRow
            key={`${word.number} ${word.direction}`}
            word={word}
            showsAnswer={showsAnswers}
          />
        ))}
      </ol>
      {isStarted && shown.length < words.length && (
        <button class="centered" onClick={() => setShowsAll(true)}>
          {common("more")}
        </button>
      )}
    </section>
  );
}
