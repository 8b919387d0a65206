import { apiUrl } from "../../net/api";
import { Icon, IconButton } from "../../ui/Icon";
import { preference, useStore } from "../../ui/store";
import { toastError } from "../../ui/toast";
import { t as solving } from "../messages";
import { keepFocus } from "../solve/focus";
import { Menu, useSwitch, type MenuItem } from "../solve/Menu";
import type { Autofill } from "./autofill";
import { keepsSymmetry } from "./editor";
import { withoutClues, withoutLetters } from "./edits";
import type { Keeper } from "./keeper";
import { t } from "./messages";

const ICONS = {
  block: "M5 5h14v14H5zM5 10l5-5M5 15L15 5M6 19L19 6M11 19l8-8M16 19l3-3",
  loop: "M19 12a7 7 0 11-3-5.7M16 3v4h-4",
  bend: "M5 4v8h13v8M15 17l3 3 3-3",
  fill: "M4 20L15 9M17 3v3M21 7h-3M20 12l-1.5-1.5M12 4l1.5 1.5",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
};

/** Off at first, since blocks are easier to place on a grid that holds still. */
export const slidesAlong = preference("crossword.editor.slides", false);

export type DialogName = "details" | "publish" | "help" | "delete";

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

interface ToolbarProps {
  keeper: Keeper;
  autofill: Autofill;
  onDialog: (name: DialogName) => void;
}

export function Toolbar({ keeper, autofill, onDialog }: ToolbarProps) {
  const { editor } = keeper;
  const setsBlocks = useStore(editor.setsBlocks);
  const isBending = useStore(editor.bend) !== undefined;
  const download = (): void =>
    location.assign(apiUrl(`drafts/${keeper.view.value.id}/export?format=ipuz`));
  const more: MenuItem[] = [
    { text: t("details"), run: () => onDialog("details") },
    useSwitch(t("symmetry"), keepsSymmetry),
    useSwitch(solving("slides"), slidesAlong),
    { text: t("clear.letters"), run: () => editor.change(withoutLetters) },
    { text: t("clear.clues"), run: () => editor.change(withoutClues) },
    { text: solving("download"), run: () => void keeper.flush().then(download, toastError) },
    { text: t("delete"), run: () => onDialog("delete") },
  ];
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
      <Tool label={t("loop")} icon={ICONS.loop} onClick={() => editor.startLoopHere()} />
      <Tool
        label={t("bend")}
        icon={ICONS.bend}
        pressed={isBending}
        onClick={() => (isBending ? editor.bend.set(undefined) : editor.startBend())}
      />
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
