import { navigate, useTitle } from "../../app/router";
import { language } from "../../i18n";
import { t as common } from "../../i18n/common";
import { post } from "../../net/api";
import { useResource } from "../../net/resource";
import { confirmed } from "../../ui/confirm";
import { CopyField, LoopbackHint } from "../../ui/Copy";
import { DownloadButton } from "../../ui/download";
import { Action } from "../../ui/Form";
import { Icon } from "../../ui/Icon";
import { Loading } from "../../ui/Notice";
import { QrCode } from "../../ui/QrCode";
import type { Sheet } from "../types";
import {
  inviteLinkOf,
  nameOfAssignment,
  pathOf,
  useAssignment,
  type Assignment,
  type AssignmentRoom,
} from "./assignment";
import { HelpChoice } from "./HelpChoice";
import { t } from "./messages";
import { PupilList } from "./PupilList";
import { SharedGrid } from "./SharedGrid";
import { WordList } from "./WordList";

interface PanelProps {
  room: AssignmentRoom;
  view: Assignment;
}

/** The solution, and a warning if pupils could reach it through the source. */
function Source({ view }: { view: Assignment }) {
  const { value: source, reload } = useResource<Sheet>(`crosswords/${view.source}`);
  const isOpen = source && (source.visibility !== "private" || source.daily !== null);
  const mayHide = source?.role === "owner" && !source.daily;
  // The teacher stands as the maker of every grid here, whoever made the source.
  const key = source?.shows_solution ? source.id : (view.crossword ?? view.pupils?.[0]?.crossword);
  const hide = () =>
    post(`crosswords/${view.source}/share`, { visibility: "private" }).then(reload);
  return (
    <>
      {isOpen && !view.reveal && (
        <div class="class-warning stack">
          <p>{t(source.daily ? "source.daily" : "source.open")}</p>
          {mayHide && <Action onClick={hide}>{t("source.hide")}</Action>}
        </div>
      )}
      {key && (
        <a class="button" href={`crossword/${key}/print`}>
          {t("printKey")}
        </a>
      )}
    </>
  );
}

function Controls({ room, view }: PanelProps) {
  const link = inviteLinkOf(view);
  async function renew(): Promise<void> {
    const action = t("renew");
    if (await confirmed({ title: action, text: t("renew.warning"), action }))
      await room.command("share", { new_invites: true });
  }
  async function remove(): Promise<void> {
    const question = { title: t("delete"), text: t("delete.warning") };
    if (!(await confirmed({ ...question, action: common("share.confirmDelete") }))) return;
    await room.command("delete");
    navigate("crossword");
  }
  return (
    <section class="panel stack class-controls">
      <CopyField label={t("link")} value={link} />
      <LoopbackHint />
      <QrCode text={link} label={t("qrCode")} />
      <HelpChoice help={view} onChange={(help) => room.act("rules", help)} />
      <Source view={view} />
      <Action onClick={() => room.command("rules", { closed: !view.closed })}>
        {t(view.closed ? "reopen" : "close")}
      </Action>
      <div class="row wrap between">
        <Action class="quiet" onClick={renew}>
          {t("renew")}
        </Action>
        <Action class="quiet" onClick={remove}>
          <Icon name="trash" />
          {common("share.delete")}
        </Action>
      </div>
    </section>
  );
}

export function TeacherPage({ id }: { id: string }) {
  const { room, view, error } = useAssignment(id);
  useTitle(view && nameOfAssignment(view));
  if (!view || error) return <Loading error={error} />;
  const isOwner = view.role === "owner";
  const download = (table: string) => (
    <DownloadButton
      class="small"
      path={`assignments/${id}/export?table=${table}&language=${language.value}`}
    >
      CSV
    </DownloadButton>
  );
  return (
    <div class="page class-page">
      <header class="row wrap">
        <h1 class="grow truncate">
          <bdi>{nameOfAssignment(view)}</bdi>
        </h1>
        {view.closed && <span class="badge">{t("closed")}</span>}
        {isOwner && (
          <a class="button primary" href={`${pathOf(id)}/projector`}>
            {t("projector")}
          </a>
        )}
      </header>
      <div class={view.pupil_count ? "class-columns" : "class-columns empty-class"}>
        <div class="stack">
          {view.shared && view.crossword && isOwner ? (
            <SharedGrid id={view.crossword}>
              {(grid) => <PupilList {...{ room, view, grid }}>{download("pupils")}</PupilList>}
            </SharedGrid>
          ) : (
            <PupilList {...{ room, view }}>{download("pupils")}</PupilList>
          )}
          <WordList view={view}>{download("words")}</WordList>
        </div>
        {isOwner && <Controls {...{ room, view }} />}
      </div>
    </div>
  );
}
