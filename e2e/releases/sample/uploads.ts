import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { takeSightings } from "@/lib/agents/uses/take-sightings";
import { ingestRecords } from "@/lib/runs/ingest";
import { rateRun } from "@/lib/runs/rate-run";
import { uploadRuns, uploadTrials } from "@/lib/uploads/testing/send";
import { withdrawUpload } from "@/lib/uploads/withdraw";
import { SKILL } from "./names";

const AT = "2026-11-20T09:00:00.000Z";

const sheet = (...rows: [id: string, result: string][]) =>
  ["Run id,Skill,Result,Run date,Tokens used", ...rows.map((row) => [row[0], SKILL, row[1], AT, 2500])].join("\n");

/** Uploads in each state, rows that wait behind another upload's, and each kind of live report on an uploaded run. */
export async function fillUploads(db: Db, admin: Actor) {
  const send = async (text: string, query: object) => (await uploadRuns(db, admin, text, query)).upload;
  await withdrawUpload(db, admin, await send(sheet(["sample-mistake", "fail"]), { name: "sample-mistake.csv" }));
  const week = (last: string) =>
    sheet(["sample-a", "pass"], ["sample-b", "pass"], ["sample-c", "fail"], ["sample-d", last]);
  const faulty = await send(week("pas"), { name: "sample-faulty.csv" });
  await send(week("pass"), { name: "sample-mended.csv", replace: faulty });
  await send(sheet(["sample-d", "pass"], ["sample-e", "fail"], ["sample-f", "fial"]), { name: "sample-more.csv" });
  await ingestRecords(db, admin, [{ id: "sample-a", skill: SKILL, at: AT, success: true, model: "sample-model" }]);
  await takeSightings(db, admin, { uses: [{ id: "sample-b", skill: SKILL, at: AT, success: null, durationMs: 900 }] });
  await rateRun(db, admin, { execution: "sample-c", rating: 2, reason: "Sample: it missed a month." });

  const trials = ["with_skill", "without_skill"].map((condition, nth) => ({
    ...{ task: "sample-uploaded", skills: [SKILL], agent: "sample-agent", model: "sample-model" },
    condition,
    goalCompletion: 90 - 30 * nth,
  }));
  await uploadTrials(db, admin, trials, { name: "sample.jsonl" });
}
