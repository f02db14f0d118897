import { type SQL, sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { Access } from "@/lib/api/access";

export interface FirstStep {
  title: string;
  why: string;
  action: { label: string; path: string };
  done: boolean;
}

const STEPS: (Omit<FirstStep, "done"> & { access: Access; doneIf: SQL; needed?: true })[] = [
  {
    title: "Import your skills",
    why: "Each is rated on five dimensions at once, with no model and no runs.",
    action: { label: "Import skills", path: "/upload/skills" },
    access: "author",
    doneIf: sql`exists (select from skill_versions)`,
    needed: true,
  },
  {
    title: "Connect an agent, or upload a log",
    why: "Its uses and outcomes give the scores, and the alerts on this page.",
    action: { label: "Connect an agent", path: "/connect" },
    access: "author",
    doneIf: sql`exists (select from key_volume where runs > 0)`,
    needed: true,
  },
  {
    title: "Set a threshold",
    why: "A deployment's policy decides which skills its agents may load.",
    action: { label: "Tune a deployment", path: "/deployments" },
    access: "curate",
    doneIf: sql`exists (select from deployments where revision > 1 or name <> 'default')`,
  },
  {
    title: "Send alerts to your chat",
    why: "A webhook tells you of a fall without your opening this page.",
    action: { label: "Add a webhook", path: "/settings/webhooks" },
    access: "administer",
    doneIf: sql`exists (select from webhooks)`,
  },
];

/** The steps that this actor can take. None once the instance has both skills and runs. */
export async function firstSteps(db: Db, actor: Actor): Promise<FirstStep[]> {
  permit(actor, "author");
  const checks = sql.join(
    STEPS.map(({ doneIf }) => doneIf),
    sql`, `,
  );
  const { done } = await oneRow<{ done: boolean[] }>(db, sql`select json_build_array(${checks}) as done`);
  if (STEPS.every(({ needed }, at) => !needed || done[at])) return [];
  return STEPS.flatMap(({ title, why, action, access }, at) =>
    can(actor, access) ? { title, why, action, done: done[at] === true } : [],
  );
}
