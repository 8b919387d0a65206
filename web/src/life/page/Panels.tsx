/** The panel beside the canvas, or under it on a phone. */
import { useEffect, useRef, useState } from "preact/hooks";
import { t as common } from "../../i18n/common";

import { post } from "../../net/api";
import { Chat } from "../../ui/Chat";
import { confirmed } from "../../ui/confirm";
import { DownloadButton } from "../../ui/download";
import { Action, Form } from "../../ui/Form";
import { Icon, IconButton } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import { toast, toastError } from "../../ui/toast";
import { colorOfPlayer } from "../canvas/cursors";
import { queryOf } from "../canvas/feed";
import { CensusPanel } from "../census/CensusPanel";
import { readPatternFile, readStamp } from "../files";
import { Help } from "../Help";
import { Library } from "../Library";
import { t } from "../messages";
import { RuleFields } from "../RuleFields";
import type { Shape } from "../shapes";
import { Chart } from "./Chart";
import { Credits } from "./Credits";
import type { PageModel } from "./model";
import { HistoryPanel } from "./HistoryPanel";
import type { PartProps } from "./part";
import { hasMarks, MarkingMenu } from "./States";

const FORMATS = ["rle", "mc", "cells", "rule"] as const;

function holdShape(model: PageModel, shape: Shape): void {
  model.editor.hold(shape);
  if (matchMedia("(max-width: 720px)").matches) model.panel.set(undefined);
  document.querySelector<HTMLElement>(".life-stage canvas")?.focus();
}

/** Makes a file or a text the stamp. */
export async function holdPattern(model: PageModel, pattern: File | string): Promise<void> {
  holdShape(
    model,
    await readStamp(
      pattern instanceof File ? await readPatternFile(pattern) : { pattern },
      model.stage.geometry.value,
    ),
  );
}

function LibraryPanel({ model, world }: PartProps) {
  const [text, setText] = useState("");
  return (
    <>
      <details>
        <summary>{t("ownPattern")}</summary>
        <Form onSubmit={() => holdPattern(model, text)}>
          <textarea
            class="life-code"
            required
            rows={3}
            value={text}
            aria-label={t("orPaste")}
            placeholder="bo$2bo$3o!"
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <div class="row wrap">
            <button>{t("useAsStamp")}</button>
            <label class="button life-file">
              <input
                class="unseen"
                type="file"
                onChange={({ currentTarget: { files } }) =>
                  void (files?.[0] && holdPattern(model, files[0]).catch(toastError))
                }
              />
              {t("openFile")}
            </label>
          </div>
        </Form>
      </details>
      <Library rule={world.rule} onPick={({ shape }) => holdShape(model, shape)} />
    </>
  );
}

function OwnerSettings({ model, world }: PartProps) {
  const { room } = model;
  const [name, setName] = useState(world.name);
  const [rule, setRule] = useState(world.rule);
  const [file, setFile] = useState("");
  async function clear(): Promise<void> {
    if (!(await confirmed({ title: t("clearTitle"), action: t("confirmClear") }))) return;
    await room.command("clear");
    model.editor.hasEdits.set(true);
  }
  async function save(): Promise<void> {
    if (name.trim() !== world.name) await room.command("rename", { name: name.trim() });
    // A rule file may be longer than a message on the socket.
    if (rule !== world.rule || file)
      await post(`worlds/${world.id}/rule`, { rule, rule_file: file || undefined });
    setFile("");
    toast(common("saved"));
  }
  useEffect(() => setRule(world.rule), [world.rule]);
  return (
    <Form onSubmit={save}>
      <label class="field">
        {t("name")}
        <input
          value={name}
          maxLength={60}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <RuleFields rule={rule} onChange={setRule} file={file} onFile={setFile} />
      <div class="row wrap between">
        <button class="primary">{common("save")}</button>
        <Action onClick={clear}>
          <Icon name="trash" />
          {t("clear")}
        </Action>
      </div>
    </Form>
  );
}

function WorldPanel(props: PartProps) {
  const { model, world } = props;
  const past = useStore(model.stage.feed.past);
  const hasRuleFile = useStore(model.stage.geometry).has_rule_file;
  return (
    <>
      <Credits credits={world.credits} left_out={world.left_out} />
      <h3>{t("population")}</h3>
      <Chart model={model} hasScales />
      {world.role === "owner" ? (
        <OwnerSettings {...props} />
      ) : (
        <p>
          {t("rule")} <code>{world.rule}</code>
        </p>
      )}
      {world.role === "owner" && hasMarks(world) && <MarkingMenu {...props} />}
      <h3>{t("download")}</h3>
      <div class="row wrap">
        {FORMATS.filter((format) => format !== "rule" || hasRuleFile).map((format) => (
          <DownloadButton
            class="small"
            path={`worlds/${world.id}/export?${queryOf({ format, ...past })}`}
          >
            {t(`format.${format}`)}
          </DownloadButton>
        ))}
      </div>
    </>
  );
}

function PeoplePanel({ model: { room }, world }: PartProps) {
  const { count, players } = useStore(room.state).presence;
  return (
    <>
      <h3>{common("here", { n: count })}</h3>
      <ul class="life-people">
        {players.map(({ id, name }) => (
          <li class="row" key={id}>
            <i style={{ background: colorOfPlayer(id) }} />
            <bdi class="grow truncate">{name}</bdi>
            {id === world.owner?.id && <span class="badge">{t("owner")}</span>}
            {world.members[id]?.role === "editor" && (
              <span class="badge">{common("role.editor")}</span>
            )}
          </li>
        ))}
      </ul>
      <Chat room={room} lines={world.chat} />
    </>
  );
}

const PANELS = {
  library: LibraryPanel,
  history: HistoryPanel,
  census: CensusPanel,
  world: WorldPanel,
  people: PeoplePanel,
  help: Help,
};

export function SidePanel(props: PartProps) {
  const { model } = props;
  const name = useStore(model.panel);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    if (!name) return undefined;
    panel.current?.focus();
    return () => {
      if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
    };
  }, [name]);
  if (!name) return null;
  const Content = PANELS[name];
  return (
    <aside class="life-panel" key={name} ref={panel} tabIndex={-1} aria-label={t(`panel.${name}`)}>
      <div class="row">
        <h2 class="grow">{t(`panel.${name}`)}</h2>
        <IconButton
          name="close"
          label={common("close")}
          onClick={() => model.panel.set(undefined)}
        />
      </div>
      <div class="stack">
        <Content {...props} />
      </div>
    </aside>
  );
}
