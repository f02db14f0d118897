import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { storable } from "@/lib/common/text";

export interface ScanFinding {
  rule: string;
  level: "error" | "warning";
  message: string;
  file: string | null;
  line: number | null;
}

export interface Scan {
  tool: string;
  /** Errors and warnings. Notes, passed checks and suppressed results do not count. */
  findings: ScanFinding[];
}

const level = z.enum(["none", "note", "warning", "error"]).optional();
const location = z.object({
  physicalLocation: z
    .object({
      artifactLocation: z.object({ uri: z.string().optional() }).optional(),
      region: z.object({ startLine: z.int().optional() }).optional(),
    })
    .optional(),
});
const result = z.object({
  ruleId: z.string().optional(),
  ruleIndex: z.int().optional(),
  kind: z.string().optional(),
  level,
  baselineState: z.string().optional(),
  message: z.object({ text: z.string().optional() }).optional(),
  locations: z.array(location).optional(),
  suppressions: z.array(z.object({ kind: z.string().optional(), status: z.string().optional() })).nullish(),
});
const run = z.object({
  tool: z.object({
    driver: z.object({
      name: z.string(),
      rules: z.array(z.object({ id: z.string(), defaultConfiguration: z.object({ level }).optional() })).optional(),
    }),
  }),
  invocations: z.array(z.object({ executionSuccessful: z.boolean().optional() })).optional(),
  results: z.array(result, "is missing, which means that the scan did not run"),
});
export const sarifLog = z.object({ runs: z.array(run).min(1, "is empty, so nothing was scanned") });

/** Reads SARIF 2.1. A scan that failed or did not run is refused, never taken as clean. */
export function readSarif(value: unknown): Scan {
  const parsed = sarifLog.safeParse(value);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new AppError(
      "invalid",
      `This is not a usable SARIF log: ${issue?.path.join(".") || "the file"}: ${issue?.message}.`,
    );
  }
  const { runs } = parsed.data;
  if (runs.some((one) => one.invocations?.some((invocation) => invocation.executionSuccessful === false))) {
    throw new AppError(
      "invalid",
      "The SARIF log says that the scanner failed (executionSuccessful is false). Scan again.",
    );
  }
  return {
    tool: brief([...new Set(runs.map((one) => one.tool.driver.name))].join(", ")),
    findings: runs.flatMap(findingsOf),
  };
}

function findingsOf({ tool, results }: z.infer<typeof run>): ScanFinding[] {
  const rules = tool.driver.rules ?? [];
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  return results.flatMap((one) => {
    const rule = rules[one.ruleIndex ?? -1] ?? byId.get(one.ruleId ?? "");
    const level =
      one.level ?? ((one.kind ?? "fail") === "fail" ? (rule?.defaultConfiguration?.level ?? "warning") : "none");
    // A suppression in the source is the author's word about their own skill, which never counts.
    const suppressed = one.suppressions?.some(
      ({ kind, status = "accepted" }) => kind === "external" && status === "accepted",
    );
    if ((level !== "error" && level !== "warning") || suppressed || one.baselineState === "absent") return [];
    const place = one.locations?.[0]?.physicalLocation;
    const file = place?.artifactLocation?.uri;
    return {
      rule: brief(one.ruleId ?? rule?.id ?? "unnamed"),
      level,
      message: brief(one.message?.text ?? ""),
      file: file ? brief(file) : null,
      line: place?.region?.startLine ?? null,
    };
  });
}

function brief(text: string): string {
  return storable(text.slice(0, 300));
}
