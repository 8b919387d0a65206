/** Making a tournament, and changing its settings. */
import { useState } from "preact/hooks";
import { navigate } from "../app/router";
import { TermsFields, usualTerms } from "../gomoku/lobby/TermsFields";
import { post } from "../net/api";
import type { Visibility } from "../net/types";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { VisibilityChoice } from "../ui/Share";
import { TextField } from "../ui/TextField";
import { t } from "./messages";
import type { Tournament, TournamentProps } from "./types";

const SYSTEMS = ["swiss", "round_robin"] as const;
const USUAL_PAUSE_S = 120;
const MONTH_MINUTES = 30 * 24 * 60;

/** As a request has them. Null leaves one to the server, or to the organiser's hand. */
interface SettingsRequest {
  name: string;
  rounds: number | null;
  starts_at_ms: number | null;
  pause_s: number | null;
  no_show_s: number | null;
  late_entry: boolean;
}

interface FieldsProps {
  settings: SettingsRequest;
  change: (change: Partial<SettingsRequest>) => void;
}

interface AmountProps {
  label: string;
  value: number | null;
  /** Of `value`, in one of what is typed. */
  unit?: number;
  min: number;
  max: number;
  required?: boolean;
  onChange: (value: number | null) => void;
}

function Amount({ label, value, unit = 1, onChange, ...limits }: AmountProps) {
  return (
    <label class="field grow">
      {label}
      <input
        {...limits}
        type="number"
        step={unit === 1 ? 1 : "any"}
        placeholder={limits.required ? undefined : t("automatic")}
        defaultValue={value === null ? "" : +(value / unit).toFixed(2)}
        onInput={({ currentTarget: { value: text } }) =>
          text ? onChange(Math.round(Number(text) * unit)) : limits.required || onChange(null)
        }
      />
    </label>
  );
}

/** As a field of local dates and times has it. */
function localTime(timeMs: number): string {
  return new Date(timeMs - new Date(timeMs).getTimezoneOffset() * 60000).toISOString().slice(0, 16);
}

function TimingFields({ settings, change, hasStarted }: FieldsProps & { hasStarted?: boolean }) {
  const { starts_at_ms, pause_s } = settings;
  const isTimed = pause_s !== null || (starts_at_ms !== null && !hasStarted);
  return (
    <>
      <Choice
        label={t("timing")}
        value={isTimed}
        options={[
          [false, t("byHand")],
          [true, t("byTimer")],
        ]}
        onChange={(timed) => change({ pause_s: timed ? USUAL_PAUSE_S : null, starts_at_ms: null })}
      />
      {isTimed && !hasStarted && (
        <label class="field">
          {t("startsAt")}
          <input
            type="datetime-local"
            defaultValue={starts_at_ms === null ? "" : localTime(starts_at_ms)}
            onInput={({ currentTarget: { value } }) =>
              change({ starts_at_ms: value ? new Date(value).getTime() : null })
            }
          />
        </label>
      )}
      {isTimed && (
        <Amount
          label={t("pause")}
          value={pause_s}
          unit={60}
          min={0}
          max={MONTH_MINUTES}
          required
          onChange={(seconds) => change({ pause_s: seconds })}
        />
      )}
    </>
  );
}

function EntryFields({ settings, change, isDecided }: FieldsProps & { isDecided?: boolean }) {
  return (
    <>
      <div class="field">
        <Amount
          label={t("noShow")}
          value={settings.no_show_s}
          unit={60}
          min={0.01}
          max={MONTH_MINUTES}
          required={isDecided}
          onChange={(no_show_s) => change({ no_show_s })}
        />
        <small>{t("noShowHint")}</small>
      </div>
      <label class="row">
        <input
          type="checkbox"
          checked={settings.late_entry}
          onChange={(event) => change({ late_entry: event.currentTarget.checked })}
        />
        {t("lateEntry")}
      </label>
    </>
  );
}

function NameField({ settings, change }: FieldsProps) {
  return (
    <TextField
      label={t("name")}
      value={settings.name}
      maxLength={80}
      onInput={(name) => change({ name })}
    />
  );
}

function RoundsField({ settings, change, begun = 0 }: FieldsProps & { begun?: number }) {
  return (
    <Amount
      label={t("rounds")}
      value={settings.rounds}
      min={Math.max(begun, 1)}
      max={50}
      required={begun > 0}
      onChange={(rounds) => change({ rounds })}
    />
  );
}

function useSettings(first: SettingsRequest): FieldsProps {
  const [settings, setSettings] = useState(first);
  return { settings, change: (part) => setSettings({ ...settings, ...part }) };
}

export function NewTournament({ onClose }: { onClose: () => void }) {
  const fields = useSettings({
    name: "",
    rounds: null,
    starts_at_ms: null,
    pause_s: null,
    no_show_s: null,
    late_entry: true,
  });
  const [system, setSystem] = useState<Tournament["system"]>("swiss");
  const [terms, setTerms] = useState(usualTerms);
  const [moves, setMoves] = useState("");
  const [visibility, setVisibility] = useState<Visibility>("unlisted");
  async function submit(): Promise<void> {
    const rounds = system === "swiss" ? fields.settings.rounds : null;
    const position = moves.toLowerCase().match(/pass|[a-z]\d+|[^\s,]+/g);
    const start = position && { position, opening: "free" };
    const request = {
      ...fields.settings,
      rounds,
      system,
      terms: { ...terms, ...start },
      visibility,
    };
    navigate(`tournaments/${(await post<Tournament>("tournaments", request)).id}`);
  }
  const more = <VisibilityChoice value={visibility} onChange={setVisibility} />;
  return (
    <Dialog title={t("new")} onClose={onClose}>
      <Form onSubmit={submit}>
        <NameField {...fields} />
        <Choice
          label={t("system")}
          value={system}
          options={SYSTEMS.map((name) => [name, t(`system.${name}`)])}
          hint={t(`system.${system}.hint`)}
          onChange={setSystem}
        />
        {system === "swiss" && <RoundsField {...fields} />}
        <TimingFields {...fields} />
        <EntryFields {...fields} />
        <TermsFields terms={terms} onChange={setTerms} offersRated more={more}>
          <TextField label={t("position")} value={moves} optional onInput={setMoves} />
        </TermsFields>
        <button class="primary">{t("create")}</button>
      </Form>
    </Dialog>
  );
}

export function SettingsDialog(props: TournamentProps & { onClose: () => void }) {
  const { room, tournament, onClose } = props;
  const { name, round_limit, starts_at_ms, pause_s, no_show_s, late_entry } = tournament;
  const [first] = useState({
    name,
    rounds: round_limit,
    starts_at_ms,
    pause_s,
    no_show_s,
    late_entry,
  });
  const fields = useSettings(first);
  const begun = tournament.rounds.length;
  // Only what was changed here, since the tournament may have moved on meanwhile.
  const changes = Object.entries(fields.settings).filter(
    ([key, value]) => value !== first[key as keyof typeof first],
  );
  return (
    <Dialog title={t("settings")} onClose={onClose}>
      <Form onSubmit={() => room.command("configure", Object.fromEntries(changes)).then(onClose)}>
        <NameField {...fields} />
        {tournament.status !== "over" && (
          <>
            {tournament.system === "swiss" && <RoundsField {...fields} begun={begun} />}
            <TimingFields {...fields} hasStarted={begun > 0} />
            <EntryFields {...fields} isDecided />
          </>
        )}
        <button class="primary">{t("save")}</button>
      </Form>
    </Dialog>
  );
}
