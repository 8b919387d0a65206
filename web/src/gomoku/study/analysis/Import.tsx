import { useRef, useState } from "preact/hooks";
import { ApiError } from "../../../net/api";
import { Choice } from "../../../ui/Choice";
import { Dialog } from "../../../ui/Dialog";
import { EncodingPicker } from "../../../ui/EncodingPicker";
import { Form } from "../../../ui/Form";
import type { Rule } from "../../board/points";
import { t } from "./messages";
import { importRecord, type Imported } from "./records";
import { RENJU_SIZE, studyOf, type Study } from "./study";

const RULES = ["renju", "freestyle", "standard"] as const;
const SIZES = Array.from({ length: 12 }, (_, i) => 9 + i);
const LARGEST_FILE_BYTES = 2 << 20;

interface StartProps {
  study: Study;
  onStart: (study: Study) => void;
  onClose: () => void;
}

export function RuleChoice({ rule, onChange }: { rule: Rule; onChange: (rule: Rule) => void }) {
  const options = RULES.map((it) => [it, t(it)] as const);
  return <Choice label={t("rule")} value={rule} {...{ options, onChange }} />;
}

/** 0 stands for the record's own size, and is offered where `isOptional`. */
function SizeChoice(props: {
  size: number;
  isOptional?: boolean;
  onChange: (size: number) => void;
}) {
  return (
    <label class="field grow">
      {t("size")}
      <select
        value={props.size}
        onChange={(event) => props.onChange(Number(event.currentTarget.value))}
      >
        {props.isOptional && <option value={0}>{t("automatic")}</option>}
        {SIZES.map((it) => (
          <option value={it}>{`${it} × ${it}`}</option>
        ))}
      </select>
    </label>
  );
}

export function NewBoard({ study, onStart, onClose }: StartProps) {
  const [rule, setRule] = useState(study.facts.rule);
  const [size, setSize] = useState(study.facts.size);
  const terms = { rule, size: rule === "renju" ? RENJU_SIZE : size };
  return (
    <Dialog title={t("newBoard")} onClose={onClose}>
      <RuleChoice rule={rule} onChange={setRule} />
      {rule !== "renju" && <SizeChoice size={size} onChange={setSize} />}
      <button class="primary" onClick={() => onStart(studyOf({ ...terms, moves: [] }))}>
        {t("start")}
      </button>
    </Dialog>
  );
}

function base64Of(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** The server decodes a file, as it knows SGF's CA. Where that fails, the person is asked. */
function useRecordFile() {
  const [file, setFile] = useState<File>();
  const [question, setQuestion] = useState<Parameters<typeof EncodingPicker>[0]>();
  const decoded = useRef<{ file: File; text: string }>();
  async function read(from: File, terms: object): Promise<Imported | undefined> {
    if (from.size > LARGEST_FILE_BYTES) throw new Error(t("tooLarge"));
    if (decoded.current?.file === from)
      return importRecord({ ...terms, text: decoded.current.text });
    const bytes = new Uint8Array(await from.arrayBuffer());
    try {
      return await importRecord({ ...terms, file: base64Of(bytes) });
    } catch (error) {
      if (!(error instanceof ApiError) || !error.code.endsWith("_encoding")) throw error;
      const declared = error.problem.facts?.encoding;
      const text = await new Promise<string | undefined>((onClose) =>
        setQuestion({ bytes, declared, onClose }),
      );
      setQuestion(undefined);
      if (text === undefined) return undefined;
      const record = await importRecord({ ...terms, text });
      decoded.current = { file: from, text };
      return record;
    }
  }
  return { file, setFile, read, picker: question && <EncodingPicker {...question} /> };
}

export function Import({ onStart, onClose }: Omit<StartProps, "study">) {
  const [rule, setRule] = useState("");
  const [size, setSize] = useState(0);
  const [text, setText] = useState("");
  const { file, setFile, read, picker } = useRecordFile();
  const fileInput = useRef<HTMLInputElement>(null);
  const [foulsStand, setFoulsStand] = useState(false);
  /** Set once the record has turned out to hold several games. */
  const [choice, setChoice] = useState<{ game: number; games: number }>();
  function change(toText: string, toFile?: File): void {
    setText(toText);
    setFile(toFile);
    setChoice(undefined);
    if (!toFile && fileInput.current) fileInput.current.value = "";
  }
  async function submit(): Promise<void> {
    const terms = {
      rule: rule || null,
      size: size || null,
      fouls: foulsStand ? "claim" : null,
      game: choice?.game,
    };
    const record = await (file ? read(file, terms) : importRecord({ ...terms, text }));
    if (record && record.games > 1 && !choice) setChoice({ game: 1, games: record.games });
    else if (record) onStart(studyOf(record));
  }
  return (
    <>
      <Dialog title={t("import")} onClose={onClose}>
        <Form onSubmit={submit}>
          <label class="field">
            {t("recordText")}
            <textarea
              class="record-text"
              rows={5}
              required={!file}
              autofocus
              spellcheck={false}
              placeholder="h8 h9 i8"
              value={text}
              onInput={(event) => change(event.currentTarget.value)}
            />
          </label>
          <label class="field">
            {t("file")}
            <input
              ref={fileInput}
              type="file"
              onChange={(event) => change(text, event.currentTarget.files?.[0])}
            />
          </label>
          <div class="row">
            <label class="field grow">
              {t("rule")}
              <select value={rule} onChange={(event) => setRule(event.currentTarget.value)}>
                <option value="">{t("automatic")}</option>
                {RULES.map((it) => (
                  <option value={it}>{t(it)}</option>
                ))}
              </select>
            </label>
            <SizeChoice size={size} isOptional onChange={setSize} />
          </div>
          <small>{t("termsHint")}</small>
          {(!rule || rule === "renju") && (
            <label class="row">
              <input
                type="checkbox"
                checked={foulsStand}
                onChange={() => setFoulsStand(!foulsStand)}
              />
              {t("foulsStand")}
            </label>
          )}
          {choice && (
            <label class="field">
              {t("whichGame", { n: choice.games })}
              <input
                type="number"
                min={1}
                max={choice.games}
                value={choice.game}
                onChange={(event) =>
                  setChoice({ ...choice, game: event.currentTarget.valueAsNumber })
                }
              />
            </label>
          )}
          <button class="primary">{t("open")}</button>
        </Form>
      </Dialog>
      {picker}
    </>
  );
}
