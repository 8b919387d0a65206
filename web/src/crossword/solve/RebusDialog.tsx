import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { t } from "../messages";
import { capital } from "./typing";

const CELL_TEXT = /^(?:(?![.#])[\p{L}\p{N}\p{P}\p{S}]){1,12}$/u;

interface RebusProps {
  /** What the cell holds now. */
  text: string;
  onWrite: (text: string) => void;
  onClose: () => void;
}

/** Asks for what the keys cannot put in a cell: several letters, or a sign. */
export function RebusDialog({ text, onWrite, onClose }: RebusProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.select(), []);
  function write(): Promise<void> {
    const typed = (input.current?.value ?? "").normalize("NFKC").replace(/\s/g, "");
    if (!CELL_TEXT.test(typed)) return Promise.reject(new Error(t("rebus.bad")));
    onWrite([...typed].map(capital).join(""));
    return Promise.resolve(onClose());
  }
  return (
    <Dialog title={t("rebus.title")} onClose={onClose}>
      <Form onSubmit={write}>
        <label class="field">
          {t("rebus.field")}
          <input
            ref={input}
            defaultValue={text}
            autofocus
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
          />
        </label>
        <button class="primary">{t("rebus.write")}</button>
      </Form>
    </Dialog>
  );
}
