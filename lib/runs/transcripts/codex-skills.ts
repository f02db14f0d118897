import { count, type Fields } from "./event";
import type { Usage } from "./turn";

const READS = /(^|[\s"'`(])(cat|sed|head|tail|nl|bat|less|more|type|Get-Content|gc)\s/i;
const WRITES = /\ssed\s+-i|^sed\s+-i|(^|[^2])>/;
const INSTALLED = /[^./\s"']\/skills\/(?:[^/\s"']+\/){0,3}?([\p{L}\p{N}_][\p{L}\p{N}_.-]*)\/SKILL\.md/giu;
const IN_PLUGIN = /\/plugins\/cache\/[^/]+\/([^/]+)\/[^/]+$/;
const LONGEST_COMMAND = 20_000;

/** Codex has no skill tool: it loads a skill by printing the SKILL.md in one of its `skills` folders. */
export function skillsReadBy(command: string): string[] {
  if (command.length > LONGEST_COMMAND || command.includes("*** Begin Patch")) return [];
  const steps = command.replace(/\\+/g, "/").split(/&&|\|\||[;\n]/);
  return steps
    .filter((step) => READS.test(step) && !WRITES.test(step.replace(/<\w+>|=>/g, "")))
    .flatMap((step) =>
      [...step.matchAll(INSTALLED)].map((match) => {
        const plugin = IN_PLUGIN.exec(step.slice(0, match.index + 1))?.[1];
        return plugin ? `${plugin}:${match[1]}` : (match[1] as string);
      }),
    );
}

/** Codex counts cached tokens inside its input figure, and reasoning inside its output. */
export function codexUsage(usage: Fields): Usage {
  return {
    inputTokens: count(usage.input_tokens),
    outputTokens: count(usage.output_tokens),
    cacheReadTokens: count(usage.cached_input_tokens),
  };
}
