/**
 * Writes the C tables by which server/runtime/fields.c checks requests, from the API description.
 * docs/internals/description.md says how a schema becomes a row.
 */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { joinParts, readParts, type Operation } from "./openapi";
import { flatten, type Schema } from "./schemas";

const parts = readParts();
const { paths, components } = joinParts(parts);
const NOTICE = "/* Made by tools/web/fields.ts from docs/api. */";
const definitions: string[] = [];
const declarations: string[] = [];
const namesByValue = new Map<string, string>();

/** Defines an array that only the tables use, once however many use it, and returns its name. */
function share(type: string, items: string): string {
  let name = namesByValue.get(items);
  if (!name) {
    namesByValue.set(items, (name = `part_${namesByValue.size}`));
    definitions.push(`static const ${type} ${name}[] = ${items};`);
  }
  return name;
}

const stringsOf = (texts: string[]) => `{${texts.map((text) => `"${text}", `).join("")}NULL}`;

function stated<T>(value: T | undefined, keyword: string, at: string): T {
  if (value === undefined) throw new Error(`${at} must state its ${keyword}`);
  return value;
}

function membersOf(holder: Schema, object: Schema | undefined, at: string): string {
  if (holder["x-unchecked"] || !object?.properties) return "";
  return `, .members = ${share("struct field", tableOf(object, at))}`;
}

/** The initialisers of a `struct field` from `type` on, less `required`. */
function checkOf(schema: Schema, at: string): string {
  const types = [schema.type ?? []].flat().filter((type) => type !== "null");
  if (schema["x-unchecked"] === "value") return "FIELD_ANY";
  if (schema.enum) {
    const choices = stringsOf(schema.enum.filter((choice) => choice !== null));
    return `FIELD_CHOICE, .choices = ${share("char *const", choices)}`;
  }
  switch (types.join(" or ")) {
    case "boolean":
      return "FIELD_BOOLEAN";
    case "integer":
    case "integer or string":
      return `FIELD_INTEGER, ${stated(schema.minimum, "minimum", at)}, ${schema.maximum ?? "INT64_MAX"}`;
    case "number":
      return `FIELD_NUMBER, ${stated(schema.minimum, "minimum", at)}, ${stated(schema.maximum, "maximum", at)}`;
    case "string":
      return schema.maxLength
        ? `FIELD_LINE, ${schema.minLength ?? 0}, ${schema.maxLength}`
        : `FIELD_TEXT, 0, ${schema["x-max-bytes"] ?? 0}`;
    case "array": {
      const members = membersOf(
        schema,
        schema.items && flatten(components.schemas, schema.items),
        at,
      );
      return `FIELD_ARRAY, ${schema.minItems ?? 0}, ${stated(schema.maxItems, "maxItems", at)}${members}`;
    }
    case "object":
      return `FIELD_OBJECT${membersOf(schema, schema, at)}`;
    default:
      throw new Error(`${at} needs one type, or "x-unchecked: value"`);
  }
}

function tableOf({ properties = {}, required = [] }: Schema, at: string): string {
  const rows = Object.entries(properties)
    // A constant, such as a socket message's `op`, is what chose the table.
    .filter(([, schema]) => schema.const === undefined)
    .map(([name, schema]) => {
      const check = checkOf(flatten(components.schemas, schema), `${at}.${name}`);
      return `    {"${name}", ${check}${required.includes(name) ? ", .required = true" : ""}},\n`;
    });
  return `{\n${rows.join("")}    {0},\n}`;
}

function publish(name: string, schema: Schema): void {
  const symbol = `api_${name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase()}`;
  const table = tableOf(flatten(components.schemas, schema), name);
  definitions.push(`const struct field ${symbol}[] = ${table};`);
  declarations.push(`extern const struct field ${symbol}[];`);
}

/** An operation's body, or its query as if that were one. */
function argumentsOf({ parameters = [], requestBody }: Operation): Schema {
  const query = parameters
    .map((each) => components.parameters[basename(each.$ref ?? "")] ?? each)
    .filter((each) => each.in === "query");
  return (
    requestBody?.content["application/json"]?.schema ?? {
      properties: Object.fromEntries(query.map(({ name = "", schema = {} }) => [name, schema])),
      required: query.filter((each) => each.required).map(({ name = "" }) => name),
    }
  );
}

/** For tests/server/routes_test.c: what C says of each constant, beside what is described. */
function constantsSource(): string[] {
  const headers = parts.flatMap((part) => Object.entries(part["x-constants"] ?? {}));
  const checks = headers
    .flatMap(([, constants]) => Object.entries(constants))
    .map(([expression, value]) =>
      Array.isArray(value)
        ? `SAME_NAMES(${expression}, ((const char *const[])${stringsOf(value)}))`
        : `SAME_NUMBER(${expression}, ${value})`,
    );
  return [
    ...headers.map(([header]) => `#include "${header}"`),
    `#define FOR_EACH_DESCRIBED_CONSTANT(SAME_NUMBER, SAME_NAMES) ${checks.join("; \\\n    ")}`,
  ];
}

/** Leaves an unchanged file alone, so that a change of wording compiles nothing. */
function write(path: string, lines: string[]): void {
  const text = [NOTICE, ...lines, ""].join("\n");
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

for (const [path, item] of Object.entries(paths)) {
  for (const [method, operation] of Object.entries(item)) {
    publish(
      stated(operation.operationId, "operationId", `${method} ${path}`),
      argumentsOf(operation),
    );
  }
}
for (const part of parts) {
  for (const [name, schema] of Object.entries(part["x-tables"] ?? {})) publish(name, schema);
}

const directory = dirname(process.argv[2] ?? "api_fields.c");
mkdirSync(directory, { recursive: true });
write(join(directory, "api_fields.h"), [
  "#pragma once",
  '#include "server/runtime/fields.h"',
  ...declarations,
]);
write(join(directory, "api_fields.c"), ['#include "generated/api_fields.h"', ...definitions]);
write(join(directory, "api_constants.h"), constantsSource());
