/** Shows where the others are pointing, and tells them where we are. */
import { me } from "../../net/session";
import type { Player, Schemas } from "../../net/types";
import type { WorldRoom } from "../types";
import type { Cell } from "./camera";
import type { Pen } from "./cells";
import type { Editor } from "./editor";
import type { Stage } from "./stage";

const SEND_EVERY_MS = 120;
const SHOWN_FOR_MS = 8000;
const MOST_SHOWN = 40;
const COORDINATE = /^-?\d{1,19}$/;

export function colorOfPlayer(id: string): string {
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return `hsl(${hue} 60% 38%)`;
}

function drawCursor(pen: Pen, [x, y]: [number, number], { id, name }: Player): void {
  const label = [...name].slice(0, 20).join("");
  pen.font = "600 11px system-ui, sans-serif";
  pen.fillStyle = colorOfPlayer(id);
  pen.strokeStyle = "#fff";
  const arrow = new Path2D(`M${x} ${y}l13 5-6 2-2 6z`);
  pen.stroke(arrow);
  pen.fill(arrow);
  pen.fillRect(x + 10, y + 12, pen.measureText(label).width + 10, 17);
  pen.fillStyle = "#fff";
  pen.fillText(label, x + 15, y + 24.5);
}

/** Returns the function that stops it. */
export function shareCursors(room: WorldRoom, stage: Stage, editor: Editor): () => void {
  const others = new Map<string, { player: Player; cell: Cell; seenMs: number }>();
  let sent = editor.cursor.value;
  let sentMs = 0;

  function receive({ player, data }: Schemas["ServerMessageSignal"]): void {
    if (!player) return;
    const [x, y] = [data.x, data.y].map((it) => (typeof it === "string" ? it : ""));
    if (!x || !y || !COORDINATE.test(x) || !COORDINATE.test(y) || player.id === me.value?.id)
      return;
    if (others.size >= MOST_SHOWN && !others.has(player.id)) return;
    others.set(player.id, { player, cell: { x: BigInt(x), y: BigInt(y) }, seenMs: Date.now() });
    stage.redraw();
  }

  function tick(): void {
    const [cell, { count }] = [editor.cursor.value, room.state.value.presence];
    // Every signal goes to everyone, so each of a crowd speaks less often.
    if (cell && cell !== sent && count > 1 && Date.now() - sentMs >= count * count) {
      [sent, sentMs] = [cell, Date.now()];
      room.signal({ x: String(cell.x), y: String(cell.y) });
    }
    for (const [id, { seenMs }] of others)
      if (Date.now() - seenMs > SHOWN_FOR_MS && others.delete(id)) stage.redraw();
  }

  function draw(pen: Pen): void {
    for (const { player, cell } of others.values())
      drawCursor(pen, stage.camera.pointOf(cell, 0.5, 0.5), player);
  }

  const stopHearing = room.on("signal", receive);
  const timer = setInterval(tick, SEND_EVERY_MS);
  stage.overlays.add(draw);
  return () => {
    stopHearing();
    clearInterval(timer);
    stage.overlays.delete(draw);
  };
}
