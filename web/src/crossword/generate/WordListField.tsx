import { useEffect, useId, useRef, useState } from "preact/hooks";
import { errorText } from "../../i18n";
import { t as common } from "../../i18n/common";
import { post } from "../../net/api";
import { useTextReader } from "../../ui/EncodingPicker";
import { Icon } from "../../ui/Icon";
import { t } from "./messages";
import type { Order } from "./order";

type SkipCode =
  | "heading"
  | "comment"
  | "no_answer"
  | "not_letters"
  | "too_short"
  | "too_long"
  | "long_clue"
  | "duplicate";

interface Reading {
  count: number;
  unclued: number;
  sample: { answer: string }[];
  skipped: { line: number; text: string; code: SkipCode }[];
}

const PAUSE_MS = 450;
const SKIPPED_PER_PAGE = 200;
const MAX_FILE_BYTES = 8 << 20;

/** How the server reads `words`, or why it cannot, once typing has paused. */
function useReading(words: string, keepAccents: boolean): Reading | string | undefined {
  const [reading, setReading] = useState<Reading | string>();
  useEffect(() => {
    if (!words.trim()) return setReading(undefined);
    const controller = new AbortController();
    const timer = setTimeout(() => {
      post<Reading>(
        "crossword/words",
        { words, keep_accents: keepAccents },
        controller.signal,
      ).then(setReading, (error) => controller.signal.aborted || setReading(errorText(error)));
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [words, keepAccents]);
  return reading;
}

/** The built-in words that the list's answers could cross, if they are all of one script. */
function languageOf({ sample }: Reading): Order["language"] | undefined {
  const letters = sample.map(({ answer }) => answer).join("");
  if (/^\p{Script=Han}+$/u.test(letters)) return "zh";
  return /^\p{Script=Latin}+$/u.test(letters) ? "en" : undefined;
}

function Skipped({ rows }: { rows: Reading["skipped"] }) {
  const [shown, setShown] = useState(SKIPPED_PER_PAGE);
  return (
    <details class="skipped" open={rows.length <= 3}>
      <summary>{t("skipped", { n: rows.length })}</summary>
      <ul tabIndex={0}>
        {rows.slice(0, shown).map(({ line, text, code }) => (
          <li>
            {t("line", { line })} <q>{text}</q> {t(`skip.${code}`)}
          </li>
        ))}
      </ul>
      {rows.length > shown && (
        <button type="button" class="small" onClick={() => setShown(shown * 4)}>
          {common("more")}
        </button>
      )}
    </details>
  );
}

interface WordListFieldProps {
  label: string;
  value: string;
  keepAccents: boolean;
  onChange: (text: string) => void;
  /** Called when the answers turn out to be in another script than before. */
  onLanguage: (language: Order["language"]) => void;
}

/** A word list that is typed, pasted, dropped or opened, with what the server makes of it. */
export function WordListField(props: WordListFieldProps) {
  const { label, value, keepAccents, onChange, onLanguage } = props;
  const id = useId();
  const picker = useRef<HTMLInputElement>(null);
  const [fileProblem, setFileProblem] = useState<string>();
  const reader = useTextReader();
  const reading = useReading(value, keepAccents);
  const problem = fileProblem ?? (typeof reading === "string" ? reading : undefined);
  const language = typeof reading === "object" ? languageOf(reading) : undefined;
  useEffect(() => {
    if (language) onLanguage(language);
  }, [language]);

  function change(text: string): void {
    setFileProblem(undefined);
    onChange(text);
  }
  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) return setFileProblem(t("fileTooLarge"));
    try {
      const text = await reader.read(new Uint8Array(await file.arrayBuffer()));
      if (text !== undefined) change(text);
    } catch (error) {
      setFileProblem(errorText(error));
    }
  }

  return (
    <div class="field word-list">
      <div class="row">
        <label class="grow" for={id}>
          {label}
        </label>
        <button type="button" class="small" onClick={() => picker.current?.click()}>
          <Icon name="upload" /> {t("openFile")}
        </button>
        <input
          ref={picker}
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
        placeholder={t("listExample")}
        value={value}
        onInput={(event) => change(event.currentTarget.value)}
        onDrop={(event) => {
          const file = event.dataTransfer?.files[0];
          if (file) event.preventDefault();
          void open(file);
        }}
      />
      {reader.picker}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <small role="status">
        {typeof reading === "object" && t("read", { n: reading.count })}{" "}
        {typeof reading === "object" && reading.unclued > 0 && t("unclued", { n: reading.unclued })}
      </small>
      {typeof reading === "object" && reading.skipped.length > 0 && (
        <Skipped rows={reading.skipped} />
      )}
    </div>
  );
}
