import { errorText } from "../../i18n";
import { Icon } from "../../ui/Icon";
import { textOf, type Finding, type Review } from "./findings";
import { t } from "./messages";

interface FindingListProps {
  review: Review;
  onChoose: (finding: Finding) => void;
}

export function FindingList({
  review: { findings, error, isCurrent },
  onChoose,
}: FindingListProps) {
  return (
    <ul class="findings">
      {error !== undefined && <li class="problem">{errorText(error)}</li>}
      {findings.map((finding) => (
        <li>
          <button type="button" class="quiet" onClick={() => onChoose(finding)}>
            <i
              class={`finding-mark ${finding.severity}`}
              role="img"
              aria-label={t(`severity.${finding.severity}`)}
            />
            {textOf(finding)}
          </button>
        </li>
      ))}
      {!findings.length && !error && (
        <li class="row muted">
          {isCurrent && <Icon name="check" />}
          {t(isCurrent ? "checks.none" : "checks.waiting")}
        </li>
      )}
    </ul>
  );
}
