import type { ComponentChildren } from "preact";
import { t } from "../i18n/common";
import type { List } from "../net/lists";
import type { ListItem } from "../net/types";

interface RoomCardProps {
  href: string;
  title: string;
  detail: string;
  badge?: string;
  /** The picture. */
  children: ComponentChildren;
}

export function RoomCard({ href, title, detail, badge, children }: RoomCardProps) {
  return (
    <a class="room-card" href={href}>
      <div class="room-card-picture" aria-hidden="true">
        {children}
      </div>
      {badge && <span class="badge">{badge}</span>}
      <strong class="truncate">{title}</strong>
      <small class="truncate">{detail}</small>
    </a>
  );
}

interface ShelfProps<Item> {
  title: string;
  list: List<Item>;
  Card: (props: { item: Item }) => preact.JSX.Element;
  /** Where the whole list is. Without it, the shelf itself grows. */
  href?: string;
  /** Shown for an empty list. Without it, an empty shelf is left out. */
  empty?: string;
}

/** A titled grid of rooms. */
export function Shelf<Item extends ListItem>({ title, list, Card, href, empty }: ShelfProps<Item>) {
  if (!list.items || (!list.items.length && !empty)) return null;
  return (
    <section class="stack">
      <div class="row between">
        <h2>{title}</h2>
        {href && <a href={href}>{t("seeAll")}</a>}
      </div>
      {!list.items.length && <p class="empty">{empty}</p>}
      <div class="cards">
        {list.items.map((item) => (
          <Card key={item.id} item={item} />
        ))}
      </div>
      {!href && list.showMore && (
        <button class="centered" onClick={list.showMore}>
          {t("more")}
        </button>
      )}
    </section>
  );
}

interface StarterProps {
  title: string;
  text: string;
  href: string;
  picture: ComponentChildren;
  /** The buttons. */
  children: ComponentChildren;
}

/** A game's card at the top of the home page. */
export function StarterCard({ title, text, href, picture, children }: StarterProps) {
  return (
    <section class="starter">
      <a class="starter-picture" href={href} aria-hidden="true" tabIndex={-1}>
        {picture}
      </a>
      <div class="starter-text">
        <h2>
          <a href={href}>{title}</a>
        </h2>
        <p class="muted">{text}</p>
        <div class="row wrap">{children}</div>
      </div>
    </section>
  );
}
