/** How long to wait for the server. A distant or busy one may need longer than usual. */
export function patienceMs(usual: number): number {
  const given = process.env.SKILLGAUGE_WAIT_MS ?? "";
  return /^[1-9]\d{0,6}$/.test(given) ? Number(given) : usual;
}
