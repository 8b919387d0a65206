/** The groups of fields in the form. */
import { t as common } from "../../i18n/common";
import { Choice } from "../../ui/Choice";
import { ClueChoices } from "../words/ClueChoices";
import { WordListField } from "../words/WordListField";
import { t } from "./messages";
import {
  canBeFull,
  isSizedByWords,
  LIST_NAMES,
  seamRows,
  styleOf,
  uncluedWords,
  usedLists,
  type ListName,
  type Order,
  type Readings,
} from "./order";

export interface SectionProps {
  order: Order;
  readings: Readings;
  change: (changes: Partial<Order>) => void;
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  /** In place of the number. */
  text?: string;
  onChange: (value: number) => void;
}

function Slider({ label, text, onChange, ...range }: SliderProps) {
  return (
    <label class="field slider">
      <span>
        {label} <b aria-hidden="true">{text ?? range.value}</b>
      </span>
      <input
        type="range"
        {...range}
        aria-valuetext={text}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

interface TickProps {
  label: string;
  hint: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

function Tick({ label, hint, checked, onChange }: TickProps) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        {label} <small>{hint}</small>
      </span>
    </label>
  );
}

/** The outline of the strip, with the edges that are joined upside down. */
function Outline({ length, width }: Order) {
  const lines = [
    ...Array.from({ length: length - 1 }, (_, x) => `M${x + 1} 0v${width}`),
    ...Array.from({ length: width - 1 }, (_, y) => `M0 ${y + 1}h${length}`),
  ];
  return (
    <svg class="outline" viewBox={`-1.5 -0.5 ${length + 3} ${width + 1}`} aria-hidden="true">
      <rect width={length} height={width} />
      <path d={lines.join("")} />
      <path class="joint" d={`M-0.7 ${width}V0m-0.4 0.6l0.4-0.6 0.4 0.6`} />
      <path class="joint" d={`M${length + 0.7} 0v${width}m-0.4-0.6l0.4 0.6 0.4-0.6`} />
    </svg>
  );
}

export function Basics({ order, change }: SectionProps) {
  const { length, width } = order;
  const text = isSizedByWords(order) ? t("automatic") : undefined;
  return (
    <>
      <Outline {...order} />
      <div class="pair">
        <Slider
          label={t("length")}
          value={length}
          text={text}
          min={6}
          max={40}
          onChange={(it) => change({ length: it, fitsWords: false })}
        />
        <Slider
          label={t("width")}
          value={width}
          text={text}
          min={3}
          max={15}
          onChange={(it) => change({ width: it, fitsWords: false })}
        />
      </div>
      <Choice
        label={t("difficulty")}
        value={order.difficulty}
        options={(["easy", "medium", "hard"] as const).map((it) => [it, t(it)] as const)}
        onChange={(difficulty) => change({ difficulty })}
      />
      <Choice
        label={t("language")}
        value={order.language}
        options={[
          ["en", "English"],
          ["zh", "中文"],
        ]}
        onChange={(language) => change({ language })}
      />
    </>
  );
}

export function Twists({ order, change }: SectionProps) {
  const seamWords = Math.min(order.seamWords, seamRows(order));
  return (
    <>
      <fieldset class="field" disabled={!canBeFull(order)}>
        <Choice
          label={t("style")}
          value={styleOf(order)}
          options={(["lattice", "full"] as const).map((it) => [it, t(it)] as const)}
          onChange={(style) => change({ style })}
          hint={t(canBeFull(order) ? `${order.style}.hint` : "full.needs")}
        />
      </fieldset>
      <Slider
        label={t("seamWords")}
        value={seamWords}
        text={seamWords ? undefined : t("automatic")}
        min={0}
        max={seamRows(order)}
        onChange={(it) => change({ seamWords: it })}
      />
      <Tick
        label={t("longWord")}
        hint={t("longWord.hint")}
        checked={order.longWord}
        onChange={(longWord) => change({ longWord })}
      />
      <Tick
        label={t("loopWord")}
        hint={t("loopWord.hint")}
        checked={order.loopWord}
        onChange={(loopWord) => change({ loopWord })}
      />
      <Choice
        label={t("bent")}
        value={order.bentEntries}
        options={[0, 1, 2, 3].map((n) => [n, n ? String(n) : t("none")] as const)}
        onChange={(bentEntries) => change({ bentEntries })}
        hint={t("bent.hint")}
      />
    </>
  );
}

export function OwnWords({ order, readings, change }: SectionProps) {
  const unclued = uncluedWords(readings);
  const unshown = Object.values(readings).reduce(
    (sum, { reading }) => sum + (reading ? reading.unclued - reading.unclued_words.length : 0),
    0,
  );
  const list = (name: ListName) => (
    <WordListField
      label={t(`field.${name}`)}
      list={order.lists[name]}
      state={readings[name]}
      onChange={(it) => change({ lists: { ...order.lists, [name]: it } })}
      onLanguage={(language) => change({ language })}
    />
  );
  return (
    <>
      {list("words")}
      {unclued.length > 0 && (
        <ClueChoices
          words={unclued}
          count={unclued.length + unshown}
          written={order.clues}
          onChange={(clues) => change({ clues })}
        />
      )}
      {usedLists(order).length > 0 && (
        <Tick
          label={t("fitsWords")}
          hint={t("fitsWords.hint")}
          checked={order.fitsWords}
          onChange={(fitsWords) => change({ fitsWords })}
        />
      )}
      <Choice
        label={t("wordsAs")}
        value={order.wordsAs}
        options={(["theme", "vocabulary"] as const).map((it) => [it, t(it)] as const)}
        onChange={(wordsAs) => change({ wordsAs })}
        hint={t(`${order.wordsAs}.hint`)}
      />
      <Tick
        label={t("keepAccents")}
        hint={t("keepAccents.hint")}
        checked={order.keepAccents}
        onChange={(keepAccents) => change({ keepAccents })}
      />
      <details>
        <summary>{t("separateLists")}</summary>
        <div class="stack">{LIST_NAMES.slice(1).map(list)}</div>
      </details>
    </>
  );
}

export function Extras({ order, change }: SectionProps) {
  return (
    <>
      <label class="field">
        {t("title")}
        <input
          maxLength={80}
          value={order.title}
          onInput={(event) => change({ title: event.currentTarget.value })}
        />
      </label>
      <Choice
        label={common("visibility")}
        value={order.visibility}
        options={(["public", "unlisted", "private"] as const).map(
          (it) => [it, common(`visibility.${it}`)] as const,
        )}
        onChange={(visibility) => change({ visibility })}
        hint={common(`visibility.${order.visibility}.hint`)}
      />
      <label class="field">
        {t("seed")}
        <input
          maxLength={100}
          autocapitalize="off"
          value={order.seed}
          onInput={(event) => change({ seed: event.currentTarget.value })}
        />
        <small>{t("seed.hint")}</small>
      </label>
    </>
  );
}
