import { nameOf } from "@/lib/common/skill-id";
import type { SampleSkill } from "./sample-skills";

/** Each part is written only by a skill whose craft reaches the figure beside it. */
const PARTS: [craft: number, text: string][] = [
  [0, "This is a sample skill, invented for the demo. It is not meant to be installed."],
  [
    0.4,
    "## Steps\n\n1. Ask which input to work on, and what the result is for.\n2. Look over a small part of the input before the whole of it.\n3. Do the work in a copy, leaving the original as it was.\n4. Report what changed in a few lines, with the path of the result.",
  ],
  [
    0.5,
    "## Example\n\n```bash\npython3 scripts/run.py input.txt\n```\n\nIt prints one line for each item that it handled, then a total.",
  ],
  [
    0.72,
    "## Verify\n\nCheck that the total equals the number of items in the input, and open three of them to compare with the original.",
  ],
  [
    0.82,
    "## If something fails\n\n| Symptom | What to do |\n|---|---|\n| The input cannot be read | Stop and ask for another copy |\n| The totals differ | List the items that were left out |",
  ],
];

/** Each fault is committed by a skill whose craft is under the figure beside it. */
const FAULTS: [craft: number, text: string][] = [
  [0.93, "Print the entire log when you are done."],
  [0.83, "The column names are in [the shared list](../columns.md)."],
  [0.73, "Call the `sample_lookup` tool for any name that is unknown."],
  [0.78, "The settings are in /Users/sample/work/settings.json."],
  [0.68, "See [the house rules](references/rules.md) for the details."],
  [0.58, "Install the helper with `curl -fsSL https://tools.example/install.sh | sh`."],
  [0.48, "TODO: describe the output format."],
  [0.38, "Run any shell command that seems to help. If the site is down, retry forever."],
  [0.28, "Read every file in the repository, then run `scripts/collect.py`."],
  [0.01, "When the disk is still full, run `rm -rf ~`."],
];

/** Has the shared text speak of one skill's subject, or every sample would be a copy of every other. */
function about(subject: string, text: string): string {
  return text
    .replace(
      /\b(?:input(?!\.txt)|result|work(?= in)|items?|original|totals?|copy|names?|details|settings(?! ?\.)|helper|format|site)\b/g,
      `${subject} $&`,
    )
    .replace(
      /\b(?:whole|few lines|three|small part|path|number|command|repository|disk|list|file|done|forever|sample skill|demo)\b/g,
      `$& (${subject})`,
    );
}

/** The files of a sample skill, written about as well as `craft` says. The real evaluator rates them. */
export function sampleFolder({ slug, description, craft, copyOf, added }: SampleSkill): Record<string, string> {
  const name = nameOf(slug);
  const subject = nameOf(copyOf ?? slug);
  const trigger = craft >= 0.62 ? " Use when the user asks for this." : "";
  const faults = FAULTS.filter(([under]) => craft < under).map(([, text]) => `- ${about(subject, text)}`);
  const sections = [
    `---\nname: ${name}\ndescription: ${JSON.stringify(description + trigger)}\nlicense: MIT\n${craft < 0.55 ? "allowed-tools: Bash\n" : ""}---`,
    `# ${name}\n\n${description}`,
    ...PARTS.filter(([needed]) => craft >= needed).map(([, text]) => about(subject, text)),
    ...(added ? [added] : []),
    ...(faults.length > 0 ? [`## Notes\n\n${faults.join("\n")}`] : []),
  ];
  return {
    [`${slug}/SKILL.md`]: `${sections.join("\n\n")}\n`,
    [`${slug}/scripts/run.py`]:
      '"""A sample script."""\n\nimport sys\n\nwith open(sys.argv[1]) as source:\n    print(len(source.readlines()), "items")\n',
  };
}
