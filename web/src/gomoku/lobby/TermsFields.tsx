/** The fields of a form that sets a match's terms. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { standing } from "../../net/session";
import { Choice } from "../../ui/Choice";
import { useStore } from "../../ui/store";
import { t as word } from "../messages";
import type { Opening, Terms, TimeControl } from "../types";
import { t } from "./messages";

const DAYS = [1, 2, 3, 5, 7, 10, 14];
export const RULES = ["renju", "freestyle", "standard"] as const;
const FOULS = ["block", "lose", "claim"] as const;
export const OPENINGS: Opening[] = ["center", "free", "swap2", "soosyrv8", "taraguchi10"];
const CENTRELESS_OPENINGS: Opening[] = ["free", "swap2"];
const SIZES = Array.from({ length: 12 }, (_, i) => 9 + i);

const BYOYOMI: TimeControl = { main_s: 1200, byoyomi_s: 60, periods: 1, increment_s: 0 };

export function withIncrement(minutes: number, increment_s: number): TimeControl {
  return { main_s: minutes * 60, byoyomi_s: 0, periods: 0, increment_s };
}

export function withDays(days_per_move: number): TimeControl {
  return { main_s: 0, byoyomi_s: days_per_move * 86400, periods: 1, increment_s: 0, days_per_move };
}

export function usualTerms(): Terms {
  return { rule: "renju", size: 15, fouls: "block", opening: "center", clock: BYOYOMI };
}

/** Changes whatever an earlier choice has ruled out. */
function reconcile(terms: Terms): Terms {
  const size = terms.rule === "renju" ? 15 : terms.size;
  const fits = size % 2 || CENTRELESS_OPENINGS.includes(terms.opening);
  return { ...terms, size, opening: fits ? terms.opening : "free" };
}

function NumberField(props: {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}) {
  const { label, value, min, max, onChange } = props;
  return (
    <label class="field grow">
      {label}
      <input
        type="number"
        inputMode="numeric"
        required
        {...{ min, max }}
        defaultValue={value}
        onInput={({ currentTarget }) =>
          currentTarget.validity.valid && onChange(currentTarget.valueAsNumber)
        }
      />
    </label>
  );
}

function ClockFields({
  clock,
  onChange,
}: {
  clock: TimeControl | null;
  onChange: (clock: TimeControl | null) => void;
}) {
  const presets = {
    none: null,
    byoyomi: BYOYOMI,
    increment: withIncrement(10, 5),
    days: withDays(3),
  };
  const kind = !clock
    ? "none"
    : clock.days_per_move
      ? "days"
      : clock.periods
        ? "byoyomi"
        : "increment";
  const field = (
    label: string,
    name: Exclude<keyof TimeControl, "days_per_move">,
    min: number,
    max: number,
    unit = 1,
  ) =>
    clock && (
      <NumberField
        key={kind + name}
        {...{ label, min, max }}
        value={clock[name] / unit}
        onChange={(value) => onChange({ ...clock, [name]: value * unit })}
      />
    );
  return (
    <>
      <Choice<keyof typeof presets>
        label={word("clock")}
        value={kind}
        options={[
          ["none", word("noClock")],
          ["byoyomi", t("byoyomi")],
          ["increment", t("increment")],
          ["days", t("correspondence")],
        ]}
        onChange={(chosen) => onChange(presets[chosen])}
      />
      {clock?.days_per_move && (
        <Choice
          label={t("daysPerMove")}
          value={clock.days_per_move}
          options={DAYS.map((days) => [days, String(days)])}
          onChange={(days) => onChange(withDays(days))}
        />
      )}
      {clock && kind !== "days" && (
        <div class="row bottom">
          {field(t("mainMinutes"), "main_s", clock.periods ? 0 : 1, 600, 60)}
          {kind === "byoyomi" && field(t("periodSeconds"), "byoyomi_s", 5, 3600)}
          {kind === "byoyomi" && field(t("periods"), "periods", 1, 30)}
          {kind === "increment" && field(t("incrementSeconds"), "increment_s", 0, 600)}
        </div>
      )}
    </>
  );
}

interface FieldsProps {
  terms: Terms;
  change: (change: Partial<Terms>) => void;
}

function GameFields({ terms, change }: FieldsProps) {
  const { size, opening } = terms;
  return (
    <div class="field">
      <div class="row">
        <label class="field grow">
          {word("opening")}
          <select
            value={opening}
            onChange={(event) => change({ opening: event.currentTarget.value as Opening })}
          >
            {(size % 2 ? OPENINGS : CENTRELESS_OPENINGS).map((name) => (
              <option key={name} value={name}>
                {word(`opening.${name}`)}
              </option>
            ))}
          </select>
        </label>
        <label class="field grow">
          {word("size")}
          <select
            value={size}
            disabled={terms.rule === "renju"}
            onChange={(event) => change({ size: Number(event.currentTarget.value) })}
          >
            {SIZES.map((side) => (
              <option value={side}>{`${side}×${side}`}</option>
            ))}
          </select>
        </label>
      </div>
      <small>{word(`opening.${opening}.hint`)}</small>
    </div>
  );
}

export function useMayBeRated(): boolean {
  const { login, managed } = useStore(standing) ?? {};
  return Boolean(login ?? managed);
}

export function RatedChoice(props: { value: boolean; onChange: (rated: boolean) => void }) {
  return (
    <Choice
      label={word("mode")}
      options={[
        [false, word("casual")],
        [true, word("rated")],
      ]}
      hint={props.value ? t("ratedHint") : undefined}
      {...props}
    />
  );
}

interface TermsFieldsProps {
  /** A `position` settles the rules, the board and the opening. */
  terms: Terms;
  onChange: (terms: Terms) => void;
  offersRated?: boolean;
  /** Fields to go before the clock. */
  children?: ComponentChildren;
  /** Fields to fold away with the fouls. */
  more?: ComponentChildren;
}

export function TermsFields({ terms, onChange, offersRated, children, more }: TermsFieldsProps) {
  const [hasUnusualFouls] = useState(terms.fouls !== "block");
  const change = (part: Partial<Terms>): void => onChange(reconcile({ ...terms, ...part }));
  return (
    <>
      {!terms.position && (
        <>
          <Choice
            label={word("rule")}
            value={terms.rule}
            options={RULES.map((rule) => [rule, word(`rule.${rule}`)])}
            hint={word(`rule.${terms.rule}.hint`)}
            onChange={(rule) => change({ rule })}
          />
          <GameFields terms={terms} change={change} />
        </>
      )}
      {children}
      <ClockFields clock={terms.clock} onChange={(clock) => change({ clock })} />
      {offersRated && (
        <RatedChoice value={terms.rated ?? false} onChange={(rated) => change({ rated })} />
      )}
      <details open={hasUnusualFouls} hidden={!more && terms.rule !== "renju"}>
        <summary>{more ? t("moreOptions") : word("fouls")}</summary>
        <div class="stack">
          {terms.rule === "renju" && (
            <Choice
              label={word("fouls")}
              value={terms.fouls}
              options={FOULS.map((fouls) => [fouls, word(`fouls.${fouls}`)])}
              hint={word(`fouls.${terms.fouls}.hint`)}
              onChange={(fouls) => change({ fouls })}
            />
          )}
          {more}
        </div>
      </details>
    </>
  );
}
