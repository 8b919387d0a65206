import { useState } from "preact/hooks";
import { linkTo } from "../../app/router";
import { formatAge } from "../../i18n";
import { post } from "../../net/api";
import type { Visibility } from "../../net/types";
import { CopyField } from "../../ui/Copy";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { VisibilityChoice } from "../../ui/Share";
import { useStore } from "../../ui/store";
import { t as solving } from "../messages";
import { copyLinkOf } from "../solve/CopyPage";
import type { Sheet } from "../types";
import { FindingList } from "./FindingList";
import type { Finding, Review } from "./findings";
import type { Keeper } from "./keeper";
import { t } from "./messages";

function Links(sheet: Sheet) {
  const { id, visibility } = sheet;
  return (
    <>
      <CopyField label={t("publish.together")} value={linkTo(`crossword/${id}`)} />
      {visibility === "private" && <small>{t("publish.private")}</small>}
      <CopyField label={solving("share.apart")} value={copyLinkOf(sheet)} />
      <div class="row between">
        <a class="button" href={`crossword/${id}/print`}>
          {solving("print")}
        </a>
        <a class="button primary" href={`crossword/${id}`}>
          {t("publish.open")}
        </a>
      </div>
    </>
  );
}

interface PublishDialogProps {
  keeper: Keeper;
  review: Review;
  onChoose: (finding: Finding) => void;
  onClose: () => void;
}

export function PublishDialog({ keeper, review, onChoose, onClose }: PublishDialogProps) {
  const view = useStore(keeper.view);
  const [visibility, setVisibility] = useState<Visibility>("unlisted");
  const [made, setMade] = useState<Sheet>();
  const isReady = review.findings.every(({ severity }) => severity === "warning");
  const latest = view.published.at(-1);
  async function publish(): Promise<void> {
    await keeper.flush();
    const puzzle = await post<Sheet>("crosswords/publish", { draft: view.id, visibility });
    const saved = keeper.view.value;
    const edition = { id: puzzle.id, revision: saved.revision, at_ms: puzzle.created_ms };
    keeper.view.set({ ...saved, published: [...saved.published, edition] });
    setMade(puzzle);
  }
  return (
    <Dialog title={t(made ? "published" : "publish")} onClose={onClose}>
      {made ? (
        <Links {...made} />
      ) : (
        <Form onSubmit={publish}>
          <p>{t(isReady ? "publish.ready" : "publish.unready")}</p>
          {review.findings.length > 0 && <FindingList review={review} onChoose={onChoose} />}
          {latest && (
            <CopyField
              label={t("publish.latest", { when: formatAge(latest.at_ms) })}
              value={linkTo(`crossword/${latest.id}`)}
            />
          )}
          {isReady && <VisibilityChoice value={visibility} onChange={setVisibility} />}
          {isReady && <button class="primary">{t(latest ? "publish.again" : "publish")}</button>}
        </Form>
      )}
    </Dialog>
  );
}
