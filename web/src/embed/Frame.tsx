import type { ComponentChildren } from "preact";
import { linkTo, place, useTitle } from "../app/router";
import { t as common } from "../i18n/common";
import { linkState } from "../net/link";
import { useStore } from "../ui/store";
import { t } from "./messages";

function SiteLink() {
  const href = linkTo(`../${place.value.path.slice(0, 2).join("/")}`);
  return (
    <a href={href} target="_blank" rel="noopener">
      {t("open")}
    </a>
  );
}

interface FrameProps {
  title: string;
  facts: ComponentChildren;
  children: ComponentChildren;
}

/** A room, above a line that says what it is and leads to its page. */
export function Frame({ title, facts, children }: FrameProps) {
  const isOffline = useStore(linkState) === "offline";
  useTitle(title);
  return (
    <main class="embed">
      {children}
      <footer class="row">
        <div class="grow">
          <h1 class="truncate">
            <bdi>{title}</bdi>
          </h1>
          <small class="truncate digits">{isOffline ? common("offline") : facts}</small>
        </div>
        <SiteLink />
      </footer>
    </main>
  );
}

/** Stands in for a room that has not loaded or cannot be shown. It does not tell why not. */
export function Absence({ hasFailed }: { hasFailed?: boolean }) {
  const isOffline = useStore(linkState) === "offline";
  return (
    <main class="embed-absence stack">
      <p class="muted">
        {hasFailed ? t("unavailable") : common(isOffline ? "offline" : "loading")}
      </p>
      {hasFailed && <SiteLink />}
    </main>
  );
}
