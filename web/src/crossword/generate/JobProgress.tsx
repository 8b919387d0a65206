import { t as common } from "../../i18n/common";
import { t } from "./messages";
import type { Job } from "./useJob";

/** Shows nothing until the job has proved to be slow. */
export function JobProgress({ job: { progress, cancel } }: { job: Job }) {
  if (!progress) return null;
  const { state, attempts, placed, entries } = progress;
  const text = t(state === "queued" ? "queued" : "progress", { attempts, placed, entries });
  return (
    <div class="job-progress">
      <label>
        <small>{text}</small>
        <progress max={entries || 1} value={placed} />
      </label>
      <button type="button" onClick={cancel}>
        {common("cancel")}
      </button>
    </div>
  );
}
