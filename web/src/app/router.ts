/** Addresses are relative to the page's base, so write links as href="life/ID". */
import { useEffect } from "preact/hooks";
import { Store } from "../ui/store";

// The base is relative to the address, which navigation changes, so it is fixed here.
const base = new URL(document.baseURI);
document.querySelector("base")?.setAttribute("href", base.href);

const FILE_PATH = /^api\/|\.\w+$/;

export interface Place {
  /** The path's segments after the base. */
  path: string[];
  query: URLSearchParams;
  /** What follows "#", as parameters. Invites go here, since it never reaches a server's log. */
  hash: URLSearchParams;
  /** Counts the arrivals by an invite, code or link. Pasting one changes only "#", and loads no page. */
  arrivals: number;
}

function readPlace(arrivals = 0): Place {
  const hash = new URLSearchParams(location.hash.slice(1));
  return {
    path: location.pathname.slice(base.pathname.length).split("/").filter(Boolean),
    query: new URLSearchParams(location.search),
    hash,
    arrivals: arrivals + Number(["invite", "code", "link", "reset"].some((name) => hash.has(name))),
  };
}

export const place = new Store(readPlace());

/** The full address of a page, to give to someone else. */
export function linkTo(path: string): string {
  return new URL(path, base).href;
}

export function navigate(path: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", linkTo(path));
  place.set(readPlace(place.value.arrivals));
  if (!replace) scrollTo(0, 0);
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · gridhall` : "gridhall";
  }, [title]);
}

addEventListener("popstate", () => place.set(readPlace(place.value.arrivals)));
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const isModified = event.button || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(link instanceof HTMLAnchorElement) || isModified || event.defaultPrevented) return;
  if (link.target || link.hasAttribute("download") || !link.href.startsWith(base.href)) return;
  if (FILE_PATH.test(link.pathname.slice(base.pathname.length))) return;
  event.preventDefault();
  navigate(link.href);
});
