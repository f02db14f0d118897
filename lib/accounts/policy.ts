import { z } from "zod";
import type { Db } from "@/db/connection";
import { takeLock } from "@/db/locks";
import { readSetting, writeSetting } from "@/db/settings";
import type { Input } from "@/lib/common/parse";
import { flagSchema, parse } from "@/lib/common/parse";
import { instance } from "@/lib/common/settings/instance";
import { permit } from "./access";
import type { Actor } from "./actor";
import { audit } from "./audit";

export const policySchema = z.object({
  visibility: z.enum(["public", "private"]),
  openSignUp: flagSchema.describe("Anyone may sign up as an author."),
  memberKeys: flagSchema.describe("Members may make their own trusted reporter keys."),
});

export type InstancePolicy = z.output<typeof policySchema>;

const SETTING = "instance-policy";

/** Null until an admin has chosen. */
export function readPolicy(db: Db): Promise<InstancePolicy | null> {
  return readSetting<InstancePolicy | null>(db, SETTING, null);
}

export async function isPublic(db: Db): Promise<boolean> {
  const policy = await readPolicy(db);
  return policy ? policy.visibility === "public" : instance.loopback;
}

const changeSchema = policySchema.partial();

export async function setPolicy(db: Db, actor: Actor, input: Input<typeof changeSchema>): Promise<InstancePolicy> {
  permit(actor, "administer");
  const wanted = parse(changeSchema, input);
  return db.transaction(async (tx) => {
    await takeLock(tx, SETTING);
    const before = await readPolicy(tx);
    const after: InstancePolicy = { visibility: "private", openSignUp: false, memberKeys: false, ...before, ...wanted };
    await writeSetting(tx, SETTING, after);
    await audit(tx, actor, { action: "instance.policy", subject: "instance", before, after });
    return after;
  });
}
