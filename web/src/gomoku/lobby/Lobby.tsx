import { useState } from "preact/hooks";
import { navigate, useTitle } from "../../app/router";
import { useList } from "../../net/lists";
import { CurrentTournaments } from "../../tournament/Lists";
import { t as tournamentWord } from "../../tournament/messages";
import { Shelf } from "../../ui/Cards";
import { Action } from "../../ui/Form";
import { Icon } from "../../ui/Icon";
import { preference, useStore } from "../../ui/store";
import { t as word } from "../messages";
import { t as people } from "../people/messages";
import { NextTurn } from "../people/NextTurn";
import { ChallengeByName } from "../people/Search";
import type { ListedMatch, Opponent, Terms } from "../types";
import { clockText } from "../words";
import { Card, Seats, useSeats } from "./Cards";
import { t } from "./messages";
import { enterMatch, NewMatch } from "./NewMatch";
import { RatedChoice, RULES, useMayBeRated, usualTerms, withIncrement } from "./TermsFields";

const RENJU = usualTerms();

const POOLS: Terms[] = [
  { ...RENJU, clock: withIncrement(5, 3) },
  RENJU,
  { ...RENJU, rule: "freestyle", clock: withIncrement(3, 2) },
  { ...RENJU, rule: "standard", opening: "swap2", clock: withIncrement(10, 5) },
  { ...RENJU, opening: "soosyrv8", clock: withIncrement(15, 10) },
  { ...RENJU, opening: "taraguchi10", clock: withIncrement(15, 10) },
];

const prefersRated = preference("gomoku.rated", false);

function QuickPairing() {
  const mayBeRated = useMayBeRated();
  const rated = useStore(prefersRated) && mayBeRated;
  return (
    <section class="stack">
      <div class="lobby-heading">
        <h2>{t("quick")}</h2>
        <small>{t("quickHint")}</small>
      </div>
      {mayBeRated && <RatedChoice value={rated} onChange={(value) => prefersRated.set(value)} />}
      <div class="pools">
        {POOLS.map((terms) => (
          <Action onClick={() => enterMatch("gomoku/pairing", { ...terms, rated })}>
            <strong>{word(`rule.${terms.rule}`)}</strong>
            {terms.opening !== "center" && <span>{word(`opening.${terms.opening}`)}</span>}
            <small>{clockText(terms.clock)}</small>
          </Action>
        ))}
      </div>
    </section>
  );
}

function OpenSeats({ onOpen }: { onOpen: () => void }) {
  const seats = useSeats();
  return (
    <section class="stack">
      <div class="lobby-heading row between">
        <h2>{t("seats")}</h2>
        <button class="small" onClick={onOpen}>
          <Icon name="plus" />
          {t("openSeat")}
        </button>
      </div>
      {seats && (seats.length ? <Seats seats={seats} /> : <p class="empty">{t("noSeats")}</p>)}
    </section>
  );
}

function Shelves() {
  const mine = useList<ListedMatch>("matches?scope=mine&order=updated&limit=6");
  const live = useList<ListedMatch>("matches?scope=public&status=playing&limit=12");
  const over = useList<ListedMatch>("matches?scope=public&status=over&limit=30");
  const played = over.items?.filter(({ moves }) => moves.length > 2).slice(0, 6);
  return (
    <>
      <Shelf title={t("mine")} list={mine} Card={Card} />
      <CurrentTournaments />
      <Shelf title={t("live")} list={live} Card={Card} empty={t("noLive")} />
      <Shelf title={t("finished")} list={{ items: played }} Card={Card} />
    </>
  );
}

/** For an address such as gomoku?position=h8,h9&rule=renju&size=15&opponent=ai. */
function FromPosition({ query }: { query: URLSearchParams }) {
  const start = {
    position: query.get("position")?.match(/pass|[a-t]\d\d?/g) ?? [],
    rule: RULES.find((rule) => rule === query.get("rule")) ?? "renju",
    size: Math.min(Math.max(parseInt(query.get("size") ?? "") || 15, 9), 20),
  };
  return (
    <NewMatch
      opponent={query.get("opponent") === "human" ? "human" : "ai"}
      start={start}
      onClose={() => navigate("gomoku", { replace: true })}
    />
  );
}

export function Lobby({ query }: { query: URLSearchParams }) {
  const [form, setForm] = useState<{ opponent: Opponent; isPublic?: boolean }>();
  const [isSearching, setSearching] = useState(false);
  useTitle(t("title"));
  return (
    <div class="page">
      <div class="lobby-top">
        <div class="stack">
          <h1>{t("title")}</h1>
          <nav class="row wrap">
            <a href="tournaments">{tournamentWord("title")}</a>
            <span class="muted" aria-hidden="true">
              ·
            </span>
            <a href="gomoku/rules">{word("rules")}</a>
            <span class="muted" aria-hidden="true">
              ·
            </span>
            <a href="gomoku/analysis">{word("analysis")}</a>
            <span class="muted" aria-hidden="true">
              ·
            </span>
            <a href="gomoku/studies">{word("studies")}</a>
            <span class="muted" aria-hidden="true">
              ·
            </span>
            <a href="gomoku/tactics">{word("tactics")}</a>
            <span class="muted" aria-hidden="true">
              ·
            </span>
            <a href="players">{people("players")}</a>
          </nav>
        </div>
        <div class="row wrap">
          {(["human", "ai", "self"] as const).map((opponent) => (
            <button
              class={opponent === "human" ? "primary" : undefined}
              onClick={() => setForm({ opponent })}
            >
              {t(`play.${opponent}`)}
            </button>
          ))}
          <button onClick={() => setSearching(true)}>{people("challengeByName")}</button>
        </div>
      </div>
      <NextTurn />
      <div class="lobby-columns">
        <QuickPairing />
        <OpenSeats onOpen={() => setForm({ opponent: "human", isPublic: true })} />
      </div>
      <Shelves />
      {query.has("position") && <FromPosition query={query} />}
      {isSearching && <ChallengeByName onClose={() => setSearching(false)} />}
      {form && <NewMatch {...form} onClose={() => setForm(undefined)} />}
    </div>
  );
}
