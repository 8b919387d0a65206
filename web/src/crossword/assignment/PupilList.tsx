import type { ComponentChildren } from "preact";
import { language } from "../../i18n";
import { confirmed } from "../../ui/confirm";
import { IconButton } from "../../ui/Icon";
import { arcOf, colourOf } from "../solve/classwork";
import { formatDuration } from "../wording";
import type { Assignment, AssignmentRoom, Pupil } from "./assignment";
import { t } from "./messages";
import type { LiveGrid } from "./SharedGrid";

interface ListProps {
  room: AssignmentRoom;
  view: Assignment;
  grid?: LiveGrid;
  children: ComponentChildren;
}

function ArcPicker({ grid: { room, sheet }, pupil }: { grid: LiveGrid; pupil: Pupil }) {
  const { id, name } = pupil.player;
  const arc = arcOf(sheet, id);
  if (arc === undefined) return null;
  return (
    <select
      class="class-arc"
      aria-label={t("arcOf", { name })}
      style={{ borderLeftColor: colourOf(arc) }}
      value={arc}
      onChange={(event) => room.act("place", { player: id, arc: +event.currentTarget.value })}
    >
      {sheet.classwork?.arcs.map(({ open }, i) => (
        <option value={i}>{t(open ? "arc.open" : "arc", { n: i + 1 })}</option>
      ))}
    </select>
  );
}

function helpOf({ checks, reveals, revealed }: Pupil): string {
  const parts = [
    checks && t("checks", { n: checks }),
    (reveals || revealed) && t("revealed", { n: revealed }),
  ];
  return parts.filter(Boolean).join(" · ") || t("noHelp");
}

function PupilRow({ room, view, grid, pupil }: Omit<ListProps, "children"> & { pupil: Pupil }) {
  const { player, crossword, cells, filled, right, solved } = pupil;
  const share = (count: number) => ({ width: `${(100 * count) / Math.max(cells, 1)}%` });
  const isOwner = view.role === "owner";
  async function remove(): Promise<void> {
    const title = t("remove", { name: player.name });
    const text = t(view.shared ? "remove.shared" : "remove.apart");
    if (await confirmed({ title, text, action: t("remove.confirm") }))
      room.act("remove", { player: player.id });
  }
  const name = <bdi>{player.name}</bdi>;
  return (
    <li class="class-pupil">
      <strong class="truncate">
        {isOwner && !view.shared ? <a href={`crossword/${crossword}`}>{name}</a> : name}
      </strong>
      <div class="class-progress">
        <div class="class-bar" aria-hidden="true">
          <i class="right" style={share(right)} />
          <i class="wrong" style={share(filled - right)} />
        </div>
        <small class="digits">
          {solved ? t("solved") : t("rightOf", { right, cells })}
          {filled > right && ` · ${t("wrong", { n: filled - right })}`}
          {view.shared && ` · ${t(pupil.typed ? "typed" : "typed.none", { n: pupil.typed })}`}
          {` · ${helpOf(pupil)}`}
        </small>
      </div>
      <span class="class-standing digits">
        {grid ? (
          <ArcPicker {...{ grid, pupil }} />
        ) : pupil.active_ms ? (
          formatDuration(pupil.elapsed_ms)
        ) : (
          "–"
        )}
      </span>
      {isOwner && (
        <IconButton
          name="close"
          label={t("remove", { name: player.name })}
          onClick={() => void remove()}
        />
      )}
    </li>
  );
}

export function PupilList({ children, ...props }: ListProps) {
  const { shared, pupils = [] } = props.view;
  const sorted = [...pupils].sort((a, b) =>
    a.player.name.localeCompare(b.player.name, language.value, { numeric: true }),
  );
  const solved = pupils.filter((pupil) => pupil.solved).length;
  return (
    <section class="panel stack" aria-label={t("pupils")}>
      <div class="row">
        <h2>{t("pupils")}</h2>
        <span class="grow muted">
          {shared
            ? `${pupils.length} · ${formatDuration(pupils[0]?.elapsed_ms ?? 0)}`
            : t("solvedOf", { solved, n: pupils.length })}
        </span>
        {children}
      </div>
      {!pupils.length && <p class="empty">{t("pupils.empty")}</p>}
      <ul class="class-list">
        {sorted.map((pupil) => (
          <PupilRow key={pupil.player.id + pupil.crossword} {...props} pupil={pupil} />
        ))}
      </ul>
    </section>
  );
}
