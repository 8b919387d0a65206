import { useState } from "preact/hooks";
import { IconButton } from "../../ui/Icon";
import { today } from "../start";
import { addMonths, datesOf, formatDate, formatWeekday, monthOf, weekdayOf } from "./dates";
import { t } from "./messages";
import { recordOf, stateOf, type Archive } from "./record";

const SIGNS = { new: "", started: "…", solved: "✓", streak: "★" };

interface CalendarProps {
  archive: Archive;
  chosen: string;
  onChoose: (date: string) => void;
}

/** Choosing a day opens no puzzle, and so starts no clock. */
export function Calendar({ archive, chosen, onChoose }: CalendarProps) {
  const [month, setMonth] = useState(monthOf(chosen));
  const last = chosen > today() ? chosen : today();
  return (
    <section class="panel stack">
      <div class="row between">
        <IconButton
          name="back"
          label={t("previousMonth")}
          disabled={month <= monthOf(archive.first_date)}
          onClick={() => setMonth(addMonths(month, -1))}
        />
        <h2 aria-live="polite">{formatDate(`${month}-01`, { year: "numeric", month: "long" })}</h2>
        <IconButton
          name="forward"
          label={t("nextMonth")}
          disabled={month >= monthOf(last)}
          onClick={() => setMonth(addMonths(month, 1))}
        />
      </div>
      <div class="daily-calendar">
        {archive.weekdays.map((_, weekday) => (
          <small aria-hidden="true">{formatWeekday(weekday, "narrow")}</small>
        ))}
        {datesOf(month).map((date) => {
          const state = stateOf(recordOf(archive, date));
          return (
            <button
              key={date}
              class={`digits is-${state}`}
              style={{ gridColumn: weekdayOf(date) + 1 }}
              aria-label={`${formatDate(date, { dateStyle: "full" })}: ${t(`state.${state}`)}`}
              aria-pressed={date === chosen}
              aria-current={date === today() ? "date" : undefined}
              disabled={date < archive.first_date || date > last}
              onClick={() => onChoose(date)}
            >
              {Number(date.slice(8))}
              <span>{SIGNS[state]}</span>
            </button>
          );
        })}
      </div>
      <small class="daily-legend">
        {(["streak", "solved", "started"] as const).map((state) => (
          <span>
            {SIGNS[state]} {t(`state.${state}`)}
          </span>
        ))}
      </small>
    </section>
  );
}
