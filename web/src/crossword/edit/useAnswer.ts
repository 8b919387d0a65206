import { useEffect, useState } from "preact/hooks";
import { post, type ApiError } from "../../net/api";

const RETRY_MS = 3000;
const PASSING_ERRORS = ["network", "rate_limited", "busy", "stopping"];

export interface LatestAnswer<T> {
  /** The latest, which may be that of an earlier question. */
  value?: T;
  error?: ApiError;
  isCurrent: boolean;
}

/** Posts `question` once it has stayed the same object for `pauseMs`. */
export function useAnswer<T>(
  path: string,
  question: object | undefined,
  pauseMs: number,
): LatestAnswer<T> {
  const [state, setState] = useState<{ question?: object; value?: T; error?: ApiError }>({});
  useEffect(() => {
    if (!question) return;
    const controller = new AbortController();
    function ask(): void {
      post<T>(path, question, controller.signal).then(
        (value) => controller.signal.aborted || setState({ question, value }),
        (error: ApiError) => {
          if (controller.signal.aborted) return;
          setState({ question, error });
          if (PASSING_ERRORS.includes(error.code)) timer = window.setTimeout(ask, RETRY_MS);
        },
      );
    }
    let timer = window.setTimeout(ask, pauseMs);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [question]);
  return { value: state.value, error: state.error, isCurrent: state.question === question };
}
