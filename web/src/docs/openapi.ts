/** As much of OpenAPI as the API page shows. */

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  allOf?: Schema[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  discriminator?: { propertyName: string; mapping: Record<string, string> };
}

export interface Parameter {
  $ref?: string;
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema: Schema;
}

export interface Body {
  $ref?: string;
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

export interface Operation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  parameters?: Parameter[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

export interface Description {
  info: { description: string };
  tags: { name: string; description: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

export function resolve<T extends { $ref?: string }>(api: Description, node: T): T {
  const { $ref, ...own } = node;
  if (!$ref) return node;
  const target = $ref
    .split("/")
    .slice(1)
    .reduce<unknown>((at, key) => (at as Record<string, unknown>)[key], api);
  return { ...resolve(api, target as T), ...own };
}

/** Follows references, and merges the parts of an `allOf`. */
export function flatten(api: Description, schema: Schema): Schema {
  const { allOf = [], ...own } = resolve(api, schema);
  // A value that may be null has the fields of its other choice.
  const nullable = own.oneOf?.at(-1)?.type === "null" ? own.oneOf.slice(0, 1) : [];
  return [...[...allOf, ...nullable].map((part) => flatten(api, part)), own].reduce(
    (all, part) => ({
      ...all,
      ...part,
      required: [...(all.required ?? []), ...(part.required ?? [])],
      properties: { ...all.properties, ...part.properties },
    }),
  );
}

export function typeText(api: Description, schema: Schema): string {
  const { type, items, minimum, maximum, oneOf, anyOf, ...rest } = flatten(api, schema);
  const values = rest.enum ?? (rest.const === undefined ? undefined : [rest.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (items) return `[${typeText(api, items)}]`;
  // Bounds beyond 2^53 have lost digits by now.
  if (Number.isSafeInteger(minimum) && Number.isSafeInteger(maximum))
    return `${minimum} … ${maximum}`;
  const choices = (oneOf ?? anyOf)?.map((choice) => typeText(api, choice));
  return [...new Set([choices ?? type ?? "any"].flat())].join(" | ");
}

/** The shapes that a value may take, each with the field and value that tell it from the rest. */
export function variantsOf(api: Description, schema: Schema): [label: string, Schema][] {
  const { discriminator, anyOf, oneOf = [] } = flatten(api, schema);
  const choices = anyOf ?? oneOf;
  if (!choices.every(({ $ref }) => $ref)) return [];
  if (!discriminator) return choices.map((it) => [it.$ref?.split("/").at(-1) ?? "", it]);
  const { propertyName, mapping } = discriminator;
  return Object.entries(mapping).map(([value, $ref]) => [`${propertyName}: "${value}"`, { $ref }]);
}
