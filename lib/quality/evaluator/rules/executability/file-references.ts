import type { Passage } from "../../passage";

export interface Reference {
  path: string;
  /** How sure it is that a file of the skill is meant, and not one in the user's project. */
  via: "link" | "folder" | "command";
}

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

export function referencesIn({ text, kind, language }: Passage): Reference[] {
  if (kind === "comment" || (kind === "code" && !["shell", "powershell", ""].includes(language)) || /[├└│]/.test(text))
    return [];
  const plain = text.replace(OWN_ROOT, "./");
  const links = kind === "prose" ? [...plain.replace(/`[^`]*`/g, "").matchAll(LINK)] : [];
  const matches = (pattern: RegExp, via: Reference["via"]): Reference[] =>
    [
      ...plain
        .replace(LINK, "]")
        .replace(/\[[^[\]]*\](?= |$|[.,:*])/g, "")
        .matchAll(pattern),
    ].map(([, first, second]) => ({ path: first ?? second ?? "", via }));
  return [
    ...links
      .map(
        ([, target = ""]): Reference => ({
          path: decode(target.replace(/[#?].*/, "").replace(/^\.\//, "")),
          via: "link",
        }),
      )
      .filter(({ path }) => /[./]/.test(path) && !/^(?:[a-z][\w+.-]*:|[/~.]|www\.)|[{$*]/i.test(path)),
    ...matches(IN_FOLDER, "folder"),
    ...matches(RUN, "command"),
    ...(kind === "prose"
      ? [...matches(SAID_BUNDLED, "folder"), ...matches(READ, "command"), ...matches(RUN_IN_PROSE, "command")]
      : []),
  ];
}

function decode(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
