/** What a profile's lists and counts are narrowed by. It lives in the address, so links keep it. */
import { navigate, place } from "../../app/router";
import type { Answer } from "../../net/types";
import { markedName } from "../../ui/PlayerName";
import { RULES } from "../lobby/TermsFields";
import { t as word } from "../messages";
import { t } from "./messages";
import { openingText } from "./words";

const CHOICES = ["rule", "color", "result", "rated", "opening", "opponent"] as const;

export function setFilter(name: string, value: string): void {
  const query = new URLSearchParams(place.value.query);
  if (value) query.set(name, value);
  else query.delete(name);
  navigate(`${place.value.path.join("/")}?${query.toString()}`, { replace: true });
}

/** The API's parameters for a page's own. Dates are the visitor's, and include both ends. */
export function apiFilters(query: URLSearchParams): string {
  const filters = new URLSearchParams();
  for (const name of CHOICES) if (query.get(name)) filters.set(name, query.get(name) ?? "");
  for (const [name, time] of Object.entries({ since: "00:00", until: "24:00" })) {
    const timeMs = Date.parse(`${query.get(name)}T${time}`);
    if (!isNaN(timeMs)) filters.set(`${name}_ms`, String(Math.max(timeMs, 0)));
  }
  return filters.toString();
}

interface FiltersProps {
  query: URLSearchParams;
  /** Of all the matches, for the openings and opponents to choose from. */
  results?: Answer<"getResults">;
}

export function Filters({ query, results }: FiltersProps) {
  const select = (name: (typeof CHOICES)[number], label: string, options: string[][]) => (
    <label class="field">
      {label}
      <select
        value={query.get(name) ?? ""}
        onChange={(event) => setFilter(name, event.currentTarget.value)}
      >
        {[["", t("any")], ...options].map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
  const rules = RULES.map((rule) => [rule, word(`rule.${rule}`)]);
  const colors = (["black", "white"] as const).map((color) => [color, word(color)]);
  const outcomes = (["win", "draw", "loss"] as const).map((outcome) => [outcome, t(outcome)]);
  const modes = Object.entries({ true: word("rated"), false: word("casual") });
  const openings = Object.keys(results?.openings ?? {}).map((key) => [key, openingText(key)]);
  const rivals = results?.opponents.map(({ player }) => [player.id, markedName(player)]) ?? [];
  return (
    <div class="profile-filters">
      {select("rule", word("rule"), rules)}
      {select("color", t("color"), colors)}
      {select("result", t("result"), outcomes)}
      {select("rated", word("mode"), modes)}
      {select("opening", word("opening"), openings)}
      {select("opponent", t("opponent"), [...rivals, ["ai", t("ai")]])}
      {(["since", "until"] as const).map((name) => (
        <label class="field">
          {t(name)}
          <input
            type="date"
            value={query.get(name) ?? ""}
            onChange={(event) => setFilter(name, event.currentTarget.value)}
          />
        </label>
      ))}
    </div>
  );
}
