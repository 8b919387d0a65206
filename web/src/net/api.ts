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

const RETRIES = 2;
const RETRY_AFTER_MS = 700;

/** After these, the request may or may not have taken effect, or can simply be sent again. */
const UNSETTLED_CODES = ["network", "outcome_unknown", "stopping", "room_moved", "cut_off"];

function isUnsettled(error: unknown): boolean {
  return error instanceof ApiError && UNSETTLED_CODES.includes(error.code);
}

/** Uses getRandomValues, since a page on plain HTTP has no randomUUID. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** `path` is what follows /api/v1/, such as "worlds". */
export function apiUrl(path: string): string {
  return new URL(`api/v1/${path}`, document.baseURI).href;
}

function isJson(response: Response): boolean {
  return response.headers.get("content-type")?.includes("json") ?? false;
}

type Reader<T> = (response: Response) => Promise<T>;

async function attempt<T>(path: string, init: RequestInit, read: Reader<T>): Promise<T> {
  let problem: Problem = { code: "network", detail: "the server cannot be reached" };
  try {
    const response = await fetch(apiUrl(path), init);
    if (response.ok) return await read(response);
    if (isJson(response)) problem = (await response.json()) as Problem;
    else if (response.status === 413) problem = { code: "too_large", detail: "too large" };
  } catch {
    init.signal?.throwIfAborted();
  }
  throw new ApiError(problem, path.split(/[/?]/)[0]);
}

/** Resolves with what `read` makes of a success. Rejects with an ApiError. */
export async function request<T>(path: string, init: RequestInit, read: Reader<T>): Promise<T> {
  for (let retries = RETRIES; ; retries--) {
    try {
      return await attempt(path, init, read);
    } catch (error) {
      if (!retries || !isUnsettled(error)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS));
  }
}

function readBody<T>(response: Response): Promise<T> {
  return (isJson(response) ? response.json() : response.text()) as Promise<T>;
}

/** Resolves with JSON, or with the text of a file. Rejects with an ApiError. */
export function get<T>(path: string, signal?: AbortSignal): Promise<T> {
  return request(path, { signal }, readBody<T>);
}

/** By path, the last post whose outcome is not known. */
const unsettled = new Map<string, { body: string; key: string }>();

/** Like `get`. Its retries share one idempotency key, as does a person's own second try. */
export async function post<T>(path: string, args: object = {}, signal?: AbortSignal): Promise<T> {
  const body = JSON.stringify(args);
  const earlier = unsettled.get(path);
  const key = earlier?.body === body ? earlier.key : randomId();
  unsettled.delete(path);
  const headers = { "content-type": "application/json", "idempotency-key": key };
  try {
    return await request(path, { method: "POST", headers, body, signal }, readBody<T>);
  } catch (error) {
    if (isUnsettled(error)) unsettled.set(path, { body, key });
    throw error;
  }
}
