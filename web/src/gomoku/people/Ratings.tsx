/** A player's rating under each rule set, and the graph of one. */
import { useState } from "preact/hooks";
import { useResource } from "../../net/resource";
import type { Answer, Schemas } from "../../net/types";
import { RULES } from "../lobby/TermsFields";
import { t as word } from "../messages";
import { t } from "./messages";
import { dateText, ratingText } from "./words";

type Day = Answer<"getRatingHistory">["items"][number];

const FIRST_RATING = 1500;
const DAY_MS = 86400000;
const GRID_STEPS = [25, 50, 100, 200, 500];
const MOST_GRID_STEPS = 4;

/** `days` is not empty. The line starts where every rating does, on the day before the first. */
function Graph({ days, label }: { days: Day[]; label: string }) {
  const startMs = (days[0]?.at_ms ?? 0) - DAY_MS;
  const endMs = days.at(-1)?.at_ms ?? 0;
  const points = [{ at_ms: startMs, rating: FIRST_RATING }, ...days];
  const ratings = points.map(({ rating }) => rating);
  const [least, most] = [Math.min(...ratings) - 1, Math.max(...ratings) + 1];
  const step = GRID_STEPS.find((each) => most - least <= each * MOST_GRID_STEPS) ?? 1000;
  const [bottom, top] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const x = (timeMs: number): number => (100 * (timeMs - startMs)) / (endMs - startMs);
  const y = (rating: number): number => (100 * (top - rating)) / (top - bottom);
  const levels = Array.from({ length: (top - bottom) / step + 1 }, (_, i) => bottom + i * step);
  return (
    <figure class="rating-graph">
      <svg role="img" aria-label={label}>
        {levels.map((level) => (
          <>
            <line x2="100%" y1={`${y(level)}%`} y2={`${y(level)}%`} />
            <text x={-8} y={`${y(level)}%`}>
              {level}
            </text>
          </>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polyline points={points.map((it) => `${x(it.at_ms)},${y(it.rating)}`).join(" ")} />
        </svg>
        {days.map((day) => (
          <circle cx={`${x(day.at_ms)}%`} cy={`${y(day.rating)}%`} r={4}>
            <title>{`${dateText(day.at_ms, "UTC")}: ${ratingText(day)}`}</title>
          </circle>
        ))}
      </svg>
      <figcaption class="row between">
        <small>{dateText(startMs, "UTC")}</small>
        <small>{dateText(endMs, "UTC")}</small>
      </figcaption>
    </figure>
  );
}

export function Ratings({ profile: { id, ratings } }: { profile: Schemas["Profile"] }) {
  const gamesOf = (each: Day["rule"]): number => ratings[each].games ?? 0;
  const [rule, setRule] = useState(
    RULES.reduce((best, each) => (gamesOf(each) > gamesOf(best) ? each : best)),
  );
  const history = useResource<Answer<"getRatingHistory">>(`players/${id}/ratings`).value;
  const days = history?.items.filter((day) => day.rule === rule) ?? [];
  const ends = { first: FIRST_RATING, last: ratingText(ratings[rule]) };
  return (
    <section class="panel stack" aria-label={t("rating")}>
      <div class="rating-tiles">
        {RULES.map((each) => (
          <button aria-pressed={each === rule} onClick={() => setRule(each)}>
            <span>{word(`rule.${each}`)}</span>
            <strong class="digits">
              {gamesOf(each) ? ratingText(ratings[each]) : t("unrated")}
            </strong>
            <small>{t("gameCount", { n: gamesOf(each) })}</small>
          </button>
        ))}
      </div>
      {days.length > 0 && (
        <Graph days={days} label={t("graph", { rule: word(`rule.${rule}`), ...ends })} />
      )}
      {days.length > 0 && ratings[rule].provisional && <small>{t("provisional")}</small>}
    </section>
  );
}
