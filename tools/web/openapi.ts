/** Joins docs/openapi.yaml and the parts in docs/api into one document. */
import { readFileSync, readdirSync } from "node:fs";
import { parse } from "yaml";

/** A bigint only where a number would not be exact. */
export type Integer = number | bigint;

export interface Schema {
  $ref?: string;
  type?: string | string[];
  const?: string;
  enum?: (string | null)[];
  minimum?: Integer;
  maximum?: Integer;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  allOf?: Schema[];
  oneOf?: Schema[];
  discriminator?: { propertyName: string; mapping?: Record<string, string> };
  "x-max-bytes"?: number;
  "x-unchecked"?: "value" | "contents";
}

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

type Paths = Record<string, Record<string, Operation>>;
/** By header, C's expressions with the values that the description has for them. */
type Constants = Record<string, Record<string, Integer | string[]>>;

export interface Description {
  paths: Paths;
  tags: { name: string; description: string }[];
  components: { schemas: Record<string, Schema> } & Record<string, Record<string, object>>;
}

interface Part extends Partial<Description> {
  /** Kinds of room, each with the name of its view's schema. */
  "x-collections"?: Record<string, string>;
  "x-constants"?: Constants;
  /** Tables for C beside those of the operations. */
  "x-tables"?: Record<string, Schema>;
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

export function resolve<T>(description: Description, reference: string): T {
  const [, , kind = "", name = ""] = reference.split("/");
  const found = description.components[kind]?.[name];
  if (!found) throw new Error(`${reference} leads nowhere`);
  return found as T;
}

/** A schema, with all those that it refers to or must match as well. */
export function partsOf(description: Description, schema: Schema): Schema[] {
  const others = [
    ...(schema.$ref ? [resolve<Schema>(description, schema.$ref)] : []),
    ...(schema.allOf ?? []),
  ];
  return [...others.flatMap((other) => partsOf(description, other)), schema];
}

function addAll(section: Record<string, object>, additions: Record<string, object>, at: string) {
  for (const [name, value] of Object.entries(additions)) {
    if (name in section) throw new Error(`${at} ${name} is described twice`);
    section[name] = value;
  }
}

/** The parts as they are written, with the paths under /{collection} not yet written out. */
export function readTemplates(parts: Part[]): Description {
  const whole = read("openapi.yaml") as Description;
  for (const { paths = {}, tags = [], components = {} } of parts) {
    whole.tags.push(...tags);
    for (const [path, item] of Object.entries(paths))
      addAll((whole.paths[path] ??= {}), item, path);
    for (const [kind, section] of Object.entries<Record<string, object>>(components)) {
      addAll((whole.components[kind] ??= {}), section, kind);
    }
  }
  return whole;
}

/** `chatInRoom` becomes `chatInWorld`, and `RoomEvent` becomes `WorldEvent` if there is one. */
function forCollection(whole: Description, item: object, collection: string, view: string) {
  const plural = collection.replace(/^./, (initial) => initial.toUpperCase());
  const text = JSON.stringify(item)
    .replace(/"operationId":"\w+"/g, (id) => id.replace("Rooms", plural).replace("Room", view))
    .replace(/(?<=schemas\/)\w*Room\w*/g, (name) => {
      const own = name.replace("Room", view);
      return own in whole.components.schemas ? own : name;
    });
  return JSON.parse(text) as Record<string, Operation>;
}

/** Adds what would be the same in every operation, or follows from the rest of it. */
function complete(whole: Description, path: string, operation: Operation): Operation {
  const [, first = ""] = path.split("/");
  const tags = operation.tags ?? [first];
  const responses = { ...operation.responses, "4XX": PROBLEM, default: PROBLEM };
  const { requestBody } = operation;
  if (!requestBody) return { ...operation, tags, responses };
  const required = Object.values(requestBody.content)
    .flatMap(({ schema }) => partsOf(whole, schema))
    .some((part) => part.required?.length);
  return { ...operation, tags, responses, requestBody: { required, ...requestBody } };
}

export function readApiDescription(): Description {
  const parts = readParts();
  const whole = readTemplates(parts);
  const collections = parts.flatMap((part) => Object.entries(part["x-collections"] ?? {}));
  const paths: Paths = {};
  const add = (path: string, item: Record<string, Operation>) => {
    for (const [method, operation] of Object.entries(item)) {
      addAll((paths[path] ??= {}), { [method]: complete(whole, path, operation) }, path);
    }
  };
  for (const [path, item] of Object.entries(whole.paths)) {
    if (!path.startsWith(TEMPLATE)) add(path, item);
    else {
      for (const [collection, view] of collections) {
        add(path.replace(TEMPLATE, `/${collection}`), forCollection(whole, item, collection, view));
      }
    }
  }
  return { ...whole, paths };
}

/** JSON in which integers beyond 2^53 keep every digit. */
export function descriptionToJson(description: Description): string {
  const mark = (_key: string, value: unknown) =>
    typeof value === "bigint" ? { bigint: String(value) } : value;
  return JSON.stringify(description, mark).replace(/{"bigint":"(-?\d+)"}/g, "$1");
}
