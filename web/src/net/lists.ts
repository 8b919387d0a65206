import { useEffect, useState } from "preact/hooks";
import { get } from "./api";
import type { ListItem } from "./types";

const REFRESH_MS = 5000;

interface Page<Item> {
  items: Item[];
  next: string | null;
}

export interface List<Item> {
  /** Undefined until it has loaded. */
  items?: Item[];
  /** Set while there are more to show. */
  showMore?: () => void;
}

async function readPages<Item>(path: string, pages: number): Promise<Page<Item>> {
  let all = await get<Page<Item>>(path);
  for (let page = 1; page < pages && all.next; page++) {
    const { items, next } = await get<Page<Item>>(`${path}&cursor=${all.next}`);
    all = { items: [...all.items, ...items], next };
  }
  return all;
}

/** A collection, kept fresh while the tab is visible. `path` is like "matches?scope=public". */
export function useList<Item extends object = ListItem>(path: string): List<Item> {
  const [pages, setPages] = useState(1);
  const [list, setList] = useState<Page<Item>>();
  useEffect(() => {
    let isCurrent = true;
    // A failure is left to the next round: the page already shows a link that is down.
    const load = (): void =>
      void readPages<Item>(path, pages).then(
        (loaded) => isCurrent && setList(loaded),
        () => undefined,
      );
    load();
    const timer = setInterval(() => document.hidden || load(), REFRESH_MS);
    return () => {
      isCurrent = false;
      clearInterval(timer);
    };
  }, [path, pages]);
  return { items: list?.items, showMore: list?.next ? () => setPages(pages + 1) : undefined };
}
