import { zipSync } from "fflate";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";

const UNIX = 3;

export function zipFiles(files: SkillFile[]): Uint8Array<ArrayBuffer> {
  const entries = files.map(({ path, bytes, executable }) => [
    path,
    [bytes, { os: UNIX, attrs: (executable ? 0o100755 : 0o100644) * 0x10000 }],
  ]);
  return zipSync(Object.fromEntries(entries), { level: 1 }) as Uint8Array<ArrayBuffer>;
}
