import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { AGENTS, connectionFileOf } from "@/lib/agents/clients/followers";
import { SETUPS } from "@/lib/agents/clients/setups";
import { readConnection } from "@/lib/agents/machine/connection";
import { VersionProver } from "@/lib/agents/machine/skill-version";
import type { Sighting, Sightings } from "@/lib/agents/uses/sighting";
import { formatNumber } from "@/lib/common/format";
import { note } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { FORMATS } from "@/lib/runs/transcripts/formats";
import { type Gathered, UseGatherer } from "@/lib/runs/transcripts/gather-uses";
import type { Transcript } from "@/lib/runs/transcripts/line-reader";
import { readTranscript } from "@/lib/runs/transcripts/read-transcript";
import { subagentFiles } from "@/lib/runs/transcripts/subagent-files";
import { usesIn } from "@/lib/runs/transcripts/uses";
import type { Destination } from "./destination";
import type { Judging } from "./judge-runs";

export const DEFAULT_JUDGE_TOKENS = 500_000;

export interface TranscriptOptions {
  /** ISO 8601. */
  at?: string;
  success?: boolean;
  judge?: boolean;
  maxTokens?: number;
  dryRun?: boolean;
}

interface Origin {
  name: string;
  /** For runs that have no time of their own. */
  at: string;
}

function describe(name: string, { format, turns, totals }: Transcript, uses: number): string {
  const [input, cached, output] = [totals.inputTokens, totals.cacheReadTokens, totals.outputTokens].map((count) =>
    formatNumber(count),
  );
  const tokens =
    totals.inputTokens > 0 ? `in all ${input} tokens in (${cached} read from cache), ${output} out` : "no token counts";
  return `${name}: ${plural(uses, "skill use")} in ${plural(turns.length, "turn")}; ${tokens} (${FORMATS[format].title}).`;
}

/** The runs in all the transcripts of one call. They are sent together, since one use may span several files. */
export class TranscriptRuns {
  private readonly gatherer = new UseGatherer<Origin>();
  private readonly machines = new Map(
    AGENTS.map((agent) => [SETUPS[agent].agent, readConnection(connectionFileOf(agent))?.machine]),
  );

  constructor(private readonly options: TranscriptOptions) {}

  /** Says on stderr whatever was assumed or left out. A file that was named by itself brings its subagents' files. */
  async add(
    { name, file, inFolder }: { name: string; file: string; inFolder: boolean },
    transcript: Transcript,
  ): Promise<void> {
    const [{ options }, { unreadable }] = [this, transcript];
    const origin = { name, at: options.at ?? (await stat(file)).mtime.toISOString() };
    const uses = usesIn(transcript.turns, transcript.agent);
    if (uses.length > 0 || !inFolder) note(describe(name, transcript, uses.length));
    if (unreadable.count > 0)
      note(
        `${name}: skipped ${plural(unreadable.count, "line")} cut off or not JSON, first at line ${unreadable.lines[0]}.`,
      );
    if (uses.some(({ record }) => !record.at))
      note(
        `${name}: it has no times, so its runs are dated ${origin.at}, from ${options.at ? "--at" : "the file's time; --at gives another"}.`,
      );
    this.gatherer.add(transcript, origin);
    for (const other of inFolder ? [] : subagentFiles(name)) {
      const subagent = await readTranscript(createReadStream(other), undefined, options.judge);
      if (subagent) this.gatherer.add(subagent, origin);
    }
  }

  async send(destination: Destination): Promise<{ judge?: Judging }> {
    const { success, judge, maxTokens = DEFAULT_JUDGE_TOKENS, dryRun } = this.options;
    const [uses, prover] = [this.gatherer.uses(), new VersionProver()];
    const byFile = new Map<string, Sightings>();
    const of = ({ name }: Origin): Sightings => {
      if (!byFile.has(name)) byFile.set(name, { uses: [], failedLoads: [] });
      return byFile.get(name) as Sightings;
    };
    for (const use of uses) {
      const { record, origin, reported } = use;
      const isDecided = success !== undefined && !reported && !record.interrupted;
      const seen = {
        at: record.at ?? origin.at,
        machine: this.machines.get(record.agent ?? ""),
        ...(await prover.prove(use)),
      };
      of(origin).uses.push({ ...record, ...seen, ...(isDecided && { success, decidedBy: "user" }) });
    }
    for (const { origin, at, ...load } of this.gatherer.failedLoads)
      of(origin).failedLoads.push({ ...load, at: at ? new Date(at).toISOString() : origin.at });
    const undecided = new Set<string>();
    for (const [name, seen] of byFile)
      for (const id of await destination.addUses(name, seen.uses, seen.failedLoads)) undecided.add(id);
    const open = uses.filter(({ record, reported }) => undecided.has(record.id) && !record.interrupted && !reported);
    if (!judge) {
      if (open.length > 0)
        note(
          `A transcript does not say how a task went, so ${plural(open.length, "run")} will show as usage, with no score. --judge has a model read them; --success true or false settles them all.`,
        );
      return {};
    }
    const { judgeRuns } = await import("./judge-runs");
    const save = (
      { record: { id, skill }, origin }: Gathered<Origin>,
      verdict: Pick<Sighting, "success">,
    ): Promise<unknown> => destination.addUses(origin.name, [{ id, skill, ...verdict }], [], { uncounted: true });
    return { judge: await judgeRuns(open, maxTokens, dryRun ? undefined : save) };
  }
}
