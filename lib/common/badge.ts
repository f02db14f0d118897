const COLOURS = { pass: "#126b41", warn: "#82500a", fail: "#b0261f", neutral: "#596273" };

export type BadgeTone = keyof typeof COLOURS;

const escaped = (text: string): string => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
const widthOf = (text: string): number => Math.ceil(14 + 6.3 * text.length);

/** A two-part SVG badge for a README. */
export function svgBadge(label: string, value: string, tone: BadgeTone): string {
  const [left, right] = [widthOf(label), widthOf(value) + 4];
  const title = escaped(`${label}: ${value}`);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${title}">
  <title>${title}</title>
  <rect width="${left + right}" height="20" rx="3" fill="#3b414d"/>
  <path d="M${left} 0h${right - 3}a3 3 0 0 1 3 3v14a3 3 0 0 1-3 3H${left}z" fill="${COLOURS[tone]}"/>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">
    <text x="${left / 2}" y="14">${escaped(label)}</text>
    <text x="${left + right / 2}" y="14">${escaped(value)}</text>
  </g>
</svg>
`;
}
