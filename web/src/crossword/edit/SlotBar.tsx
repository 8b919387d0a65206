/** The current slot: its answer, the fields for its clue, and what is wrong with it. */
import type { RefObject } from "preact";
import { IconButton } from "../../ui/Icon";
import { t as solving } from "../messages";
import { keepFocus } from "../solve/focus";
import { isForInputMethod } from "../solve/KeyInput";
import { nameOf } from "../wording";
import type { Editor } from "./editor";
import { textOf, type Finding } from "./findings";
import { keyOf } from "./layout";
import { patternOf, type Slot } from "./manuscript";
import { t } from "./messages";
import { nextSlot } from "./pen";

const MAX_CLUE = 300;
const MAX_ENUMERATION = 31;

interface SlotBarProps {
  editor: Editor;
  slot?: Slot;
  findings: readonly Finding[];
  clueRef: RefObject<HTMLInputElement>;
  onLeave: () => void;
}

export function SlotBar({ editor, slot, findings, clueRef, onLeave }: SlotBarProps) {
  const go = (by: 1 | -1): void => editor.move((manuscript, pen) => nextSlot(manuscript, pen, by));
  const own = findings.filter(
    ({ severity, slots }) =>
      slot && severity !== "unfinished" && slots.some((each) => keyOf(each) === keyOf(slot)),
  );
  const isRemovable =
    !editor.manuscript.value.variety &&
    (slot?.direction === "bent" || own.some(({ code }) => code.endsWith("_path")));
  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    if (isForInputMethod(event) || ctrlKey || metaKey) return;
    if (key === "Enter") go(shiftKey ? -1 : 1);
    if (key === "Escape") onLeave();
  }
  return (
    <div class="slot-bar">
      <div class="row" onMouseDown={keepFocus}>
        <p class="grow" id="current-clue">
          {slot && <b>{nameOf(slot)} </b>}
          {slot ? (
            <span class="answer">{patternOf(editor.manuscript.value.letters, slot)}</span>
          ) : (
            <small>{t("slot.none")}</small>
          )}
        </p>
        {slot && isRemovable && (
          <IconButton
            name="trash"
            label={t("slot.remove")}
            onClick={() => editor.removeSlot(slot)}
          />
        )}
        <IconButton name="back" label={solving("clue.previous")} onClick={() => go(-1)} />
        <IconButton name="forward" label={solving("clue.next")} onClick={() => go(1)} />
      </div>
      <div class="row" onKeyDown={onKeyDown}>
        <input
          class="grow"
          ref={clueRef}
          dir="auto"
          aria-label={t("clue")}
          placeholder={t("clue")}
          enterKeyHint="next"
          maxLength={MAX_CLUE}
          disabled={!slot}
          value={slot?.clue ?? ""}
          onInput={(event) => editor.write("clue", event.currentTarget.value)}
        />
        <input
          class="lengths"
          aria-label={t("lengths")}
          title={t("lengths")}
          placeholder={slot ? `${slot.path.length}` : ""}
          maxLength={MAX_ENUMERATION}
          disabled={!slot}
          value={slot?.enumeration ?? ""}
          onInput={({ currentTarget }) => {
            currentTarget.value = currentTarget.value.normalize("NFKC").replace(/[^-\d,' ]/g, "");
            editor.write("enumeration", currentTarget.value);
          }}
        />
      </div>
      {own.map((finding) => (
        <small class="row">
          <i class={`finding-mark ${finding.severity}`} />
          <span class="grow">{textOf(finding)}</span>
          {finding.code === "stale_clue" && (
            <button class="small" onClick={() => editor.write("clue", slot?.clue ?? "")}>
              {t("clue.keep")}
            </button>
          )}
        </small>
      ))}
    </div>
  );
}
