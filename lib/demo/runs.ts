import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { createKey } from "@/lib/accounts/keys/create-key";
import { DAY_MS } from "@/lib/common/days";
import { normal, pick, seededRandom } from "@/lib/common/random";
import { ingestRecords } from "@/lib/runs/ingest";
import type { ExecutionRecord } from "@/lib/runs/record";
import { SAMPLE_MODELS, SAMPLE_SKILLS, type SampleSkill } from "./sample-skills";

const DAYS = 150;
const REPORTERS = ["Sample support agent", "Sample coding agent", "Sample nightly checks"];
const REASONS = [
  "Sample: the steps did not match the tools at hand.",
  "Sample: it skipped an edge case that the task needed.",
  "Sample: it worked, after some trial and error.",
  "Sample: clear steps, with one detour.",
  "Sample: right on the first try.",
];

function sampleRuns(skill: SampleSkill, random: () => number): ExecutionRecord[] {
  const typicalTokens = 4000 + 30_000 * random() ** 2;
  const revisedDaysAgo = 5 + Math.floor(random() * 60);
  const gain = (random() - 0.35) * 0.3;
  return Array.from({ length: Math.round(skill.runsPerDay * DAYS) }, (_, index) => {
    const daysAgo = DAYS * random() ** 1.25;
    const revised = daysAgo < revisedDaysAgo;
    const size = Math.floor(random() * SAMPLE_MODELS.length);
    const success = random() < skill.successRate - (revised ? 0 : gain) - 0.05 * (size - 1);
    const tokens = Math.round(typicalTokens * Math.exp(0.35 * normal(random)));
    const rating = Math.max(1, Math.min(5, Math.round((success ? 3.5 + skill.craft : 2) + 0.7 * normal(random))));
    const rated = random() < 0.45;
    const isUnknown = random() < 0.03;
    const inheritedTokens = 20_000 * (index % 4);
    return {
      id: `${skill.slug}-${index}`,
      skill: skill.slug,
      success: isUnknown ? null : success,
      interrupted: isUnknown && index % 2 === 0,
      decidedBy: isUnknown ? null : index % 10 === 0 ? "judge" : "agent",
      invokedBy: index % 5 === 0 ? "user" : "model",
      machine: `sample-machine-${index % Math.ceil(2 + 2 * skill.runsPerDay)}`,
      asked: index % 7 === 0 ? "after" : "before",
      inheritedTokens,
      at: new Date(Date.now() - daysAgo * DAY_MS).toISOString(),
      source: pick(random, ["agent", "agent", "mcp", "mcp", "cli"] as const),
      model: SAMPLE_MODELS[size],
      agent: "sample-agent",
      version: revised ? "1.1" : "1.0",
      deployment: "production",
      inputTokens: Math.round(tokens * 0.88) + inheritedTokens,
      outputTokens: Math.round(tokens * 0.12),
      durationMs: Math.round(tokens * (1 + random())),
      rating: rated ? rating : null,
      reason: rated && random() < 0.4 ? REASONS[rating - 1] : null,
    };
  });
}

/** Perfect runs within one day: what the curator's evidence flags are there to catch. */
function burst(skill: string, count: number): ExecutionRecord[] {
  const at = new Date(Date.now() - 3 * DAY_MS).toISOString();
  return Array.from({ length: count }, (_, index) => ({
    id: `burst-${index}`,
    skill,
    success: true,
    rating: 5,
    at,
    source: "cli",
  }));
}

export async function seedRuns(db: Db, admin: Actor): Promise<void> {
  const random = seededRandom(7);
  const send = async (key: Parameters<typeof createKey>[2], runs: ExecutionRecord[]): Promise<void> => {
    await ingestRecords(db, await actorOfKey(db, (await createKey(db, admin, key)).key), runs);
  };
  const runs = SAMPLE_SKILLS.flatMap((skill) => sampleRuns(skill, random));
  const sent = runs.map((run) => ({
    run,
    by: run.skill.endsWith("/translate-ui") ? REPORTERS[0] : pick(random, REPORTERS),
  }));
  for (const name of REPORTERS)
    await send(
      { name, role: "reporter" },
      sent.filter(({ by }) => by === name).map(({ run }) => run),
    );
  await send({ name: "Sample contractor", role: "reporter" }, burst("sample-community/price-scraper", 60));
  await send(
    { name: "Sample author's CI", role: "author", owner: "sample-community" },
    burst("sample-community/seo-keywords", 400),
  );
  const mistyped = sampleRuns(
    { ...(SAMPLE_SKILLS[0] as SampleSkill), slug: "sample-laptop/pdf_tables", runsPerDay: 0.04 },
    random,
  );
  await send({ name: "Sample laptop", role: "reporter" }, mistyped);
}
