import { count, type Fields } from "./event";
import { withoutFrontMatter } from "./loaded-text";
import type { Turn, Usage } from "./turn";

const READS = /(^|[\s"'`(])(cat|sed|head|tail|nl|bat|less|more|type|Get-Content|gc)\s/i;
const WRITES = /\ssed\s+-i|^sed\s+-i|(^|[^2])>/;
const INSTALLED = /[^./\s"']\/skills\/(?:[^/\s"']+\/){0,3}?([\p{L}\p{N}_][\p{L}\p{N}_.-]*)\/SKILL\.md/giu;
const IN_PLUGIN = /\/plugins\/cache\/[^/]+\/([^/]+)\/[^/]+$/;
const LONGEST_COMMAND = 20_000;

/** Codex has no skill tool: it loads a skill by printing the SKILL.md in one of its `skills` folders. */
export function skillsReadBy(command: string): { skill: string; folder: string }[] {
  if (command.length > LONGEST_COMMAND || command.includes("*** Begin Patch")) return [];
  const steps = command.replace(/\\+/g, "/").split(/&&|\|\||[;\n]/);
  return steps
    .filter((step) => READS.test(step) && !WRITES.test(step.replace(/<\w+>|=>/g, "")))
    .flatMap((step) =>
      [...step.matchAll(INSTALLED)].map((match) => {
        const plugin = IN_PLUGIN.exec(step.slice(0, match.index + 1))?.[1];
        const upToFile = step.slice(0, match.index + match[0].length - "/SKILL.md".length);
        const isQuoted = /["']/.test(step[match.index + match[0].length] ?? "");
        const quoted = isQuoted && /["']((?:[/~$.]|\w:)[^"']*)$/.exec(upToFile)?.[1];
        const folder = quoted || (/[^\s"'=(]*$/.exec(upToFile.slice(-1000))?.[0] ?? "");
        return { skill: plugin ? `${plugin}:${match[1]}` : (match[1] as string), folder };
      }),
    );
}

/** The instructions in what a command printed, if that was a SKILL.md from its first line. */
export function printedInstructions(output: unknown): string | undefined {
  return typeof output === "string" && /^\uFEFF?---/.test(output) ? withoutFrontMatter(output) : undefined;
}

/** Notes the skills that a finished command read, or failed to read. */
export function noteReads(
  turn: Turn,
  command: string,
  { failed, output, ...when }: { failed: boolean; output: unknown; from: number; at?: number },
): void {
  const [reads, printed] = [skillsReadBy(command), printedInstructions(output)];
  for (const read of reads) {
    // A later step may fail after the skill was printed.
    if (failed && !(printed && reads.length === 1)) turn.failedLoads.push({ skill: read.skill, at: when.at });
    else
      turn.activations.push({ ...read, ...when, invokedBy: "model", text: reads.length === 1 ? printed : undefined });
  }
}

/** Codex counts cached tokens inside its input figure, and reasoning inside its output. */
export function codexUsage(usage: Fields): Usage {
  return {
    inputTokens: count(usage.input_tokens),
    outputTokens: count(usage.output_tokens),
    cacheReadTokens: count(usage.cached_input_tokens),
  };
}
