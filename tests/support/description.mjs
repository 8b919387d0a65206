// Checks every answer that a Caller gets against the description that its server serves.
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
  description = await json((await once(request, "response"))[0]);
  const quickly = {
    validateSchema: false,
    meta: false,
    inlineRefs: false,
    code: { optimize: false },
  };
  ajv = new Ajv({ strict: false, validateFormats: false, ...quickly }).addSchema(
    description,
    "api",
  );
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

/** A schema, with all those that it refers to or combines. */
function partsOf(schema) {
  const { $ref, allOf = [], anyOf = [], oneOf = [] } = schema;
  return [
    schema,
    ...[...($ref ? [resolve($ref)] : []), ...allOf, ...anyOf, ...oneOf].flatMap(partsOf),
  ];
}

/** Clients must ignore unknown fields, so the schemas allow them. The server must send none. */
function undescribedFields(schema, body) {
  const parts = partsOf(schema);
  if (!parts.some((part) => part.properties) || parts.some((part) => part.additionalProperties)) {
    return [];
  }
  return Object.keys(body).filter((name) => !parts.some((part) => part.properties?.[name]));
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
  if (typeof body === "string") return;
  const validate = ajv.getSchema(`api${pointer}/content/${escape(type)}/schema`);
  assert.ok(validate, `${call} has no schema`);
  assert.ok(validate(body), `${call}: ${ajv.errorsText(validate.errors)}`);
  const unknown = undescribedFields(validate.schema, body);
  assert.deepEqual(unknown, [], `${call} has fields that are not described: ${unknown}`);
}
