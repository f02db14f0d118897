import { and, eq, inArray } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { blobs, skillVersions, versionFiles } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { chunks } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { nameOf } from "@/lib/common/skill-id";
import { type Installed, installed, LISTING_FILES, withoutNamesakes } from "../triggers/library";

/** One version of a library, by the id that its skill had when the evaluation started. */
export interface Shelved {
  id: string;
  name: string;
  versionId: number;
}

export type Described = Shelved & { description: string };

const READ_AT_ONCE = 50;

async function described(db: Db, versionIds: number[]): Promise<Described[]> {
  const found = await db
    .select({ id: skills.slug, versionId: skillVersions.id, description: skillVersions.description })
    .from(skillVersions)
    .innerJoin(skills, eq(skills.id, skillVersions.skillId))
    .where(and(isAny(skillVersions.id, versionIds), eq(skillVersions.hasFiles, true)))
    .orderBy(skills.slug);
  return found.map((version) => ({ ...version, name: nameOf(version.id) }));
}

/** The versions under test, and beside them the other skills that a deployment serves. */
export async function chooseLibrary(
  db: Db,
  tested: number[],
  served: number[],
): Promise<{ tested: Described[]; library: Described[]; warnings: string[] }> {
  return withoutNamesakes(await described(db, tested), await described(db, served));
}

export const shelved = (library: Described[]): Shelved[] => library.map(({ description: _, ...version }) => version);

export async function loadLibrary(db: Db, shelf: Shelved[]): Promise<Installed[]> {
  const library: Installed[] = [];
  for (const part of chunks(shelf, READ_AT_ONCE)) {
    const { id: versionId, digest, description } = skillVersions;
    const files = await db
      .select({ versionId, digest, description, path: versionFiles.path, bytes: blobs.content })
      .from(versionFiles)
      .innerJoin(blobs, eq(blobs.digest, versionFiles.digest))
      .innerJoin(skillVersions, eq(versionId, versionFiles.versionId))
      .where(
        and(
          isAny(
            versionId,
            part.map((each) => each.versionId),
          ),
          inArray(versionFiles.path, LISTING_FILES),
        ),
      );
    for (const { id, name, versionId: wanted } of part) {
      const own = files.filter((file) => file.versionId === wanted);
      const { digest = "", description = "" } = own[0] ?? {};
      library.push(installed({ id, name, digest, description, files: own, suite: null, guidance: null }));
    }
    await giveWay();
  }
  return library;
}
