import { post } from "../net/api";
import { me } from "../net/session";
import type { Player, Schemas } from "../net/types";
import { confirmed } from "../ui/confirm";
import { Dialog } from "../ui/Dialog";
import { Action } from "../ui/Form";
import { toast } from "../ui/toast";
import { t } from "./messages";

export type Room = Schemas["RoomCost"];

/** A room that is not in memory is known only by its id. */
export type Managed = Partial<Room> & { id: string };

export function titleOf({ id, kind, name }: Managed): string {
  return name || (kind ? `${t(`kind.${kind}`)} ${id}` : id);
}

/** Pauses or resumes a world, or stops its jump: whichever it now allows. */
export function WorldControl({ room, onChange }: { room: Managed; onChange: () => unknown }) {
  const control = room.jumping ? "cancel" : room.status === "running" ? "pause" : "run";
  async function run(): Promise<void> {
    await post(`admin/rooms/${control}`, { room: room.id });
    toast(t(`${control}.done`, { name: titleOf(room) }));
    await onChange();
  }
  if (room.kind && room.kind !== "world") return null;
  return (
    <Action class="small" onClick={run}>
      {t(control)}
    </Action>
  );
}

interface BanProps {
  player: Player;
  isBanned: boolean;
  onChange: () => unknown;
}

export function BanRow({ player: { id, name }, isBanned, onChange }: BanProps) {
  const action = t(isBanned ? "unban" : "ban");
  async function toggle(): Promise<void> {
    const text = t(isBanned ? "unbanWarning" : "banWarning");
    if (!(await confirmed({ title: name, text, action }))) return;
    await post("admin/bans", { player: id, banned: !isBanned });
    await onChange();
  }
  return (
    <div class="row">
      <bdi class="grow truncate">{name}</bdi>
      <Action class="small" onClick={toggle}>
        {action}
      </Action>
    </div>
  );
}

interface ManageProps {
  room: Managed;
  banned: Player[];
  onChange: () => unknown;
  onClose: () => void;
}

export function Manage({ room, banned, onChange, onClose }: ManageProps) {
  const people = Object.entries(room.people ?? {}).filter(([id]) => id !== me.value?.id);
  const title = titleOf(room);
  async function remove(): Promise<void> {
    if (!(await confirmed({ title, text: t("deleteWarning"), action: t("deleteForGood") }))) return;
    await post("admin/rooms/delete", { room: room.id });
    onClose();
    await onChange();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      {people.length > 0 && <h3>{t("people")}</h3>}
      {people.map(([id, name]) => (
        <BanRow
          key={id}
          player={{ id, name }}
          isBanned={banned.some((player) => player.id === id)}
          onChange={onChange}
        />
      ))}
      <WorldControl room={room} onChange={onChange} />
      <Action class="danger" onClick={remove}>
        {t("delete")}
      </Action>
    </Dialog>
  );
}
