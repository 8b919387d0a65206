import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { t } from "../messages";
import { rulesOf, type Strip } from "../grid/strip";
import { Band, type Pose } from "./Band";
import { sample } from "./sample";

const STEPS = ["help.flat", "help.twist", "help.join"] as const;
const STEP_STARTS_S = [0, 3, 6.5];
const LOOP_S = 12;

const KEYS = [
  [["Space"], "keys.turn"],
  [["←", "↑", "↓", "→"], "keys.move"],
  [["Tab", "Shift Tab"], "keys.clue"],
  [["Backspace"], "keys.clear"],
  [["."], "keys.pencil"],
  [["Esc"], "keys.leave"],
] as const;

const REBUS_KEY = [["Insert"], "rebus.title"] as const;

function ease(seconds: number, from: number, to: number): number {
  const part = Math.min(1, Math.max(0, (seconds - from) / (to - from)));
  return part * part * (3 - 2 * part);
}

function poseAt(seconds: number): Pose {
  return {
    twist: ease(seconds, 3, 4.5),
    bend: ease(seconds, 4.5, 6.5),
    roll: ease(seconds, 6.5, 9) / 2,
  };
}

/** A word is written over the seam; then the grid twists and closes, and the word reads straight. */
function Twist() {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const [seconds, setSeconds] = useState(isStill ? LOOP_S : 0);
  useEffect(() => {
    if (isStill) return;
    const startMs = performance.now();
    let frame = requestAnimationFrame(function draw() {
      setSeconds(((performance.now() - startMs) / 1000) % LOOP_S);
      frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
  }, []);
  const { strip, letters, word } = sample();
  const unwritten = word.slice(Math.floor(seconds * 2.5));
  const shown = letters.map((letter, cell) => (unwritten.includes(cell) ? "" : letter));
  const step = STEP_STARTS_S.filter((start) => start <= seconds).length - 1;
  return (
    <div class="stack twist-help">
      <Band strip={strip} letters={shown} word={word} pose={poseAt(seconds)} />
      <ol>
        {STEPS.map((key, i) => (
          <li class={i === step || isStill ? undefined : "muted"}>{t(key)}</li>
        ))}
      </ol>
    </div>
  );
}

export function HelpDialog({ strip, onClose }: { strip?: Strip; onClose: () => void }) {
  const { hasSeam, hasTrimmings } = rulesOf(strip ?? {});
  const keys = hasTrimmings ? [...KEYS, REBUS_KEY] : KEYS;
  return (
    <Dialog title={t("help")} onClose={onClose} wide={hasSeam}>
      <div class={hasSeam ? "crossword-help" : undefined}>
        {hasSeam && <Twist />}
        <div class="stack">
          {hasSeam && <p>{t("help.tags")}</p>}
          <p>{t("help.touch")}</p>
          <table class="keys">
            <tbody>
              {keys.map(([names, meaning]) => (
                <tr>
                  <td>
                    {names.map((key) => (
                      <kbd>{key}</kbd>
                    ))}
                  </td>
                  <td>{t(meaning)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </Dialog>
  );
}
