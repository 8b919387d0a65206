/** The part of Share that takes a room to other places: its frame, and its pictures. */
import { linkTo } from "../app/router";
import type { RoomView } from "../net/types";
import { CopyField } from "../ui/Copy";
import { DownloadButton } from "../ui/download";
import { t } from "./messages";

/** By kind of room: its frame's height in pixels, and the query of each of its pictures. */
const OFFERS: Record<string, { collection: string; height: number; pictures: object } | undefined> =
  {
    world: { collection: "worlds", height: 480, pictures: { png: "", gif: "format=gif" } },
    match: {
      collection: "matches",
      height: 600,
      pictures: { png: "numbers=true", gif: "format=gif" },
    },
    crossword: { collection: "crosswords", height: 600, pictures: { png: "" } },
  };

/** A URL holds no quotation mark, since those are percent-encoded. */
function snippetOf(path: string, height: number): string {
  const size = `width="100%" height="${height}" style="border:0;max-width:720px"`;
  return `<iframe src="${linkTo(`embed/${path}`)}" title="gridhall" ${size} loading="lazy"></iframe>`;
}

export function Elsewhere({ view, path }: { view: RoomView; path: string }) {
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
            path={`${offer.collection}/${view.id}/picture?${query}`}
            name={`${view.kind}-${view.id}.${format}`}
          >
            {t(format === "gif" ? "gif" : "png")}
          </DownloadButton>
        ))}
      </div>
    </>
  );
}
