import { type Job, sendJob } from "@/db/jobs";
import { defaultModel } from "@/lib/model/endpoints";
import { prepareRelease } from "./rerating/evaluator-release";

const SECOND_OPINIONS = "second-opinions";
const LONG_AND_ALONE = { policy: "stately", expireInHours: 12 } as const;

const wantsOpinions = (): boolean => !!(process.env.SKILLGAUGE_MODEL_URL || defaultModel());

export const catalogJobs: Job[] = [
  {
    name: SECOND_OPINIONS,
    cron: "17 * * * *",
    catchUp: true,
    queue: LONG_AND_ALONE,
    async run(db, _, signal) {
      if (!wantsOpinions()) return;
      const { requireModel } = await import("@/lib/model/configured-model");
      const { collectSecondOpinions } = await import("./rerating/collect-second-opinions");
      return collectSecondOpinions(db, requireModel(), signal);
    },
  },
  // Hourly too, since a process of the old release may still be importing during an upgrade.
  {
    name: "preview-evaluator",
    cron: "47 * * * *",
    catchUp: true,
    queue: LONG_AND_ALONE,
    run: (db, _, signal) => prepareRelease(db, signal),
  },
];

export async function requestSecondOpinions(): Promise<void> {
  if (wantsOpinions()) await sendJob(SECOND_OPINIONS);
}
