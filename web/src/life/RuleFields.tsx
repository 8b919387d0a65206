import { useState } from "preact/hooks";
import { t } from "./messages";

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
] as const;

const SPACES = [
  ["unbounded", ""],
  ["plane", "P"],
  ["torus", "T"],
  ["klein", "K"],
  ["cross", "C"],
  ["mobius", "M"],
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
}

export function ruleName(rule: string): string {
  const base = rule.split(":")[0] ?? "";
  const named = NAMED_RULES.find(([, text]) => text === base);
  return named ? t(`rule.${named[0]}`) : base;
}

/** A rule as text, with menus that write the well-known ones and the spaces into it. */
export function RuleFields({ rule, side = "", onChange }: RuleFieldsProps) {
  const [base = "", suffix = ""] = rule.split(":");
  const [lastSize, setLastSize] = useState(DEFAULT_SIZE);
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
            value={NAMED_RULES.some(([, text]) => text === base) ? base : ""}
            onChange={(event) => onChange(event.currentTarget.value + (suffix && `:${suffix}`))}
          >
            {NAMED_RULES.map(([name, text]) => (
              <option value={text}>{t(`rule.${name}`)}</option>
            ))}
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
    </>
  );
}
