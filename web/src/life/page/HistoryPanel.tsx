import { useEffect, useMemo, useState } from "preact/hooks";
import { errorText, formatAge, formatCount } from "../../i18n";
import { t as common } from "../../i18n/common";
import { ApiError } from "../../net/api";
import { confirmed } from "../../ui/confirm";
import { Action, Form } from "../../ui/Form";
import { IconButton } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import { toastError } from "../../ui/toast";
import type { Past } from "../canvas/feed";
import { t } from "../messages";
import type { History } from "../types";
import { fork, readCount } from "./Controls";
import type { PartProps } from "./part";
import { stopsOf, type Stop } from "./stops";

const REFRESH_MS = 5000;
/** A shorter age would read "now". */
const LEAST_TOLD_AGE_MS = 60000;

type Contributor = History["contributors"][number];

async function rewrite({ model }: PartProps, name: string, args: object): Promise<void> {
  await model.room.command(name, args);
  model.stage.feed.show(undefined);
}

function isOverBudget(error: unknown): boolean {
  return error instanceof ApiError && error.code === "over_budget";
}

/** A moment that takes too long to compute again gives way to the kept one before it. */
async function rollBack(props: PartProps, to: Past, kept: History["kept"]): Promise<void> {
  const { generation = "0", seq } = to;
  const title = t("rollBackTitle", { n: formatCount(generation) });
  if (!(await confirmed({ title, text: t("rollBackText"), action: t("confirmRollBack") }))) return;
  try {
    await rewrite(props, "rollback", { generation, seq });
  } catch (error) {
    const earlier = kept
      .filter((it) => BigInt(it.generation) <= BigInt(generation) && it.seq <= (seq ?? Infinity))
      .at(-1);
    if (!isOverBudget(error) || !earlier) throw error;
    toastError(error);
    await rollBack(props, earlier, []);
  }
}

function labelOf(generation: string, { at_ms }: Stop): string {
  const n = formatCount(generation);
  if (Date.now() - at_ms < LEAST_TOLD_AGE_MS) return t("inThePast", { n });
  return t("keptMoment", { n, age: formatAge(at_ms) });
}

function Scrubber({ model, kept }: PartProps & Pick<History, "kept">) {
  const { feed } = model.stage;
  const past = useStore(feed.past);
  const [text, setText] = useState("");
  const stops = useMemo(() => stopsOf(kept, feed.live.value?.generation ?? 0n), [kept, !past]);
  const isReached = ({ generation, seq = 0 }: Stop): boolean =>
    BigInt(generation) <= BigInt(past?.generation ?? 0) && seq <= (past?.seq ?? Infinity);
  const index = past?.generation ? Math.max(stops.filter(isReached).length - 1, 0) : stops.length;
  const moment = stops[index];
  const label = moment ? labelOf(past?.generation ?? "0", moment) : t("now");
  function shift(by: bigint): void {
    const present = feed.live.value?.generation ?? 0n;
    const generation = BigInt(past?.generation ?? present) + by;
    if (generation >= 0)
      feed.show(generation > present ? undefined : { generation: String(generation) });
  }
  function scrub(to: number): void {
    const { generation, seq } = stops[to] ?? {};
    feed.show(generation ? { generation, seq } : undefined);
  }
  return (
    <>
      <label class="field">
        <span class="digits">{label}</span>
        <input
          type="range"
          max={stops.length}
          value={index}
          aria-label={t("history")}
          aria-valuetext={label}
          onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
        />
      </label>
      <Form
        onSubmit={() =>
          Promise.resolve().then(() => feed.show({ generation: String(readCount(text)) }))
        }
      >
        <div class="row">
          <input
            class="grow"
            required
            value={text}
            placeholder={t("generation")}
            aria-label={t("anyGeneration")}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button>{t("show")}</button>
          <IconButton name="back" label={t("earlier")} onClick={() => shift(-1n)} />
          <IconButton
            name="forward"
            label={t("later")}
            disabled={!past}
            onClick={() => shift(1n)}
          />
        </div>
      </Form>
    </>
  );
}

function Removal(props: PartProps & { person: Contributor; history: History }) {
  const { model, person } = props;
  const { feed } = model.stage;
  const state = useStore(feed.pastState);
  const [wasTooSlow, setTooSlow] = useState(false);

  const isTooSlow = wasTooSlow || isOverBudget(state);
  const before = { generation: person.generation, seq: person.seq - 1 };
  async function remove(): Promise<void> {
    const title = t("removeTitle", { name: person.name || t("someone") });
    if (!(await confirmed({ title, text: t("removeText"), action: t("removeEdits") }))) return;
    await rewrite(props, "remove_edits", { player: person.id }).catch((error: unknown) => {
      if (!isOverBudget(error)) throw error;
      setTooSlow(true);
    });
  }
  return (
    <div class="stack life-removal">
      <small role="status">
        {isTooSlow
          ? t("removalTooSlow", { n: formatCount(person.generation) })
          : t("removalPreview")}
      </small>
      <div class="row wrap">
        {isTooSlow ? (
          <Action class="danger" onClick={() => rollBack(props, before, props.history.kept)}>
            {t("rollBack")}
          </Action>
        ) : (
          <Action class="danger" disabled={state !== "shown"} onClick={remove}>
            {t("removeEdits")}
          </Action>
        )}
        <button onClick={() => feed.show(undefined)}>{common("cancel")}</button>
      </div>
    </div>
  );
}

function AwaitingEdits({
  model,
  history,
  onKept,
}: PartProps & { history: History; onKept: () => void }) {
  const { visitors, closed } = history.awaiting_owner;
  const action = t(closed ? "reopen" : "keepEdits");
  async function keep(): Promise<void> {
    const title = t(closed ? "reopenTitle" : "keepTitle");
    if (!(await confirmed({ title, text: t(closed ? "reopenText" : "keepText"), action }))) return;
    await model.room.command("keep_edits");
    onKept();
  }
  if (!visitors && !closed) return null;
  return (
    <div class="row">
      <small class="grow">
        {closed ? t("closedToVisitors") : t("awaitingEdits", { n: visitors })}
      </small>
      <Action class="small" onClick={keep}>
        {action}
      </Action>
    </div>
  );
}

function Contributors(props: PartProps & { history: History }) {
  const { model, world } = props;
  const { contributors } = props.history;
  const { feed } = model.stage;
  const without = useStore(feed.past)?.without;
  const preview = (id: string): void => feed.show({ without: id });
  if (!contributors.length) return null;
  return (
    <>
      <h3>{t("contributors")}</h3>
      {contributors.map((person) => (
        <div key={person.id}>
          <div class="row">
            <bdi class="grow truncate">{person.name || t("someone")}</bdi>
            <small>{t("edits", { n: person.edits })}</small>
            {world.role === "owner" && without !== person.id && (
              <button
                class="small"
                aria-label={t("previewWithout", { name: person.name })}
                onClick={() => preview(person.id)}
              >
                {t("remove")}
              </button>
            )}
          </div>
          {without === person.id && <Removal {...props} person={person} />}
        </div>
      ))}
    </>
  );
}

export function HistoryPanel(props: PartProps) {
  const { model, world } = props;
  const [history, setHistory] = useState<History>();
  const [error, setError] = useState<unknown>();

  const past = useStore(model.stage.feed.past);
  const isLive = !past;
  const load = (): void => void model.loadHistory().then(setHistory, setError);
  useEffect(() => {
    // The scale must not shift under someone who is scrubbing.
    if (!isLive && history) return undefined;
    load();
    const timer = setInterval(() => document.hidden || load(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [isLive]);
  if (!history) return <p class="muted">{error ? errorText(error) : common("loading")}</p>;
  return (
    <>
      <Scrubber {...props} kept={history.kept} />
      <div class="row wrap">
        <Action disabled={past?.without !== undefined} onClick={() => fork(props)}>
          {t("fork")}
        </Action>
        {world.role === "owner" && (
          <Action
            disabled={!past?.generation}
            onClick={() => rollBack(props, past ?? {}, history.kept)}
          >
            {t("rollBack")}
          </Action>
        )}
      </div>
      <small>{t("retention")}</small>
      <Contributors {...props} history={history} />
      {world.role === "owner" && <AwaitingEdits {...props} history={history} onKept={load} />}
    </>
  );
}
