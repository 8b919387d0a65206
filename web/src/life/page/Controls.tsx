/** The bar under the canvas: the tools, and what runs the world. */
import { useState } from "preact/hooks";
import { formatCount } from "../../i18n";
import { confirmed } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { Action, Form } from "../../ui/Form";
import { Icon, IconButton } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import { t } from "../messages";
import { createWorld } from "../NewWorld";
import { mayControl } from "../types";
import { ICONS } from "./icons";
import type { PartProps } from "./part";

const SPEEDS = [1, 2, 5, 10, 20, 30, 60];
const STRIDES = [1, 2, 4, 8, 16, 64, 256, 1024, 16384, 1048576];

function shortCount(n: number): string {
  return n % 2 ** 20 === 0 ? `${n / 2 ** 20}M` : n % 1024 === 0 ? `${n / 1024}K` : String(n);
}

/** Reads a count as people write it: with separators, or as 2^30 or 1e9. */
export function readCount(text: string): bigint {
  const plain = text.normalize("NFKC").replace(/[\s,_']/g, "");
  const [, base, sign, power = "0"] = /^(\d{1,20})(?:([e^])(\d{1,2}))?$/i.exec(plain) ?? [];
  if (!base) throw new Error(t("badCount"));
  return sign === "^" ? BigInt(base) ** BigInt(power) : BigInt(base) * 10n ** BigInt(power);
}

function JumpDialog({ model, onClose }: Pick<PartProps, "model"> & { onClose: () => void }) {
  const [text, setText] = useState("");

  async function jump(): Promise<void> {
    const target = readCount(text);
    const goesBack = target < (model.stage.feed.live.value?.generation ?? 0n);
    const question = {
      title: t("jumpBackTitle", { n: formatCount(String(target)) }),
      text: t("jumpsBack"),
      action: t("jumpBack"),
    };
    if (goesBack && !(await confirmed(question))) return;
    await model.room.command("jump", { generation: String(target) });
    model.stage.feed.show(undefined);
    onClose();
  }
  return (
    <Dialog title={t("jump")} onClose={onClose}>
      <Form onSubmit={jump}>
        <label class="field">
          {t("generation")}
          <input
            required
            autofocus
            value={text}
            placeholder="1000000"
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <small>{t("jumpHint")}</small>
        </label>

        <button class="primary">{t("jumpGo")}</button>
      </Form>
    </Dialog>
  );
}

function PaceMenu({
  model,
  world,
  field,
  choices,
}: PartProps & { field: "speed" | "stride"; choices: number[] }) {
  return (
    <select
      aria-label={t(field)}
      title={t(field)}
      value={world[field]}
      onChange={(event) =>
        model.room.act("pace", { [field]: event.currentTarget.value, warp: false })
      }
    >
      {[...new Set([...choices, world[field]])]
        .sort((a, b) => a - b)
        .map((n) => (
          <option value={n}>{t(`${field}.value`, { n: shortCount(n) })}</option>
        ))}
    </select>
  );
}

function Transport(props: PartProps) {
  const { model, world } = props;
  const { room } = model;
  const [asksJump, setAsksJump] = useState(false);
  const control = world.running ? "pause" : "run";
  const isWarping = world.warp && world.running;
  return (
    <div class="row life-transport" role="group" aria-label={t("controls")}>
      <button
        class="primary square"
        title={t(control)}
        aria-label={t(control)}
        onClick={() => room.act(control)}
      >
        <Icon name={world.running ? "pause" : "play"} />
      </button>
      <IconButton
        path={ICONS.step}
        label={t("step")}
        onClick={() => room.act("step", { generations: world.stride })}
      />
      <PaceMenu {...props} field="speed" choices={SPEEDS} />
      <PaceMenu {...props} field="stride" choices={STRIDES} />
      <IconButton
        path={ICONS.warp}
        label={t("warp")}
        pressed={world.warp}
        onClick={() => room.act(world.warp && !isWarping ? "pace" : "run", { warp: !world.warp })}
      />
      <IconButton path={ICONS.jump} label={t("jump")} onClick={() => setAsksJump(true)} />
      {asksJump && <JumpDialog model={model} onClose={() => setAsksJump(false)} />}
    </div>
  );
}

export function fork({ model, world }: PartProps): Promise<void> {
  const { generation, seq } = model.stage.feed.past.value ?? {};
  const { speed, stride } = world;
  const name = [...t("forkName", { name: world.name || t("untitled") })].slice(0, 60).join("");
  return createWorld({ fork: { world: world.id, generation, seq }, name, speed, stride });
}

function Tools({ model, world }: PartProps) {
  const { editor, stage } = model;
  const [tool, panel, isFrozen] = [
    useStore(editor.tool),
    useStore(model.panel),
    useStore(stage.feed.isFrozen),
  ];
  const [hasEdits, sketch] = [useStore(editor.hasEdits), useStore(editor.sketch)];
  const disabled = world.role === "viewer";
  const button = (name: Exclude<typeof tool, "stamp">) => ({
    label: t(`tool.${name}`),
    pressed: tool === name,
    onClick: () => editor.choose(name),
  });
  return (
    <div class="row life-tools" role="group" aria-label={t("tools")}>
      <IconButton path={ICONS.pan} {...button("pan")} />
      <IconButton name="pencil" {...button("draw")} disabled={disabled} />
      <IconButton path={ICONS.erase} {...button("erase")} disabled={disabled} />
      <IconButton path={ICONS.select} {...button("select")} />
      <IconButton
        path={ICONS.stamp}
        label={t("tool.stamp")}
        pressed={tool === "stamp" || panel === "library"}
        disabled={disabled}
        onClick={() => model.toggle("library")}
      />
      <IconButton
        name="undo"
        label={t("undo")}
        disabled={disabled || (!hasEdits && !sketch.length)}
        onClick={() => editor.undo()}
      />
      <IconButton
        path={ICONS.freeze}
        label={t("freeze")}
        pressed={isFrozen}
        onClick={() => model.toggleFreeze()}
      />
    </div>
  );
}

export function Controls(props: PartProps) {
  const { world } = props;
  return (
    <div class="life-controls">
      <Tools {...props} />
      {mayControl(world) ? (
        <Transport {...props} />
      ) : (
        <div class="row life-transport">
          <small>{t(world.role === "viewer" ? "onlyWatching" : "mayOnlyDraw")}</small>
          <Action class="small" onClick={() => fork(props)}>
            {t("fork")}
          </Action>
        </div>
      )}
    </div>
  );
}
