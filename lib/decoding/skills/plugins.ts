import { z } from "zod";
import { baseName, foldersUpFrom, type TreeEntry } from "./file-tree";

type Entries = Map<string, TreeEntry>;

const PLUGIN_FOLDERS = [".claude-plugin", ".codex-plugin", ".cursor-plugin", ".github/plugin"];
const plugin = z.object({
  name: z.string().regex(/^[\w.-]{1,64}$/),
  source: z.unknown().optional(),
  skills: z.unknown().optional(),
});
const marketplace = z.object({ plugins: z.array(z.unknown()).max(5000) });

const clean = (...parts: string[]): string =>
  parts
    .join("/")
    .split("/")
    .filter((part) => part && part !== ".")
    .join("/");

/** Gives the `plugin:name` aliases of a skill's folder, from plugin and marketplace manifests. */
export async function readPluginAliases(entries: Entries): Promise<(folder: string, name: string) => string[]> {
  const owners = new Map<string, Set<string>>();
  const own = (folder: string, name: string): unknown =>
    owners.set(folder, (owners.get(folder) ?? new Set<string>()).add(name));
  for (const [path, entry] of entries) {
    const file = baseName(path);
    if ((file !== "plugin.json" && file !== "marketplace.json") || entry.size > 2 ** 21) continue;
    const holder = PLUGIN_FOLDERS.find((folder) => `/${path}`.endsWith(`/${folder}/${file}`)) ?? "";
    const root = clean(path.slice(0, -clean(holder, file).length));
    const manifest = await readJson(entry);
    const listed =
      file === "plugin.json"
        ? [{ ...Object(manifest), source: ".", skills: undefined }]
        : (marketplace.safeParse(manifest).data?.plugins ?? []);
    for (const { data } of listed.map((item) => plugin.safeParse(item))) {
      if (typeof data?.source !== "string") continue;
      const folders = Array.isArray(data.skills) ? data.skills.map(String) : [""];
      for (const folder of folders) own(clean(root, data.source, folder), data.name);
    }
  }
  return (folder, name) => {
    const plugins = [...foldersUpFrom(folder)].flatMap((above) => [...(owners.get(above) ?? [])]);
    return [...new Set(plugins)].slice(0, 10).map((pluginName) => `${pluginName}:${name}`);
  };
}

async function readJson(entry: TreeEntry): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await entry.read()));
  } catch {
    return undefined;
  }
}
