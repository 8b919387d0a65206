import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n/common";
import { IconButton } from "./Icon";
import { Toasts } from "./toast";

/** Longer than any system's double click. */
export const DOUBLE_TAP_MS = 600;
const TYPING_PAUSE_MS = 2500;

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** It opens by itself, as at a game's end, and so waits for someone who is typing in a form. */
  unasked?: boolean;
  children: ComponentChildren;
}

let lastTypedMs = -Infinity;
addEventListener("input", (event) => (lastTypedMs = event.timeStamp), true);

function isTyping(): boolean {
  const field = document.activeElement;
  const isText = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!isText || !field.form) return false;
  return field.value !== "" || performance.now() - lastTypedMs < TYPING_PAUSE_MS;
}

/** Modal for as long as it is rendered. On a phone it is a sheet at the bottom. */
export function Dialog(props: DialogProps) {
  const [waits, setWaits] = useState(() => props.unasked && isTyping());
  useEffect(() => {
    const timer = waits ? setInterval(() => setWaits(isTyping()), 200) : undefined;
    return () => clearInterval(timer);
  }, [waits]);
  return waits ? null : <OpenDialog {...props} />;
}

function OpenDialog({ title, onClose, wide, unasked, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const [openedMs] = useState(() => performance.now());
  useLayoutEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    // On a button, the focus would let a key that was meant for the page close the dialog.
    if (unasked) ref.current?.focus();
    return () => {
      if (opener instanceof HTMLElement)
        queueMicrotask(() => opener.focus({ preventScroll: true }));
    };
  }, []);
  function closeFromBackdrop({ target, timeStamp }: MouseEvent): void {
    if (target === ref.current && timeStamp - openedMs > DOUBLE_TAP_MS) onClose();
  }
  return (
    <dialog
      ref={ref}
      class={wide ? "wide" : undefined}
      aria-label={title}
      tabIndex={-1}
      onClose={onClose}
      onMouseDown={closeFromBackdrop}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="dialog-body stack">
        <div class="row">
          <h2 class="grow">{title}</h2>
          <IconButton name="close" label={t("close")} onClick={onClose} />
        </div>
        {children}
      </div>
      <Toasts />
    </dialog>
  );
}
