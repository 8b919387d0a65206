/** A world's rare finds: the announcement of a new one, and the list of them all. */
import { useEffect, useState } from "preact/hooks";
import { linkTo } from "../../app/router";
import { formatCount } from "../../i18n";
import { t as common } from "../../i18n/common";
import { copyText } from "../../ui/Copy";
import { IconButton } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import type { PartProps } from "../page/part";
import { t } from "./messages";
import { ObjectSummary } from "./Objects";
import type { Find } from "./types";
import { commonName, rarityOf } from "./words";

const ANNOUNCED_MS = 20000;

function replay({ model, world }: PartProps, born: string, find?: Find): void {
  const live = model.stage.feed.live.value?.generation ?? BigInt(world.generation);
  void model.spotlight.replay(BigInt(born), live > BigInt(born) ? live : BigInt(born), find);
}

function visitBirth(props: PartProps, find: Find): void {
  if (matchMedia("(max-width: 720px)").matches) props.model.panel.set(undefined);
  props.model.spotlight.flyTo(find);
  replay(props, find.born, find);
}

/** Does what a link's `#census` or `#replay=GENERATION` asks. The link also gives the place. */
export function followCensusLink(props: PartProps, hash: URLSearchParams): void {
  const born = hash.get("replay") ?? "";
  if (hash.has("census")) props.model.panel.set("census");
  if (/^\d{1,19}$/.test(born))
    replay(
      props,
      born,
      props.world.finds.find((it) => it.born === born),
    );
}

export function FindBanner(props: PartProps) {
  const { model } = props;
  const [find, setFind] = useState<Find>();
  useEffect(
    () =>
      model.room.on("event", (event) => {
        if (event.type !== "found") return;
        const next = event.find;
        setFind((shown) => (shown && rarityOf(shown) > rarityOf(next) ? shown : next));
      }),
    [model],
  );
  useEffect(() => {
    const timer = setTimeout(() => setFind(undefined), ANNOUNCED_MS);
    return () => clearTimeout(timer);
  }, [find]);
  const [panel, past] = [useStore(model.panel), useStore(model.stage.feed.past)];
  if (!find || panel === "census" || past) return null;
  const name = commonName(find) ?? find.apgcode;
  return (
    <div class="life-floating life-banner census-banner">
      <span role="status">{t("found", { name, generation: formatCount(find.born) })}</span>
      <button
        class="small primary"
        onClick={() => {
          setFind(undefined);
          visitBirth(props, find);
        }}
      >
        {t("replay")}
      </button>
      <IconButton name="close" label={common("close")} onClick={() => setFind(undefined)} />
    </div>
  );
}

export function FindList(props: PartProps) {
  const { finds } = props.world;
  return (
    <>
      <h3>{t("finds")}</h3>
      {!finds.length && <small>{t("noFinds")}</small>}
      <ul class="census-objects">
        {[...finds].reverse().map((find) => (
          <li key={find.apgcode} class="census-object">
            <ObjectSummary object={find} note={t("born", { generation: formatCount(find.born) })} />
            <IconButton name="play" label={t("replay")} onClick={() => visitBirth(props, find)} />
            <IconButton
              name="copy"
              label={t("copyReplay")}
              onClick={() => copyText(linkTo(find.replay))}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
