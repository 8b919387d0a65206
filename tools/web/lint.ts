/** Holds the API description to Redocly's recommended rules. A warning fails too. */
import { createConfig, lintFromString } from "@redocly/openapi-core";
import { describeApi } from "./openapi";

const config = await createConfig({ extends: ["recommended"] });
const problems = await lintFromString({ source: describeApi(), config });
for (const { ruleId, message, location } of problems) {
  const place = location[0]?.pointer?.replaceAll("~1", "/") ?? "";
  console.error(`docs/api: ${place}: ${message} (${ruleId})`);
}
process.exitCode = problems.length ? 1 : 0;
