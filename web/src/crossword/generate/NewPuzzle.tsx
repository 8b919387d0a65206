import { useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { language } from "../../i18n";
import { ApiError } from "../../net/api";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { toast } from "../../ui/toast";
import "./create.css";
import { JobProgress } from "./JobProgress";
import { t } from "./messages";
import { firstOrder, requestOf, type Order } from "./order";
import { Basics, Extras, OwnWords, Twists } from "./sections";
import { useJob } from "./useJob";

interface Created {
  id: string;
  reply?: { unplaced: string[]; unplaced_count: number };
}

const UNPLACED_NAMED = 8;
const BLAMED = [
  "style",
  "loop_word",
  "long_word",
  "bent_entries",
  "seam_words",
  "width",
  "words",
] as const;

/** Outlives the dialog, so that closing it loses no list. */
let lastOrder: Order | undefined;

/** The server's advice names the API's fields, so say it in the form's words. */
function explain(error: unknown): never {
  if (!(error instanceof ApiError) || error.code !== "cannot_generate") throw error;
  const blamed = BLAMED.find((field) =>
    error.field === "length" ? error.message.startsWith(field) : error.field === field,
  );
  throw new Error(t(`cannot.${blamed ?? "seed"}`));
}

function reportUnplaced({ reply }: Created): void {
  if (!reply?.unplaced_count) return;
  const { unplaced, unplaced_count: n } = reply;
  const words = unplaced.slice(0, UNPLACED_NAMED).join(", ") + (n > UNPLACED_NAMED ? "…" : "");
  toast(t("unplaced", { n, words }));
}

/** Every input of the generator. On success it opens the new puzzle's page. */
export function NewPuzzleForm({ onCreated }: { onCreated?: () => void }) {
  const [order, setOrder] = useState(() => lastOrder ?? firstOrder(language.value));
  const job = useJob();
  const change = (changes: Partial<Order>) =>
    setOrder((old) => (lastOrder = { ...old, ...changes }));

  async function create(): Promise<void> {
    const created = await job.run<Created>("crosswords", requestOf(order)).catch(explain);
    if (!created) return;
    onCreated?.();
    navigate(`crossword/${created.id}`);
    reportUnplaced(created);
  }

  const groups = [
    [Twists, t("twists"), order.longWord || order.loopWord || order.bentEntries || order.seamWords],
    [OwnWords, t("ownWords"), Object.values(order.lists).some(Boolean)],
    [Extras, t("extras"), order.seed || order.title],
  ] as const;
  // What was set last time shows at once, so that nothing takes effect unseen.
  const [startsOpen] = useState(groups.map(([, , isSet]) => Boolean(isSet)));
  return (
    <div class="new-puzzle">
      <Form onSubmit={create}>
        <Basics order={order} change={change} />
        <div>
          {groups.map(([Group, title], i) => (
            <details class="group" open={startsOpen[i]}>
              <summary>{title}</summary>
              <div class="stack">
                <Group order={order} change={change} />
              </div>
            </details>
          ))}
        </div>
        {job.progress ? <JobProgress job={job} /> : <button class="primary">{t("create")}</button>}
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
