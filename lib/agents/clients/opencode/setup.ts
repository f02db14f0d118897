import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { clientFolder } from "@/lib/common/settings/paths";
import { editJson } from "../../settings/edit-json";
import type { Edit, Setup, Wanted } from "../../settings/setup";
import { openCodePlaces } from "./places";

const NO_RETRIES =
  "# Skillgauge: OpenCode installs a package before it loads any plugin. Offline, it would retry for a minute.\nfetch-retries=0\n";

const { home } = openCodePlaces;

/** It loads the rest late, so that OpenCode still starts if Skillgauge has been deleted. */
function pluginFile({ hook, folder, follows }: Wanted): string | undefined {
  if (!hook) return undefined;
  const source = JSON.stringify(pathToFileURL(path.join(clientFolder(), "opencode.js")).href);
  const settings = JSON.stringify({ hook: [hook.command, ...hook.args], folder, follows });
  return `// Written by \`skillgauge connect opencode\`.\nexport const Skillgauge = (input) =>\n  import(${source}).then(({ createPlugin }) => createPlugin(${settings}, input), () => ({}));\n`;
}

function withoutRetries(wanted: boolean): Edit {
  return (before) => {
    const kept = (before ?? "").replace(NO_RETRIES, "");
    if (!wanted || /^\s*fetch-retries/m.test(kept)) return kept === (before ?? "") ? before : kept || undefined;
    return NO_RETRIES + kept;
  };
}

export const openCodeSetup: Setup = {
  title: "OpenCode",
  agent: "opencode",
  ways: ["before", "never"],
  nextStep: "Restart OpenCode.",
  home,
  edits(wanted) {
    const { mcp, hook } = wanted;
    const commented = path.join(home(), "opencode.jsonc");
    const server = mcp && { type: "local", command: [mcp.command, ...mcp.args] };
    const isOnlyConfig = existsSync(commented) && !existsSync(path.join(home(), "opencode.json"));
    return [
      [path.join(home(), "plugins", "skillgauge.js"), () => pluginFile(wanted)],
      // Without it npm looks for its settings in the folders above.
      [
        path.join(home(), "package.json"),
        (before) => (hook ? (before ?? "{}\n") : before === "{}\n" ? undefined : before),
      ],
      [path.join(home(), ".npmrc"), withoutRetries(Boolean(hook))],
      [
        path.join(home(), "opencode.json"),
        (before) => editJson(before, ["mcp", "skillgauge"], () => (isOnlyConfig ? undefined : server)),
      ],
      [commented, (before) => editJson(before, ["mcp", "skillgauge"], () => (isOnlyConfig ? server : undefined))],
    ];
  },
};
