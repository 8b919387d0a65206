import { useEffect, useState } from "preact/hooks";
import { linkTo, navigate } from "../../app/router";
import { get, post } from "../../net/api";
import { me } from "../../net/session";
import { Loading } from "../../ui/Notice";
import { preference } from "../../ui/store";
import type { Sheet } from "../types";

/** The copy that this browser made before, if it is still there, or else a new one. */
async function ownCopyOf(source: string, invite: string | null): Promise<string> {
  const known = preference(`crossword.copy.${source}`, "");
  const earlier =
    known.value && (await get<Sheet>(`crosswords/${known.value}`).catch(() => undefined));
  if (!earlier || earlier.owner?.id !== me.value?.id)
    known.set((await post<Sheet>("crosswords/copy", { source, invite })).id);
  return known.value;
}

/** The address of this page, for a puzzle that the viewer may copy. */
export function copyLinkOf({ id, visibility, copy_invite }: Sheet): string {
  return linkTo(`crossword/${id}/copy${visibility === "private" ? `#invite=${copy_invite}` : ""}`);
}

/** A link that gives each person who opens it a grid of their own. */
export function CopyPage({ id, invite }: { id: string; invite: string | null }) {
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    ownCopyOf(id, invite).then(
      (copy) => navigate(`crossword/${copy}`, { replace: true }),
      setError,
    );
  }, [id, invite]);
  return <Loading error={error} />;
}
