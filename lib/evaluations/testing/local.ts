import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { startScriptedModel } from "@/lib/model/testing/scripted-model";
import { writeFiles } from "@/lib/quality/testing/good-skill";
import type { Price } from "@/lib/trials/prices";
import { evaluateLocally } from "../local/evaluate-locally";
import { loadSubjects } from "../local/load-subjects";
import type { SkillReport } from "../report/report-schema";
import { resolveSettings } from "../resolve-settings";
import { requestedSettingsSchema } from "../settings";
import { type Overrides, pipelineScript, type Role, roleOf, SKILL_FILES } from "./script";

/** Holds bubblewrap and a shell, and no agent that this machine's user has installed. */
export const BARE_PATH = "/usr/bin:/bin";

export function scratch() {
  const folder = mkdtempSync(path.join(tmpdir(), "skillgauge-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function scripted(overrides: Overrides = {}) {
  const model = await startScriptedModel(pipelineScript(overrides));
  onTestFinished(() => model.close());
  return {
    ...model,
    env: { ...model.env, PATH: BARE_PATH },
    asked: (role: Role) => model.requests.filter((request) => roleOf(request) === role),
  };
}

interface Extras {
  env?: Record<string, string | undefined>;
  prices?: Price[];
  suite?: string;
  guidance?: string;
  signal?: AbortSignal;
}

/** The sample skill in a scratch folder, a scripted model, and a way to evaluate it again and again. */
export async function localSetup(overrides: Overrides = {}) {
  const [root, model] = [scratch(), await scripted(overrides)];
  const [folder, out] = [path.join(root, "skills/house-notes"), path.join(root, "out")];
  writeFiles(folder, SKILL_FILES);
  async function run(
    given: object = {},
    { prices = [], suite, guidance, signal = new AbortController().signal, ...extras }: Extras = {},
  ) {
    const env = { ...model.env, ...extras.env };
    const settings = resolveSettings(
      requestedSettingsSchema.parse({ tasks: 3, judge: "judge", ...given }),
      env,
      prices,
    );
    const subjects = await loadSubjects(path.dirname(folder), { out, suite, guidance: guidance ?? null, warn() {} });
    const report = await evaluateLocally({ subjects, settings, prices, env, out, signal });
    return { ...report, skill: report.skills[0] as SkillReport };
  }
  return { ...model, root, folder, out, run };
}
