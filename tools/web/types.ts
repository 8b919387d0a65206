/** Writes the TypeScript types of the API, for the client and the examples. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import openapiTS, { astToString } from "openapi-typescript";
import { describeApi } from "./openapi";

const output = process.argv[2] ?? "build/generated/api.d.ts";
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, astToString(await openapiTS(describeApi(), { silent: true })));
