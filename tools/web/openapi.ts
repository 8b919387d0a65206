/** Joins docs/openapi.yaml and the parts in docs/api into one document. */
import { readFileSync, readdirSync } from "node:fs";
import { parse } from "yaml";
import { flatten, pascalCase, referenceTo, targetOf } from "./schemas";
import { withDefaultsInWords, writeOutUnions } from "./schemas";
import type { Integer, Schema, Schemas } from "./schemas";

export interface Parameter {
  $ref?: string;
  name?: string;
  in?: string;
  required?: boolean;
  schema?: Schema;
}

export interface Operation {
  operationId?: string;
  tags?: string[];
  parameters?: Parameter[];
  requestBody?: { required?: boolean; content: Record<string, { schema: Schema }> };
  responses?: Record<string, object>;
}

type PathItem = Record<string, Operation>;

export interface Description {
  tags: { name: string; description?: string }[];
  paths: Record<string, PathItem>;
  webhooks?: Record<string, PathItem>;
  components: { schemas: Schemas; parameters: Record<string, Parameter> };
}

interface Part extends Partial<Description> {
  /** Kinds of room, each with the name of its view's schema. */
  "x-collections"?: Record<string, string>;
  /** By header, C's expressions with the values that the description has for them. */
  "x-constants"?: Record<string, Record<string, Integer | string[]>>;
  /** Tables for C beside those of the operations. */
  "x-tables"?: Schemas;
}

const PROBLEM = { $ref: "#/components/responses/Problem" };
const TEMPLATE = "/{collection}";

function read(path: string): Part {
  // A reference into another file points into the same document once they are joined.
  const text = readFileSync(`docs/${path}`, "utf8").replace(/[\w./-]+\.yaml#\//g, "#/");
  const narrow = (_key: unknown, value: unknown) =>
    typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
  return parse(text, narrow, { merge: true, maxAliasCount: -1, intAsBigInt: true }) as Part;
}

export function readParts(): Part[] {
  const names = readdirSync("docs/api").filter((name) => name.endsWith(".yaml"));
  return names.sort().map((name) => read(`api/${name}`));
}

function addAll<T>(section: Record<string, T>, additions: Record<string, T> = {}, at = ""): void {
  for (const [name, value] of Object.entries(additions)) {
    if (name in section) throw new Error(`${name} ${at} is described twice`);
    section[name] = value;
  }
}

/** Several files may each add variants to one union. */
function addSchemas(schemas: Schemas, additions: Schemas = {}): void {
  for (const [name, schema] of Object.entries(additions)) {
    const earlier = schemas[name];
    if (earlier && (earlier["x-variants"] ?? schema["x-variants"])) {
      const variants = { ...earlier["x-variants"] };
      addAll(variants, schema["x-variants"], `of ${name}`);
      schemas[name] = { ...earlier, ...schema, "x-variants": variants };
    } else {
      addAll(schemas, { [name]: schema });
    }
  }
}

const collectionsOf = (parts: Part[]) =>
  parts.flatMap((part) => Object.entries(part["x-collections"] ?? {}));

/** Gives each view its `kind`, and adds the list of kinds and the unions of what a socket can carry of any room. */
function addRoomUnions(schemas: Schemas, views: string[]): void {
  for (const name of views) {
    const kind = { type: "string", const: name.toLowerCase() };
    const view = targetOf(schemas, referenceTo(name).$ref);
    view.allOf?.push({ type: "object", required: ["kind"], properties: { kind } });
  }
  const events = ["Room", ...views].map((name) => `${name}Event`);
  addAll<Schema>(schemas, {
    RoomKind: { type: "string", enum: views.map((name) => name.toLowerCase()) },
    AnyView: { discriminator: { propertyName: "kind" }, oneOf: views.map(referenceTo) },
    AnyEvent: { anyOf: events.filter((name) => name in schemas).map(referenceTo) },
  });
}

/** The parts joined, with the paths under /{collection} not yet written out. */
export function joinParts(parts: Part[]): Description {
  const whole = read("openapi.yaml") as Description;
  const { schemas, parameters } = whole.components;
  for (const { tags = [], paths = {}, webhooks, components } of parts) {
    whole.tags.push(...tags);
    for (const [path, item] of Object.entries(paths))
      addAll((whole.paths[path] ??= {}), item, path);
    if (webhooks) addAll((whole.webhooks ??= {}), webhooks);
    addAll(parameters, components?.parameters);
    addSchemas(schemas, components?.schemas);
  }
  addRoomUnions(
    schemas,
    collectionsOf(parts).map(([, view]) => view),
  );
  writeOutUnions(schemas);
  return whole;
}

/** `chatInRoom` becomes `chatInWorld`, and `RoomEvent` becomes `WorldEvent` if there is one. */
function forCollection(schemas: Schemas, item: PathItem, collection: string, view: string) {
  const text = JSON.stringify(item)
    .replace(/"operationId":"\w+"/g, (id) =>
      id.replace("Rooms", pascalCase(collection)).replace("Room", view),
    )
    .replace(/(?<=schemas\/)\w*Room\w*/g, (name) => {
      const own = name.replace("Room", view);
      return own in schemas ? own : name;
    });
  return JSON.parse(text) as PathItem;
}

/** Adds what would be the same in every operation, or follows from the rest of it. */
function complete(whole: Description, path: string, operation: Operation): Operation {
  const [, first = ""] = path.split("/");
  const tags = operation.tags ?? [first];
  for (const name of tags) {
    if (!whole.tags.some((tag) => tag.name === name)) whole.tags.push({ name });
  }
  const responses = { ...operation.responses, "4XX": PROBLEM, default: PROBLEM };
  const { requestBody } = operation;
  if (!requestBody) return { ...operation, tags, responses };
  const required = Object.values(requestBody.content).some(
    ({ schema }) => flatten(whole.components.schemas, schema).required?.length,
  );
  return { ...operation, tags, responses, requestBody: { required, ...requestBody } };
}

/** The description as it is served: JSON, in which integers beyond 2^53 keep every digit. */
export function describeApi(): string {
  const parts = readParts();
  const whole = joinParts(parts);
  const { schemas } = whole.components;
  const paths: Description["paths"] = {};
  const add = (path: string, item: PathItem) => {
    for (const [method, operation] of Object.entries(item)) {
      addAll((paths[path] ??= {}), { [method]: complete(whole, path, operation) }, path);
    }
  };
  for (const [path, item] of Object.entries(whole.paths)) {
    if (!path.startsWith(TEMPLATE)) {
      add(path, item);
      continue;
    }
    for (const [collection, view] of collectionsOf(parts)) {
      add(path.replace(TEMPLATE, `/${collection}`), forCollection(schemas, item, collection, view));
    }
  }
  for (const [name, schema] of Object.entries(schemas)) schemas[name] = withDefaultsInWords(schema);
  const mark = (_key: string, value: unknown) =>
    typeof value === "bigint" ? { bigint: String(value) } : value;
  return JSON.stringify({ ...whole, paths }, mark).replace(/{"bigint":"(-?\d+)"}/g, "$1");
}
