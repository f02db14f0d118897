import { withQuery } from "./link";

export function addressQuery(): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(location.search));
}

/** Changes part of the address's query, and loads nothing. */
export function changeAddress(change: Record<string, string | number | null | undefined>): void {
  const next = withQuery(location.pathname, { ...addressQuery(), ...change });
  if (next !== location.pathname + location.search) history.replaceState(null, "", next + location.hash);
}
