import { useState } from "preact/hooks";
import { useTitle } from "../app/router";
import { catalogue } from "../i18n";
import { apiUrl } from "../net/api";
import { useResource } from "../net/resource";
import { Loading } from "../ui/Notice";
import {
  flatten,
  resolve,
  typeText,
  type Body,
  type Description,
  type Operation,
  type Schema,
} from "./openapi";
import "./docs.css";

const DEEPEST = 3;

const t = catalogue(
  {
    title: "REST API",
    filter: "Filter the routes",
    parameters: "Parameters",
    body: "Body",
    answer: "Answer {status}",
    required: "required",
    default: "default",
    schemas: "Schemas",
  },
  {
    title: "REST API",
    filter: "筛选路由",
    parameters: "参数",
    body: "请求体",
    answer: "响应 {status}",
    required: "必填",
    default: "默认",
    schemas: "数据结构",
  },
);

/** Text in which `backticks` mark code. */
function Prose({ text = "" }: { text?: string }) {
  return <>{text.split("`").map((part, i) => (i % 2 ? <code>{part}</code> : part))}</>;
}

function Fields({ api, schema, depth = 1 }: { api: Description; schema: Schema; depth?: number }) {
  const outer = flatten(api, schema);
  const { properties = {}, required = [] } = outer.items ? flatten(api, outer.items) : outer;
  if (depth > DEEPEST || !Object.keys(properties).length) return null;
  return (
    <ul class="api-fields">
      {Object.entries(properties).map(([name, field]) => {
        const { description, default: fallback } = flatten(api, field);
        return (
          <li>
            <code>
              <b>{name}</b>
            </code>{" "}
            <code class="muted">{typeText(api, field)}</code>{" "}
            {required.includes(name) && <small>{t("required")} </small>}
            {fallback !== undefined && (
              <small>
                {t("default")} {JSON.stringify(fallback)}{" "}
              </small>
            )}
            <Prose text={description} />
            <Fields api={api} schema={field} depth={depth + 1} />
          </li>
        );
      })}
    </ul>
  );
}

function Content({ api, title, body }: { api: Description; title: string; body: Body }) {
  const { description, content = {} } = resolve(api, body);
  return (
    <div>
      <h3>
        {title} <small>{Object.keys(content).join(", ")}</small>
      </h3>
      <Prose text={description} />
      <Fields api={api} schema={content["application/json"]?.schema ?? {}} />
    </div>
  );
}

function OperationDetail({ api, operation }: { api: Description; operation: Operation }) {
  const parameters = (operation.parameters ?? [])
    .map((parameter) => resolve(api, parameter))
    .filter((parameter) => parameter.in !== "path");
  const properties = Object.fromEntries(
    parameters.map(({ name, schema, description }) => [name, { description, ...schema }]),
  );
  return (
    <div class="stack api-detail">
      {operation.description && (
        <p>
          <Prose text={operation.description} />
        </p>
      )}
      {parameters.length > 0 && (
        <div>
          <h3>{t("parameters")}</h3>
          <Fields api={api} schema={{ properties }} />
        </div>
      )}
      {operation.requestBody && (
        <Content api={api} title={t("body")} body={operation.requestBody} />
      )}
      {Object.entries(operation.responses).map(
        ([status, body]) =>
          status !== "default" && <Content api={api} title={t("answer", { status })} body={body} />,
      )}
    </div>
  );
}

/** Builds its content only once it is opened. */
function Entry({
  summary,
  children,
}: {
  summary: preact.JSX.Element;
  children: () => preact.JSX.Element;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="api-entry" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children()}
    </details>
  );
}

export function DocsPage() {
  const { value: api, error } = useResource<Description>("openapi.json");
  const [filter, setFilter] = useState("");
  useTitle(t("title"));
  if (!api) return <Loading error={error} />;
  const passes = (text: string): boolean => text.toLowerCase().includes(filter.toLowerCase());
  const routes = Object.entries(api.paths)
    .flatMap(([path, item]) =>
      Object.entries(item).map(([method, operation]) => ({ path, method, operation })),
    )
    .filter(({ path, method, operation }) => passes(`${method} ${path} ${operation.summary}`));
  const schemas = Object.entries(api.components.schemas).filter(([name]) => passes(name));
  return (
    <div class="page api">
      <div class="stack">
        <div class="row between">
          <h1>{t("title")}</h1>
          <a href="api/v1/openapi.json">openapi.json</a>
        </div>
        <p lang="en">
          <Prose text={api.info.description} />
        </p>
        <pre tabIndex={0}>{`curl -d '{"name": "My bot"}' ${apiUrl("guests")}`}</pre>
        <input
          type="search"
          aria-label={t("filter")}
          placeholder={t("filter")}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </div>
      {[...new Set(routes.map(({ operation }) => operation.tags[0]))].map((tag) => (
        <section class="panel" key={tag} lang="en">
          <h2>{tag}</h2>
          {routes
            .filter(({ operation }) => operation.tags[0] === tag)
            .map(({ path, method, operation }) => (
              <Entry
                key={method + path}
                summary={
                  <>
                    <code class={`api-method ${method}`}>{method.toUpperCase()}</code>{" "}
                    <code>{path}</code>{" "}
                    <small>
                      <Prose text={operation.summary} />
                    </small>
                  </>
                }
              >
                {() => <OperationDetail api={api} operation={operation} />}
              </Entry>
            ))}
        </section>
      ))}
      <section class="panel" hidden={!schemas.length}>
        <h2>{t("schemas")}</h2>
        {schemas.map(([name, schema]) => (
          <Entry key={name} summary={<code>{name}</code>}>
            {() => (
              <div class="api-detail" lang="en">
                <code class="muted">{typeText(api, schema)}</code>{" "}
                <Prose text={schema.description} />
                <Fields api={api} schema={schema} />
              </div>
            )}
          </Entry>
        ))}
      </section>
    </div>
  );
}
