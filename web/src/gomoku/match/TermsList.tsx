import { t as word } from "../messages";
import type { Match } from "../types";
import { clockText } from "../words";
import { openingName } from "./openingNames";

export function TermsList({ match }: { match: Match }) {
  const { rule, size, opening, opening_name, fouls, clock, position, rated } = match;
  const rows = [
    [word("rule"), `${word(`rule.${rule}`)}, ${size}×${size}`],
    [
      word("opening"),
      word(position ? "fromPosition" : `opening.${opening}`) +
        (opening_name ? ` · ${openingName(opening_name)}` : ""),
    ],
    ...(rule === "renju" ? [[word("fouls"), word(`fouls.${fouls}`)]] : []),
    [word("clock"), clockText(clock)],
    ...(rated ? [[word("mode"), word("rated")]] : []),
  ];
  return (
    <dl class="match-terms">
      {rows.map(([name, value]) => (
        <>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </>
      ))}
    </dl>
  );
}
