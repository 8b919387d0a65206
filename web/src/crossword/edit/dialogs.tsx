import { useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { t as common } from "../../i18n/common";
import { post } from "../../net/api";
import { me } from "../../net/session";
import { Dialog } from "../../ui/Dialog";
import { Action, Form } from "../../ui/Form";
import { TextField } from "../../ui/TextField";
import { WordListField } from "../generate/WordListField";
import type { Editor } from "./editor";
import { resized } from "./edits";
import { ShapeFields } from "./fields";
import { MAX_NAME } from "./Heading";
import { oneLine } from "./manuscript";
import { t } from "./messages";

const MAX_WORDS_BYTES = 256 << 10;

const KEYS = [
  [".", "keys.block"],
  ["Space", "keys.turn"],
  ["Tab", "keys.next"],
  ["Enter", "keys.clue"],
  ["/", "keys.words"],
  ["Ctrl+Enter", "keys.fill"],
  ["Ctrl+Backspace", "keys.clear"],
  ["@", "keys.loop"],
  [">", "keys.bend"],
  ["Ctrl+Z, Ctrl+Y", "keys.undo"],
  ["Esc", "keys.leave"],
] as const;

export function DetailsDialog({ editor, onClose }: { editor: Editor; onClose: () => void }) {
  const [details, setDetails] = useState(editor.manuscript.value);
  const change = (part: Partial<typeof details>): void =>
    setDetails((old) => ({ ...old, ...part }));
  const { author, language, words, length, width } = details;
  function apply(): Promise<void> {
    if (new Blob([words]).size > MAX_WORDS_BYTES)
      return Promise.reject(new Error(t("details.tooManyWords")));
    editor.change((old) => ({
      ...resized(old, { length, width }),
      author: oneLine(author),
      language,
      words,
    }));
    return Promise.resolve(onClose());
  }
  return (
    <Dialog title={t("details")} onClose={onClose}>
      <Form onSubmit={apply}>
        <TextField
          label={t("details.author", { name: me.value?.name ?? "" })}
          optional
          maxLength={MAX_NAME}
          value={author}
          onInput={(author) => change({ author })}
        />
        <ShapeFields shape={details} onChange={change} />
        <WordListField
          label={t("details.words")}
          value={words}
          keepAccents={false}
          onLanguage={(language) => change({ language })}
          onChange={(words) => change({ words })}
        />
        <button class="primary">{common("save")}</button>
      </Form>
    </Dialog>
  );
}

export function HelpDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t("help")} onClose={onClose}>
      <p>{t("help.grid")}</p>
      <p>{t("help.paths")}</p>
      <table>
        <tbody>
          {KEYS.map(([key, text]) => (
            <tr>
              <td>
                <kbd>{key}</kbd>
              </td>
              <td>{t(text)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}

export function DeleteDialog({ id, onClose }: { id: string; onClose: () => void }) {
  return (
    <Dialog title={t("delete")} onClose={onClose}>
      <p>{t("delete.warning")}</p>
      <Action
        class="danger"
        onClick={() => post(`drafts/${id}/delete`).then(() => navigate("crossword"))}
      >
        {common("share.delete")}
      </Action>
    </Dialog>
  );
}
