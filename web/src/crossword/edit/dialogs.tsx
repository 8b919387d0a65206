import { useState } from "preact/hooks";
import { t as common } from "../../i18n/common";
import { me } from "../../net/session";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { TextField } from "../../ui/TextField";

import { rulesOf, type Strip } from "../grid/strip";
import { t as lists } from "../words/messages";
import { useReading } from "../words/reading";
import { WordListField } from "../words/WordListField";
import { changeAfterAsking } from "./destructive";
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
  ["Ctrl+Z, Ctrl+Y", "keys.undo"],
  ["Esc", "keys.leave"],
] as const;

const SEAM_KEYS = [
  ["@", "keys.loop"],
  [">", "keys.bend"],
] as const;
const TRIMMING_KEYS = [
  ["|", "keys.bar"],
  ["*", "keys.circle"],
  ["Insert", "keys.rebus"],
] as const;

export function DetailsDialog({ editor, onClose }: { editor: Editor; onClose: () => void }) {
  const [details, setDetails] = useState(editor.manuscript.value);
  const change = (part: Partial<typeof details>): void =>
    setDetails((old) => ({ ...old, ...part }));
  const { author, language, words, words_format, length, width, topology } = details;
  const list = { text: words, format: words_format ?? {} };
  const reading = useReading(list, false);
  async function apply(): Promise<void> {
    if (new Blob([words]).size > MAX_WORDS_BYTES) throw new Error(t("details.tooManyWords"));
    if (reading.reading?.question) throw new Error(lists("answerFirst"));
    const isMade = await changeAfterAsking(editor, t("details.shrink"), (old) => ({
      ...resized(old, { length, width, topology }),
      author: oneLine(author),
      language,
      words,
      words_format,
    }));
    if (isMade) onClose();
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
          list={list}
          state={reading}
          onLanguage={(language) => change({ language })}
          onChange={({ text, format }) => change({ words: text, words_format: format })}
        />
        <button class="primary">{common("save")}</button>
      </Form>
    </Dialog>
  );
}

export function HelpDialog({ strip, onClose }: { strip: Strip; onClose: () => void }) {
  const { hasSeam } = rulesOf(strip);
  return (
    <Dialog title={t("help")} onClose={onClose}>
      <p>{t(hasSeam ? "help.grid" : "help.flat")}</p>
      <p>{t(hasSeam ? "help.paths" : "help.trimmings")}</p>
      <table>
        <tbody>
          {[...KEYS, ...(hasSeam ? SEAM_KEYS : TRIMMING_KEYS)].map(([key, text]) => (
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
