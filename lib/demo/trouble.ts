import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { dismissLine } from "@/lib/attention/today/dismissals";
import { listOf } from "@/lib/attention/today/lists";
import { noteReporters } from "@/lib/attention/watch/silent-reporters";
import { watch } from "@/lib/attention/watch/watch";
import { DAY_MS, today } from "@/lib/common/days";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import type { ExecutionRecord } from "@/lib/runs/record";
import { requireSkill } from "@/lib/skills/find-skill";
import { newReporter } from "./people";
import { SAMPLE_MODELS } from "./sample-skills";

const FALLING_OUT_OF_USE = "sample-data/chart-picker";
const RECOVERING = "sample-platform/cache-warmer";
const FAILURES = [
  "Sample: the scanner's --all flag no longer exists.",
  "Sample: the scanner rejected the --all flag.",
  "Sample: it timed out on a large repository.",
];

/** Runs spread evenly between two ages in days, over several machines. */
function spread(
  skill: string,
  count: number,
  [from, to]: [number, number],
  fields: (nth: number) => Partial<ExecutionRecord>,
): ExecutionRecord[] {
  return Array.from({ length: count }, (_, nth) => ({
    id: `trouble-${skill}-${from}-${nth}`,
    skill,
    at: new Date(Date.now() - (from - ((from - to) * nth) / count) * DAY_MS).toISOString(),
    success: true,
    machine: `sample-machine-${nth % 6}`,
    model: SAMPLE_MODELS[nth % SAMPLE_MODELS.length],
    version: "1.1",
    deployment: "production",
    ...fields(nth),
  }));
}

/** Runs that go wrong in each way that the watcher knows. It finds them itself. */
export async function seedTrouble(db: Db, admin: Actor): Promise<void> {
  const [team, gone] = [
    await newReporter(db, admin, "Sample platform team"),
    await newReporter(db, admin, "Sample analysts"),
  ];
  await ingestRecords(
    db,
    gone,
    spread(FALLING_OUT_OF_USE, 400, [42, 9], () => ({ success: null })),
  );
  await ingestRecords(db, team, [
    ...spread("sample-security/secret-scan", 60, [3, 0], (nth) =>
      nth % 5 === 4 ? { version: "1.2" } : { version: "1.2", success: false, reason: FAILURES[nth % FAILURES.length] },
    ),
    ...spread("sample-data/csv-profiler", 60, [4, 0], (nth) => ({ rating: 1 + (nth % 2), model: "sample-small" })),
    ...spread("sample-web/accessibility-check", 50, [5, 0], (nth) => ({
      inputTokens: 70_000 + 400 * nth,
      outputTokens: 6000,
    })),
    ...spread("sample-community/disk-cleaner", 3, [0.5, 0], () => ({})),
    ...spread(RECOVERING, 100, [30, 5], (nth) => ({ success: nth % 10 > 0 })),
    ...spread(RECOVERING, 40, [5, 2], (nth) => ({ success: nth % 10 === 9 })),
  ]);
  await aggregate(db);
  const { id } = await requireSkill(db, FALLING_OUT_OF_USE);
  for (let age = 40; age > 0; age -= 2) await noteReporters(db, [id], today() - age);
  await watch(db, { everything: true });
  await ingestRecords(
    db,
    team,
    spread(RECOVERING, 60, [1, 0], () => ({})),
  );
  await aggregate(db);
  await watch(db);
  const [line] = (await listOf(db, admin, "unused")).keys();
  if (line)
    await dismissLine(db, admin, { section: "unused", line, reason: "Sample: it is kept for the yearly audit." });
}
