import { callApi, findServer } from "@/lib/client/client";
import { type Gate, gateOf } from "@/lib/core/gate/gate";
import { DEFAULT_POLICY, type Policy, PRESETS, type PresetName, presetPolicy } from "@/lib/core/gate/policy";

type Bar = Pick<Policy, "minQuality" | "floors">;

export interface PolicyOptions {
  /** In thousandths. */
  minQuality?: number;
  deployment?: string;
  preset?: PresetName;
  base?: string;
}

/** The monitor gives the threshold and floors to any key, and stores nothing. Reading the whole policy takes a curator. */
async function barOf(deployment: string): Promise<Bar> {
  return callApi<Bar>(await findServer(), "/monitor", { json: { deployment, queries: ["skill"] } });
}

/** `--min-quality` can raise the threshold of a deployment or a preset, and never lowers it. */
export async function gateFor({ minQuality, deployment, preset, base }: PolicyOptions): Promise<Gate> {
  const given: Bar = deployment
    ? await barOf(deployment)
    : preset
      ? presetPolicy(preset)
      : { minQuality: base && minQuality === undefined ? PRESETS.standard : 0, floors: {} };
  return gateOf({
    ...DEFAULT_POLICY,
    floors: given.floors,
    minQuality: Math.max(given.minQuality, (minQuality ?? 0) / 1000),
  });
}
