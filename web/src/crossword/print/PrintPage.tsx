/** Shows the server's print-outs page by page, for the browser to print. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { language } from "../../i18n";
import { get } from "../../net/api";
import { Choice } from "../../ui/Choice";
import { DownloadButton } from "../../ui/download";
import { Icon } from "../../ui/Icon";
import { Loading } from "../../ui/Notice";
import { preference, useStore } from "../../ui/store";
import { LettersChoice } from "../files/DownloadDialog";
import { rulesOf } from "../grid/strip";
import { t } from "../messages";
import type { Sheet } from "../types";
import { titleOf } from "../wording";
import "./print.css";

const LAYOUTS = ["flat", "strip"] as const;
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
] as const;

const paper = preference<string>(
  "paper",
  /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4",
);

/** The last answer stays while the next one loads. */
function useFetched<T>(path: string): { value?: T; error?: unknown } {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  useEffect(() => {
    const controller = new AbortController();
    get<T>(path, controller.signal).then(
      (value) => setState({ value }),
      (error: unknown) => controller.signal.aborted || setState({ error }),
    );
    return () => controller.abort();
  }, [path]);
  return state;
}

function Pages({ svg }: { svg: string }) {
  const box = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState("auto");
  useLayoutEffect(() => {
    const pages = [
      ...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll(".page"),
    ];
    const [width, height] = ["width", "height"].map((name) => `${pages[0]?.getAttribute(name)}mm`);
    for (const page of pages) {
      page.setAttribute("class", "paper");
      page.setAttribute("style", `--width: ${width}; --height: ${height}`);
    }
    box.current?.replaceChildren(...pages);
    setSize(`${width} ${height}`);
  }, [svg]);
  return (
    <>
      <style>{`@page { size: ${size}; margin: 0 }`}</style>
      <div class="papers" ref={box} />
    </>
  );
}

export function PrintPage({ id }: { id: string }) {
  const [layout, setLayout] = useState<string>("flat");
  const [letters, setLetters] = useState<string>("none");
  const query = {
    format: "svg",
    layout,
    letters,
    paper: useStore(paper),
    language: language.value,
  };
  const path = `crosswords/${id}/export?${new URLSearchParams(query).toString()}`;
  const { value: sheet, error } = useFetched<Sheet>(`crosswords/${id}`);
  const printout = useFetched<string>(path);
  useTitle(sheet && titleOf(sheet));
  if (!sheet) return <Loading error={error} />;
  return (
    <div class="print-page">
      <div class="panel stack print-options">
        <a class="row" href={`crossword/${id}`}>
          <Icon name="back" />
          <bdi class="truncate">{titleOf(sheet)}</bdi>
        </a>
        <h1>{t("print")}</h1>
        {rulesOf(sheet).hasSeam && (
          <Choice
            label={t("print.layout")}
            value={layout}
            options={LAYOUTS.map((name) => [name, t(`print.${name}`)])}
            hint={layout === "strip" ? t("print.strip.hint") : undefined}
            onChange={setLayout}
          />
        )}
        <Choice
          label={t("print.paper")}
          value={query.paper}
          options={PAPERS}
          onChange={(name) => paper.set(name)}
        />
        <LettersChoice sheet={sheet} value={letters} onChange={setLetters} />
        <div class="row">
          <button class="primary grow" disabled={!printout.value} onClick={() => print()}>
            {t("print")}
          </button>
          <DownloadButton path={path}>SVG</DownloadButton>
        </div>
      </div>
      {printout.value ? <Pages svg={printout.value} /> : <Loading error={printout.error} />}
    </div>
  );
}
