/** One address for everyone: the teacher sees the class, and a pupil is taken to their grid. */
import { useEffect, useState } from "preact/hooks";
import { navigate, useTitle } from "../../app/router";
import { t as common } from "../../i18n/common";
import { ApiError, post } from "../../net/api";
import { useResource } from "../../net/resource";
import { changeSession, me, standing } from "../../net/session";
import { confirmed } from "../../ui/confirm";
import { Action, Form } from "../../ui/Form";
import { Loading, Notice } from "../../ui/Notice";
import { TextField } from "../../ui/TextField";
import { Thumbnail } from "../section/cards";
import { nameOfAssignment, type Assignment } from "./assignment";
import "./assignment.css";
import { t } from "./messages";
import { TeacherPage } from "./TeacherPage";

const GIVEN_NAME = /^Guest \d+$/;

async function openGrid(id: string, invite: string | null): Promise<void> {
  const { crossword } = await post<Assignment>(`assignments/${id}/join`, { invite });
  navigate(`crossword/${crossword}`, { replace: true });
}

function Returning({ id }: { id: string }) {
  const [error, setError] = useState<unknown>();
  useEffect(() => void openGrid(id, null).catch(setError), [id]);
  return <Loading error={error} />;
}

/** A school's computer passes from pupil to pupil, and the next must not get the last one's grid. */
function SomeoneElse({ name, isGuest }: { name: string; isGuest: boolean }) {
  const title = t("someoneElse");
  async function startAfresh(): Promise<void> {
    const text = t(isGuest ? "someoneElse.guest" : "someoneElse.account", { name });
    if (await confirmed({ title, text, action: t("someoneElse.confirm") }))
      await changeSession("sessions/end");
  }
  return (
    <Action class="quiet" onClick={startAfresh}>
      {title}
    </Action>
  );
}

/** `view` is missing where the assignment is private. */
function Joining({ id, invite, view }: { id: string; invite: string; view?: Assignment }) {
  const known = me.value?.name ?? "";
  const [name, setName] = useState(GIVEN_NAME.test(known) ? "" : known);
  const title = view ? nameOfAssignment(view) : t("assignment");
  const isGuest = !standing.value?.login && !standing.value?.managed;
  const hasJoined = Boolean(view?.crossword);
  const asksName = isGuest && !hasJoined;
  useTitle(title);
  async function join(): Promise<void> {
    if (asksName && name.trim() !== known) await changeSession("me", { name: name.trim() });
    await openGrid(id, invite);
  }
  return (
    <div class="page class-door">
      <section class="panel stack">
        {view && <Thumbnail grid={view} />}
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {view?.owner && <p class="muted">{t("setBy", { name: view.owner.name })}</p>}
        <Form onSubmit={join}>
          {asksName && (
            <TextField label={common("name")} value={name} onInput={setName} maxLength={40} />
          )}
          <small>{t("join.hint", { name: asksName ? t("join.yourName") : `“${known}”` })}</small>
          <button class="primary">{hasJoined ? t("goOn", { name: known }) : t("join")}</button>
        </Form>
        {(hasJoined || !GIVEN_NAME.test(known)) && <SomeoneElse name={known} isGuest={isGuest} />}
      </section>
    </div>
  );
}

export function AssignmentPage({ id, invite }: { id: string; invite: string | null }) {
  const { value: view, error } = useResource<Assignment>(`assignments/${id}`);
  if (invite && error instanceof ApiError && error.code === "private_room")
    return <Joining id={id} invite={invite} />;
  if (!view) return <Loading error={error} />;
  if (view.pupils) return <TeacherPage id={id} />;
  if (view.crossword && !invite) return <Returning id={id} />;
  if (view.closed && !view.crossword) return <Notice text={t("error.assignment_closed")} />;
  return invite ? <Joining {...{ id, invite, view }} /> : <Notice text={t("needsInvite")} />;
}
