/** The part of JSON Schema that the description uses, and the shorthands that it adds. */

/** A bigint only where a number would not be exact. */
export type Integer = number | bigint;

export interface Schema {
  $ref?: string;
  description?: string;
  type?: string | string[];
  const?: string;
  enum?: (string | null)[];
  default?: unknown;
  minimum?: Integer;
  maximum?: Integer;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  required?: string[];
  properties?: Schemas;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  discriminator?: { propertyName: string; mapping?: Record<string, string> };
  "x-variants"?: Schemas;
  "x-each"?: Schema;
  "x-max-bytes"?: number;
  "x-unchecked"?: "value" | "contents";
}

export type Schemas = Record<string, Schema>;

const PREFIX = "#/components/schemas/";

export const referenceTo = (name: string) => ({ $ref: PREFIX + name });

export const pascalCase = (name: string) =>
  name.replace(/(?:^|_)(.)/g, (_match, initial: string) => initial.toUpperCase());

export function targetOf(schemas: Schemas, reference: string): Schema {
  const target = schemas[reference.slice(PREFIX.length)];
  if (!target) throw new Error(`${reference} leads nowhere`);
  return target;
}

/** One schema that says what a schema, its reference and its `allOf` say together. */
export function flatten(schemas: Schemas, schema: Schema): Schema {
  const { $ref, allOf = [], ...own } = schema;
  const others = [...($ref ? [targetOf(schemas, $ref)] : []), ...allOf];
  return [...others.map((other) => flatten(schemas, other)), own].reduce((all, part) => ({
    ...all,
    ...part,
    properties: (all.properties ?? part.properties) && { ...all.properties, ...part.properties },
    required: [...(all.required ?? []), ...(part.required ?? [])],
  }));
}

/** Makes each of a union's `x-variants` a schema of its own, such as `MatchEventMoved`. */
function nameVariants(schemas: Schemas, name: string, union: Schema, property: string): void {
  for (const [value, variant] of Object.entries(union["x-variants"] ?? {})) {
    const { description, allOf = [], required = [], properties } = variant;
    const own = {
      type: "object",
      required: [property, ...required],
      properties: { [property]: { type: "string", const: value }, ...properties },
    };
    const shared = union["x-each"] ? [union["x-each"], ...allOf] : allOf;
    const variantName = name + pascalCase(value);
    schemas[variantName] = { description, ...(shared.length ? { allOf: [...shared, own] } : own) };
    (union.oneOf ??= []).push(referenceTo(variantName));
  }
  delete union["x-variants"];
  delete union["x-each"];
}

/** Each variant's value and reference, with those of the unions that this one includes. */
function variantsOf(schemas: Schemas, union: Schema, property: string): [string, string][] {
  return (union.oneOf ?? []).flatMap(({ $ref }): [string, string][] => {
    if (!$ref) throw new Error(`a oneOf by ${property} holds references only: use x-variants`);
    const member = flatten(schemas, { $ref });
    const value = member.properties?.[property]?.const;
    if (value) return [[value, $ref]];
    if (!member.oneOf) throw new Error(`${$ref} needs a constant ${property}`);
    return variantsOf(schemas, member, property);
  });
}

/** Gives every schema that has a discriminator the flat `oneOf` and mapping that generators need. */
export function writeOutUnions(schemas: Schemas): void {
  const unions = Object.entries(schemas).flatMap(([name, union]) =>
    union.discriminator ? [{ name, union, by: union.discriminator.propertyName }] : [],
  );
  for (const { name, union, by } of unions) nameVariants(schemas, name, union, by);
  for (const { union, by } of unions) {
    const mapping = Object.fromEntries(variantsOf(schemas, union, by));
    union.oneOf = Object.values(mapping).map(($ref) => ({ $ref }));
    union.discriminator = { propertyName: by, mapping };
  }
  // Generators take whatever extends a schema that has a discriminator for one of its variants.
  for (const { $ref } of Object.values(schemas).flatMap(({ allOf = [] }) => allOf)) {
    if ($ref) delete targetOf(schemas, $ref).discriminator;
  }
}

/**
 * The schema with the defaults of its optional fields in words. Generators take a named schema's
 * field that has a `default` as always there, and would make callers send it.
 */
export function withDefaultsInWords(schema: Schema): Schema {
  const { items, allOf, properties, required = [] } = schema;
  const fields = Object.entries(properties ?? {}).map(([name, field]): [string, Schema] => {
    const { default: value, ...rest } = withDefaultsInWords(field);
    if (value === undefined || required.includes(name)) return [name, rest];
    const words = [rest.description, `By default \`${JSON.stringify(value)}\`.`];
    return [name, { ...rest, description: words.join(" ").trim() }];
  });
  return {
    ...schema,
    items: items && withDefaultsInWords(items),
    allOf: allOf?.map(withDefaultsInWords),
    properties: properties && Object.fromEntries(fields),
  };
}
