/** The teacher's hand on the grid that a class shares. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useRoom } from "../../net/room";
import { confirmed } from "../../ui/confirm";
import { Action } from "../../ui/Form";
import { Loading } from "../../ui/Notice";
import { fold } from "../solve/sheet";
import type { SheetRoom } from "../solve/solver";
import type { Sheet } from "../types";
import { t } from "./messages";

const MOST_TEAMS = 40;

export interface LiveGrid {
  room: SheetRoom;
  sheet: Sheet;
}

export function Dealer({ room, sheet }: LiveGrid) {
  const [teams, setTeams] = useState(0);
  const isDealt = Boolean(sheet.classwork?.arcs.length);
  const most = Math.min(sheet.entries.length, MOST_TEAMS);
  async function deal(): Promise<void> {
    const action = t("redeal");
    if (!isDealt || (await confirmed({ title: action, text: t("redeal.warning"), action })))
      await room.command("deal", { arcs: teams || undefined });
  }
  if (sheet.solved) return null;
  return (
    <div class="row wrap bottom">
      <label class="field grow">
        {t("arcs")}
        <select value={teams} onChange={(event) => setTeams(Number(event.currentTarget.value))}>
          <option value={0}>{t("arcs.each")}</option>
          {Array.from({ length: most - 1 }, (_, i) => (
            <option value={i + 2}>{t("arcs.teams", { n: i + 2 })}</option>
          ))}
        </select>
      </label>
      <Action
        class={isDealt ? undefined : "primary"}
        disabled={!teams && !sheet.classwork?.pupils.length}
        onClick={deal}
      >
        {t(isDealt ? "redeal" : "deal")}
      </Action>
    </div>
  );
}

export function SharedGrid(props: { id: string; children: (grid: LiveGrid) => ComponentChildren }) {
  const { room, view: sheet, error } = useRoom(props.id, fold);
  if (!sheet || error) return <Loading error={error} />;
  return (
    <>
      <section class="panel stack">
        <div class="row between">
          <h2>{t("mode.shared")}</h2>
          <a href={`crossword/${sheet.id}`}>{t("openGrid")}</a>
        </div>
        <Dealer {...{ room, sheet }} />
        <small>{t(sheet.solved ? "classSolved" : "deal.hint")}</small>
      </section>
      {props.children({ room, sheet })}
    </>
  );
}
