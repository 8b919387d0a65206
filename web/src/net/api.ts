import type { Problem } from "./types";

export class ApiError extends Error {
  readonly code: string;
  readonly field?: string;

  /** `subject` picks the wording: the first segment of the API's path, or else of the page's. */
  constructor(
    readonly problem: Problem,
    readonly subject = "",
  ) {
    super(problem.detail);
    this.code = problem.code;
    this.field = problem.field;
  }
}

const NETWORK_RETRIES = 2;

/** Uses getRandomValues, since a page on plain HTTP has no randomUUID. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** `path` is what follows /api/v1/, such as "worlds". */
export function apiUrl(path: string): string {
  return new URL(`api/v1/${path}`, document.baseURI).href;
}

/** Resolves with an answer that is a success. Rejects with an ApiError. */
export async function respond(
  path: string,
  init: RequestInit = {},
  retries = NETWORK_RETRIES,
): Promise<Response> {
  const response = await fetch(apiUrl(path), init).catch(() => null);
  init.signal?.throwIfAborted();
  if (response?.ok) return response;
  if (response && isJson(response)) {
    throw new ApiError((await response.json()) as Problem, path.split(/[/?]/)[0]);
  }
  if (response?.status === 413) throw new ApiError({ code: "too_large", detail: "too large" });
  if (!retries) throw new ApiError({ code: "network", detail: "the server cannot be reached" });
  await new Promise((resolve) => setTimeout(resolve, 700));
  return respond(path, init, retries - 1);
}

function isJson(response: Response): boolean {
  return response.headers.get("content-type")?.includes("json") ?? false;
}

async function request<T>(path: string, init: RequestInit): Promise<T> {
  const response = await respond(path, init);
  return (await (isJson(response) ? response.json() : response.text())) as T;
}

/** Resolves with JSON, or with the text of a file. Rejects with an ApiError. */
export function get<T>(path: string, signal?: AbortSignal): Promise<T> {
  return request(path, { signal });
}

/** Like `get`. Its retries share one idempotency key. */
export function post<T>(path: string, body: object = {}, signal?: AbortSignal): Promise<T> {
  const headers = { "content-type": "application/json", "idempotency-key": randomId() };
  const init = { method: "POST", headers, body: JSON.stringify(body), signal };
  return request(path, init);
}
