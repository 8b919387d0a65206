import { useEffect, useState } from "preact/hooks";
import { get } from "../net/api";
import type { Answer } from "../net/types";
import { useTextReader } from "../ui/EncodingPicker";
import { toastError } from "../ui/toast";
import { t } from "./messages";
import { t as words } from "./ruleMessages";

const NAMED_RULES = [
  ["life", "B3/S23"],
  ["highLife", "B36/S23"],
  ["dayAndNight", "B3678/S34678"],
  ["seeds", "B2/S"],
  ["maze", "B3/S12345"],
  ["diamoeba", "B35678/S5678"],
  ["brain", "/2/3"],
  ["starWars", "345/2/4"],
  ["hexagonal", "B2/S34H"],
  ["history", "LifeHistory"],
  ["super", "LifeSuper"],
  ["quadLife", "QuadLife"],
  ["wireWorld", "WireWorld"],
  ["ant", "Langtons-Ant"],
  ["vonNeumann", "JvN29"],
  ["bugs", "R5,C0,M1,S34..58,B34..45,NM"],
  ["wolfram", "W110"],
] as const;

const SPACES = [
  ["unbounded", ""],
  ["plane", "P"],
  ["torus", "T"],
  ["klein", "K"],
  ["cross", "C"],
  ["mobius", "M"],
  ["sphere", "S"],
] as const;

const DEFAULT_SIZE = "200,120";

/** "width,height" from a space's suffix or from what someone typed, where one number is a square. */
function sizeIn(text: string): string | undefined {
  const [, width, height = width] =
    /^[a-z]?\s*(\d+)\*?(?:\s*[,x×*\s]\s*(\d+)\*?)?\s*$/i.exec(text.normalize("NFKC")) ?? [];
  return width && `${width},${height}`;
}

/** Keeps which side of a Klein bottle is twisted. */
function suffixOf(letter: string, size: string, before: string): string {
  if (letter === "S") return letter + size.replace(/,.*/, "");
  if (letter !== "K") return letter + size;
  return `K${before.endsWith("*") ? `${size}*` : size.replace(",", "*,")}`;
}

function SizeField({ suffix, onChange }: { suffix: string; onChange: (suffix: string) => void }) {
  const [typed, setTyped] = useState<string>();
  function type(text: string): void {
    const size = sizeIn(text);
    setTyped(text);
    if (size) onChange(suffixOf(suffix.charAt(0).toUpperCase(), size, suffix));
  }
  const isValid = typed === undefined || !!sizeIn(typed);
  return (
    <label class="field">
      {t("sizeInCells")}
      <input
        ref={(input) => input?.setCustomValidity(isValid ? "" : t("sizeHint"))}
        value={typed ?? (sizeIn(suffix) ?? suffix.slice(1)).replace(",", " × ")}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => isValid && setTyped(undefined)}
      />
      <small>{t("sizeHint")}</small>
    </label>
  );
}

interface RuleFieldsProps {
  rule: string;
  /** The size that a space gets when it is chosen, if someone has already typed one. */
  side?: string;
  onChange: (rule: string) => void;
  /** The text of a rule file that goes with it, or "". */
  file: string;
  onFile: (file: string) => void;
}

function nameOfRuleFile(file: string): string | undefined {
  return /^\s*@RULE[ \t]+(\S+)/m.exec(file)?.[1];
}

export function RuleFileField({ file, onFile }: Pick<RuleFieldsProps, "file" | "onFile">) {
  const reader = useTextReader();
  async function open(chosen: File): Promise<void> {
    onFile((await reader.read(new Uint8Array(await chosen.arrayBuffer()))) ?? file);
  }
  return (
    <details>
      <summary>{words("ruleFile")}</summary>
      <div class="stack">
        <label class="button life-file">
          <input
            class="unseen"
            type="file"
            onChange={({ currentTarget: { files } }) =>
              void (files?.[0] && open(files[0]).catch(toastError))
            }
          />
          {words("chooseRuleFile")}
        </label>
        <label class="field">
          {words("pasteRuleFile")}
          <textarea
            class="life-code"
            rows={4}
            spellcheck={false}
            value={file}
            onInput={(event) => onFile(event.currentTarget.value)}
          />
        </label>
      </div>
      {reader.picker}
    </details>
  );
}

/** Those of the server's rule files that have no name of ours. Without them the menu is shorter. */
function useServerRules(): string[] {
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => {
    get<Answer<"listLifeRules">>("life/rules").then(
      ({ items }) => setNames(items.map(({ name }) => name)),
      () => undefined,
    );
  }, []);
  return names.filter((name) => !NAMED_RULES.some(([, text]) => text === name));
}

export function ruleName(rule: string): string {
  const base = rule.split(":")[0] ?? "";
  const named = NAMED_RULES.find(([, text]) => text === base);
  return named ? t(`rule.${named[0]}`) : base;
}

/** A rule as text, with menus that write the well-known ones and the spaces into it. */
export function RuleFields({ rule, side = "", file, ...props }: RuleFieldsProps) {
  const serverRules = useServerRules();
  const [base = "", suffix = ""] = rule.split(":");
  const [lastSize, setLastSize] = useState(DEFAULT_SIZE);
  const isListed = serverRules.includes(base) || NAMED_RULES.some(([, text]) => text === base);
  function onChange(text: string): void {
    if (text.split(":")[0] !== base && nameOfRuleFile(file) === base) props.onFile("");
    props.onChange(text);
  }
  function takeFile(text: string): void {
    const name = nameOfRuleFile(text);
    props.onFile(text);
    if (name) props.onChange(name + (suffix && `:${suffix}`));
  }
  function chooseSpace(letter: string): void {
    const size = sizeIn(suffix) ?? sizeIn(side) ?? lastSize;
    setLastSize(size);
    onChange(letter ? `${base}:${suffixOf(letter, size, "")}` : base);
  }
  return (
    <>
      <div class="life-pair">
        <label class="field">
          {t("rule")}
          <select
            value={isListed ? base : ""}
            onChange={(event) => onChange(event.currentTarget.value + (suffix && `:${suffix}`))}
          >
            {NAMED_RULES.map(([name, text]) => (
              <option value={text}>{t(`rule.${name}`)}</option>
            ))}
            <optgroup label={words("serverRules")}>
              {serverRules.map((name) => (
                <option value={name}>{name}</option>
              ))}
            </optgroup>
            <option value="" disabled>
              {t("rule.other")}
            </option>
          </select>
        </label>
        <label class="field">
          {t("space")}
          <select
            value={suffix.charAt(0).toUpperCase()}
            onChange={(event) => chooseSpace(event.currentTarget.value)}
          >
            {SPACES.map(([name, letter]) => (
              <option value={letter}>{t(`space.${name}`)}</option>
            ))}
          </select>
        </label>
      </div>
      {suffix && <SizeField suffix={suffix} onChange={(it) => onChange(`${base}:${it}`)} />}
      <label class="field">
        {t("ruleText")}
        <input
          class="life-code"
          required
          value={rule}
          spellcheck={false}
          autocapitalize="off"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        <small>{t("ruleHint")}</small>
      </label>
      <RuleFileField file={file} onFile={takeFile} />
    </>
  );
}
