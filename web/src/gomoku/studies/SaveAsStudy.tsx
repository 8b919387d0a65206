import { useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { t as common } from "../../i18n/common";
import { post } from "../../net/api";
import type { Visibility } from "../../net/types";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { IconButton } from "../../ui/Icon";
import { VisibilityChoice } from "../../ui/Share";
import { TextField } from "../../ui/TextField";
import { positionOf, recordOf, type Study } from "../study/analysis/study";
import type { StudyView } from "./fold";
import { t } from "./messages";

export const LONGEST_NAME = 80;
const SAVE_ICON = "M5 4h11l3 3v13H5zM8 4v5h7V4M8 20v-6h8v6";

export function SaveButton({
  label = t("save"),
  onClick,
}: {
  label?: string;
  onClick: () => void;
}) {
  return <IconButton path={SAVE_ICON} label={label} onClick={onClick} />;
}

/** Makes a study of what is on a board, and goes there. */
export function SaveAsStudy({ study, onClose }: { study: Study; onClose: () => void }) {
  const { black, white } = study.facts;
  const [name, setName] = useState(black && white ? `${black} – ${white}` : "");
  const [visibility, setVisibility] = useState<Visibility>("unlisted");
  async function save(): Promise<void> {
    const content = { record: recordOf(study), position: positionOf(study).moves };
    const { id } = await post<StudyView>("studies", { name, visibility, ...content });
    navigate(`gomoku/studies/${id}`);
  }
  return (
    <Dialog title={t("save")} onClose={onClose}>
      <Form onSubmit={save}>
        <TextField label={t("name")} value={name} onInput={setName} maxLength={LONGEST_NAME} />
        <VisibilityChoice value={visibility} onChange={setVisibility} />
        <button class="primary">{common("save")}</button>
      </Form>
    </Dialog>
  );
}
