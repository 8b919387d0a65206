import { post } from "../../net/api";
import type { Player } from "../../net/types";
import { confirmed } from "../../ui/confirm";
import { Action } from "../../ui/Form";
import { t } from "./messages";

interface BlockProps {
  player: Player;
  onBlocked: () => Promise<unknown>;
}

export function BlockButton({ player: { id, name }, onBlocked }: BlockProps) {
  async function block(): Promise<void> {
    const question = { title: t("blockTitle", { name }), text: t("blockWarning") };
    if (!(await confirmed({ ...question, action: t("block") }))) return;
    await post("blocks", { player: id });
    await onBlocked();
  }
  return <Action onClick={block}>{t("block")}</Action>;
}

export function unblock({ id }: Player): Promise<unknown> {
  return post("blocks", { player: id, blocked: false });
}
