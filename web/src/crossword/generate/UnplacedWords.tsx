import { formatCount, language } from "../../i18n";
import type { Sheet } from "../types";
import "./create.css";
import { t } from "./messages";

const FEW_WORDS = 30;

/** Tells a puzzle's maker which words of their list are not in it. */
export function UnplacedWords({ unplaced }: Pick<Sheet, "unplaced">) {
  if (!unplaced) return null;
  const { words, count } = unplaced;
  return (
    <details class="unplaced-words" open={count <= FEW_WORDS}>
      <summary>{t("unplaced", { count: formatCount(count) })}</summary>
      <p>
        {words.join(language.value === "zh" ? "、" : ", ")}{" "}
        {count > words.length && t("moreUnplaced", { count: formatCount(count - words.length) })}
      </p>
      <small>{t("unplaced.hint")}</small>
    </details>
  );
}
