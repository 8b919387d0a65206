import { labelOf, listsOf } from "../wording";
import { patternOf, type Manuscript, type Slot } from "./manuscript";
import { t } from "./messages";

interface ClueIndexProps {
  manuscript: Manuscript;
  current?: Slot;
  onChoose: (slot: Slot) => void;
}

/** Every slot with its answer and clue. */
export function ClueIndex({ manuscript: { letters, slots }, current, onChoose }: ClueIndexProps) {
  return (
    <div>
      {listsOf(slots).map(([name, list]) => (
        <section class="clue-list" aria-label={name}>
          <h2>{name}</h2>
          <ol>
            {list.map((slot) => (
              <li>
                <button
                  aria-current={slot === current}
                  tabIndex={slot === (current ?? slots[0]) ? 0 : -1}
                  onClick={() => onChoose(slot)}
                >
                  <b>{labelOf(slot)}</b>
                  <span class="grow">
                    <span class="answer">{patternOf(letters, slot)}</span>
                    <bdi class={slot.clue ? undefined : "muted"}>{slot.clue || t("clue.none")}</bdi>
                  </span>
                </button>
              </li>
            ))}
          </ol>
        </section>
      ))}
    </div>
  );
}
