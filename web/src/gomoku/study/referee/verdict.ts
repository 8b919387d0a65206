/** Asks the server's referee, so that pages and matches never disagree about a rule. */
import { useEffect, useState } from "preact/hooks";
import { post } from "../../../net/api";
import type { Answer, Schemas } from "../../../net/types";
import type { Rule } from "../../board/points";

export type Foul = Schemas["Foul"];

export type Extension = ProofLine["extensions"][number];

export type ProofLine = Proof["lines"][number];

export type Proof = Schemas["FoulProof"];

export type Verdict = Answer<"analysePosition">;

export interface Question {
  rule: Rule;
  size: number;
  moves?: readonly string[];
  black?: readonly string[];
  white?: readonly string[];
  /** A vacant point to prove even if it is nothing like a foul. */
  point?: string;
}

const REMEMBERED = 200;
const verdicts = new Map<string, Promise<Verdict>>();

export function askReferee(question: Question): Promise<Verdict> {
  const key = JSON.stringify(question);
  let verdict = verdicts.get(key);
  if (!verdict) {
    if (verdicts.size >= REMEMBERED) verdicts.clear();
    verdicts.set(key, (verdict = post<Verdict>("gomoku/analysis", question)));
    verdict.catch(() => verdicts.delete(key));
  }
  return verdict;
}

/** Empty until the answer to this very question has come. */
export function useVerdict(question: Question | null): { verdict?: Verdict; error?: unknown } {
  const key = JSON.stringify(question);
  const [answer, setAnswer] = useState<{ key: string; verdict?: Verdict; error?: unknown }>();
  useEffect(() => {
    if (!question) return;
    let isWanted = true;
    askReferee(question).then(
      (verdict) => isWanted && setAnswer({ key, verdict }),
      (error: unknown) => isWanted && setAnswer({ key, error }),
    );
    return () => (isWanted = false);
  }, [key]);
  return answer?.key === key ? answer : {};
}
