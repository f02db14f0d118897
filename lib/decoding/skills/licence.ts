import { foldersUpFrom, type TreeEntry } from "./file-tree";

const FILES = [
  "LICENSE",
  "LICENSE.txt",
  "LICENSE.md",
  "LICENCE",
  "LICENCE.txt",
  "LICENCE.md",
  "COPYING",
  "license",
  "license.txt",
];

const KNOWN: [string, RegExp][] = [
  ["Apache-2.0", /Apache License,?\s+Version 2\.0/i],
  ["MIT", /MIT License|Permission is hereby granted, free of charge/i],
  ["AGPL-3.0", /^\s*GNU AFFERO GENERAL PUBLIC LICENSE/],
  ["GPL-3.0", /^\s*GNU GENERAL PUBLIC LICENSE\s+Version 3/],
  ["MPL-2.0", /Mozilla Public License,? Version 2\.0/i],
  ["BSD-3-Clause", /Redistribution and use in source[\s\S]*Neither the name/i],
  ["BSD-2-Clause", /Redistribution and use in source/i],
  ["CC-BY-SA-4.0", /Attribution-ShareAlike 4\.0/i],
  ["CC-BY-4.0", /Attribution 4\.0 International/i],
];

/** From the nearest licence file at or above a skill's folder. */
export async function nearestLicence(entries: Map<string, TreeEntry>, folder: string): Promise<string | null> {
  for (const above of foldersUpFrom(folder)) {
    const entry = FILES.map((file) => entries.get(above ? `${above}/${file}` : file)).find(Boolean);
    if (!entry || entry.size === 0 || entry.size > 200_000) continue;
    const text = new TextDecoder().decode((await entry.read()).subarray(0, 3000));
    return KNOWN.find(([, pattern]) => pattern.test(text))?.[0] ?? `See ${entry.path}`;
  }
  return null;
}
