import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { linkTo, useTitle } from "../../app/router";
import { t as common } from "../../i18n/common";
import { useRoom } from "../../net/room";
import { CopyField } from "../../ui/Copy";
import { Icon, IconButton } from "../../ui/Icon";
import { Loading } from "../../ui/Notice";
import { ShareDialog } from "../../ui/Share";
import { useStore } from "../../ui/store";
import { announce, toastError } from "../../ui/toast";
import { shareCursors } from "../canvas/cursors";
import { fillingOf } from "../canvas/fitting";
import { followGestures } from "../canvas/gestures";
import { followCensusLink } from "../census/Finds";
import { useIncomingPatterns } from "../files";
import { t } from "../messages";
import { ruleName } from "../RuleFields";
import { fold, mayControl, type World, type WorldRoom } from "../types";
import { Controls } from "./Controls";
import { PageModel, type Panel } from "./model";
import { ICONS } from "./icons";
import { handleKey } from "./keys";
import { holdPattern, SidePanel } from "./Panels";
import type { PartProps } from "./part";
import { Banners, Counts, Zoom } from "./Status";
import "./world.css";

const REMEMBER_PLACE_MS = 600;

function TitleBar({ model, world }: PartProps) {
  const [isSharing, setSharing] = useState(false);
  const { count, players } = useStore(model.room.state).presence;
  const open = useStore(model.panel);
  const { rule, space } = useStore(model.stage.geometry);
  const { kind, width, height } = space;
  const path = `life/${world.id}`;
  const opens = (panel: Panel) => ({
    label: t(`panel.${panel}`),
    pressed: open === panel,
    onClick: () => model.toggle(panel),
  });
  return (
    <div class="life-title">
      <div class="grow">
        <h1 class="truncate">{world.name || t("untitled")}</h1>
        <small class="truncate" title={rule}>
          {ruleName(rule)}
          {kind !== "unbounded" && ` · ${t(`space.${kind}`)} ${width || "∞"} × ${height || "∞"}`}
        </small>
      </div>
      <button
        class="quiet life-crowd"
        aria-label={common("here", { n: count || 1 })}
        aria-pressed={open === "people"}
        onClick={() => model.toggle("people")}
      >
        <Icon name="people" />
        {count || 1}
      </button>
      <IconButton path={ICONS.census} {...opens("census")} />
      <IconButton path={ICONS.history} {...opens("history")} />
      <IconButton path={ICONS.chart} {...opens("world")} />
      <IconButton name="help" {...opens("help")} />
      <IconButton name="share" label={common("share")} onClick={() => setSharing(true)} />
      {isSharing && (
        <ShareDialog
          room={model.room}
          view={world}
          path={path}
          present={players}
          inView={model.inView}
          onClose={() => setSharing(false)}
        >
          <CopyField label={t("linkToPlace")} value={linkTo(path + model.placeHash)} />
        </ShareDialog>
      )}
    </div>
  );
}

/** Keeps the place in the address, so that a reload or a copied link returns to it. */
function rememberPlace(model: PageModel): () => void {
  let timer = 0;
  const { pathname } = location;
  const write = (): void => {
    if (location.pathname === pathname) history.replaceState(null, "", pathname + model.placeHash);
  };
  const stop = model.stage.moves.listen(() => {
    clearTimeout(timer);
    timer = window.setTimeout(write, REMEMBER_PLACE_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

function Surface({ model, world, hash }: PartProps & { hash: URLSearchParams }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { stage, editor } = model;
  const tool = useStore(editor.tool);
  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    const fit = (): void => stage.camera.match(stage.fitted(world.bounds, fillingOf(world)));
    const stops = [
      stage.mount(canvas.current, () => model.goTo(hash) || fit()),
      followGestures(canvas.current, stage, editor),
      shareCursors(model.room, stage, editor),
      rememberPlace(model),
      () => model.fitting.isOn.set(false),
    ];
    if (hash.has("notes")) model.panel.set("world");
    if (!world.bounds && mayControl(world)) editor.choose("draw");
    model.fitting.isOn.set(hash.has("follow"));
    return () => stops.forEach((stop) => stop());
  }, [model]);
  useEffect(() => void model.goTo(hash), [hash]);
  useEffect(() => followCensusLink({ model, world }, hash), [hash]);
  useEffect(() => stage.setPresentGeometry(world), [world.rule, world.palette]);
  return (
    <canvas
      ref={canvas}
      data-tool={tool}
      tabIndex={0}
      role="application"
      aria-label={t("canvas")}
    />
  );
}

function OpenWorld({
  room,
  world,
  hash,
}: {
  room: WorldRoom;
  world: World;
  hash: URLSearchParams;
}) {
  const model = useMemo(() => new PageModel(room, world), [room]);
  const parts = { model, world };
  const isDragging = useIncomingPatterns((pattern) => {
    if (world.role !== "viewer") holdPattern(model, pattern).catch(toastError);
  });
  // Without the history the chart merely starts later.
  useEffect(() => void model.loadHistory().catch(() => undefined), [model]);
  useEffect(() => announce(t(world.running ? "running" : "paused")), [world.running]);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => handleKey(event, model, world);
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [world]);
  return (
    <div class={isDragging ? "life-world life-dragging" : "life-world"}>
      <TitleBar {...parts} />
      <div class="life-stage">
        <Surface {...parts} hash={hash} />
        <Counts {...parts} />
        <Zoom {...parts} />
        <Banners {...parts} />
      </div>
      <Controls {...parts} />
      <SidePanel {...parts} />
    </div>
  );
}

export function WorldPage({ id, hash }: { id: string; hash: URLSearchParams }) {
  const { room, view, error } = useRoom(id, fold, hash.get("invite"));
  useTitle(view && (view.name || t("untitled")));
  return view && !error ? (
    <OpenWorld room={room} world={view} hash={hash} />
  ) : (
    <Loading error={error} />
  );
}
