import { useState } from "preact/hooks";
import { useTitle } from "../app/router";
import { useResource } from "../net/resource";
import type { Answer } from "../net/types";
import { Form } from "../ui/Form";
import { Loading, Notice } from "../ui/Notice";
import { TextField } from "../ui/TextField";
import { Invitations } from "./Invitations";
import { BanRow, Manage, titleOf, WorldControl, type Room } from "./Manage";
import { t } from "./messages";
import { ResetLinks } from "./ResetLinks";
import "./admin.css";

const REFRESH_MS = 3000;
const SECTIONS = {
  world: "life",
  match: "gomoku",
  crossword: "crossword",
  tournament: "tournaments",
  draft: "crossword/draft",
  study: "gomoku/studies",
  workbook: "gomoku/tactics",
  assignment: "crossword/class",
};

function RoomRow({
  room,
  onChange,
  onManage,
}: {
  room: Room;
  onChange: () => unknown;
  onManage: () => void;
}) {
  const title = titleOf(room);
  return (
    <div class="admin-room">
      <div class="truncate">
        {room.visibility === "private" ? (
          title
        ) : (
          <a href={`${SECTIONS[room.kind]}/${room.id}`}>{title}</a>
        )}{" "}
        <small>{t("by", { name: room.owner?.name ?? t("server") })}</small>
      </div>
      <small class="digits">
        {t("cost", {
          cpu: (room.cpu_share * 100).toFixed(1),
          memory: Math.ceil(room.memory_bytes / 1024).toLocaleString(),
          watchers: room.watchers,
        })}
      </small>
      <div class="row">
        <WorldControl room={room} onChange={onChange} />
        <button class="small" onClick={onManage}>
          {t("manage")}
        </button>
      </div>
    </div>
  );
}

function Dashboard() {
  const rooms = useResource<Answer<"listLoadedRooms">>("admin/rooms", REFRESH_MS);
  const bans = useResource<Answer<"listBans">>("admin/bans");
  const [managed, setManaged] = useState<string>();
  const [wanted, setWanted] = useState("");
  if (!rooms.value || !bans.value) return <Loading error={rooms.error ?? bans.error} />;
  const { items } = rooms.value;
  const reload = () => Promise.all([rooms.reload(), bans.reload()]);
  function find(): Promise<void> {
    return Promise.resolve(setManaged(/(\w*)\/?([#?].*)?$/.exec(wanted.trim())?.[1]));
  }
  return (
    <div class="page">
      <h1>{t("title")}</h1>
      <section class="panel stack">
        <div class="row between">
          <h2>{t("rooms")}</h2>
          <small>{t("loaded", { n: rooms.value.loaded })}</small>
        </div>
        <div>
          {items.map((room) => (
            <RoomRow
              key={room.id}
              room={room}
              onChange={rooms.reload}
              onManage={() => setManaged(room.id)}
            />
          ))}
        </div>
        <Form onSubmit={find}>
          <div class="row bottom">
            <TextField label={t("find")} value={wanted} onInput={setWanted} />
            <button>{t("manage")}</button>
          </div>
        </Form>
      </section>
      <div class="columns">
        <Invitations isPrivate={rooms.value.private} />
        <section class="panel stack">
          <h2>{t("bans")}</h2>
          {!bans.value.items.length && <p class="muted">{t("noBans")}</p>}
          {bans.value.items.map((player) => (
            <BanRow key={player.id} player={player} isBanned onChange={bans.reload} />
          ))}
        </section>
      </div>
      <ResetLinks />
      {managed && (
        <Manage
          room={items.find(({ id }) => id === managed) ?? { id: managed }}
          banned={bans.value.items}
          onChange={reload}
          onClose={() => setManaged(undefined)}
        />
      )}
    </div>
  );
}

export function AdminPage({ isAdmin }: { isAdmin: boolean }) {
  useTitle(t("title"));
  if (isAdmin) return <Dashboard />;
  return (
    <Notice text={t("denied")}>
      <a class="button" href="account">
        {t("account")}
      </a>
    </Notice>
  );
}
