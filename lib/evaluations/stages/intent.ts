import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { ask } from "../agents/models";
import { type Context, inParallel, once } from "../context";
import { faultUnlessOutage } from "../halt";
import type { Output } from "../step-schemas";
import { skillForModel } from "../subject";

const usesSchema = z.object({ uses: z.array(z.string().min(1).max(1000)).min(1).max(12) });
const groupsSchema = z.object({
  groups: z.array(z.object({ use: z.string().min(1).max(1000), proposals: z.array(z.int()) })).min(1),
});

const PROPOSE = `You infer how an agent skill is used. Read its files and list up to six distinct, realistic jobs for which someone would want it, the commonest first. Give each in one sentence: what the person has, and what they want. Do not describe the skill's method.`;
const GUIDED = `${PROPOSE} "guidance" holds real tickets, issues or queries. Take the jobs from it, and leave out those that the skill has nothing to do with.`;
const GROUP = `You group proposals that describe the same job. Put each proposal's number in exactly one group, and word each group's job in one sentence. Keep different jobs apart.`;

function propose(context: Context, voter: number): Promise<Output<"proposal">> {
  const { subject, settings } = context;
  const place = { stage: "proposal", name: String(voter), dependsOn: [settings.generator, subject.guidance] } as const;
  return once(context, place, async () => {
    const data = { skill: skillForModel(subject), guidance: subject.guidance ?? undefined };
    return ask(context, settings.generator, usesSchema, subject.guidance ? GUIDED : PROPOSE, data).then(
      ({ uses }) => ({ uses, error: null }),
      (error: unknown) => ({ uses: [], error: faultUnlessOutage(error) }),
    );
  });
}

/** A model says which proposals mean the same; the votes are counted here. */
async function tally(context: Context, ballots: string[][]): Promise<Output<"intent">["uses"]> {
  const proposals = ballots.flatMap((uses, voter) => uses.map((use) => ({ use, voter })));
  const numbered = proposals.map(({ use }, index) => ({ number: index + 1, use }));
  const { groups } = await ask(context, context.settings.generator, groupsSchema, GROUP, { proposals: numbered });
  return groups
    .map(({ use, proposals: numbers }) => {
      const votes = new Set(numbers.flatMap((number) => proposals[number - 1]?.voter ?? [])).size;
      return { use, votes, kept: votes > ballots.length / 2 };
    })
    .sort((a, b) => b.votes - a.votes);
}

async function vote(context: Context, voters: number): Promise<Output<"intent">> {
  const proposals = await inParallel(context, Array.from({ length: voters }), (_, voter) =>
    propose(context, voter + 1),
  );
  const faults = proposals.flatMap((proposal) => proposal.error ?? []);
  if (faults.length > 0) throw new AppError("unavailable", `The intent could not be inferred. ${faults[0]}`);
  const ballots = proposals.map((proposal) => proposal.uses);
  return {
    source: context.subject.guidance ? "guidance" : "quorum",
    voters,
    uses: voters > 1 ? await tally(context, ballots) : ballots.flat().map((use) => ({ use, votes: 1, kept: true })),
  };
}

/** Stage 1: the uses that most of a quorum propose, or that the guidance shows. */
export async function inferIntent(context: Context): Promise<string[]> {
  const { subject, settings } = context;
  const voters = subject.guidance ? 1 : settings.quorum;
  const dependsOn = [settings.generator, subject.guidance, voters];
  const intent = await once(context, { stage: "intent", dependsOn }, () => vote(context, voters));
  const kept = intent.uses.filter((use) => use.kept).map(({ use }) => use);
  if (kept.length > 0) return kept;
  throw new AppError("invalid", "The quorum agreed on no use of this skill. Say how it is used with --intent FILE.");
}
