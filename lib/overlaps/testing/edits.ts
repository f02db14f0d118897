/** Words of a large made-up vocabulary. */
export const madeUpWords = (random: () => number, count: number) =>
  Array.from({ length: count }, () => `w${Math.floor(random() * 20_000).toString(36)}x`).join(" ");

export const madeUpBody = (random: () => number, lines = 40) =>
  Array.from({ length: lines }, () => madeUpWords(random, 10)).join("\n");

/** The text with a tenth of its lines that say anything replaced by ten other words. */
export function withATenthChanged(body: string, random: () => number) {
  const lines = body.split("\n");
  const places = lines.flatMap((line, at) => (line.trim() ? [{ at, lot: random() }] : []));
  for (const { at } of places.sort((a, b) => a.lot - b.lot).slice(0, Math.round(places.length / 10)))
    lines[at] = madeUpWords(random, 10);
  return lines.join("\n");
}
