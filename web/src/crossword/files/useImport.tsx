/** Brings a .puz or ipuz file to the server, and says what that left out. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { post } from "../../net/api";
import type { Schemas } from "../../net/types";
import { Dialog } from "../../ui/Dialog";
import { useTextReader, type TextReader } from "../../ui/EncodingPicker";
import { toast, toastError } from "../../ui/toast";
import { t } from "./messages";

const MAX_FILE_BYTES = 2 << 20;
const PUZ_MAGIC = "ACROSS&DOWN\0";

type NoteKey = Extract<Parameters<typeof t>[0], `note.${string}`>;

type Imported = Pick<Schemas["Room"], "id"> & { reply: Schemas["ImportNotes"] };

/** Undefined if the person gave up. */
async function requestFor(file: File, reader: TextReader): Promise<object | undefined> {
  if (file.size > MAX_FILE_BYTES) throw new Error(t("tooLarge"));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  if (binary.includes(PUZ_MAGIC) || /\.puz$/i.test(file.name)) return { puz: btoa(binary) };
  const ipuz = await reader.read(bytes);
  return ipuz === undefined ? undefined : { ipuz };
}

export interface Importer {
  isBusy: boolean;
  /** Opens the browser's file chooser. */
  choose: () => void;
  read: (file: File) => void;
  /** Render this. */
  parts: ComponentChildren;
}

/** Posts to the API's `path`, and opens the room that this makes under the address `page`. */
export function useImport(path: string, page: string): Importer {
  const [imported, setImported] = useState<Imported>();
  const [isBusy, setBusy] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const reader = useTextReader();
  const open = ({ id }: Imported): void => navigate(`${page}/${id}`);
  async function send(file: File): Promise<void> {
    const request = await requestFor(file, reader);
    if (!request) return;
    const room = await post<Imported>(path, request);
    if (room.reply.notes.length) setImported(room);
    else open(room);
  }
  function read(file: File): void {
    setBusy(true);
    void send(file)
      .catch(toastError)
      .finally(() => setBusy(false));
  }
  const parts = (
    <>
      <input
        ref={chooser}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) read(file);
          currentTarget.value = "";
        }}
      />
      {reader.picker}
      {imported && (
        <Dialog title={t("changes")} onClose={() => open(imported)}>
          {imported.reply.notes.map(({ code }) => (
            <p>{t(`note.${code}` as NoteKey)}</p>
          ))}
          <button class="primary" onClick={() => open(imported)}>
            {t("open")}
          </button>
        </Dialog>
      )}
    </>
  );
  return { isBusy, choose: () => chooser.current?.click(), read, parts };
}

/** Takes a file that is dropped anywhere on the page. True while one is held over it. */
export function useDrop(onFile: (file: File) => void, isEnabled: boolean): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!isEnabled || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      const [file, another] = event.type === "drop" ? event.dataTransfer.files : [];
      if (another) toast(t("oneOnly"), true);
      else if (file) onFile(file);
    }
    const names = ["dragover", "dragleave", "drop"] as const;
    for (const name of names) addEventListener(name, onDrag);
    return () => names.forEach((name) => removeEventListener(name, onDrag));
  }, [isEnabled]);
  return isOver;
}
