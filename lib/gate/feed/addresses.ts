import { createHmac } from "node:crypto";
import type { Db } from "@/db/connection";
import { readSetting, settingOnce } from "@/db/settings";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { isPublic } from "@/lib/accounts/policy";
import { hashSecret, newSecret } from "@/lib/accounts/secrets";
import { AppError } from "@/lib/common/errors";
import { type Deployment, deploymentFor, findDeployment } from "../deployments/find-deployment";

const SECRET = "version-feed-secret";

/** The installer sends no key, so on a private instance the address itself is the secret. */
export async function feedPath(db: Db, { name, feedToken }: Deployment): Promise<string> {
  return (await isPublic(db)) ? `/d/${name}` : `/d/${name}.${feedToken}`;
}

/** A feed of one version. No deployment's name starts with an underscore. */
export async function versionFeedPath(db: Db, versionId: number): Promise<string> {
  const secret = (await readSetting(db, SECRET, "")) || (await settingOnce(db, SECRET, newSecret()));
  return `/d/_${versionId}.${createHmac("sha256", secret).update(String(versionId)).digest("hex").slice(0, 32)}`;
}

export async function openAddress(
  db: Db,
  actor: Actor,
  address: string,
): Promise<{ deployment: Deployment } | { versionId: number }> {
  const same = (a: string, b: string): boolean => hashSecret(a) === hashSecret(b);
  const versionId = Number(/^_(\d{1,9})\./.exec(address)?.[1]);
  if (versionId && same(`/d/${address}`, await versionFeedPath(db, versionId))) return { versionId };
  const [name = "", token] = address.split(".");
  if (token === undefined && can(actor, "read")) return { deployment: await deploymentFor(db, actor, name) };
  const deployment = await findDeployment(db, name);
  if (deployment && same(address, `${name}.${deployment.feedToken}`)) return { deployment };
  throw new AppError(
    "not_found",
    "There is no feed at this address. A curator finds it on the deployment's Install feed page.",
  );
}
