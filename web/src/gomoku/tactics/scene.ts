/** What the board and the words show of an attempt. */
import { t } from "./messages";
import type { Attempt } from "./workbook";

export interface Scene {
  moves: string[];
  /** What would follow them. */
  ghosts: string[];
  text: string;
  tone?: "right" | "wrong";
  /** A point for the referee to explain. */
  foul?: string;
  /** The board shows a refutation, which must be put away before the next answer. */
  isRefuted?: boolean;
}

function sceneAfter({ problem, line, last, solution }: Attempt): Scene {
  const moves = [...problem.moves, ...line];
  if (solution) return { moves: problem.moves, ghosts: solution, text: t("solution") };
  if (!last) return { moves, ghosts: [], text: t(`hint.${problem.goal}`) };
  const { point, verdict } = last;
  const values = { point, reply: last.line[0] ?? "" };
  switch (verdict) {
    case "continues":
    case "solves": {
      const text = t(`${verdict}.${problem.goal}`, values);
      return { moves, ghosts: verdict === "solves" ? last.line : [], text, tone: "right" };
    }
    case "unclear":
      return { moves, ghosts: [], text: t(verdict, values) };
    case "foul":
      return { moves, ghosts: [], text: t(verdict, values), tone: "wrong", foul: point };
    default: {
      const refutation = { ghosts: last.line, text: t(verdict, values), isRefuted: true };
      return { moves: [...moves, point], ...refutation, tone: "wrong" };
    }
  }
}

export function sceneOf(attempt: Attempt): Scene {
  const scene = sceneAfter(attempt);
  const isTrapped = scene.ghosts.includes("pass");
  return isTrapped ? { ...scene, text: `${scene.text} ${t("forbiddenBlock")}` } : scene;
}
