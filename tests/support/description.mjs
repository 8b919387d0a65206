// Checks every answer that a Caller gets, and every message that a Socket gets, against the
// description that their server serves.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { json } from "node:stream/consumers";
import Ajv from "ajv/dist/2020.js";

let ajv, description;
let isWanted = true;

/** For benchmarks, whose figures must not hold the cost of the checks. */
export function skipDescriptionChecks() {
  isWanted = false;
}

/** Call before the first request, so that no check needs a server that has been killed. */
export async function loadDescription({ url }) {
  if (!isWanted || description) return;
  const options = { agent: false, rejectUnauthorized: false };
  const request = (url.startsWith("https") ? https : http).get(
    `${url}/api/v1/openapi.json`,
    options,
  );
  const served = await json((await once(request, "response"))[0]);
  description ??= served;
  const quickly = {
    validateSchema: false,
    meta: false,
    inlineRefs: false,
    code: { optimize: false },
  };
  ajv ??= new Ajv({ strict: false, validateFormats: false, ...quickly })
    .removeKeyword("oneOf")
    .addKeyword({ keyword: "oneOf", validate: fitsVariant })
    .addSchema(description, "api");
}

const escape = (name) => encodeURIComponent(name.replaceAll("/", "~1"));

function templateOf(path) {
  const fits = (template) => new RegExp(`^${template.replace(/{\w+}/g, "[^/]+")}$`).test(path);
  return path in description.paths ? path : Object.keys(description.paths).find(fits);
}

/** Where the response is described, or undefined for a route that does not exist. */
function pointerToResponse(method, path, status) {
  const template = templateOf(path);
  const responses = description.paths[template]?.[method.toLowerCase()]?.responses;
  if (!responses) return undefined;
  const key = status in responses || status < 400 ? status : "default";
  assert.ok(responses[key], `${method} ${path} is not described as answering ${status}`);
  const own = `#/paths/${escape(template)}/${method.toLowerCase()}/responses/${key}`;
  return responses[key].$ref ?? own;
}

function resolve(pointer) {
  const names = pointer.split("/").slice(1);
  return names.reduce(
    (at, name) => at[decodeURIComponent(name).replaceAll("~1", "/")],
    description,
  );
}

/** The members of a union that `value` is to be judged by. */
function variantsFor({ oneOf = [], discriminator }, value) {
  if (!discriminator) return oneOf;
  const $ref = discriminator.mapping[value?.[discriminator.propertyName]];
  return $ref ? [{ $ref }] : [];
}

const validators = new Map();

/** In place of Ajv's oneOf, which would compile every variant and report the faults of them all. */
function fitsVariant(_oneOf, value, union) {
  const tries = variantsFor(union, value).map((variant) => {
    const text = JSON.stringify(variant).replaceAll('"$ref":"#', '"$ref":"api#');
    if (!validators.has(text)) validators.set(text, ajv.compile(JSON.parse(text)));
    const validate = validators.get(text);
    return validate(value) ? null : ajv.errorsText(validate.errors, { dataVar: "" });
  });
  const name = union.discriminator && JSON.stringify(value?.[union.discriminator.propertyName]);
  fitsVariant.errors = [{ message: `${name ?? ""} ${tries.join(", or ") || "is not described"}` }];
  return tries.includes(null);
}

/** A schema, with all those that it refers to or combines for `value`. */
function partsOf(schema, value) {
  const { $ref, allOf = [], anyOf = [] } = schema;
  const others = [...($ref ? [resolve($ref)] : []), ...allOf, ...anyOf];
  return [
    schema,
    ...[...others, ...variantsFor(schema, value)].flatMap((it) => partsOf(it, value)),
  ];
}

/** Clients must ignore unknown fields, so the schemas allow them. The server must send none. */
function undescribedFields(schemas, value, prefix = "") {
  if (typeof value !== "object" || !value) return [];
  const parts = schemas.flatMap((schema) => partsOf(schema, value));
  if (Array.isArray(value)) {
    const items = parts.flatMap((part) => part.items ?? []);
    return value.flatMap((item) => undescribedFields(items, item, prefix));
  }
  if (!parts.some((part) => part.properties || part.additionalProperties)) return [];
  return Object.entries(value).flatMap(([name, member]) => {
    const own = parts.flatMap((part) => part.properties?.[name] ?? part.additionalProperties ?? []);
    return own.length ? undescribedFields(own, member, `${prefix}${name}.`) : [prefix + name];
  });
}

function checkValue(what, pointer, value) {
  assert.ok(ajv, "the description was never loaded");
  const validate = ajv.getSchema(`api${pointer}`);
  assert.ok(validate, `${what} has no schema`);
  assert.ok(validate(value), `${what}: ${ajv.errorsText(validate.errors)}`);
  const unknown = [...new Set(undescribedFields([validate.schema], value))];
  assert.deepEqual(unknown, [], `${what} has fields that are not described: ${unknown}`);
}

/** Returns a socket's text message, if it is as described. */
export function checkedMessage(message) {
  const what = `the message ${message.op} ${message.type ?? ""}`;
  if (isWanted) checkValue(what, "#/components/schemas/ServerMessage", message);
  return message;
}

export function checkAnswer(method, url, { status, headers, body }) {
  const path = url.split("?")[0];
  if (!isWanted || method === "OPTIONS" || path === "/openapi.json") return;
  assert.ok(ajv, "the description was never loaded");
  const call = `${method} ${path} (${status})`;
  let pointer = pointerToResponse(method === "HEAD" ? "GET" : method, path, status);
  assert.ok(pointer || status >= 400, `${call} is not described`);
  pointer ??= "#/components/responses/Problem";

  const type = headers.get("content-type")?.split(";")[0];
  assert.ok(resolve(pointer).content?.[type], `${call} is not described as giving ${type}`);
  if (typeof body !== "string") checkValue(call, `${pointer}/content/${escape(type)}/schema`, body);
}
