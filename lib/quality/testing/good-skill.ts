import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";

export const DESCRIPTION =
  "Turns a CSV export of invoices into a monthly summary. Use when the user asks for invoice totals by month.";

export const SECTIONS = {
  title:
    "# Invoice summary\n\nAdds up a billing export by month and currency, so that it can be compared with the ledger. It reads one file and changes nothing.",
  steps:
    "## Steps\n\n1. Ask which export to summarise and which months matter.\n2. Run the script on it:\n\n```bash\npython3 scripts/summarise.py export.csv\n```\n\n3. Present the totals as a table with one row for each month, newest first.\n4. Point out any month whose total is under half of the month before, and name its largest customers.",
  checks: "## Verify\n\nCheck that the months add up to the grand total that the script prints on its last line.",
  failures:
    "## Troubleshooting\n\nIf the script fails on a missing column, list the columns it found and ask which holds the amount.",
};

export function skillText({
  name = "invoice-summary",
  description = DESCRIPTION,
  head = "",
  body = Object.values(SECTIONS).join("\n\n"),
  extra = "",
} = {}) {
  return `---\nname: ${name}\ndescription: ${description}\n${head && `${head}\n`}---\n\n${body}\n${extra && `\n## Notes\n\n${extra}\n`}`;
}

type Options = Parameters<typeof skillText>[0] & { files?: Record<string, string | Uint8Array> };

/** A skill with no finding, as paths and contents. */
export function goodSkill(options: Options = {}): Record<string, string | Uint8Array> {
  return {
    "SKILL.md": skillText(options),
    "scripts/summarise.py":
      "import csv\nimport sys\n\nprint(sum(float(row['amount']) for row in csv.DictReader(open(sys.argv[1]))))\n",
    ...options.files,
  };
}

export function inFolder(folder: string, files: Record<string, string | Uint8Array>) {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

export function toFiles(files: Record<string, string | Uint8Array>): SkillFile[] {
  return Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) }));
}

export function toTree(files: Record<string, string | Uint8Array>, name?: string) {
  const entries = toFiles(files).map(({ path, bytes }) => ({ path, size: bytes.length, read: async () => bytes }));
  return { name, entries, skipped: [] };
}

export function writeFiles(root: string, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}
