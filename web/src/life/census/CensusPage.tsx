/** The census's own page: identifies a file, and searches soups. */
import { useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { post } from "../../net/api";
import { Icon } from "../../ui/Icon";
import { readPatternFile, useIncomingPatterns } from "../files";
import { useAnswer } from "./answer";
import { t } from "./messages";
import { Awaited, CensusTotals, IdentityCard, ObjectList } from "./Objects";
import { SoupSearch } from "./SoupSearch";
import type { Census, Identity } from "./types";

interface Given {
  pattern: File | string;
}

function useAnswerAbout<T>(given: Given, route: string) {
  const { pattern } = given;
  return useAnswer(
    async (signal) =>
      post<T>(
        route,
        pattern instanceof File ? await readPatternFile(pattern) : { pattern },
        signal,
      ),
    [given],
  );
}

function Contents({ given }: { given: Given }) {
  return (
    <>
      <h3>{t("ofFile")}</h3>
      <Awaited answer={useAnswerAbout<Census>(given, "life/census")} waiting={t("counting")}>
        {(census) => (
          <>
            {census.settled && <CensusTotals census={census} />}
            <ObjectList objects={census.details} />
          </>
        )}
      </Awaited>
    </>
  );
}

function Verdict({ given }: { given: Given }) {
  return (
    <Awaited answer={useAnswerAbout<Identity>(given, "life/identify")} waiting={t("identifying")}>
      {(identity) => (
        <>
          <IdentityCard identity={identity} />
          {!["dies", "gun", "puffer"].includes(identity.kind) && !identity.name && (
            <Contents given={given} />
          )}
        </>
      )}
    </Awaited>
  );
}

export function CensusPage() {
  const [text, setText] = useState("");
  const [given, setGiven] = useState<Given>();
  function take(pattern: File | string): void {
    setText(pattern instanceof File ? "" : pattern);
    setGiven({ pattern });
  }
  const isDragging = useIncomingPatterns(take);
  useTitle(t("pageTitle"));
  return (
    <div class={isDragging ? "page life-dragging" : "page"}>
      <div class="welcome">
        <h1>{t("pageTitle")}</h1>
        <p class="muted">{t("pagePitch")}</p>
      </div>
      <section class="stack">
        <h2>{t("patternTitle")}</h2>
        <form
          class="stack census-form"
          onSubmit={(event) => {
            event.preventDefault();
            take(text);
          }}
        >
          <label class="field">
            {t("patternLabel")}
            <textarea
              class="life-code"
              required
              rows={3}
              spellcheck={false}
              value={text}
              placeholder="bo$2bo$3o!"
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </label>
          <div class="row wrap">
            <button class="primary">{t("identify")}</button>
            <label class="button life-file">
              <input
                class="unseen"
                type="file"
                onChange={({ currentTarget }) => {
                  if (currentTarget.files?.[0]) take(currentTarget.files[0]);
                  currentTarget.value = "";
                }}
              />
              <Icon name="upload" />
              {t("openFile")}
            </label>
            {given?.pattern instanceof File && <small class="truncate">{given.pattern.name}</small>}
          </div>
        </form>
        {given && <Verdict given={given} />}
      </section>
      <SoupSearch />
    </div>
  );
}
