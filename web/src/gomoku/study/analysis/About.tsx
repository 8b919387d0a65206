/** What a record says of its game, and what its import says of the record. */
import { t as common } from "../../../i18n/common";
import { IconButton } from "../../../ui/Icon";
import { t } from "./messages";
import { noteText } from "./records";
import { propertiesAt, setupOf, type Study } from "./study";

const NAMED = [
  "GN",
  "EV",
  "RO",
  "PC",
  "BR",
  "WR",
  "RU",
  "ON",
  "AN",
  "SO",
  "US",
  "CP",
  "GC",
] as const;

export function About({ study }: { study: Study }) {
  const { date = "", result = "" } = study.facts;
  const properties = propertiesAt(study, setupOf(study));
  const valueOf = (name: string) =>
    properties
      .find((it) => it.name === name)
      ?.values.join(" ")
      .trim();
  const rows = [
    [t("about.DT"), date],
    [t("about.RE"), result],
    ...NAMED.map((name) => [t(`about.${name}`), valueOf(name)]),
  ].filter(([, value]) => value);
  if (!rows.length) return null;
  return (
    <details class="panel study-about">
      <summary>{t("about")}</summary>
      <dl>
        {rows.map(([label, value]) => (
          <>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </>
        ))}
      </dl>
    </details>
  );
}

export function ImportNotes({ study, onChange }: { study: Study; onChange: (to: Study) => void }) {
  if (!study.notes?.length) return null;
  return (
    <div class="study-notice row" role="status">
      <ul class="grow">
        {study.notes.map((note) => (
          <li>{noteText(note)}</li>
        ))}
      </ul>
      <IconButton
        name="close"
        label={common("close")}
        onClick={() => onChange({ ...study, notes: [] })}
      />
    </div>
  );
}
