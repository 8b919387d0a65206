import { useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { language } from "../../i18n";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { useReading } from "../words/reading";
import "./create.css";
import { JobProgress } from "./JobProgress";
import { t } from "./messages";
import { firstOrder, requestOf, usedLists, type Order, type Readings } from "./order";
import { Basics, Extras, OwnWords, Twists } from "./sections";
import { useJob } from "./useJob";

/** Outlives the dialog, so that closing it loses no list. */
let lastOrder: Order | undefined;

function useReadings({ lists, keepAccents }: Order): Readings {
  return {
    words: useReading(lists.words, keepAccents),
    words_across: useReading(lists.words_across, keepAccents),
    words_down: useReading(lists.words_down, keepAccents),
    words_seam: useReading(lists.words_seam, keepAccents),
  };
}

/** Every input of the generator. On success it opens the new puzzle's page. */
export function NewPuzzleForm({ onCreated }: { onCreated?: () => void }) {
  const [order, setOrder] = useState(() => lastOrder ?? firstOrder(language.value));

  const job = useJob();
  const readings = useReadings(order);
  const change = (changes: Partial<Order>) =>
    setOrder((old) => (lastOrder = { ...old, ...changes }));

  async function create(): Promise<void> {
    const created = await job.run<{ id: string }>("crosswords", requestOf(order, readings));
    if (!created) return;
    onCreated?.();
    navigate(`crossword/${created.id}`);
  }

  const groups = [
    [Twists, t("twists"), order.longWord || order.loopWord || order.bentEntries || order.seamWords],
    [OwnWords, t("ownWords"), usedLists(order).length],
    [Extras, t("extras"), order.seed || order.title],
  ] as const;
  // What was set last time shows at once, so that nothing takes effect unseen.
  const [startsOpen] = useState(groups.map(([, , isSet]) => Boolean(isSet)));
  // Nothing is made from a list before its reading and its clues can have been seen.
  const isReading = Object.values(readings).some(({ isPending }) => isPending);
  return (
    <div class="new-puzzle">
      <Form onSubmit={create}>
        <Basics order={order} readings={readings} change={change} />
        <div>
          {groups.map(([Group, title], i) => (
            <details class="group" open={startsOpen[i]}>
              <summary>{title}</summary>
              <div class="stack">
                <Group order={order} readings={readings} change={change} />
              </div>
            </details>
          ))}
        </div>
        {job.progress ? (
          <JobProgress job={job} />
        ) : (
          <button class="primary" disabled={isReading}>
            {t("create")}
          </button>
        )}
      </Form>
    </div>
  );
}

export function NewPuzzleDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t("newPuzzle")} onClose={onClose}>
      <NewPuzzleForm onCreated={onClose} />
    </Dialog>
  );
}
