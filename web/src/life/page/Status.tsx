/** What lies over the canvas: the counts, and whatever the world or the tool has to say. */
import { useEffect, useState } from "preact/hooks";
import { errorText, formatCount } from "../../i18n";
import { t as common } from "../../i18n/common";
import { Action } from "../../ui/Form";
import { IconButton } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import { toast } from "../../ui/toast";
import { FindBanner } from "../census/Finds";
import { t as census } from "../census/messages";
import { t } from "../messages";
import { mayControl, type Fate } from "../types";
import { Chart } from "./Chart";
import { ICONS } from "./icons";
import type { PartProps } from "./part";
import { hasMarks, MarkingMenu, StatePalette } from "./States";

function fateText({ kind, period, generation, exact }: Fate, isEmpty: boolean): string {
  const when = t(exact ? "fate.at" : "fate.by", { n: formatCount(generation) });
  if (kind === "settled") return t("fate.settled", { when });
  return t(isEmpty ? "fate.died" : period === 1 ? "fate.still" : "fate.periodic", { when, period });
}

function reasonText(code: string): string {
  const known = ["memory_cap", "server_memory", "out_of_range", "over_budget", "not_kept"] as const;
  const reason = known.find((each) => each === code);
  return reason ? t(`reason.${reason}`) : code;
}

export function Counts({ model, world }: PartProps) {
  const { generation, population, fate } = useStore(model.stage.feed.picture) ?? world;
  return (
    <div class="life-counts">
      <dl class="digits">
        <div>
          <dt>{t("generation")}</dt>
          <dd data-count="generation">{formatCount(generation)}</dd>
        </div>
        <div>
          <dt>{t("population")}</dt>
          <dd data-count="population">{formatCount(population)}</dd>
        </div>
      </dl>
      <Chart model={model} />
      <p role="status">{fate && fateText(fate, !BigInt(population))}</p>
    </div>
  );
}

export function Zoom({ model }: PartProps) {
  const cursor = useStore(model.editor.cursor);
  const isFitting = useStore(model.fitting.isOn);
  useStore(model.stage.moves);
  const { scale } = model.stage.camera;
  const ratio =
    scale >= 1 ? `${Number(scale.toFixed(1))}:1` : `1:${formatCount(Math.round(1 / scale))}`;
  return (
    <>
      <small class="life-place digits">
        {cursor && `${cursor.x}, ${cursor.y} · `}
        {ratio}
      </small>
      <div class="life-zoom life-floating">
        <IconButton name="plus" label={t("zoomIn")} onClick={() => model.stage.magnify(2)} />
        <IconButton name="minus" label={t("zoomOut")} onClick={() => model.stage.magnify(0.5)} />
        <IconButton
          path={ICONS.fit}
          label={t("fit")}
          pressed={isFitting}
          onClick={() => model.fitting.toggle()}
        />
      </div>
    </>
  );
}

function JumpBanner({ model: { room }, world }: PartProps) {
  const { from = "0", target = "0", reached: atFirst = "0" } = world.jump ?? {};
  const [reached, setReached] = useState(atFirst);
  useEffect(
    () => room.on("notice", (it) => it.type === "jump_progress" && setReached(it.reached)),
    [],
  );
  const done = Number(BigInt(reached) - BigInt(from)) / Number(BigInt(target) - BigInt(from));
  const label = t("jumping", { reached: formatCount(reached), target: formatCount(target) });
  return (
    <div class="life-floating life-banner">
      <div class="grow">
        <span class="digits">{label}</span>
        {BigInt(target) > BigInt(from) ? (
          <progress aria-label={t("jump")} value={done} />
        ) : (
          <progress aria-label={t("jump")} />
        )}
      </div>
      {mayControl(world) && (
        <button class="small" onClick={() => room.act("cancel")}>
          {common("cancel")}
        </button>
      )}
    </div>
  );
}

function PastBanner({ model }: PartProps) {
  const { feed } = model.stage;
  const [past, state, isFrozen] = [
    useStore(feed.past),
    useStore(feed.pastState),
    useStore(feed.isFrozen),
  ];
  if (!past) return null;
  const text = isFrozen
    ? t("frozen")
    : past.without
      ? t("previewing")
      : t("inThePast", { n: formatCount(past.generation ?? 0) });
  return (
    <div class="life-floating life-banner" aria-busy={state === "loading"}>
      <span role="status">{state instanceof Error ? errorText(state) : text}</span>
      <button class="small primary" onClick={() => feed.show(undefined)}>
        {t("backToLive")}
      </button>
    </div>
  );
}

function ToolBanner(props: PartProps) {
  const {
    model: { editor },
    world,
  } = props;
  const [tool, selection] = [useStore(editor.tool), useStore(editor.selection)];
  const mayEdit = world.role !== "viewer";
  if (tool === "stamp")
    return (
      <div class="life-floating life-banner">
        <IconButton
          path={ICONS.rotate}
          label={t("rotate")}
          onClick={() => editor.turnStamp("rotate")}
        />
        <IconButton path={ICONS.flip} label={t("flip")} onClick={() => editor.turnStamp("flip")} />
        <button class="small primary" onClick={() => editor.place()}>
          {t("place")}
        </button>
        <IconButton name="close" label={t("putAway")} onClick={() => editor.choose("pan")} />
      </div>
    );
  if (tool === "draw" && world.states > 2) return <StatePalette {...props} />;
  if (!selection) return null;
  return (
    <div class="life-floating life-banner life-selection">
      <span class="digits">
        {formatCount(selection.width)} × {formatCount(selection.height)}
      </span>
      <button class="small" onClick={() => props.model.panel.set("census")}>
        {census("identify")}
      </button>
      <Action class="small" onClick={() => editor.copy()}>
        {t("copyRle")}
      </Action>
      {mayEdit && (
        <>
          <Action class="small" onClick={() => editor.copy(true)}>
            {t("duplicate")}
          </Action>
          {hasMarks(world) && <MarkingMenu {...props} />}
          <IconButton
            name="trash"
            label={t("eraseSelection")}
            onClick={() => editor.eraseSelection()}
          />
        </>
      )}
    </div>
  );
}

export function Banners(props: PartProps) {
  const { model, world } = props;
  useEffect(
    () =>
      model.room.on("event", (event) => {
        if (event.type === "jump_ended" && event.reason !== "cancelled")
          toast(t("jumpFailed", { reason: reasonText(event.reason) }), true);
      }),
    [model],
  );
  return (
    <div class="life-banners">
      {world.pause_reason && (
        <p class="life-floating life-banner life-warning" role="alert">
          {t("pausedBecause", { reason: reasonText(world.pause_reason) })}
        </p>
      )}
      {world.jump && <JumpBanner {...props} />}
      <FindBanner {...props} />
      <PastBanner {...props} />
      <ToolBanner {...props} />
    </div>
  );
}
