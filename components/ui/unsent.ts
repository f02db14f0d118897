/** Keeps work that has not been sent for as long as the browser tab lives, so that Back and a reload find it. */
export function keepUnsent(key: string, work: object | null): void {
  try {
    if (work) sessionStorage.setItem(key, JSON.stringify(work));
    else sessionStorage.removeItem(key);
  } catch {
    // Storage is full or turned off. The work is still on the page.
  }
}

export function readUnsent<Work>(key: string): Work | null {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}
