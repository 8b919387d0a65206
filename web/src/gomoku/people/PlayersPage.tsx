/** The leaderboard, and a search by name. */
import { useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { t as common } from "../../i18n/common";
import { useList } from "../../net/lists";
import { me } from "../../net/session";
import type { Answer, Player } from "../../net/types";
import { Choice } from "../../ui/Choice";
import { PlayerName } from "../../ui/PlayerName";
import { NewMatch } from "../lobby/NewMatch";
import { RULES } from "../lobby/TermsFields";
import { t as word } from "../messages";
import type { Terms } from "../types";
import { t } from "./messages";
import { Search } from "./Search";
import { ratingText } from "./words";

type Leader = Answer<"getLeaderboard">["items"][number];

function Leaders({ rule }: { rule: Terms["rule"] }) {
  const { items, showMore } = useList<Leader>(`gomoku/leaderboard?rule=${rule}`);
  if (!items) return null;
  if (!items.length) return <p class="empty">{t("noLeaders")}</p>;
  return (
    <>
      <table class="people-table">
        <thead>
          <tr>
            <th>{t("rank")}</th>
            <th class="wide">{t("player")}</th>
            <th>{t("rating")}</th>
            <th>{t("games")}</th>
          </tr>
        </thead>
        <tbody>
          {items.map((leader) => (
            <tr class={leader.player.id === me.value?.id ? "own" : undefined}>
              <td>{leader.rank ?? "–"}</td>
              <td class="wide truncate">
                <PlayerName player={leader.player} />
              </td>
              <td>{ratingText(leader)}</td>
              <td>{leader.games}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {showMore && (
        <button class="centered" onClick={showMore}>
          {common("more")}
        </button>
      )}
      <small>{t("provisional")}</small>
    </>
  );
}

export function PlayersPage() {
  const [rule, setRule] = useState<Terms["rule"]>("renju");
  const [rival, setRival] = useState<Player>();
  useTitle(t("players"));
  return (
    <div class="page narrow">
      <div class="row between wrap">
        <h1>{t("players")}</h1>
        <a href={`players/${me.value?.id}`}>{t("ownProfile")}</a>
      </div>
      <section class="panel">
        <Search onChallenge={setRival} />
      </section>
      <section class="panel stack">
        <h2>{t("leaderboard")}</h2>
        <Choice
          label={word("rule")}
          value={rule}
          options={RULES.map((each) => [each, word(`rule.${each}`)])}
          onChange={setRule}
        />
        <Leaders key={rule} rule={rule} />
      </section>
      {rival && <NewMatch opponent="human" rival={rival} onClose={() => setRival(undefined)} />}
    </div>
  );
}
