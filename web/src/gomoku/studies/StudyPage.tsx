import { useLayoutEffect, useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { t as common } from "../../i18n/common";
import { useRoom, type Room, type RoomState } from "../../net/room";
import { Chat } from "../../ui/Chat";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { IconButton } from "../../ui/Icon";
import { Loading } from "../../ui/Notice";
import { ShareDialog } from "../../ui/Share";
import { preference, useStore } from "../../ui/store";
import { TextField } from "../../ui/TextField";
import { Export } from "../study/analysis/Export";
import { t as word } from "../study/analysis/messages";
import { Workbench } from "../study/analysis/Workbench";
import { fold, type StudyEvent, type StudyView } from "./fold";
import { t } from "./messages";
import { mayEdit, StudyMirror } from "./mirror";
import { LONGEST_NAME, SaveAsStudy, SaveButton } from "./SaveAsStudy";

/** Off at first: it would give a coach's answers away, and search once for every pupil. */
const usesEngine = preference("gomoku.studyEngine", false);

interface LessonProps extends RoomState<StudyView> {
  room: Room<StudyView, StudyEvent>;
  view: StudyView;
}

function Rename({ room, view, onClose }: LessonProps & { onClose: () => void }) {
  const [name, setName] = useState(view.name);
  return (
    <Dialog title={t("rename")} onClose={onClose}>
      <Form onSubmit={() => room.command("rename", { name }).then(onClose)}>
        <TextField label={t("name")} value={name} onInput={setName} maxLength={LONGEST_NAME} />
        <button class="primary">{common("save")}</button>
      </Form>
    </Dialog>
  );
}

function Lesson(props: LessonProps) {
  const { room, view, presence } = props;
  const [mirror] = useState(() => new StudyMirror(room, view));
  const [dialog, setDialog] = useState<"rename" | "copy" | "export" | "share">();
  const study = useStore(mirror.board);
  const isApart = useStore(mirror.isApart);
  useLayoutEffect(() => mirror.start(), []);
  useTitle(view.name);
  const onClose = (): void => setDialog(undefined);
  const details = [
    word(study.facts.rule),
    t("by", { name: view.owner?.name ?? "" }),
    common("here", { n: presence.count }),
  ];
  return (
    <Workbench
      store={mirror.board}
      usesEngine={usesEngine}
      footer={<Chat room={room} lines={view.chat} />}
    >
      <header class="row workbench-head">
        <div class="grow">
          <h1 class="truncate">{view.name}</h1>
          <small>{details.join(" · ")}</small>
        </div>
        {mayEdit(view) && (
          <IconButton name="pencil" label={t("rename")} onClick={() => setDialog("rename")} />
        )}
        <SaveButton label={t("saveCopy")} onClick={() => setDialog("copy")} />
        <IconButton name="download" label={word("export")} onClick={() => setDialog("export")} />
        <IconButton name="share" label={common("share")} onClick={() => setDialog("share")} />
      </header>
      <p class={`row study-state${isApart ? " is-apart" : ""}`} role="status">
        <small class="grow">
          {t(isApart ? "exploring" : mayEdit(view) ? "presenting" : "following")}
        </small>
        {isApart && (
          <button class="small primary" onClick={() => mirror.rejoin()}>
            {t("rejoin")}
          </button>
        )}
      </p>
      {dialog === "rename" && <Rename {...props} onClose={onClose} />}
      {dialog === "copy" && <SaveAsStudy {...{ study, onClose }} />}
      {dialog === "export" && <Export {...{ study, onClose }} />}
      {dialog === "share" && (
        <ShareDialog
          {...{ room, view, onClose }}
          path={`gomoku/studies/${view.id}`}
          present={presence.players}
        />
      )}
    </Workbench>
  );
}

export function StudyPage({ id, invite }: { id: string; invite: string | null }) {
  const state = useRoom(id, fold, invite);
  const { view, error } = state;
  return !view || error ? <Loading error={error} /> : <Lesson {...state} view={view} />;
}
