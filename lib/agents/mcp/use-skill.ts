import { isUtf8 } from "node:buffer";
import path from "node:path";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { listVersionFiles, readVersionFiles } from "@/lib/catalog/files";
import { AppError } from "@/lib/common/errors";
import { type Input, parse } from "@/lib/common/parse";
import { plural, quote, storable } from "@/lib/common/text";
import { type ServedSkill, servedSkill } from "@/lib/gate/retrieval/served-skill";
import { isDrawn } from "@/lib/gate/staging/draw";
import { latestOpenRun, logRun, newExecutionId, requireRun, versionOfRun } from "./runs";
import { TOOLS, type ToolReply } from "./tools";

const FILES_LISTED = 40;
const LARGEST_FILE = 1_000_000;

type Content = Pick<ToolReply<"use_skill">, "text" | "encoding" | "files">;

async function otherFiles(db: Db, served: ServedSkill): Promise<string[]> {
  const files = await listVersionFiles(db, served.versionId);
  const paths = files.map((file) => file.path).filter((name) => name.toLowerCase() !== "skill.md");
  if (paths.length <= FILES_LISTED) return paths;
  return [...paths.slice(0, FILES_LISTED), `… and ${plural(paths.length - FILES_LISTED, "more file")}`];
}

async function instructions(db: Db, served: ServedSkill): Promise<Content> {
  const files = await otherFiles(db, served);
  return { text: served.body.trim() || served.description, ...(files.length > 0 && { files }) };
}

async function oneFile(db: Db, served: ServedSkill, written: string): Promise<Content> {
  const [file] = await readVersionFiles(
    db,
    served.versionId,
    path.posix.normalize(storable(written).replaceAll("\\", "/")),
  );
  if (!file) {
    const others = (await otherFiles(db, served)).join(", ") || "none";
    throw new AppError("not_found", `${served.id} has no file ${quote(written)}. Its other files: ${others}.`);
  }
  const bytes = Buffer.from(file.bytes);
  if (bytes.length > LARGEST_FILE)
    throw new AppError(
      "too_large",
      `${quote(written)} is over 1 MB, too large for a reply. Install the skill to use it.`,
    );
  return isUtf8(bytes) ? { text: bytes.toString() } : { text: bytes.toString("base64"), encoding: "base64" };
}

/** Serves the admitted version and opens a run, whose outcome is unknown until the agent reports it. */
export async function useSkill(
  db: Db,
  actor: Actor,
  input: Input<typeof TOOLS.use_skill.input>,
  deployment?: string,
): Promise<ToolReply<"use_skill">> {
  permit(actor, "read");
  const { skill, file, execution: given } = parse(TOOLS.use_skill.input, input);
  const [{ key }, execution] = [actor, newExecutionId()];
  const served = await servedSkill(db, actor, { skill, deployment }, async (skillId, rollout) => {
    if (!key) return null;
    // A run that is under way keeps its version, or it would read one version's files by another's instructions.
    const underWay = given ?? (file && (await latestOpenRun(db, key.id, skillId)));
    const versionId = underWay ? await versionOfRun(db, key.id, underWay, skillId) : undefined;
    if (versionId !== undefined) return versionId;
    return rollout && isDrawn(rollout, { run: execution }) ? rollout.versionId : null;
  });
  const content = await (file ? oneFile(db, served, file) : instructions(db, served));
  const reply = { skill: served.id, version: served.version, ...content };
  // A call with no key records nothing.
  if (!actor.key) return reply;
  // Reading a skill's further files is part of one use.
  if (given && (await requireRun(db, actor.key.id, given)).skill === served.id) return { execution: given, ...reply };
  const open = file && (await latestOpenRun(db, actor.key.id, served.skillId));
  if (open) return { execution: open, ...reply };
  await logRun(db, actor, {
    id: execution,
    skill: served.id,
    success: null,
    source: "mcp",
    version: served.version,
    deployment: served.deployment,
  });
  return { execution, ...reply, next: "When the task is done, call report_execution." };
}
