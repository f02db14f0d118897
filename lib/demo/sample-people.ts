import type { Db } from "@/db/connection";
import { settingOnce } from "@/db/settings";
import { newSecret } from "@/lib/accounts/secrets";
import { AppError } from "@/lib/common/errors";
import { instance } from "@/lib/common/settings/instance";

/** No admin: an admin can let evaluations run commands on this machine. */
export const SAMPLE_ROLES = ["curator", "author"] as const;

export function offersSampleRoles(): boolean {
  return instance.demo && instance.loopback;
}

export async function credentialsOf(db: Db, role: string): Promise<{ email: string; password: string }> {
  return { email: `sample-${role}@example.com`, password: await settingOnce(db, "sample-password", newSecret()) };
}

/** For the demo's sign-in without a password. */
export async function sampleCredentials(
  db: Db,
  role: string | undefined,
): Promise<{ email: string; password: string }> {
  const offered = SAMPLE_ROLES.find((sample) => sample === role);
  if (!offered || !offersSampleRoles())
    throw new AppError("not_found", "Sample roles exist only in a demo on this machine.");
  return credentialsOf(db, offered);
}
