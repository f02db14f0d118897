import type { Db } from "@/db/connection";
import { AppError } from "@/lib/common/errors";
import { foldCase, parseSkillName } from "@/lib/common/skill-id";
import { quote } from "@/lib/common/text";
import { type Gate, servedVersion } from "@/lib/core/gate/gate";
import { compareIds } from "@/lib/core/gate/rank";
import { candidatesFor, fallbackSlug, skillsByKey } from "@/lib/skills/lookup";
import type { Snapshot } from "../snapshot/snapshot";

/** Row ids for names as an agent wrote them; 0 for one that is unknown. A refusal names only skills that pass. */
export async function resolveNames(db: Db, snapshot: Snapshot, gate: Gate, written: string[]): Promise<number[]> {
  const names = written.map(parseSkillName);
  const meanings = await candidatesFor(
    db,
    names.filter(({ form }) => form !== "id").map(({ key }) => key),
  );
  const byKey = await skillsByKey(
    db,
    names.map((name) => foldCase(fallbackSlug(name))),
  );
  return names.map((name, at) => {
    const meant = meanings.get(name.key) ?? [];
    if (meant.length < 2) return (meant[0] ?? byKey.get(foldCase(fallbackSlug(name))))?.id ?? 0;
    const known = meant.flatMap(({ id }) => snapshot.skills[id] ?? []);
    const candidates = known
      .filter((skill) => servedVersion(gate, skill))
      .map(({ id }) => id)
      .sort(compareIds);
    if (candidates.length === 0) return 0;
    const detail = `${quote(written[at])} has several meanings. Give the full id: ${candidates.join(" or ")}.`;
    throw new AppError("conflict", detail, { candidates });
  });
}
