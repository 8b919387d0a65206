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
  variantsOf,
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
    nothing: "No route or schema has those words.",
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
    nothing: "没有包含这些词的路由或数据结构。",
  },
);

/** Text in which `backticks` mark code. */
function Prose({ text = "" }: { text?: string }) {
  return <>{text.split("`").map((part, i) => (i % 2 ? <code>{part}</code> : part))}</>;
}

function Fields({ api, schema, depth = 1 }: { api: Description; schema: Schema; depth?: number }) {
  const outer = flatten(api, schema);
  const inner = outer.items ? flatten(api, outer.items) : outer;
  const { properties = {}, required = [] } = inner;
  const variants = variantsOf(api, inner);
  if (depth > DEEPEST || !(Object.keys(properties).length + variants.length)) return null;
  const requiredFirst = Object.entries(properties).sort(
    ([one], [other]) => Number(required.includes(other)) - Number(required.includes(one)),
  );
  return (
    <ul class="api-fields">
      {requiredFirst.map(([name, field]) => {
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
      {variants.map(([label, variant]) => (
        <li key={label}>
          <SchemaEntry api={api} name={label} schema={variant} />
        </li>
      ))}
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
  const required = parameters.filter((it) => it.required).map(({ name }) => name);
  return (
    <div class="stack api-detail">
      <code class="muted">{operation.operationId}</code>
      {operation.description && (
        <p>
          <Prose text={operation.description} />
        </p>
      )}
      {parameters.length > 0 && (
        <div>
          <h3>{t("parameters")}</h3>
          <Fields api={api} schema={{ properties, required }} />
        </div>
      )}
      {operation.requestBody && (
        <Content api={api} title={t("body")} body={operation.requestBody} />
      )}
      {Object.entries(operation.responses).map(
        ([status, body]) =>
          /^\d+$/.test(status) && <Content api={api} title={t("answer", { status })} body={body} />,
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

function SchemaEntry({ api, name, schema }: { api: Description; name: string; schema: Schema }) {
  return (
    <Entry summary={<code>{name}</code>}>
      {() => (
        <div class="api-detail" lang="en">
          <code class="muted">{typeText(api, schema)}</code>{" "}
          <Prose text={resolve(api, schema).description} />
          <Fields api={api} schema={schema} />
        </div>
      )}
    </Entry>
  );
}

export function DocsPage() {
  const { value: api, error } = useResource<Description>("openapi.json");
  const [filter, setFilter] = useState("");
  useTitle(t("title"));
  if (!api) return <Loading error={error} />;
  // A path may be pasted with its prefix.
  const words = filter.toLowerCase().replace("/api/v1", "").split(/\s+/);
  const passes = (text: string): boolean =>
    words.every((word) => text.toLowerCase().includes(word));
  const routes = Object.entries(api.paths)
    .flatMap(([path, item]) =>
      Object.entries(item).map(([method, operation]) => ({ path, method, operation })),
    )
    .filter(({ path, method, operation }) =>
      passes(`${method} ${path} ${operation.operationId} ${operation.summary}`),
    );
  // A variant, such as MatchEventMoved, is shown under its union unless it is searched for.
  const all = Object.entries(api.components.schemas);
  const isVariant = (name: string): boolean =>
    all.some(([union, { oneOf }]) => oneOf && name !== union && name.startsWith(union));
  const schemas = all.filter(([name]) => (filter.trim() ? passes(name) : !isVariant(name)));
  const tags = api.tags.filter(({ name }) => routes.some((it) => it.operation.tags[0] === name));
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
      {!tags.length && !schemas.length && <p role="status">{t("nothing")}</p>}
      {tags.map(({ name: tag, description }) => (
        <section class="panel" key={tag} lang="en">
          <h2>{tag}</h2>
          <p class="muted">{description}</p>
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
          <SchemaEntry key={name} api={api} name={name} schema={schema} />
        ))}
      </section>
    </div>
  );
}
