import { formatCount } from "../../i18n";
import { t } from "./messages";
import type { Word } from "./reading";

const MAX_CLUE = 300;

/** By answer. */
export type WrittenClues = Readonly<Record<string, string>>;

/** What the word's field shows, and so what the puzzle gets. */
export function clueFor({ answer, clues }: Word, written: WrittenClues): string {
  return written[answer] ?? clues[0] ?? "";
}

interface ClueChoicesProps {
  /** The first of the `count` words that came without a clue. */
  words: Word[];
  count: number;
  written: WrittenClues;
  onChange: (written: WrittenClues) => void;
}

/** A field for each missing clue, with the built-in ones to start from. */
export function ClueChoices({ words, count, written, onChange }: ClueChoicesProps) {
  const rest = count - words.length;
  return (
    <details class="clue-choices" open>
      <summary>{t("unclued", { n: count, count: formatCount(count) })}</summary>
      <small>{t("unclued.hint")}</small>
      <ul>
        {words.map((word) => {
          const { answer, clues } = word;
          const clue = clueFor(word, written);
          const write = (text: string) => onChange({ ...written, [answer]: text });
          return (
            <li key={answer}>
              <b>{answer}</b>
              <input
                aria-label={t("clueFor", { answer })}
                maxLength={MAX_CLUE}
                placeholder={t(clues.length ? "getsBuiltIn" : "getsAnagram")}
                value={clue}
                onInput={(event) => write(event.currentTarget.value)}
                onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
              />
              {clues.some((it) => it !== clue) && (
                <select
                  aria-label={t("builtInFor", { answer })}
                  value={clues.includes(clue) ? clue : ""}
                  onChange={(event) => write(event.currentTarget.value)}
                >
                  <option value="" hidden />
                  {clues.map((it) => (
                    <option value={it}>{it}</option>
                  ))}
                </select>
              )}
            </li>
          );
        })}
      </ul>
      {rest > 0 && <small>{t("moreUnclued", { count: formatCount(rest) })}</small>}
    </details>
  );
}
