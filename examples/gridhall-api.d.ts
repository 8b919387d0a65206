// In this repository the build makes the types. Elsewhere, openapi-typescript writes this file.
export type * from "gridhall-api";
