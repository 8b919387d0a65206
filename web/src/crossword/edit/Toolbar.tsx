import { download } from "../../ui/download";
import { Icon, IconButton } from "../../ui/Icon";
import { preference, useStore } from "../../ui/store";
import { toastError } from "../../ui/toast";
import { formatsFor } from "../files/DownloadDialog";
import { rulesOf } from "../grid/strip";
import { t as solving } from "../messages";
import { keepFocus } from "../solve/focus";
import { Menu, useSwitch, type MenuItem } from "../solve/Menu";
import type { Autofill } from "./autofill";
import { changeAfterAsking, deleteAfterAsking } from "./destructive";
import { keepsSymmetry } from "./editor";
import { asOrdinary, withoutClues, withoutLetters } from "./edits";
import type { Keeper } from "./keeper";
import { hasStyle, layOut } from "./layout";
import type { Manuscript } from "./manuscript";
import { t } from "./messages";

const ICONS = {
  block: "M5 5h14v14H5zM5 10l5-5M5 15L15 5M6 19L19 6M11 19l8-8M16 19l3-3",
  loop: "M19 12a7 7 0 11-3-5.7M16 3v4h-4",
  bend: "M5 4v8h13v8M15 17l3 3 3-3",
  bar: "M4 6h16v12H4zM11 4v16M12 4v16M13 4v16",
  circle: "M4 4h16v16H4zM6 12a6 6 0 1012 0 6 6 0 00-12 0",
  fill: "M4 20L15 9M17 3v3M21 7h-3M20 12l-1.5-1.5M12 4l1.5 1.5",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
};

/** Off at first, since blocks are easier to place on a grid that holds still. */
export const slidesAlong = preference("crossword.editor.slides", false);

export type DialogName = "details" | "publish" | "help" | "rebus";

interface ToolProps {
  label: string;
  icon: string;
  pressed?: boolean;
  busy?: boolean;
  onClick: () => void;
}

function Tool({ label, icon, pressed, busy, onClick }: ToolProps) {
  return (
    <button class="quiet tool" aria-pressed={pressed} aria-busy={busy} onClick={onClick}>
      <Icon path={icon} />
      {label}
    </button>
  );
}

function useMoreItems(keeper: Keeper, onDialog: (name: DialogName) => void): MenuItem[] {
  const { editor } = keeper;
  const manuscript = editor.manuscript.value;
  const { id } = keeper.view.value;
  const losing = (text: string, edit: (old: Manuscript) => Manuscript): MenuItem => ({
    text,
    run: () => void changeAfterAsking(editor, text, edit),
  });
  const styleSwitch = (name: "shaded" | "given"): MenuItem => ({
    text: t(`style.${name}`),
    checked: hasStyle(manuscript, editor.cursor.value.cell, name),
    run: () => editor.toggleStyle(name),
  });
  const trimmings = [
    { text: solving("rebus.title"), run: () => onDialog("rebus") },
    styleSwitch("shaded"),
    styleSwitch("given"),
  ];
  const slides = useSwitch(solving("slides"), slidesAlong);
  return [
    { text: t("details"), run: () => onDialog("details") },
    useSwitch(t("symmetry"), keepsSymmetry),
    ...(rulesOf(manuscript).hasTrimmings ? trimmings : [slides]),
    ...(manuscript.variety ? [losing(t("variety.drop"), (old) => layOut(asOrdinary(old)))] : []),
    { text: t("clear.letters"), run: () => editor.change(withoutLetters) },
    losing(t("clear.clues"), withoutClues),
    ...formatsFor(manuscript).map((format) => ({
      text: t(`download.${format}`),
      run: () =>
        void keeper
          .flush()
          .then(() => download(`drafts/${id}/export?format=${format}`))
          .catch(toastError),
    })),
    { text: t("delete"), run: () => void deleteAfterAsking(id).catch(toastError) },
  ];
}

interface ToolbarProps {
  keeper: Keeper;
  autofill: Autofill;
  onDialog: (name: DialogName) => void;
}

export function Toolbar({ keeper, autofill, onDialog }: ToolbarProps) {
  const { editor } = keeper;
  const setsBlocks = useStore(editor.setsBlocks);
  const isBending = useStore(editor.bend) !== undefined;
  const manuscript = editor.manuscript.value;
  const { hasSeam, hasTrimmings } = rulesOf(manuscript);
  const more = useMoreItems(keeper, onDialog);
  return (
    <div class="solve-tools" role="group" aria-label={solving("tools")} onMouseDown={keepFocus}>
      <Tool
        label={t("blocks")}
        icon={ICONS.block}
        pressed={setsBlocks}
        onClick={() => {
          editor.bend.set(undefined);
          editor.setsBlocks.set(!setsBlocks);
        }}
      />
      {hasSeam && (
        <>
          <Tool label={t("loop")} icon={ICONS.loop} onClick={() => editor.startLoopHere()} />
          <Tool
            label={t("bend")}
            icon={ICONS.bend}
            pressed={isBending}
            onClick={() => (isBending ? editor.bend.set(undefined) : editor.startBend())}
          />
        </>
      )}
      {hasTrimmings && (
        <>
          <Tool label={t("bar")} icon={ICONS.bar} onClick={() => editor.toggleBar()} />
          <Tool
            label={t("circle")}
            icon={ICONS.circle}
            onClick={() => editor.toggleStyle("circled")}
          />
        </>
      )}
      <Tool label={t("fill")} icon={ICONS.fill} busy={autofill.isBusy} onClick={autofill.run} />
      <span class="grow" />
      <IconButton
        name="undo"
        label={t("undo")}
        disabled={!editor.past.length}
        onClick={() => editor.undo()}
      />
      <IconButton
        path={ICONS.redo}
        label={t("redo")}
        disabled={!editor.future.length}
        onClick={() => editor.redo()}
      />
      <Menu label={solving("more")} items={more}>
        <Icon name="more" />
      </Menu>
    </div>
  );
}
