import { useEffect, useState } from "preact/hooks";

export interface PendingAnswer<T> {
  value?: T;
  error?: unknown;
}

/** Asks whenever `inputs` change, and hangs up on the question before. Empty while it waits. */
export function useAnswer<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  inputs: readonly unknown[],
): PendingAnswer<T> {
  const [answer, setAnswer] = useState<PendingAnswer<T>>({});
  useEffect(() => {
    const asking = new AbortController();
    const { signal } = asking;
    setAnswer({});
    ask(signal).then(
      (value) => signal.aborted || setAnswer({ value }),
      (error: unknown) => signal.aborted || setAnswer({ error }),
    );
    return () => asking.abort();
  }, inputs);
  return answer;
}
