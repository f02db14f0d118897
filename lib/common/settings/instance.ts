import { singleton } from "../singleton";

export interface Instance {
  /** Serving the generated sample. */
  demo: boolean;
  /** Reachable from this machine alone. */
  loopback: boolean;
  /** Retrieval would have to wait for the search index. */
  warmingUp?: boolean;
}

/** Facts about this process, set when the server starts. */
export const instance = singleton<Instance>("instance", () => ({ demo: false, loopback: true }));

/** Headers that the server's front sets on every request, replacing whatever the client sent. */
export const ADDRESS_HEADER = "x-skillgauge-address";
export const ORIGIN_HEADER = "x-skillgauge-origin";
export const PATH_HEADER = "x-skillgauge-path";
export const TICKET_HEADER = "x-skillgauge-ticket";

/** The address at which the caller reached this instance, without a trailing slash. */
export function originOf(headers: Headers): string {
  return headers.get(ORIGIN_HEADER) ?? `http://${headers.get("host") ?? "127.0.0.1"}`;
}
