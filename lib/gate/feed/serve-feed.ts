import type { Db } from "@/db/connection";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { requireVersion } from "@/lib/catalog/versions";
import { AppError } from "@/lib/common/errors";
import { feedVersion } from "@/lib/core/gate/gate";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { liveGate } from "../staging/live-gate";
import { openAddress } from "./addresses";
import { archiveOf } from "./archive";
import { feedContents } from "./feed-contents";
import { installable } from "./install-offer";
import { type Packaged, packaged } from "./packaged";

const SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";
const LONGEST_DESCRIPTION = 1024;

export interface FeedIndex {
  $schema: string;
  skills: {
    name: string;
    type: "archive";
    description: string;
    url: string;
    digest: string;
    id: string;
    version: string;
  }[];
}

/** The discovery index at a feed's address. */
export async function feedIndex(db: Db, actor: Actor, address: string): Promise<FeedIndex> {
  const feed = await openAddress(db, actor, address);
  const entries =
    "deployment" in feed
      ? await packaged(db, (await feedContents(db, feed.deployment)).listed)
      : await alone(db, feed.versionId);
  return {
    $schema: SCHEMA,
    skills: entries.map(({ id, name, description, versionId, version, digest }) => ({
      name,
      type: "archive",
      description: description.slice(0, LONGEST_DESCRIPTION).toWellFormed() || name,
      url: `/d/${address}/archives/${versionId}.zip`,
      digest,
      id,
      version,
    })),
  };
}

/** The gate is asked again here, so an old index or a guessed number gives nothing that the feed does not offer now. */
export async function feedArchive(
  db: Db,
  actor: Actor,
  address: string,
  file: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const feed = await openAddress(db, actor, address);
  const versionId = Number(/^(\d{1,9})\.zip$/.exec(file)?.[1] ?? 0);
  const version = await requireVersion(db, versionId).catch((error: AppError) => {
    if (error.kind !== "not_found") throw error;
  });
  let isOffered = false;
  if (version && "deployment" in feed) {
    const snapshot = await currentSnapshot(db);
    const [skill, gate] = [snapshot.skills[version.skillId], await liveGate(db, feed.deployment, snapshot)];
    // A version that is being tried is for machines, which have a key.
    const gates = can(actor, "report") ? [gate, { ...gate, isDrawn: () => true }] : [gate];
    isOffered =
      version.hasFiles && skill !== undefined && gates.some((one) => feedVersion(one, skill)?.id === versionId);
  } else if ("versionId" in feed) isOffered = feed.versionId === versionId && (await alone(db, versionId)).length > 0;
  if (!isOffered) throw new AppError("not_found", "This feed offers no such archive.");
  return (await archiveOf(db, versionId)).bytes;
}

async function alone(db: Db, versionId: number): Promise<Packaged[]> {
  const entry = await installable(db, await requireVersion(db, versionId));
  return "refusal" in entry ? [] : [entry];
}
