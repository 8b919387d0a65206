import { useEffect, useReducer } from "preact/hooks";
import { serverNow } from "../../net/link";
import { Icon } from "../../ui/Icon";
import { t } from "../messages";
import { formatDuration } from "../wording";
import { isRunning, readTimer } from "./sheet";
import type { Solver } from "./solver";

const TICK_MS = 250;

/** The timer stops when the last person leaves, and goes on if they were only in another tab. */
function usePauseWhenAway(solver: Solver): void {
  useEffect(() => {
    // A teacher who looks in must not change a pupil's time.
    if (solver.sheet.classwork && solver.sheet.role === "owner") return;
    let hasPaused = false;
    // Nobody asked for these commands, so a refusal is nothing to show.
    const send = (name: string): void => void solver.room.command(name).catch(() => undefined);
    function leave(): void {
      const isAlone = solver.room.state.value.presence.count <= 1;
      hasPaused = isAlone && solver.mayWrite && isRunning(solver.sheet.timer, serverNow());
      if (hasPaused) send("pause");
    }
    function onVisibility(): void {
      if (document.hidden) leave();
      else if (hasPaused) send("resume");
    }
    document.addEventListener("visibilitychange", onVisibility);
    return () => {
      document.removeEventListener("visibilitychange", onVisibility);
      leave();
    };
  }, [solver]);
}

export function Stopwatch({ solver }: { solver: Solver }) {
  const { timer, solved } = solver.sheet;
  const runs = isRunning(timer, serverNow());
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const ticker = runs ? setInterval(() => redraw(), TICK_MS) : undefined;
    return () => clearInterval(ticker);
  }, [runs]);
  usePauseWhenAway(solver);
  return (
    <button
      class="quiet digits stopwatch"
      title={t(runs ? "timer.pause" : "timer.resume")}
      disabled={!solver.mayWrite}
      onClick={() => solver.room.act(runs ? "pause" : "resume")}
    >
      <Icon name={solved ? "check" : runs ? "pause" : "play"} />
      <span class="unseen">{t(runs ? "timer.pause" : "timer.resume")}</span>
      <span role="timer">{formatDuration(readTimer(timer, serverNow()))}</span>
    </button>
  );
}
