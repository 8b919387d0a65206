import { useState } from "preact/hooks";
import { navigate } from "../app/router";
import { post } from "../net/api";
import type { Visibility } from "../net/types";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { isContainer } from "../ui/encoding";
import { useTextReader } from "../ui/EncodingPicker";
import { Form } from "../ui/Form";
import { VisibilityChoice } from "../ui/Share";
import { t as words } from "./fileMessages";
import { nameOfFile, readPatternFile } from "./files";
import { t } from "./messages";

import { RuleFields, RuleFileField } from "./RuleFields";
import type { World } from "./types";

const SOURCES = ["soup", "empty", "file"] as const;

export type Source = (typeof SOURCES)[number];

export async function createWorld(args: object, hash = ""): Promise<void> {
  const { id, left_out } = await post<World>("worlds", args);
  navigate(`life/${id}${left_out.length ? "#notes" : hash}`);
}

interface Soup {
  percent: number;
  side: string;
  seed: string;
}

function SoupFields(props: { soup: Soup; isBounded: boolean; onChange: (soup: Soup) => void }) {
  const { soup, isBounded, onChange } = props;
  return (
    <>
      <label class="field">
        {t("density", { n: soup.percent })}
        <input
          type="range"
          min={1}
          max={99}
          value={soup.percent}
          onInput={(event) => onChange({ ...soup, percent: event.currentTarget.valueAsNumber })}
        />
      </label>
      <div class="life-pair">
        {!isBounded && (
          <label class="field">
            {t("sizeInCells")}
            <input
              type="number"
              min={1}
              max={2048}
              value={soup.side}
              placeholder="128"
              onInput={(event) => onChange({ ...soup, side: event.currentTarget.value })}
            />
          </label>
        )}
        <label class="field">
          {t("seed")}
          <input
            inputMode="numeric"
            pattern="\d*"
            value={soup.seed}
            placeholder={t("randomSeed")}
            onInput={(event) => onChange({ ...soup, seed: event.currentTarget.value })}
          />
        </label>
      </div>
    </>
  );
}

function FileFields(props: { pattern: File | string; onChange: (pattern: File | string) => void }) {
  const { pattern, onChange } = props;
  return (
    <>
      <label class="life-drop">
        <input
          class="unseen"
          type="file"
          onChange={(event) => onChange(event.currentTarget.files?.[0] ?? "")}
        />
        <strong>{pattern instanceof File ? pattern.name : t("chooseFile")}</strong>
        <small>{t("formats")}</small>
      </label>
      <label class="field">
        {t("orPaste")}
        <textarea
          class="life-code"
          rows={4}
          spellcheck={false}
          required={!(pattern instanceof File)}
          placeholder="bo$2bo$3o!"
          value={pattern instanceof File ? "" : pattern}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
    </>
  );
}

interface NewWorldProps {
  source: Source;
  /** What was dropped or pasted. */
  incoming?: File | string;
  onClose: () => void;
}

export function NewWorld({ source: first, incoming = "", onClose }: NewWorldProps) {
  const [source, setSource] = useState(first);
  const [name, setName] = useState("");
  const [rule, setRule] = useState("B3/S23");
  const [ruleFile, setRuleFile] = useState("");
  const [member, setMember] = useState("");
  const reader = useTextReader();
  const [soup, setSoup] = useState<Soup>({ percent: 35, side: "", seed: "" });
  const [pattern, setPattern] = useState(incoming);
  const [visibility, setVisibility] = useState<Visibility>("unlisted");

  const isBounded = rule.includes(":");

  /** A person who will not name the encoding still gets the cells, with the comments as they come. */
  async function fileArguments(file: File): Promise<object> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isPacked = isContainer(bytes) || (bytes[0] === 0x1f && bytes[1] === 0x8b);
    const text = isPacked ? undefined : await reader.read(bytes);
    if (!text?.trim()) return { ...(await readPatternFile(file)), member: member || undefined };
    return /\.rule$/i.test(file.name) ? { rule_file: text } : { pattern: text };
  }

  async function seed(): Promise<object> {
    const rule_file = ruleFile || undefined;
    if (source === "empty") return { rule, rule_file };
    if (source === "file" && typeof pattern === "string") return { pattern, rule_file };
    if (source === "file" && pattern instanceof File)
      return {
        rule_file,
        ...(await fileArguments(pattern)),
        name: name.trim() || nameOfFile(pattern),
      };
    // A soup fills a bounded space.
    const side = isBounded ? undefined : soup.side || undefined;
    const density = soup.percent / 100;
    return {
      rule,
      rule_file,
      running: true,
      soup: { density, seed: soup.seed || undefined, width: side, height: side },
    };
  }

  return (
    <Dialog title={t("create")} onClose={onClose}>
      <Form
        onSubmit={async () =>
          createWorld({ name: name.trim() || undefined, visibility, ...(await seed()) })
        }
      >
        <Choice
          label={t("startFrom")}
          value={source}
          options={SOURCES.map((each) => [each, t(`source.${each}`)])}
          onChange={setSource}
        />
        {source === "file" ? (
          <>
            <FileFields pattern={pattern} onChange={setPattern} />
            {pattern instanceof File && /\.zip$/i.test(pattern.name) && (
              <label class="field">
                {words("member")}
                <input
                  value={member}
                  placeholder={words("firstMember")}
                  onInput={(event) => setMember(event.currentTarget.value)}
                />
              </label>
            )}
            <RuleFileField file={ruleFile} onFile={setRuleFile} />
          </>
        ) : (
          <RuleFields
            rule={rule}
            side={soup.side}
            file={ruleFile}
            onFile={setRuleFile}
            onChange={setRule}
          />
        )}
        {source === "soup" && <SoupFields soup={soup} isBounded={isBounded} onChange={setSoup} />}
        <label class="field">
          {t("name")}
          <input
            value={name}
            maxLength={60}
            placeholder={t("untitled")}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <VisibilityChoice value={visibility} onChange={setVisibility} />
        <button class="primary">{t("createIt")}</button>
      </Form>
      {reader.picker}
    </Dialog>
  );
}
