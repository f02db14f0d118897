import { expect, test } from "vitest";
import { seededRandom } from "@/lib/common/random";
import { SCORERS } from "@/lib/core/delta/testing/simulation";
import { trial } from "@/lib/core/delta/testing/trials";
import { NOTHING_SPENT } from "../meter";
import { resolveSettings } from "../resolve-settings";
import { runPipeline } from "../run-pipeline";
import { requestedSettingsSchema } from "../settings";
import type { Prompt, Step } from "../step-schemas";
import { idleEdits } from "../testing/improving";
import { scripted } from "../testing/local";
import { SKILL_FILES } from "../testing/script";
import type { Bench } from "./bench";
import { improvementResults } from "./report";
import { search } from "./search";

const SEEDS = Number(process.env.SKILLGAUGE_TEST_SEEDS ?? 60);
const OUTLINE = { target: "instructions", cases: 40, isGenerated: false, isPassOrFail: false } as const;

/** Cases of varying difficulty, scored at random in one of five ways. Any edit adds `gain` to the chance of passing. */
function simulated(seed: number, gain: number): Bench<Prompt> {
  const [random, scorers] = [seededRandom(seed), Object.values(SCORERS)];
  const chances = Array.from({ length: OUTLINE.cases }, () => 0.2 + 0.5 * random());
  const score = (index: string, variant?: string) =>
    scorers[seed % scorers.length](random, chances[index] + (variant ? gain : 0));
  return {
    source: seed,
    cases: async () => [chances.map((_, index) => ({ prompt: String(index), expected: [] }))],
    nameOf: ({ prompt }) => prompt,
    titleOf: ({ prompt }) => prompt,
    textsOf: () => [],
    learn: async () => [{ kind: "solve", summary: "It failed." }],
    measure: async (cases, arms) =>
      cases.flatMap(({ prompt }) =>
        arms.map(({ variant }) => ({
          ...trial({ task: prompt, goalCompletion: score(prompt, variant), instructionFollowing: null }),
          variant,
        })),
      ),
  };
}

async function improveEach(seeds: number, gain: number) {
  const { env } = await scripted({ edit: idleEdits });
  const settings = resolveSettings(requestedSettingsSchema.parse({}), env, []);
  const files = [{ path: "SKILL.md", bytes: Buffer.from(SKILL_FILES["SKILL.md"]) }];
  const steps = Array.from({ length: seeds }, (): Step[] => []);
  await runPipeline({
    ...{ settings, env, prices: [], spent: NOTHING_SPENT, signal: new AbortController().signal },
    subjects: steps.map((_, seed) => ({
      id: String(seed),
      name: "house-notes",
      digest: "",
      description: "",
      files,
      suite: null,
      guidance: null,
    })),
    store: {
      get: async () => undefined,
      put: async (step) => void steps[step.skill].push(step),
      async drop() {},
      async saveSpent() {},
    },
    work: (context) => search(context, simulated(Number(context.subject.id), gain), OUTLINE, []),
  });
  return steps.map((own) => improvementResults(own, OUTLINE, settings));
}

test("the best of several edits that do nothing is proven at most 5% of the time", {
  timeout: 30_000 + 1000 * SEEDS,
}, async () => {
  const results = await improveEach(SEEDS, 0);
  const [tested, proven] = [results.filter(({ proof }) => proof), results.filter((result) => result.proven)];
  if (process.env.SKILLGAUGE_TEST_SEEDS) console.log({ tested: tested.length, proven: proven.length });
  expect(tested.length).toBeGreaterThan(SEEDS / 2);
  expect(proven.length).toBeLessThanOrEqual(0.05 * SEEDS);
  const lucky = tested.find(({ proven, proof }) => !proven && proof.effect.gain > 5);
  expect(lucky.casesNeeded).toBeGreaterThan(OUTLINE.cases);
  expect(lucky.conclusion).toContain(`would take about ${lucky.casesNeeded} tasks`);
});

test("an edit worth 30 points is mostly proven", async () => {
  expect((await improveEach(10, 0.3)).filter(({ proven }) => proven).length).toBeGreaterThan(5);
});
