import { setTimeout as sleep } from "node:timers/promises";

/** The SDK honours a Retry-After under this, and ignores a longer one. */
const SDK_LONGEST_MS = 60_000;
const LONGEST_MS = 600_000;

/** Where Node's fetch keeps its connections, once it has loaded. Newer versions of Node use the second edition. */
const sharedDispatcher = (edition: number): Dispatcher =>
  Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${edition}`));

interface Dispatcher {
  dispatch(options: object, handler: unknown): boolean;
}

/** Node ends a request after 300 s of silence. A model may think for longer, so the caller's signal is the only limit. */
const untimed: Dispatcher = {
  dispatch: (options, handler) =>
    (sharedDispatcher(2) ?? sharedDispatcher(1)).dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
};

type Wait = (ms: number, signal?: AbortSignal) => Promise<unknown>;

function askedWait({ status, headers }: Response): number {
  const asked = headers.get("retry-after");
  if (!asked || (status !== 429 && status < 500)) return 0;
  return (/^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now()) || 0;
}

/** Sits out a long Retry-After, for ten minutes at most, then lets the SDK try again at once. */
export function patientFetch(wait: Wait = (ms, signal) => sleep(ms, null, { signal })): typeof fetch {
  return async (input, init) => {
    const response = await fetch(input, { ...init, dispatcher: untimed } as RequestInit);
    const ms = askedWait(response);
    if (ms < SDK_LONGEST_MS) return response;
    const body = await response.text();
    // After an abort the caller still learns that the provider refused.
    await wait(Math.min(ms, LONGEST_MS), init?.signal ?? undefined).catch(() => {});
    return new Response(body, { status: response.status, headers: { "retry-after": "0" } });
  };
}
