import { useEffect, useRef, useState } from "preact/hooks";
import { post } from "../net/api";
import type { Answer } from "../net/types";
import { toast } from "../ui/toast";
import { leftOutText, t as words } from "./fileMessages";
import { t } from "./messages";
import { MOST_DOTS, readShape, type Shape } from "./shapes";
import type { Geometry } from "./types";

const UNUSED_BY_STAMPS = [
  "other_rule",
  "unused_rule_file",
  "position",
  "bad_bytes",
  "long_comments",
];

/** Sent as bytes, since a file may be gzipped or in any encoding. */
export function readPatternFile(file: File): Promise<{ pattern_base64: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ pattern_base64: (reader.result as string).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(t("unreadableFile")));
    reader.readAsDataURL(file);
  });
}

export function nameOfFile(file: File): string {
  return [...file.name.replace(/(\.\w{1,5})?(\.gz)?$/, "")].slice(0, 60).join("");
}

type Evolved = Answer<"evolvePattern">;

function shapeOf({ pattern }: Evolved): Shape {
  const shape = readShape(pattern);
  if (!shape) throw new Error(t("stampTooLarge", { n: MOST_DOTS }));
  if (!shape.dots.length) throw new Error(t("stampEmpty"));
  return shape;
}

export async function evolvedShape(args: object): Promise<Shape> {
  return shapeOf(await post<Evolved>("life/evolve", args));
}

/**
 * The server reads every format, and answers in RLE. A world's rule may have a file that only the
 * world knows, so a rule with as many states stands in for it.
 */
export async function readStamp(file: object, { states, family }: Geometry): Promise<Shape> {
  const rule = { history: "LifeHistory", super: "LifeSuper" }[family as string] ?? `/2/${states}`;
  const evolved = await post<Evolved>("life/evolve", { ...file, rule, generations: 0 });
  const lost = evolved.left_out.filter(({ code }) => !UNUSED_BY_STAMPS.includes(code));
  const told = [...lost.map(leftOutText), ...(evolved.credits ? [words("stampHasNoCredits")] : [])];
  if (told.length) toast(told.join(" "));
  return shapeOf(evolved);
}

export function isTyping(event: Event): boolean {
  return (
    event.target instanceof Element && !!event.target.closest("input, textarea, select, dialog")
  );
}

/** Takes files and text that are dropped or pasted on the page. True while one is dragged over. */
export function useIncomingPatterns(take: (pattern: File | string) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  const latest = useRef(take);
  latest.current = take;
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    function receive(event: Event, data: DataTransfer | null): void {
      const pattern = data?.files[0] ?? (isTyping(event) ? "" : data?.getData("text"));
      setDragging(false);
      if (!pattern) return;
      event.preventDefault();
      latest.current(pattern);
    }
    function hover(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    }
    addEventListener("dragover", hover, { signal });
    addEventListener("dragleave", (event) => event.relatedTarget ?? setDragging(false), { signal });
    addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal });
    addEventListener("paste", (event) => receive(event, event.clipboardData), { signal });
    return () => listening.abort();
  }, []);
  return isDragging;
}
