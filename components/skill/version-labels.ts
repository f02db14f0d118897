/** The plot's width on a phone, and a generous width for one character of a label, in pixels. */
const [NARROWEST, CHARACTER] = [280, 7];
const LONGEST = 14;

/** The labels to draw, by day. Each stands left of its line; the newest win, and the tooltip names the rest. */
export function labelsThatFit(marks: { day: string; label: string }[], days: string[]): Map<string, string> {
  const labels = new Map<string, string>();
  let free = NARROWEST;
  for (const { day, label } of marks.toSorted((a, b) => b.day.localeCompare(a.day))) {
    const text = label.slice(0, LONGEST);
    const end = (NARROWEST * days.indexOf(day)) / Math.max(1, days.length - 1);
    const start = end - CHARACTER * (text.length + 1);
    if (end > free || start < 0) continue;
    labels.set(day, text);
    free = start;
  }
  return labels;
}
