import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { formatDay, today } from "@/lib/common/days";
import type { FileQuery } from "@/lib/uploads/schemas";
import { sendRunsFile } from "@/lib/uploads/send-file";
import { withdrawUpload } from "@/lib/uploads/withdraw";
import { SAMPLE_MODELS, SAMPLE_SKILLS } from "./sample-skills";

/** A tester's sheet for one week, under a person's own headers. */
function sheet(weeksAgo: number, mistyped = 0): string {
  const busy = SAMPLE_SKILLS.filter((skill) => skill.runsPerDay >= 1).slice(0, 3);
  const rows = Array.from({ length: 18 }, (_, n) => [
    busy[n % busy.length]?.slug,
    n < mistyped ? "pas" : n % 6 === 5 ? "fail" : "pass",
    formatDay(today() - 7 * weeksAgo - (n % 5)),
    9000 + 370 * n + weeksAgo,
    SAMPLE_MODELS[0],
    "Sample row",
  ]);
  return ["Skill,Result,Run date,Tokens used,Model,Notes", ...rows].join("\n");
}

/** One upload in each state that a person meets: stored, partly refused, replaced and withdrawn. */
export async function seedUploads(db: Db, admin: Actor): Promise<void> {
  const send = async (text: string, query: FileQuery): Promise<number> =>
    (await sendRunsFile(db, admin, [Buffer.from(text)], query)).upload as number;
  await withdrawUpload(db, admin, await send(sheet(4), { name: "sample-sent-by-mistake.csv" }));
  const faulty = await send(sheet(2, 2), { name: "sample-week-1.csv" });
  await send(sheet(2), { name: "sample-week-1-mended.csv", replace: faulty });
  await send(sheet(1, 1), { name: "sample-week-2.csv" });
}
