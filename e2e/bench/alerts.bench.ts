import { falseAlerts, runsToCatch, type World } from "@/lib/core/drift/testing/simulation";
import type { Result } from "./measure";

const WORLDS: Record<string, World> = {
  "runs that name no machine": { machines: 0, spread: 0 },
  "20 machines": { machines: 20, spread: 0 },
  "4 machines with good and bad days": { machines: 4, spread: 0.7 },
  "4 machines with very good and very bad days": { machines: 4, spread: 1.3 },
  "1 machine": { machines: 1, spread: 0 },
  "1 machine with good and bad days": { machines: 1, spread: 0.7 },
};

/** No time is measured: it counts runs, in more worlds than the tests have time for, and checks after every run. */
export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const skills = quick ? 20 : 200;
  for (const [name, world] of Object.entries(WORLDS)) {
    const [steep, mild] = [runsToCatch(1, skills, world, 0.2), runsToCatch(1, skills, world, 0.6)];
    yield {
      job: `Median runs to catch a fall from 90% to 20%, with ${name} (lower is better)`,
      baseline: "the 20 runs of one day",
      ratio: steep / 20,
      detail: `${steep} runs, and ${mild} for a fall to 60%; ${falseAlerts(1, skills, 30, world)} false alerts from ${skills} steady skills in 30 days`,
    };
  }
}
