import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { t as common } from "../../i18n/common";
import { signsOf, type Path, type Square } from "../grid/signs";
import { unrollPath, type Strip } from "../grid/strip";
import { t } from "../messages";
import type { StripScene } from "./scene";
import "./strip3d.css";

const RADIANS_PER_PIXEL = 0.008;
const LONGEST_CLICK_PX = 6;

interface StripViewProps {
  strip: Strip;
  squares: readonly Square[];
  entries: readonly Path[];
  cursor: number;
  word: readonly number[];
  /** Each change of this number rolls the strip by as many columns. */
  nudge: number;
  /** Without it, the strip is only to be looked at. */
  onPick?: (cell: number) => void;
  /** Laid over the front of the strip. */
  children?: ComponentChildren;
}

/** Fetches three.js, which no other page needs. */
function useScene(canvas: RefObject<HTMLCanvasElement>, strip: Strip) {
  const [scene, setScene] = useState<StripScene>();
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    let made: StripScene | undefined;
    const observer = new ResizeObserver(() => made?.resize());
    import("./scene")
      .then(({ StripScene }) => {
        if (!canvas.current) return;
        setScene((made = new StripScene(canvas.current, strip)));
        observer.observe(canvas.current);
      })
      .catch(() => setFailed(true));
    return () => {
      observer.disconnect();
      made?.dispose();
    };
  }, [strip]);
  return { scene, hasFailed };
}

export function StripView({
  strip,
  squares,
  entries,
  cursor,
  word,
  nudge,
  onPick,
  children,
}: StripViewProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { scene, hasFailed } = useScene(canvas, strip);
  const signs = useMemo(() => signsOf(strip, entries), [strip, entries]);
  const drag = useRef({ x: 0, y: 0, distance: 0 });
  const rolled = useRef(nudge);

  const looks = JSON.stringify(squares);
  useEffect(() => scene?.show({ squares, signs, cursor, word }), [scene, looks, cursor, word]);
  useEffect(() => {
    const isDown = new Set(unrollPath(strip, word)).size === 1;
    scene?.face(cursor % strip.length, isDown);
  }, [scene, cursor, word]);
  useEffect(() => {
    scene?.turn({ roll: nudge - rolled.current });
    rolled.current = nudge;
  }, [nudge]);

  function onPointerMove({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    if (!canvas.current?.hasPointerCapture(pointerId)) return;
    const [dx, dy] = [x - drag.current.x, y - drag.current.y];
    drag.current = { x, y, distance: drag.current.distance + Math.hypot(dx, dy) };
    scene?.turn({ yaw: dx * RADIANS_PER_PIXEL, pitch: dy * RADIANS_PER_PIXEL });
  }
  function onClick({ clientX, clientY }: MouseEvent): void {
    const cell = scene?.cellAt(clientX, clientY);
    if (cell !== undefined && drag.current.distance <= LONGEST_CLICK_PX) onPick?.(cell);
  }
  return (
    <div class="strip-view on-paper">
      <canvas
        ref={canvas}
        role="img"
        aria-label={t("strip")}
        onMouseDown={(event) => event.preventDefault()}
        onPointerDown={({ clientX: x, clientY: y, currentTarget, pointerId }) => {
          drag.current = { x, y, distance: 0 };
          currentTarget.setPointerCapture(pointerId);
        }}
        onPointerMove={onPointerMove}
        onClick={onClick}
      />
      <div class="at-front">{children}</div>
      <small class={scene ? undefined : "middle"} role="status">
        {hasFailed ? t("strip.failed") : scene ? onPick && t("strip.hint") : common("loading")}
      </small>
    </div>
  );
}
