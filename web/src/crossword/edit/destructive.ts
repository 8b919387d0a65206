/** Changes that throw away a setter's work, each after a question. */
import { navigate } from "../../app/router";
import { t as common } from "../../i18n/common";
import { post } from "../../net/api";
import { confirmed } from "../../ui/confirm";
import type { Editor } from "./editor";
import { lossesBetween } from "./edits";
import type { Manuscript } from "./manuscript";
import { t } from "./messages";

/** Asks first if `edit` loses anything, under `title`. Resolves with whether it was made. */
export async function changeAfterAsking(
  editor: Editor,
  title: string,
  edit: (old: Manuscript) => Manuscript,
): Promise<boolean> {
  const old = editor.manuscript.value;
  const parts = Object.entries(lossesBetween(old, edit(old)))
    .filter(([, n]) => n)
    .map(([kind, n]) => t(`loss.${kind as "cells" | "clues" | "marks"}`, { n }));
  const text = t("loss", { parts: parts.join(t("loss.and")) });
  if (parts.length && !(await confirmed({ title, text, action: t("loss.confirm") }))) return false;
  editor.change(edit);
  return true;
}

export async function deleteAfterAsking(id: string): Promise<void> {
  if (
    !(await confirmed({
      title: t("delete"),
      text: t("delete.warning"),
      action: common("share.delete"),
    }))
  )
    return;
  await post(`drafts/${id}/delete`);
  navigate("crossword");
}
