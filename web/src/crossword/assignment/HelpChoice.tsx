import { Choice } from "../../ui/Choice";
import { t } from "./messages";

const LEVELS = ["none", "check", "reveal"] as const;

export interface Help {
  check: boolean;
  reveal: boolean;
}

export function HelpChoice({ help, onChange }: { help: Help; onChange: (help: Help) => void }) {
  const level = help.reveal ? "reveal" : help.check ? "check" : "none";
  return (
    <Choice
      label={t("help")}
      value={level}
      options={LEVELS.map((name) => [name, t(`help.${name}`)])}
      hint={t(`help.${level}.hint`)}
      onChange={(name) => onChange({ check: name !== "none", reveal: name === "reveal" })}
    />
  );
}
