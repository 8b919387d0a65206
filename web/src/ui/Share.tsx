import type { ComponentChildren } from "preact";
import { linkTo, navigate } from "../app/router";
import { Elsewhere } from "../embed/Elsewhere";
import { t } from "../i18n/common";
import type { Player, RoomView, Visibility } from "../net/types";
import { Choice } from "./Choice";
import { confirmed } from "./confirm";
import { CopyField, LoopbackHint } from "./Copy";
import { Dialog } from "./Dialog";
import { Action } from "./Form";
import { Icon } from "./Icon";

const VISIBILITIES = ["public", "unlisted", "private"] as const;
const GRANTABLE_ROLES = ["none", "viewer", "editor"] as const;

interface ShareProps {
  room: {
    act(name: string, args: object): void;
    command(name: string): Promise<unknown>;
  };
  view: RoomView;
  /** The room's page, such as "life/ID". Invites are added as "#invite=…". */
  path: string;
  /** Who is here. Give it where roles matter, and the owner can grant them. */
  present?: Player[];
  /** The room is someone else's too, so its owner is not offered its deletion. */
  isJoint?: boolean;
  /** Fields that narrow its pictures to what is being looked at. */
  inView?: Record<string, string>;
  onClose: () => void;
  children?: ComponentChildren;
}

export function VisibilityChoice(props: {
  value: Visibility;
  onChange: (value: Visibility) => void;
}) {
  return (
    <Choice
      label={t("visibility")}
      options={VISIBILITIES.map((name) => [name, t(`visibility.${name}`)])}
      hint={t(`visibility.${props.value}.hint`)}
      {...props}
    />
  );
}

function Roles({ room, view, present = [] }: ShareProps) {
  const names = new Map(Object.entries(view.members).map(([id, { name }]) => [id, name]));
  for (const { id, name } of present) if (id !== view.owner?.id) names.set(id, name);
  if (!names.size) return null;
  return (
    <fieldset class="field">
      <legend>{t("share.people")}</legend>
      {[...names].map(([player, name]) => (
        <label class="row" key={player}>
          <bdi class="grow truncate">{name}</bdi>
          <select
            value={view.members[player]?.role ?? "none"}
            onChange={(event) => room.act("grant", { player, role: event.currentTarget.value })}
          >
            {GRANTABLE_ROLES.map((role) => (
              <option value={role}>{t(`role.${role}`)}</option>
            ))}
          </select>
        </label>
      ))}
    </fieldset>
  );
}

function OwnerControls(props: ShareProps) {
  const { room, view, path, present } = props;
  async function renew(): Promise<void> {
    const action = t("share.renew");
    if (await confirmed({ title: action, text: t("share.renewWarning"), action })) {
      room.act("share", { new_invites: true });
    }
  }
  async function remove(): Promise<void> {
    const question = { title: t("share.delete"), text: t("share.deleteWarning") };
    if (!(await confirmed({ ...question, action: t("share.confirmDelete") }))) return;
    await room.command("delete");
    navigate("./");
  }
  const invite = (secret?: string): string => linkTo(`${path}#invite=${secret}`);
  return (
    <>
      {view.visibility === "private" && (
        <CopyField label={t("share.viewer")} value={invite(view.watch_invite)} />
      )}
      {present && <CopyField label={t("share.editor")} value={invite(view.invite)} />}
      <VisibilityChoice
        value={view.visibility}
        onChange={(visibility) => room.act("share", { visibility })}
      />
      {present && <Roles {...props} />}
      <div class="row wrap between">
        <Action class="quiet" onClick={renew}>
          {t("share.renew")}
        </Action>
        {!props.isJoint && (
          <Action class="quiet" onClick={remove}>
            <Icon name="trash" />
            {t("share.delete")}
          </Action>
        )}
      </div>
    </>
  );
}

/** A room's links, and for its owner the visibility, the roles and deletion. */
export function ShareDialog(props: ShareProps) {
  return (
    <Dialog title={t("share")} onClose={props.onClose}>
      <CopyField label={t("share.watch")} value={linkTo(props.path)} />
      <LoopbackHint />
      {props.children}
      <Elsewhere view={props.view} path={props.path} inView={props.inView} />
      {props.view.role === "owner" && <OwnerControls {...props} />}
    </Dialog>
  );
}
