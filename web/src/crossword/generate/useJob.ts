import { useEffect, useRef, useState } from "preact/hooks";
import { get, post, randomId } from "../../net/api";
import type { Schemas } from "../../net/types";

export type Progress = Schemas["CrosswordJob"];

export interface Job {
  /** Posts `body` as a named job. Resolves with nothing if it is cancelled. */
  run: <T>(path: string, body: object) => Promise<T | undefined>;
  cancel: () => void;
  /** Set while a job runs that has not been answered at once. */
  progress?: Progress;
}

const POLL_MS = 400;

/** One long request at a time, which ends when its component goes. */
export function useJob(): Job {
  const [progress, setProgress] = useState<Progress>();
  const current = useRef<{ job: string; controller: AbortController }>();

  function cancel(): void {
    if (!current.current) return;
    current.current.controller.abort();
    // It may just have ended, and then there is nothing to cancel.
    post("crossword/cancel", { job: current.current.job }).catch(() => undefined);
  }
  useEffect(() => cancel, []);

  async function run<T>(path: string, body: object): Promise<T | undefined> {
    const { job, controller } = (current.current = {
      job: randomId(),
      controller: new AbortController(),
    });
    const poll = setInterval(() => {
      get<Progress>(`crossword/progress?job=${job}`).then(
        (latest) => current.current?.job === job && setProgress(latest),
        () => undefined,
      );
    }, POLL_MS);
    try {
      return await post<T>(path, { ...body, job }, controller.signal);
    } catch (error) {
      if (controller.signal.aborted) return undefined;
      throw error;
    } finally {
      clearInterval(poll);
      current.current = undefined;
      setProgress(undefined);
    }
  }
  return { run, cancel, progress };
}
