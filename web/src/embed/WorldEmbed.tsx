import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { place } from "../app/router";
import { formatCount } from "../i18n";
import { fillingOf, Fitting } from "../life/canvas/fitting";
import { Stage } from "../life/canvas/stage";
import { t as life } from "../life/messages";
import { fold, type World } from "../life/types";
import { useRoom } from "../net/room";
import { useStore } from "../ui/store";
import { Absence, Frame } from "./Frame";

const FPS = 20;
const FIT_EVERY_MS = 2000;

function Counts({ stage, world }: { stage: Stage; world: World }) {
  const { generation, population } = useStore(stage.feed.picture) ?? world;
  return (
    <>
      {life("generation")} <span data-count="generation">{formatCount(generation)}</span> ·{" "}
      {life("population")} <span data-count="population">{formatCount(population)}</span>
    </>
  );
}

/** It takes no gestures, so that the page round it still scrolls. */
function LiveWorld({ world }: { world: World }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useMemo(() => new Stage(world.id, world, FPS), []);
  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    const fitting = new Fitting(world.id, stage, FIT_EVERY_MS);
    const stop = stage.mount(canvas.current, () => {
      if (stage.camera.goTo(place.value.hash)) return;
      stage.camera.match(stage.fitted(world.bounds, fillingOf(world)));
      fitting.isOn.set(true);
    });
    return () => {
      fitting.isOn.set(false);
      stop();
    };
  }, []);
  useEffect(() => stage.setPresentGeometry(world), [world.rule, world.palette]);
  const title = world.name || life("untitled");
  return (
    <Frame title={title} facts={<Counts {...{ stage, world }} />}>
      <div class="embed-stage">
        <canvas ref={canvas} role="img" aria-label={title} />
      </div>
    </Frame>
  );
}

export function WorldEmbed({ id }: { id: string }) {
  const { view } = useRoom(id, fold);
  return view?.kind === "world" ? (
    <LiveWorld world={view} />
  ) : (
    <Absence hasFailed={Boolean(view)} />
  );
}
