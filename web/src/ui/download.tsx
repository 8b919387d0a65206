import type { ComponentChildren } from "preact";
import { request } from "../net/api";
import { Action } from "./Form";
import { Icon } from "./Icon";

const KEPT_MS = 60000;

export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

function offeredName(response: Response): string {
  const header = response.headers.get("content-disposition") ?? "";
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(header)?.[1];
  return encoded
    ? decodeURIComponent(encoded)
    : (/filename="(.*?)"/.exec(header)?.[1] ?? "gridhall");
}

/**
 * Saves the answer to a GET of the API's `path`, under `name` or else the server's name for it.
 * Rejects with an ApiError, where a plain link would save the refusal.
 */
export async function download(path: string, name?: string): Promise<void> {
  const read = async (response: Response) =>
    [offeredName(response), await response.blob()] as const;
  const [offered, content] = await request(path, {}, read);
  saveFile(name ?? offered, content);
}

interface DownloadProps {
  path: string;
  name?: string;
  class?: string;
  children: ComponentChildren;
}

/** Shows a refusal as a toast. */
export function DownloadButton({ path, name, children, ...rest }: DownloadProps) {
  return (
    <Action {...rest} onClick={() => download(path, name)}>
      <Icon name="download" />
      {children}
    </Action>
  );
}
