import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { useResource } from "../../net/resource";
import { Choice } from "../../ui/Choice";
import { Loading, Notice } from "../../ui/Notice";
import { useStore } from "../../ui/store";
import { FlatGrid } from "../grid/FlatGrid";
import type { Square } from "../grid/signs";
import { BLOCK, lettersOf, rulesOf } from "../grid/strip";
import { hasKeyboard, useStrayLetters } from "../solve/focus";
import { KeyInput } from "../solve/KeyInput";
import { RebusDialog } from "../solve/RebusDialog";
import "../solve/solve.css";
import { useAutofill, type Autofill } from "./autofill";
import { ClueIndex } from "./ClueIndex";
import { DetailsDialog, HelpDialog } from "./dialogs";
import type { Editor } from "./editor";
import "./editor.css";
import { FindingList } from "./FindingList";
import { markFindings, useReview, type Finding } from "./findings";
import { Heading } from "./Heading";
import { Keeper } from "./keeper";
import { press, type Exits } from "./keys";
import { gridOf, type DraftView, type Slot } from "./manuscript";
import { t } from "./messages";
import { penIn, pick } from "./pen";
import { Prompt } from "./Prompt";
import { PublishDialog } from "./PublishDialog";
import { SlotBar } from "./SlotBar";
import { Suggestions } from "./Suggestions";
import { slidesAlong, Toolbar, type DialogName } from "./Toolbar";

const LONGEST_BESIDE_PANEL = 30;

type Tab = "words" | "clues" | "checks";

/** Undo and autofill work wherever the focus is, except in a dialog. */
function useShortcuts(editor: Editor, autofill: Autofill): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
      const key = event.key.toLowerCase();
      if (key === "y" || (key === "z" && event.shiftKey)) editor.redo();
      else if (key === "z") editor.undo();
      else if (key === "enter" && autofill.proposal && !event.shiftKey) autofill.keep();
      else if (key === "enter") autofill.run();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

/** Letters that are only proposed, by a fill or by the word under the pointer, are in pencil. A fill
 * shows its own blocks. */
function squaresOf(editor: Editor, { proposal }: Autofill, preview = ""): Square[] {
  const proposed = lettersOf(proposal?.rows ?? []);
  [...preview].forEach((letter, i) => (proposed[editor.slot?.path[i] ?? -1] = letter));
  return editor.manuscript.value.letters.map((letter, cell) =>
    letter && !(letter === BLOCK && proposed[cell])
      ? { letter }
      : { letter: proposed[cell] ?? "", pencil: true },
  );
}

function Desk({ keeper }: { keeper: Keeper }) {
  const { editor } = keeper;
  const manuscript = useStore(editor.manuscript);
  const pen = useStore(editor.cursor);
  const bend = useStore(editor.bend);
  const slides = useStore(slidesAlong);
  const review = useReview(manuscript);
  const autofill = useAutofill(editor);
  const [tab, setTab] = useState<Tab>("words");
  const [dialog, setDialog] = useState<DialogName>();
  const [preview, setPreview] = useState<string>();
  const page = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const clue = useRef<HTMLInputElement>(null);
  const entries = useMemo(
    () => autofill.proposal?.entries ?? gridOf(manuscript).entries,
    [manuscript.slots, autofill.proposal],
  );
  const { slot } = editor;
  const { hasTrimmings } = rulesOf(manuscript);
  const isChinese = manuscript.language === "zh";

  const focus = (): void => input.current?.focus({ preventScroll: true });
  // On a phone, only a touch on the grid itself should bring up the keyboard.
  const focusQuietly = (): void => void (hasKeyboard() && focus());
  const focusOn = (selector: string): void =>
    page.current?.querySelector<HTMLElement>(selector)?.focus();
  const close = (): void => setDialog(undefined);
  useLayoutEffect(focusQuietly, []);
  useStrayLetters(input);
  useShortcuts(editor, autofill);
  useTitle(manuscript.title || t("untitled"));

  const exits: Exits = {
    Enter: () => clue.current?.focus(),
    "/": () => {
      setTab("words");
      focusOn(".suggestions li button");
    },
    Insert: () => hasTrimmings && setDialog("rebus"),
    "?": () => setDialog("help"),
    Escape: () => (autofill.proposal ? autofill.discard() : focusOn(".solve-tools :enabled")),
  };
  function onPick(cell: number): void {
    if (editor.setsBlocks.value || bend) focusQuietly();
    else focus();
    editor.pick(cell);
  }
  function editClue(chosen: Slot): void {
    editor.move(() => penIn(chosen));
    // The field is disabled until the page has been drawn with a slot.
    setTimeout(() => clue.current?.focus());
  }
  function goTo({ code, slots, cells: [cell] }: Finding): void {
    const chosen = slots.at(code === "missing_clue" ? 0 : -1);
    close();
    if (chosen && code.includes("clue")) return editClue(chosen);
    if (chosen) editor.move(() => penIn(chosen));
    else if (cell !== undefined && cell !== pen.cell)
      editor.move((now, from) => pick(now, from, cell));
    setTimeout(focusQuietly);
    page.current?.querySelector(".flat-grid")?.scrollIntoView({ block: "nearest" });
  }

  const squares = squaresOf(editor, autofill, preview);
  if (!autofill.proposal) markFindings(squares, review.findings);
  const faults = review.findings.filter(({ severity }) => severity !== "unfinished").length;
  return (
    <div
      class={`solve editor ${manuscript.length > LONGEST_BESIDE_PANEL ? "long" : ""}`}
      ref={page}
    >
      <Heading keeper={keeper} onDialog={setDialog} />
      <div class="panel solve-board">
        <Toolbar {...{ keeper, autofill }} onDialog={setDialog} />
        <FlatGrid
          strip={manuscript}
          cursor={bend?.at(-1) ?? pen.cell}
          word={
            bend ?? autofill.failure?.cells ?? (autofill.changedBlocks ? undefined : slot?.path)
          }
          reservedHeight={350}
          {...{ squares, entries, slides, onPick }}
        >
          {(flipped) => (
            <KeyInput
              typist={editor}
              inputRef={input}
              flipped={flipped}
              script={{ isChinese, waitsForChoice: isChinese, takesDigits: hasTrimmings }}
              onKey={(event, way) => press(editor, event, way, exits)}
            />
          )}
        </FlatGrid>
        <p id="grid-hint" hidden>
          {t("grid.hint")}
        </p>
        <div role="status">
          <Prompt {...{ keeper, autofill }} />
        </div>
        <SlotBar {...{ editor, slot }} findings={review.findings} clueRef={clue} onLeave={focus} />
      </div>
      <div class="panel editor-panel">
        <Choice
          label={t("panel")}
          value={tab}
          options={[
            ["words", t("tab.words")],
            ["clues", t("tab.clues")],
            ["checks", faults ? t("tab.faults", { n: faults }) : t("tab.checks")],
          ]}
          onChange={setTab}
        />
        {tab === "words" && (
          <Suggestions {...{ editor, slot }} onPreview={setPreview} onDone={focusQuietly} />
        )}
        {tab === "clues" && (
          <ClueIndex manuscript={manuscript} current={slot} onChoose={editClue} />
        )}
        {tab === "checks" && <FindingList review={review} onChoose={goTo} />}
      </div>
      {dialog === "details" && <DetailsDialog editor={editor} onClose={close} />}
      {dialog === "help" && <HelpDialog strip={manuscript} onClose={close} />}
      {dialog === "rebus" && (
        <RebusDialog
          text={manuscript.letters[pen.cell]?.replace(BLOCK, "") ?? ""}
          onWrite={(text) => editor.type([text])}
          onClose={close}
        />
      )}
      {dialog === "publish" && (
        <PublishDialog {...{ keeper, review }} onChoose={goTo} onClose={close} />
      )}
    </div>
  );
}

export function EditorPage({ id }: { id: string }) {
  const { value: view, error } = useResource<DraftView>(`drafts/${id}`);
  const mayEdit = view?.role === "owner" || view?.role === "editor";
  const keeper = useMemo(() => (mayEdit ? new Keeper(view) : undefined), [view]);
  useLayoutEffect(() => keeper?.start(), [keeper]);
  if (keeper) return <Desk keeper={keeper} />;
  return view ? <Notice text={t("notYours")} /> : <Loading error={error} />;
}
