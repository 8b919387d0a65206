import { useRef, useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { language } from "../../i18n";
import { post } from "../../net/api";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { useTextReader, type TextReader } from "../../ui/EncodingPicker";
import { Form } from "../../ui/Form";
import { Icon } from "../../ui/Icon";
import { toastError } from "../../ui/toast";
import { ShapeFields, type Shape } from "./fields";
import type { WireGrid } from "./manuscript";
import { t } from "./messages";

const STARTS = ["empty", "pattern", "filled"] as const;
const MAX_FILE_BYTES = 2 << 20;

type NoteCode =
  | "formatting_dropped"
  | "text_cut"
  | "no_solution"
  | "progress_dropped"
  | "flat_grid"
  | "clue_dropped"
  | "link_dropped"
  | "extras_dropped";

interface Created {
  id: string;
  reply: { notes: { code: NoteCode }[] };
}

async function requestFor(start: (typeof STARTS)[number], shape: Shape): Promise<object> {
  if (start === "empty") return shape;
  const { rows, entries } = await post<WireGrid>("crossword/generate", shape);
  if (start === "filled") return { ...shape, rows, entries };
  return { ...shape, rows: rows.map((row) => row.replace(/[^#]/gu, ".")) };
}

async function importFile(file: File, reader: TextReader): Promise<Created | undefined> {
  if (file.size > MAX_FILE_BYTES) throw new Error(t("import.notIpuz"));
  const ipuz = await reader.read(new Uint8Array(await file.arrayBuffer()));
  return ipuz === undefined ? undefined : post<Created>("drafts", { ipuz });
}

function open({ id }: Created): void {
  navigate(`crossword/draft/${id}`);
}

export function NewDraftDialog({ onClose }: { onClose: () => void }) {
  const [shape, setShape] = useState<Shape>({ length: 17, width: 7, language: language.value });
  const [start, setStart] = useState<(typeof STARTS)[number]>("pattern");
  const [imported, setImported] = useState<Created>();
  const picker = useRef<HTMLInputElement>(null);
  const reader = useTextReader();
  if (imported)
    return (
      <Dialog title={t("import.notes")} onClose={() => open(imported)}>
        {imported.reply.notes.map(({ code }) => (
          <p>{t(`note.${code}`)}</p>
        ))}
        <button class="primary" onClick={() => open(imported)}>
          {t("new.open")}
        </button>
      </Dialog>
    );
  return (
    <Dialog title={t("new")} onClose={onClose}>
      <Form
        onSubmit={async () => open(await post<Created>("drafts", await requestFor(start, shape)))}
      >
        <ShapeFields shape={shape} onChange={(change) => setShape({ ...shape, ...change })} />
        <Choice
          label={t("new.start")}
          value={start}
          options={STARTS.map((name) => [name, t(`new.${name}`)])}
          hint={t(`new.${start}.hint`)}
          onChange={setStart}
        />
        <div class="row wrap between">
          <button type="button" onClick={() => picker.current?.click()}>
            <Icon name="upload" />
            {t("import")}
          </button>
          <button class="primary">{t("new.open")}</button>
        </div>
      </Form>
      {reader.picker}
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (!file) return;
          void importFile(file, reader)
            .then(
              (draft) => draft && (draft.reply.notes.length ? setImported(draft) : open(draft)),
              toastError,
            )
            .finally(() => (currentTarget.value = ""));
        }}
      />
    </Dialog>
  );
}
