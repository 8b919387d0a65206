import { useState } from "preact/hooks";
import { linkTo } from "../app/router";
import { post } from "../net/api";
import { useResource } from "../net/resource";
import type { Answer, Schemas } from "../net/types";
import { confirmed } from "../ui/confirm";
import { CopyField } from "../ui/Copy";
import { Action, Form } from "../ui/Form";
import { TextField } from "../ui/TextField";
import { t } from "./serviceMessages";

interface RowProps {
  player: Schemas["ManagedPlayer"];
  token?: string;
  reload: () => Promise<void>;
}

function Row({ player, token, reload }: RowProps) {
  const [link, setLink] = useState<string>();
  async function makeLink(): Promise<void> {
    const made = await post<Answer<"createSignInLink">>("managed-players/link", {
      player: player.id,
    });
    setLink(linkTo(made.path));
  }
  async function remove(): Promise<void> {
    const question = { title: player.name, text: t("deletePlayerWarning"), action: t("delete") };
    if (!(await confirmed(question))) return;
    await post("managed-players/delete", { player: player.id });
    await reload();
  }
  return (
    <div class="stack">
      <div class="row">
        <strong class="truncate">{player.name}</strong>
        <small class="truncate">{player.external_id}</small>
      </div>
      <div class="row wrap">
        <Action class="small" onClick={makeLink}>
          {t("makeLink")}
        </Action>
        <Action class="small" onClick={remove}>
          {t("delete")}
        </Action>
      </div>
      {token && <CopyField label={t("playerToken")} value={token} />}
      {link && <CopyField label={t("newLink")} value={link} />}
    </div>
  );
}

export function ManagedPlayers() {
  const [cursors, setCursors] = useState<string[]>([]);
  const { value, reload } = useResource<Answer<"listManagedPlayers">>(
    `managed-players?cursor=${encodeURIComponent(cursors.at(-1) ?? "")}`,
  );
  const [externalId, setExternalId] = useState("");
  const [name, setName] = useState("");
  const [made, setMade] = useState<Answer<"settleManagedPlayer"> & { external_id: string }>();
  async function add(): Promise<void> {
    const args = { external_id: externalId, name };
    setMade({ ...args, ...(await post<Answer<"settleManagedPlayer">>("managed-players", args)) });
    setExternalId("");
    setName("");
    await reload();
  }
  const next = value?.next;
  const forget = (): Promise<void> => reload().then(() => setMade(undefined));
  return (
    <section class="panel stack">
      <h2>{t("managed")}</h2>
      <p class="muted">{t("managedHint")}</p>
      {value?.items.map(
        (player) =>
          player.id !== made?.player.id && <Row key={player.id} player={player} reload={reload} />,
      )}
      {made && (
        <Row
          key={made.player.id}
          player={{ ...made.player, external_id: made.external_id }}
          token={made.token}
          reload={forget}
        />
      )}
      {(next || cursors.length > 0) && (
        <div class="row between">
          <button disabled={!cursors.length} onClick={() => setCursors(cursors.slice(0, -1))}>
            {t("previousPage")}
          </button>
          <button disabled={!next} onClick={() => next && setCursors([...cursors, next])}>
            {t("nextPage")}
          </button>
        </div>
      )}
      <Form onSubmit={add}>
        <TextField
          label={t("field.external_id")}
          value={externalId}
          onInput={setExternalId}
          maxLength={200}
        />
        <TextField label={t("playerName")} value={name} onInput={setName} maxLength={40} optional />
        <div class="row">
          <button>{t("addPlayer")}</button>
        </div>
      </Form>
    </section>
  );
}
