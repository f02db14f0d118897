import type { Passage } from "../../passage";

export interface Reference {
  path: string;
  /** How sure it is that a file of the skill is meant, and not one in the user's project. */
  via: "link" | "folder" | "command";
}

/** A name that stands for whichever file the user has. */
export const STAND_IN_PATH =
  /(?:^|[/_-])(?:my|your|foo|bar|example|name|xxx|path\/to)(?![a-z])|^(?:script|main|app|manage|setup|index|server|train|test|file)\.\w+$/i;

const LINK = /\]\(<?([^\s()<>]{1,200})>?(?: "[^"]*")?\)/g;
const OWN_ROOT = /(?:\{baseDir\}|\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT|PATH)\}?|<skill[\w-]*>)\//gi;
const IN_FOLDER =
  /(?<![\w/.~$}>*@:\\-])(?:\.\/)?((?:scripts?|references?|assets|resources|templates|examples)\/[\w./-]{0,150}\w\.[a-z]\w{0,9})(?![\w/*{<[-])/g;
const RUN =
  /(?:(?<![\w/.-])(?:python3?|bash|sh|node|ruby|pwsh|source|uv run) (?:\.\/)?|(?:^|`|&& )\.\/)([\w][\w./-]{0,150}\.(?:py|sh|js|mjs|rb|ps1))(?![\w.])/g;
const RUN_IN_PROSE =
  /\b(?:run|execute) `(?:\.\/(bin\/[\w.-]{1,60})|([\w-]{1,60}\/[\w./-]{1,100}\.(?:py|sh|js|mjs)))[` ]/gi;
const SAID_BUNDLED =
  /(?:\bbundled `([\w./-]{1,150}\.\w+)`|`([\w./-]{1,150}\.\w+)` (?:in|from|bundled with) this skill)/gi;
const READ =
  /\b(?:see|read|consult|follow|refer to|described in|load) (?:the )?(?:bundled |included )?\W{0,3}(?!README|CLAUDE|AGENTS|CONTRIBUTING|CHANGELOG)([\w-]{1,60}\.md)\b/gi;

/** Documents that the work itself makes, or that the user's project has. */
const WORK_FILE =
  /(?:report|checklist|plan|notes?|summary|output|results?|todo|tasks?|spec|prd|progress|context|design|memory|state|findings)s?\.md$/i;

export function referencesIn({ text, kind, language }: Passage): Reference[] {
  if (kind === "comment" || (kind === "code" && !["shell", "powershell", ""].includes(language)) || /[├└│]/.test(text))
    return [];
  const plain = text.replace(OWN_ROOT, "./");
  const links = kind === "prose" ? linksIn(plain).filter((path) => !path.startsWith(".")) : [];
  const matches = (pattern: RegExp, via: Reference["via"]): Reference[] =>
    [
      ...plain
        .replace(LINK, "]")
        .replace(/\[[^[\]]*\](?= |$|[.,:*])/g, "")
        .matchAll(pattern),
    ].map(([, first, second]) => ({ path: first ?? second ?? "", via }));
  return [
    ...links.map((path): Reference => ({ path, via: "link" })),
    ...matches(IN_FOLDER, "folder"),
    ...matches(RUN, "command"),
    ...(kind === "prose"
      ? [
          ...matches(SAID_BUNDLED, "folder"),
          ...matches(READ, "command").filter(({ path }) => !WORK_FILE.test(path)),
          ...matches(RUN_IN_PROSE, "command"),
        ]
      : []),
  ];
}

/** The relative targets of a sentence's Markdown links. */
export function linksIn(text: string): string[] {
  return [...text.replace(/`[^`]*`/g, "").matchAll(LINK)]
    .map(([, target = ""]) => decode(target.replace(/[#?].*/, "").replace(/^\.\//, "")))
    .filter((path) => /[./]/.test(path) && !/^(?:[a-z][\w+.-]*:|[/~]|www\.)|[{$*]/i.test(path));
}

function decode(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
