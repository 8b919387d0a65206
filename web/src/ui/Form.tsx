import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { errorText } from "../i18n";
import { toastError } from "./toast";

/** Wraps `work` so that it runs once at a time, and says whether it is running. */
function useOnce(work: () => Promise<unknown>, fail: (error: unknown) => void) {
  const [isBusy, setBusy] = useState(false);
  const running = useRef(false);
  function run(): void {
    if (running.current) return;
    setBusy((running.current = true));
    void work()
      .catch(fail)
      .finally(() => setBusy((running.current = false)));
  }
  return [run, isBusy] as const;
}

interface FormProps {
  onSubmit: () => Promise<unknown>;
  children: ComponentChildren;
}

/** Shows why `onSubmit` failed, and keeps what was typed. */
export function Form({ onSubmit, children }: FormProps) {
  const [error, setError] = useState<unknown>();
  const [submit, isBusy] = useOnce(onSubmit, setError);
  return (
    <form
      class="stack"
      aria-busy={isBusy}
      onSubmit={(event) => {
        event.preventDefault();
        setError(undefined);
        submit();
      }}
    >
      {children}
      {error !== undefined && (
        <p class="problem" role="alert" ref={(it) => it?.scrollIntoView({ block: "nearest" })}>
          {errorText(error)}
        </p>
      )}
    </form>
  );
}

interface ActionProps {
  onClick: () => Promise<unknown>;
  class?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button for slow work: a double click counts once, however soon the work ends, and a failure is shown as a toast. */
export function Action({ onClick, children, ...rest }: ActionProps) {
  const [run, isBusy] = useOnce(onClick, toastError);
  return (
    <button
      type="button"
      {...rest}
      aria-busy={isBusy}
      onClick={({ detail }) => detail > 1 || run()}
    >
      {children}
    </button>
  );
}
