import { useEffect, useId, useRef, useState } from "preact/hooks";
import { errorText, formatCount } from "../../i18n";
import { useTextReader } from "../../ui/EncodingPicker";
import { Icon } from "../../ui/Icon";
import { ListTable } from "./ListTable";
import { Losses } from "./Losses";
import { t } from "./messages";
import { languageOf, type ReadingState, type WordList } from "./reading";
import "./words.css";

const MAX_FILE_BYTES = 8 << 20;

interface WordListFieldProps {
  label: string;
  list: WordList;
  /** From `useReading(list)`. */
  state: ReadingState;
  onChange: (list: WordList) => void;
  /** Called when the answers turn out to be in another script than before. */
  onLanguage: (language: "en" | "zh") => void;
}

/** A word list that is typed, pasted, dropped or opened, with what the server makes of it. */
export function WordListField({ label, list, state, onChange, onLanguage }: WordListFieldProps) {
  const id = useId();
  const chooser = useRef<HTMLInputElement>(null);
  const [fileError, setFileError] = useState<unknown>();
  const reader = useTextReader();
  const { reading } = state;
  const error = fileError ?? state.error;
  const language = reading && languageOf(reading);
  useEffect(() => {
    if (language) onLanguage(language);
  }, [language]);

  /** The choices were made for the old text, so they go when none of it is left. */
  function change(text: string, isNew: boolean): void {
    setFileError(undefined);
    onChange({ text, format: isNew ? {} : list.format });
  }
  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      if (file.size > MAX_FILE_BYTES) throw new Error(t("error.too_large.word_list"));
      const text = await reader.read(new Uint8Array(await file.arrayBuffer()));
      if (text !== undefined) change(text, true);
    } catch (failure) {
      setFileError(failure);
    }
  }

  return (
    <div class="field word-list" aria-busy={state.isPending}>
      <div class="row">
        <label class="grow" for={id}>
          {label}
        </label>
        <button type="button" class="small" onClick={() => chooser.current?.click()}>
          <Icon name="upload" /> {t("openFile")}
        </button>
        <input
          ref={chooser}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            void open(currentTarget.files?.[0]).then(() => (currentTarget.value = ""));
          }}
        />
      </div>
      <textarea
        id={id}
        rows={4}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        placeholder={t("example")}
        value={list.text}
        onInput={({ currentTarget: { value } }) => {
          const isEdit = value.at(0) === list.text.at(0) || value.at(-1) === list.text.at(-1);
          change(value, !isEdit);
        }}
        onDrop={(event) => {
          const file = event.dataTransfer?.files[0];
          if (file) event.preventDefault();
          void open(file);
        }}
      />
      {reader.picker}
      {error !== undefined && (
        <p class="problem" role="alert">
          {errorText(error)}
        </p>
      )}
      {reading && (
        <ListTable
          reading={reading}
          chosen={list.format}
          onChange={(format) => onChange({ ...list, format })}
        />
      )}
      <small role="status">
        {reading && t("read", { n: reading.count, count: formatCount(reading.count) })}
      </small>
      {reading && <Losses reading={reading} />}
    </div>
  );
}
