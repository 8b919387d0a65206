/** The player's workbook. Its events are hidden, so the page goes by the views that it is sent. */
import { useEffect, useState } from "preact/hooks";
import { get, post } from "../../net/api";
import { me } from "../../net/session";
import type { Schemas } from "../../net/types";
import { preference, useStore } from "../../ui/store";
import { toastError } from "../../ui/toast";
import type { Rule } from "../board/points";

export type Workbook = Schemas["Workbook"];
export type Attempt = Schemas["TacticsAttempt"];
export type Send = (name: "next" | "answer" | "give_up", args?: object) => Promise<void>;

const REFRESH_MS = 4000;

export const wantedRule = preference<Rule | "">("gomoku.tacticsRule", "");

export function fromTrainer(): object {
  return { rule: wantedRule.value || undefined };
}

/** Goes on with the problem that was left open, unless another is `wanted`. */
async function open(wanted: string | null): Promise<Workbook> {
  const workbook = await post<Workbook>("workbooks");
  const { id, current } = workbook;
  const take = (args: object) => post<Workbook>(`workbooks/${id}/next`, args);
  const resume = () => (current && !current.is_over ? workbook : take(fromTrainer()));
  if (!wanted) return resume();
  if (wanted === current?.problem.id) return workbook;
  return take({ problem: wanted }).catch((error: unknown) => {
    toastError(error);
    return resume();
  });
}

export function useWorkbook(wanted: string | null) {
  const player = useStore(me)?.id;
  const [workbook, setWorkbook] = useState<Workbook>();
  const [error, setError] = useState<unknown>();
  const keep = (view: Workbook): void =>
    setWorkbook((held) => (held?.id === view.id && held.seq < view.seq ? view : held));
  useEffect(() => void open(wanted).then(setWorkbook, setError), [player]);
  useEffect(() => {
    if (!workbook) return;
    // A failure is left to the next round.
    const refresh = () => get<Workbook>(`workbooks/${workbook.id}`).then(keep, () => undefined);
    const timer = setInterval(() => document.hidden || void refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [workbook?.id]);
  const send: Send = (name, args) =>
    post<Workbook>(`workbooks/${workbook?.id}/${name}`, args).then(keep);
  return { workbook, error, send };
}
