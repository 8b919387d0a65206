import { useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { language } from "../../i18n";
import { useList } from "../../net/lists";
import { Shelf } from "../../ui/Cards";
import { Action } from "../../ui/Form";
import { Icon } from "../../ui/Icon";
import { AssignmentShelf } from "../assignment/AssignmentShelf";
import { Band } from "../band/Band";
import { HelpDialog } from "../band/HelpDialog";
import { sample } from "../band/sample";
import { t as dailies } from "../daily/messages";
import { NewPuzzleDialog } from "../generate/NewPuzzle";
import { DraftCard } from "../edit/DraftCard";
import type { DraftItem } from "../edit/manuscript";
import { t as editing } from "../edit/messages";
import { NewDraftDialog } from "../edit/NewDraft";
import { t as files } from "../files/messages";
import { useDrop, useImport } from "../files/useImport";
import { t } from "../messages";
import { SIZES, startDaily, startNew, today } from "../start";
import { formatDay } from "../wording";
import { Card, progressOf, type Item } from "./cards";

const SIZE_NAMES = ["small", "medium", "large"] as const;

export function SectionPage() {
  const [dialog, setDialog] = useState<"help" | "custom" | "draft">();
  const close = (): void => setDialog(undefined);
  const mine = useList<Item>("crosswords?scope=mine&order=updated&limit=12");
  const drafts = useList<DraftItem>("drafts?scope=mine&order=updated&limit=12");
  const everyone = useList<Item>("crosswords?scope=public&limit=12");
  const daily = mine.items?.find(
    (item) => item.daily === today() && item.language === language.value,
  );
  const importer = useImport("crosswords/import", "crossword");
  const isDropping = useDrop(importer.read, dialog === undefined);
  useTitle(t("title"));
  return (
    <div class="page">
      <section class="crossword-hero">
        <div class="crossword-backdrop">
          <Band {...sample()} />
        </div>
        <div class="stack">
          <h1>{t("title")}</h1>
          <p class="muted">
            {t("pitch")} {t("pitch.more")}
          </p>
          <div class="row wrap">
            <Action class="primary" onClick={startDaily}>
              {t("daily")} · {daily ? progressOf(daily) : formatDay(today())}
            </Action>
            <a class="button" href="crossword/daily">
              {dailies("archive")}
            </a>
            <button class="quiet" onClick={() => setDialog("help")}>
              <Icon name="help" />
              {t("help")}
            </button>
          </div>
          <h2>{t("create")}</h2>
          <div class="crossword-sizes">
            {SIZE_NAMES.map((name) => {
              const [length, width] = SIZES[name];
              return (
                <Action onClick={() => startNew(length, width)}>
                  {t(`size.${name}`)}
                  <small>
                    {length} × {width}
                  </small>
                </Action>
              );
            })}
            <button onClick={() => setDialog("custom")}>
              {t("custom")}
              <small>{t("custom.hint")}</small>
            </button>
            <button onClick={() => setDialog("draft")}>
              {editing("new")}
              <small>{editing("new.hint")}</small>
            </button>
            <button aria-busy={importer.isBusy} onClick={importer.choose}>
              {files("solve")}
              <small>{files("solve.hint")}</small>
            </button>
          </div>
        </div>
      </section>
      <AssignmentShelf />
      <Shelf title={editing("drafts")} list={drafts} Card={DraftCard} />
      <Shelf title={t("mine")} list={mine} Card={Card} />
      <Shelf title={t("public")} list={everyone} Card={Card} empty={t("public.empty")} />
      {importer.parts}
      {isDropping && <p class="crossword-drop">{files("drop")}</p>}
      {dialog === "help" && <HelpDialog onClose={close} />}
      {dialog === "draft" && <NewDraftDialog onClose={close} />}
      {dialog === "custom" && <NewPuzzleDialog onClose={close} />}
    </div>
  );
}
