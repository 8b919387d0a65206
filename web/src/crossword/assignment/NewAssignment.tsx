import { useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { post } from "../../net/api";
import { me } from "../../net/session";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { TextField } from "../../ui/TextField";
import type { Sheet } from "../types";
import { pathOf, type Assignment } from "./assignment";
import { HelpChoice, type Help } from "./HelpChoice";
import { t } from "./messages";

function Tick(props: { label: string; value: boolean; onChange: (value: boolean) => void }) {
  return (
    <label class="row">
      <input
        type="checkbox"
        checked={props.value}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function NewAssignmentDialog({ sheet, onClose }: { sheet: Sheet; onClose: () => void }) {
  const [title, setTitle] = useState(sheet.title ?? "");
  const [shared, setShared] = useState(false);
  const [help, setHelp] = useState<Help>({ check: false, reveal: false });
  const [opensArcs, setOpensArcs] = useState(true);
  const [hides, setHides] = useState(sheet.solvers.every(({ id }) => id === me.value?.id));
  const mayHide = sheet.role === "owner" && sheet.visibility !== "private";
  async function create(): Promise<void> {
    const { id } = await post<Assignment>("assignments", {
      ...help,
      source: sheet.id,
      title: title.trim(),
      shared,
      away_s: opensArcs ? undefined : 0,
      hide_source: mayHide && hides,
    });
    navigate(pathOf(id));
  }
  return (
    <Dialog title={t("new")} onClose={onClose}>
      <Form onSubmit={create}>
        <TextField label={t("title")} value={title} onInput={setTitle} maxLength={80} optional />
        <Choice
          label={t("mode")}
          value={shared}
          options={[
            [false, t("mode.apart")],
            [true, t("mode.shared")],
          ]}
          hint={t(shared ? "mode.shared.hint" : "mode.apart.hint")}
          onChange={setShared}
        />
        <HelpChoice help={help} onChange={setHelp} />
        {shared && <Tick label={t("opensArcs")} value={opensArcs} onChange={setOpensArcs} />}
        {mayHide && <Tick label={t("hideSource")} value={hides} onChange={setHides} />}
        <button class="primary">{t("create")}</button>
      </Form>
    </Dialog>
  );
}
