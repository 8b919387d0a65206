/** A player's matches, and what they add up to. */
import { t as common } from "../../i18n/common";
import { useList } from "../../net/lists";
import type { Answer, Schemas } from "../../net/types";
import { PlayerName } from "../../ui/PlayerName";
import { t as word } from "../messages";
import { clockText, gameText, playerName } from "../words";
import { setFilter } from "./Filters";
import { t } from "./messages";
import { changeText, dateText, gamesIn, openingText, tallyText } from "./words";

type PlayerMatch = Schemas["PlayerMatch"];
type Results = Answer<"getResults">;

const COLORS = ["black", "white"] as const;

function MatchRow({ match, player }: { match: PlayerMatch; player: string }) {
  const { id, players, result, rating_change, created_ms } = match;
  const color = players.black?.id === player ? "black" : "white";
  const ending = result?.winner === color ? "win" : result?.winner ? "loss" : "draw";
  const outcome = result ? ending : "playing";
  return (
    <li class="row">
      <span class={`chip ${color}`} role="img" aria-label={word(color)} />
      <a class="grow" href={`gomoku/${id}`}>
        <bdi class="truncate">{playerName(match, color === "black" ? "white" : "black")}</bdi>
        <small>{[gameText(match), clockText(match.clock), dateText(created_ms)].join(" · ")}</small>
      </a>
      <span class={`badge ${outcome}`}>
        {t(outcome)} {rating_change !== undefined && changeText(rating_change)}
      </span>
    </li>
  );
}

export function Matches({ player, filters }: { player: string; filters: string }) {
  const { items, showMore } = useList<PlayerMatch>(`players/${player}/matches?limit=15&${filters}`);
  if (!items) return null;
  if (!items.length) return <p class="empty">{t("noMatches")}</p>;
  return (
    <>
      <ul class="people-rows profile-matches">
        {items.map((match) => (
          <MatchRow key={match.id} match={match} player={player} />
        ))}
      </ul>
      {showMore && (
        <button class="centered" onClick={showMore}>
          {common("more")}
        </button>
      )}
    </>
  );
}

function ByColor({ colors }: Results) {
  return (
    <table class="people-table">
      <tr>
        <th class="wide">{t("byColor")}</th>
        <th>{t("tally")}</th>
      </tr>
      {COLORS.map((color) => (
        <tr>
          <td class="wide">{word(color)}</td>
          <td>{tallyText(colors[color])}</td>
        </tr>
      ))}
    </table>
  );
}

function ByOpening({ openings }: Results) {
  const total = ({ black, white }: Results["colors"]): number => gamesIn(black) + gamesIn(white);
  const rows = Object.entries(openings).sort(([, a], [, b]) => total(b) - total(a));
  return (
    <table class="people-table">
      <tr>
        <th class="wide">{t("byOpening")}</th>
        {COLORS.map((color) => (
          <th>{word(color)}</th>
        ))}
      </tr>
      {rows.map(([key, tallies]) => (
        <tr key={key}>
          <td class="wide truncate">{openingText(key)}</td>
          {COLORS.map((color) => (
            <td>{gamesIn(tallies[color]) ? tallyText(tallies[color]) : "–"}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

function HeadToHead({ opponents }: Results) {
  return (
    <table class="people-table">
      <tr>
        <th class="wide">{t("headToHead")}</th>
        <th>{t("tally")}</th>
      </tr>
      {opponents.map(({ player, ...tally }) => (
        <tr key={player.id}>
          <td class="wide truncate">
            <PlayerName player={player} />
          </td>
          <td>
            <button class="quiet small" onClick={() => setFilter("opponent", player.id)}>
              {tallyText(tally)}
            </button>
          </td>
        </tr>
      ))}
    </table>
  );
}

export function Tallies({ results }: { results: Results }) {
  if (!Object.keys(results.openings).length) return null;
  return (
    <section class="panel stack">
      <ByColor {...results} />
      <ByOpening {...results} />
      {results.opponents.length > 0 && <HeadToHead {...results} />}
    </section>
  );
}
