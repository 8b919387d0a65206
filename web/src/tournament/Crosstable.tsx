/** Every result: by opponent in a small round robin, and otherwise by round. */
import { useState } from "preact/hooks";
import { IconButton } from "../ui/Icon";
import { PlayerName } from "../ui/PlayerName";
import { MatchLink } from "./MatchLink";
import { t } from "./messages";
import { rowClass } from "./Standings";
import type { Pairing, Tournament, TournamentProps } from "./types";
import { pointsText, scoreText } from "./words";

const MOST_COLUMNS = 24;

/** One player's side of a game, or with no pairing their bye. */
interface Encounter {
  round: number;
  opponent: string | null;
  game?: { pairing: Pairing; color: "black" | "white" };
}

function encountersByPlayer({ rounds, standings }: Tournament): Map<string, Encounter[]> {
  const all = new Map(standings.map(({ player }) => [player.id, [] as Encounter[]]));
  for (const [index, { pairings, byes }] of rounds.entries()) {
    const round = index + 1;
    for (const pairing of pairings) {
      const { black, white } = pairing;
      all.get(black)?.push({ round, opponent: white, game: { pairing, color: "black" } });
      all.get(white)?.push({ round, opponent: black, game: { pairing, color: "white" } });
    }
    for (const { player, absent } of byes) all.get(player)?.push({ round, opponent: absent });
  }
  return all;
}

interface CellProps extends TournamentProps {
  encounter: Encounter;
  /** The opponent's, in the table. */
  row: number;
  isGrid: boolean;
}

function Outcome({ encounter: { round, game }, row, isGrid, ...props }: CellProps) {
  if (!game) return <span class="score won">{isGrid && row >= 0 ? "+" : t("bye")}</span>;
  const { pairing, color } = game;
  const score = scoreText(pairing, color);
  const name = props.tournament.standings[row]?.player.name ?? "";
  return (
    <MatchLink {...props} match={pairing.match} label={t("game", { round, name, score })}>
      <span class={pairing.result === color ? "score won" : "score"}>{score}</span>
      {!isGrid && (
        <>
          <small>{row + 1}</small>
          <span class={`chip ${color}`} />
        </>
      )}
    </MatchLink>
  );
}

interface Column {
  heading: string | number;
  holds: (encounter: Encounter) => boolean;
}

function opponentColumns({ standings, rounds }: Tournament): Column[] {
  const columns = standings.map<Column>(({ player }, index) => ({
    heading: index + 1,
    holds: ({ opponent }) => opponent === player.id,
  }));
  const hasByes = rounds.some(({ byes }) => byes.some(({ absent }) => !absent));
  return hasByes
    ? [...columns, { heading: t("bye"), holds: ({ opponent }) => !opponent }]
    : columns;
}

export function Crosstable(props: TournamentProps) {
  const { standings, rounds, system } = props.tournament;
  const [skipped, setSkipped] = useState(0);
  const isGrid = system === "round_robin" && standings.length <= MOST_COLUMNS;
  const end = rounds.length - skipped;
  const columns = isGrid
    ? opponentColumns(props.tournament)
    : rounds
        .map<Column>((_, index) => ({ heading: index + 1, holds: (it) => it.round === index + 1 }))
        .slice(Math.max(end - MOST_COLUMNS, 0), end);
  const encounters = encountersByPlayer(props.tournament);
  const rowOf = new Map<string | null, number>(
    standings.map(({ player }, row) => [player.id, row]),
  );
  return (
    <>
      {!isGrid && rounds.length > MOST_COLUMNS && (
        <div class="row">
          <IconButton
            name="back"
            label={t("earlier")}
            disabled={end <= MOST_COLUMNS}
            onClick={() => setSkipped(skipped + MOST_COLUMNS)}
          />
          <IconButton
            name="forward"
            label={t("later")}
            disabled={!skipped}
            onClick={() => setSkipped(skipped - MOST_COLUMNS)}
          />
        </div>
      )}
      <div class="panel tournament-table">
        <table class="crosstable" aria-label={t("crosstable")}>
          <thead>
            <tr>
              <th class="name">{t("player")}</th>
              <th>{t("points")}</th>
              {columns.map(({ heading }) => (
                <th>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {standings.map((row, index) => (
              <tr class={rowClass(row)}>
                <td class="name">
                  <div class="row">
                    <small>{index + 1}</small>
                    <PlayerName player={row.player} />
                  </div>
                </td>
                <td class="points">{pointsText(row.points)}</td>
                {columns.map(({ holds }, column) => (
                  <td class={isGrid && column === index ? "self" : undefined}>
                    {encounters
                      .get(row.player.id)
                      ?.filter(holds)
                      .map((it) => (
                        <Outcome
                          {...props}
                          encounter={it}
                          row={rowOf.get(it.opponent) ?? -1}
                          isGrid={isGrid}
                        />
                      ))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <small>{t(isGrid ? "legend.grid" : "legend.rounds")}</small>
    </>
  );
}
