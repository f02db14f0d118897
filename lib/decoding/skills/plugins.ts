import { parse as parseLeniently } from "jsonc-parser";
import { z } from "zod";
import { baseName, cleanPath, folderOf, foldersUpFrom, type TreeEntry } from "./file-tree";

type Entries = Map<string, TreeEntry>;

const PLUGIN_FOLDERS = [".claude-plugin", ".codex-plugin", ".cursor-plugin", ".github/plugin"];
const plugin = z.object({
  name: z
    .string()
    .regex(/^[\w.-]{1,64}$/)
    .optional()
    .catch(undefined),
  source: z.unknown().optional(),
  skills: z.unknown().optional(),
});
const marketplace = z.object({
  plugins: z.array(z.unknown()).max(5000),
  metadata: z.object({ pluginRoot: z.string() }).optional().catch(undefined),
});

const clean = (...parts: string[]): string => cleanPath(parts.join("/"));

export interface Plugins {
  /** The names of the plugins that a skill's folder belongs to. */
  holding: (folder: string) => string[];
  /** Whether a manifest says that this folder is a skill, which it then is even inside another. */
  declares: (folder: string) => boolean;
}

/** Reads the plugin and marketplace manifests of a tree. */
export async function readPlugins(entries: Entries): Promise<Plugins> {
  const owners = new Map<string, Set<string>>();
  const declared = new Set<string>();
  let folders: Set<string> | undefined;
  for (const [path, entry] of entries) {
    const file = baseName(path);
    if ((file !== "plugin.json" && file !== "marketplace.json") || entry.size > 2 ** 21) continue;
    const holder = PLUGIN_FOLDERS.find((folder) => `/${path}`.endsWith(`/${folder}/${file}`)) ?? "";
    const root = clean(path.slice(0, -clean(holder, file).length));
    const manifest = await readJson(entry);
    const market = file === "marketplace.json" ? marketplace.safeParse(manifest).data : undefined;
    const listed = file === "plugin.json" ? [{ ...Object(manifest), source: "." }] : (market?.plugins ?? []);
    for (const { data } of listed.map((item) => plugin.safeParse(item))) {
      if (typeof data?.source !== "string") continue;
      folders ??= new Set([...entries.keys()].flatMap((held) => [...foldersUpFrom(folderOf(held))]));
      // Some manifests give a pluginRoot and spell their sources out in full all the same.
      const rooted = clean(root, market?.metadata?.pluginRoot ?? "", data.source);
      const home = folders.has(rooted) ? rooted : clean(root, data.source);
      const named = [data.skills ?? []].flat().map((folder) => clean(home, String(folder)));
      for (const folder of [...named, clean(home, "skills")]) declared.add(folder);
      if (!data.name) continue;
      for (const folder of market && Array.isArray(data.skills) ? named : [home])
        owners.set(folder, (owners.get(folder) ?? new Set<string>()).add(data.name));
    }
  }
  return {
    holding: (folder) => [...new Set([...foldersUpFrom(folder)].flatMap((above) => [...(owners.get(above) ?? [])]))],
    declares: (folder) => declared.has(folder) || declared.has(folderOf(folder)),
  };
}

async function readJson(entry: TreeEntry): Promise<unknown> {
  try {
    return parseLeniently(new TextDecoder().decode(await entry.read()), [], { allowTrailingComma: true });
  } catch {
    return undefined;
  }
}
