/** The section's own page: ways to start a world, and the worlds that there are. */
import { useMemo, useState } from "preact/hooks";
import { useTitle } from "../app/router";
import { formatCount } from "../i18n";
import { useList } from "../net/lists";
import { RoomCard, Shelf } from "../ui/Cards";
import { Icon } from "../ui/Icon";
import { toastError } from "../ui/toast";
import { t as census } from "./census/messages";
import { useIncomingPatterns } from "./files";
import { Library, nameOf, type Classic } from "./Library";
import { t } from "./messages";
import { createWorld, NewWorld, type Source } from "./NewWorld";
import { Thumbnail } from "./Pictures";
import { Presets } from "./Presets";
import type { WorldItem } from "./types";

export function Card({ item }: { item: WorldItem }) {
  const { generation, population } = item;
  const picture = useMemo(() => <Thumbnail item={item} />, [item.thumbnail?.bits]);
  return (
    <RoomCard
      href={`life/${item.id}`}
      title={item.name || t("untitled")}
      detail={t("facts", {
        generation: formatCount(generation),
        population: formatCount(population),
      })}
      badge={item.running ? t("running") : undefined}
    >
      {picture}
    </RoomCard>
  );
}

export function Lobby() {
  const [form, setForm] = useState<{ source: Source; incoming?: File | string; key?: number }>();
  const isDragging = useIncomingPatterns((incoming) =>
    setForm({ source: "file", incoming, key: Date.now() }),
  );
  const [isCreating, setCreating] = useState(false);
  useTitle(t("title"));
  function open(classic: Classic): void {
    if (isCreating) return;
    setCreating(true);
    const hash = classic.kind === "spaceship" ? "#follow" : "";
    void createWorld({ preset: classic.id, name: nameOf(classic), running: true }, hash)
      .catch(toastError)
      .finally(() => setCreating(false));
  }
  return (
    <div class={isDragging ? "page life-dragging" : "page"}>
      <div class="row wrap between">
        <div class="welcome">
          <h1>{t("title")}</h1>
          <p class="muted">
            {t("pitch")} <a href="life/help">{t("howItWorks")}</a>
          </p>
        </div>
        <div class="row wrap">
          <button class="primary" onClick={() => setForm({ source: "soup" })}>
            <Icon name="plus" />
            {t("create")}
          </button>
          <button onClick={() => setForm({ source: "file" })}>
            <Icon name="upload" />
            {t("openFile")}
          </button>
          <a class="button" href="life/census">
            {census("pageTitle")}
          </a>
        </div>
      </div>
      <section class="stack">
        <h2>{t("presets")}</h2>
        <Presets />
      </section>
      <Shelf
        title={t("myWorlds")}
        list={useList<WorldItem>("worlds?scope=mine&order=updated&limit=6")}
        Card={Card}
      />
      <Shelf
        title={t("worlds")}
        list={useList<WorldItem>("worlds?scope=public&limit=12")}
        Card={Card}
      />
      <section class="stack" aria-busy={isCreating}>
        <h2>{t("library")}</h2>
        <Library onPick={open} />
      </section>
      {form && <NewWorld key={form.key} {...form} onClose={() => setForm(undefined)} />}
    </div>
  );
}
