import { me } from "../net/session";
import { confirmed } from "../ui/confirm";
import { IconButton } from "../ui/Icon";
import { PlayerName } from "../ui/PlayerName";
import { t } from "./messages";
import type { StandingRow, TournamentProps } from "./types";
import { pointsText } from "./words";

const COLUMNS = {
  swiss: ["points", "buchholz", "sonneborn_berger", "wins"],
  round_robin: ["points", "sonneborn_berger", "wins"],
} as const;

export function rowClass({ player, withdrawn }: StandingRow): string {
  return `${player.id === me.value?.id ? "own" : ""} ${withdrawn ? "withdrawn" : ""}`;
}

function Removal({ room, tournament, row }: TournamentProps & { row: StandingRow }) {
  const { id: player, name } = row.player;
  async function remove(): Promise<void> {
    const text = t(tournament.status === "waiting" ? "removeEarlyWarning" : "removeWarning");
    if (await confirmed({ title: t("removeName", { name }), text, action: t("remove") }))
      room.act("withdraw", { player });
  }
  if (row.withdrawn === "deleted" || player === me.value?.id) return null;
  return row.withdrawn === "removed" ? (
    <IconButton
      name="undo"
      label={t("restoreName", { name })}
      onClick={() => room.act("join", { player })}
    />
  ) : (
    <IconButton name="close" label={t("removeName", { name })} onClick={() => void remove()} />
  );
}

export function Standings(props: TournamentProps) {
  const { standings, system, status, role } = props.tournament;
  const columns = status === "waiting" ? [] : COLUMNS[system];
  const mayRemove = role === "owner" && status !== "over";
  if (!standings.length) return <p class="empty">{t("nobody")}</p>;
  return (
    <>
      <div class="panel tournament-table">
        <table class="standings" aria-label={t("standings")}>
          <thead>
            <tr>
              <th aria-label={t("rank")}>#</th>
              <th class="name">{t("player")}</th>
              {columns.map((name) => (
                <th class={name}>{t(name)}</th>
              ))}
              {mayRemove && <td />}
            </tr>
          </thead>
          <tbody>
            {standings.map((row, index) => (
              <tr class={rowClass(row)}>
                <td>{columns.length ? row.rank : index + 1}</td>
                <td class="name">
                  <PlayerName player={row.player} />
                  {row.withdrawn && <small>{t(`withdrawn.${row.withdrawn}`)}</small>}
                </td>
                {columns.map((name) => (
                  <td class={name}>{pointsText(row[name])}</td>
                ))}
                {mayRemove && (
                  <td class="control">
                    <Removal {...props} row={row} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {columns.length > 0 && <small>{t(`tieBreaks.${system}`)}</small>}
    </>
  );
}
