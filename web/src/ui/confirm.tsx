import { useEffect, useState } from "preact/hooks";
import { place } from "../app/router";
import { t } from "../i18n/common";
import { Dialog, DOUBLE_TAP_MS } from "./Dialog";
import { Store, useStore } from "./store";

interface Question {
  title: string;
  /** What would be lost. */
  text?: string;
  /** The label of the button that says yes. */
  action: string;
  /** Aborting it answers no, as when the position that it asks about has passed. */
  signal?: AbortSignal;
}

type OpenQuestion = Question & { key: number; answer: (yes: boolean) => void };

const open = new Store<OpenQuestion | null>(null);
let asked = 0;

place.listen(() => open.value?.answer(false));

/** Asks before something that cannot be undone. Leaving the page, or asking anew, answers no. */
export function confirmed(question: Question): Promise<boolean> {
  open.value?.answer(false);
  return new Promise((resolve) => {
    const key = asked++;
    function answer(yes: boolean): void {
      if (open.value?.key === key) open.set(null);
      resolve(yes);
    }
    question.signal?.addEventListener("abort", () => answer(false));
    open.set({ ...question, key, answer });
  });
}

/** Its buttons wake only when the taps have stopped, since one may appear under the finger. */
function QuestionDialog({ title, text, action, answer }: Omit<OpenQuestion, "key">) {
  const [isAwake, setAwake] = useState(false);
  useEffect(() => {
    if (isAwake) return;
    let timer = 0;
    function wait(): void {
      clearTimeout(timer);
      timer = window.setTimeout(() => setAwake(true), DOUBLE_TAP_MS);
    }
    wait();
    addEventListener("pointerdown", wait, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("pointerdown", wait, true);
    };
  }, [isAwake]);
  const answerWith = (yes: boolean) => () => isAwake && answer(yes);
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      {text && <p>{text}</p>}
      <div class="row">
        <button class="grow" aria-disabled={!isAwake} onClick={answerWith(false)}>
          {t("cancel")}
        </button>
        <button class="danger grow" aria-disabled={!isAwake} onClick={answerWith(true)}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}

/** Shows what `confirmed` asks. The app has one. */
export function Confirmations() {
  const question = useStore(open);
  return question && <QuestionDialog {...question} key={question.key} />;
}
