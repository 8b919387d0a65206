/** The part of Share that takes a room to other places: its frame, and its pictures. */
import { linkTo } from "../app/router";
import type { RoomView } from "../net/types";
import { CopyField } from "../ui/Copy";
import { DownloadButton } from "../ui/download";
import { t } from "./messages";

interface Offer {
  collection: string;
  /** Of its frame, in pixels. */
  height: number;
  /** The query of each of its pictures. */
  pictures: { png: object; gif?: object };
}

const GIF = { format: "gif" };

/** By kind of room. */
const OFFERS: Record<string, Offer | undefined> = {
  world: { collection: "worlds", height: 480, pictures: { png: {}, gif: GIF } },
  match: { collection: "matches", height: 600, pictures: { png: { numbers: true }, gif: GIF } },
  crossword: { collection: "crosswords", height: 600, pictures: { png: {} } },
};

/** A URL holds no quotation mark, since those are percent-encoded. */
function snippetOf(path: string, height: number): string {
  const size = `width="100%" height="${height}" style="border:0;max-width:720px"`;
  return `<iframe src="${linkTo(`embed/${path}`)}" title="gridhall" ${size} loading="lazy"></iframe>`;
}

interface ElsewhereProps {
  view: RoomView;
  path: string;
  inView?: Record<string, string>;
}

export function Elsewhere({ view, path, inView }: ElsewhereProps) {
  const offer = OFFERS[view.kind];
  if (!offer) return null;
  return (
    <>
      {view.visibility === "private" ? (
        <small>{t("private")}</small>
      ) : (
        <>
          <CopyField label={t("snippet")} value={snippetOf(path, offer.height)} />
          <small>{t(view.kind === "crossword" ? "snippet.puzzleHint" : "snippet.hint")}</small>
        </>
      )}
      <div class="row wrap">
        {Object.entries(offer.pictures).map(([format, query]) => (
          <DownloadButton
            class="small"
            path={`${offer.collection}/${view.id}/picture?${new URLSearchParams({ ...query, ...inView }).toString()}`}
            name={`${view.kind}-${view.id}.${format}`}
          >
            {t(format === "gif" ? "gif" : "png")}
          </DownloadButton>
        ))}
      </div>
    </>
  );
}
