/** The archive of daily puzzles. The chosen day and language are in the address. */
import { navigate, useTitle } from "../../app/router";
import { language as pageLanguage } from "../../i18n";
import { Choice } from "../../ui/Choice";
import { Action } from "../../ui/Form";
import { Loading } from "../../ui/Notice";
import { openDaily, today } from "../start";
import { formatDuration } from "../wording";
import { Calendar } from "./Calendar";
import { formatDate, formatWeekday } from "./dates";
import { Fastest } from "./Fastest";
import { t } from "./messages";
import { archivePath, recordOf, shareText, stateOf, useArchive, type Archive } from "./record";
import { Sharing } from "./Result";
import "./daily.css";

const LANGUAGES = [
  ["en", "English"],
  ["zh", "中文"],
] as const;

function Day({ archive, date, language }: { archive: Archive; date: string; language: string }) {
  const record = recordOf(archive, date);
  const state = stateOf(record);
  return (
    <section class="panel stack">
      <h2>{formatDate(date, { dateStyle: "full" })}</h2>
      {record?.solve ? (
        <Sharing text={shareText(archive, record, language)} />
      ) : (
        <p class="muted">{t(date < today() ? "day.past" : "day.current")}</p>
      )}
      <Action
        class={record?.solve ? undefined : "primary"}
        onClick={() => openDaily(date, language)}
      >
        {t(state === "new" ? "start" : state === "started" ? "continue" : "review")}
      </Action>
    </section>
  );
}

function Times({ weekdays }: Pick<Archive, "weekdays">) {
  const show = (durationMs?: number) =>
    durationMs === undefined ? "–" : formatDuration(durationMs);
  return (
    <section class="panel stack">
      <h2>{t("times")}</h2>
      <table class="digits daily-times">
        <thead>
          <tr>
            <td />
            <th>{t("solves")}</th>
            <th>{t("best")}</th>
            <th>{t("mean")}</th>
          </tr>
        </thead>
        <tbody>
          {weekdays.map(({ solves, best_ms, mean_ms }, weekday) => (
            <tr>
              <th scope="row">{formatWeekday(weekday, "long")}</th>
              <td>{solves}</td>
              <td>{show(best_ms)}</td>
              <td>{show(mean_ms)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Record({ wanted, language }: { wanted: string; language: string }) {
  const { value: archive, error, reload } = useArchive(language);
  if (!archive) return <Loading error={error} />;
  const isDate = new Date(wanted).toJSON()?.slice(0, 10) === wanted;
  const isKept = isDate && wanted >= archive.first_date && wanted <= archive.last_date;
  const date = isKept ? wanted : today();
  const totals = [
    ["streak", archive.streak.current],
    ["longest", archive.streak.longest],
    ["solves", archive.solves],
  ] as const;
  return (
    <>
      {!isKept && <p class="problem">{t("notKept")}</p>}
      <dl class="panel daily-totals">
        {totals.map(([name, count]) => (
          <div>
            <dt>{t(name)}</dt>
            <dd class="digits">{count}</dd>
          </div>
        ))}
      </dl>
      <div class="columns daily-columns">
        <Calendar
          archive={archive}
          chosen={date}
          onChoose={(chosen) => navigate(archivePath(chosen, language), { replace: true })}
        />
        <Day archive={archive} date={date} language={language} />
        <Fastest key={date} {...{ date, language }} isListed={archive.listed} onChange={reload} />
        <Times weekdays={archive.weekdays} />
      </div>
    </>
  );
}

export function DailyPage({ query }: { query: URLSearchParams }) {
  const wanted = query.get("date") ?? today();
  const language =
    LANGUAGES.find(([code]) => code === query.get("language"))?.[0] ?? pageLanguage.value;
  useTitle(t("title"));
  return (
    <div class="page narrow daily">
      <div class="row between wrap bottom">
        <div>
          <h1>{t("title")}</h1>
          <p class="muted">{t("pitch")}</p>
        </div>
        <Choice
          label={t("language")}
          value={language}
          options={LANGUAGES}
          onChange={(chosen) => navigate(archivePath(wanted, chosen), { replace: true })}
        />
      </div>
      <Record key={language} wanted={wanted} language={language} />
    </div>
  );
}
