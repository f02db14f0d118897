import { formatNumber } from "@/lib/common/format";
import { plain } from "@/lib/common/terminal";
import type { Report, Section } from "./report";

const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1a1f29; --muted: #596273; --line: #dfe3ea }
@media (prefers-color-scheme: dark) { :root { --page: #101319; --card: #181c24; --ink: #e7eaf0; --muted: #9aa4b5; --line: #2b313d } }
body { max-width: 68rem; margin: 0 auto; padding: 1.5rem 1rem; background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, sans-serif }
h1, h2, p, dd { margin: 0 }
h1 { font-size: 1.5rem } h2 { font-size: 1rem }
p, dt, th { color: var(--muted) }
dl { display: flex; flex-wrap: wrap; gap: .5rem }
dl div, section { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: .75rem 1rem }
dl div { flex: 1 1 7rem } dd { font-size: 1.5rem; font-weight: 600 }
section { margin: 1rem 0 } section div { overflow-x: auto }
table { width: 100%; margin-top: .5rem; border-collapse: collapse }
th, td { padding: .3rem 1rem .3rem 0; text-align: left; vertical-align: top }
th { font-size: .75rem; font-weight: 500; white-space: nowrap } td { border-top: 1px solid var(--line); min-width: 5.5rem }
.figure { min-width: 0; text-align: right; font-variant-numeric: tabular-nums }`;

const escaped = (text: string): string =>
  plain(text).replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

function sectionOf({ title, note, headings, rows }: Section): string {
  const row = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell, at) => `<${tag}${headings[at]?.startsWith(">") ? ' class="figure"' : ""}>${escaped(cell)}</${tag}>`).join("")}</tr>`;
  return `<section><h2>${escaped(title)}</h2><p>${escaped(note).replace(/`([^`]+)`/g, "<code>$1</code>")}</p>
<div role="group" tabindex="0" aria-label="${escaped(title)}"><table>
<thead>${row(
    "th",
    headings.map((heading) => heading.replace(/^>/, "")),
  )}</thead>
<tbody>${rows.map((cells) => row("td", cells)).join("\n")}</tbody></table></div></section>`;
}

/** One file, with no script, that loads nothing else. */
export function pageOf({ lead, figures, sections }: Report): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Skills on this machine</title><style>${STYLE}</style></head>
<body><main><h1>Skills on this machine</h1><p>${escaped(lead)}</p>
<dl>${figures.map(({ label, count }) => `<div><dt>${escaped(label)}</dt><dd>${formatNumber(count)}</dd></div>`).join("")}</dl>
${sections.map(sectionOf).join("\n")}
</main></body></html>
`;
}
