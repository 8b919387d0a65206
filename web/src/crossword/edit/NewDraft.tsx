import { useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { language } from "../../i18n";
import { post, type ApiError } from "../../net/api";
import type { RoomView } from "../../net/types";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { Icon } from "../../ui/Icon";
import { useImport } from "../files/useImport";
import { rulesOf } from "../grid/strip";
import { ShapeFields, type Shape } from "./fields";
import type { WireGrid } from "./manuscript";
import { t } from "./messages";

const STARTS = ["empty", "pattern", "filled"] as const;
const PAGE = "crossword/draft";

async function requestFor(start: (typeof STARTS)[number], shape: Shape): Promise<object> {
  if (start === "empty") return shape;
  const { length, width, language } = shape;
  const { rows, entries } = await post<WireGrid>("crossword/generate", {
    length,
    width,
    language,
  }).catch((error: ApiError) => {
    throw error.code === "cannot_generate" ? new Error(t("new.noGrid")) : error;
  });
  if (start === "pattern") return { ...shape, rows: rows.map((row) => row.replace(/[^#]/gu, ".")) };
  return { ...shape, rows, entries: entries.map((entry) => ({ ...entry, built_in: true })) };
}

export function NewDraftDialog({ onClose }: { onClose: () => void }) {
  const [shape, setShape] = useState<Shape>({ length: 17, width: 7, language: language.value });
  const [start, setStart] = useState<(typeof STARTS)[number]>("pattern");
  const importer = useImport("drafts", PAGE);
  // The generator makes only strips.
  const canGenerate = rulesOf(shape).hasSeam;
  async function create(): Promise<void> {
    const request = await requestFor(canGenerate ? start : "empty", shape);
    navigate(`${PAGE}/${(await post<RoomView>("drafts", request)).id}`);
  }
  return (
    <Dialog title={t("new")} onClose={onClose}>
      <Form onSubmit={create}>
        <ShapeFields shape={shape} onChange={(change) => setShape({ ...shape, ...change })} />
        {canGenerate && (
          <Choice
            label={t("new.start")}
            value={start}
            options={STARTS.map((name) => [name, t(`new.${name}`)])}
            hint={t(`new.${start}.hint`)}
            onChange={setStart}
          />
        )}
        <div class="row wrap between">
          <button type="button" aria-busy={importer.isBusy} onClick={importer.choose}>
            <Icon name="upload" />
            {t("import")}
          </button>
          <button class="primary">{t("new.open")}</button>
        </div>
      </Form>
      {importer.parts}
    </Dialog>
  );
}
