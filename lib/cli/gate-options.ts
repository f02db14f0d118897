import { createReadStream } from "node:fs";
import type { Command } from "commander";
import { z } from "zod";
import type { OfflineSkill } from "@/lib/catalog/load-catalog";
import { AppError, isAppError } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { note } from "@/lib/common/terminal";
import { type Gate, gateOf } from "@/lib/core/gate/gate";
import { DEFAULT_POLICY } from "@/lib/core/gate/policy";
import { capped, decompressed, readText } from "@/lib/decoding/decode";
import { readBattery } from "@/lib/gate/battery/read-battery";
import type { BatteryQuery } from "@/lib/gate/battery/sweep";
import { thresholdSchema, topKSchema } from "@/lib/gate/deployments/policy-schema";
import { offlineSnapshot } from "@/lib/gate/snapshot/offline-snapshot";
import type { Snapshot } from "@/lib/gate/snapshot/snapshot";

export interface GateOptions {
  minQuality?: string;
  topK?: string;
  deployment?: string;
  catalog?: string;
  owner?: string;
  json?: boolean;
}

const flagsSchema = z.object({ "--min-quality": thresholdSchema.optional(), "--top-k": topKSchema.optional() });

export function withGateOptions(command: Command): Command {
  return command
    .option("--min-quality <q>", "the threshold, from 0 to 1 (default: the deployment's; 0.6 offline)")
    .option("--top-k <k>", "how many skills a query gets (default: the deployment's; 3 offline)")
    .option("--deployment <name>", "whose policy to use (default: your key's, or default)")
    .option("--catalog <file>", "work offline, on a catalog JSON, an archive or a folder of skills")
    .option("--owner <owner>", "with --catalog: the owner in the skills' ids, as for import")
    .option("--json", "print the reply as JSON");
}

export function callOf(options: GateOptions): { deployment?: string; minQuality?: number; topK?: number } {
  const flags = parse(flagsSchema, { "--min-quality": options.minQuality, "--top-k": options.topK });
  return { deployment: options.deployment, minQuality: flags["--min-quality"], topK: flags["--top-k"] };
}

export async function openCatalog(
  path: string,
  options: GateOptions,
): Promise<{ skills: OfflineSkill[]; snapshot: Snapshot; gate: Gate }> {
  const { deployment, minQuality = DEFAULT_POLICY.minQuality, topK = DEFAULT_POLICY.topK } = callOf(options);
  if (deployment)
    throw new AppError("invalid", "Deployments live on a server: give --deployment or --catalog, not both.");
  const { loadCatalog } = await import("@/lib/catalog/load-catalog");
  const { skills, refused } = await loadCatalog(path, { owner: options.owner });
  for (const one of refused) note(`Left out ${one.path}: ${one.refused}`);
  if (skills.length === 0) throw new AppError("invalid", `${path} holds no usable skill.`);
  const snapshot = offlineSnapshot(skills.map((skill) => ({ ...skill, topics: skill.keyTopics })));
  return { skills, snapshot, gate: gateOf({ ...DEFAULT_POLICY, minQuality, topK }) };
}

/** `-` is standard input. */
export async function readBatteryFile(file: string): Promise<BatteryQuery[]> {
  try {
    return await readBattery(
      await readText(capped(decompressed(file === "-" ? process.stdin : createReadStream(file)))),
    );
  } catch (error) {
    throw isAppError(error) ? new AppError(error.kind, `${file}: ${error.message}`) : error;
  }
}
