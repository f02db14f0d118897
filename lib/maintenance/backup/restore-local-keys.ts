import { rm } from "node:fs/promises";
import path from "node:path";
import type { Db } from "@/db/connection";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { addLocalSecret } from "@/lib/accounts/local-keys";
import { isAppError } from "@/lib/common/errors";
import { readLocalFile, writeLocalFile } from "@/lib/common/settings/local-server";

export interface LocalKeyState {
  file: "admin.key" | "reporter.key";
  /** `foreign`: the file is another database's, and was left alone. `missing`: the backup has no such working key. */
  state: "works" | "written" | "foreign" | "missing";
}

function works(db: Db, secret: string): Promise<boolean> {
  return actorOfKey(db, secret).then(
    () => true,
    (error: unknown) => (isAppError(error) ? false : Promise.reject(error)),
  );
}

/** A backup holds no secrets, so commands on this machine need their own. `replace` allows overwriting a stale file. */
export async function restoreLocalKeys(
  db: Db,
  folder: string,
  { replace }: { replace: boolean },
): Promise<LocalKeyState[]> {
  const stateOf = async (role: "admin" | "reporter"): Promise<LocalKeyState> => {
    const file = `${role}.key` as const;
    const secret = await readLocalFile(folder, file);
    if (secret && (await works(db, secret))) return { file, state: "works" };
    if (secret && !replace) return { file, state: "foreign" };
    if (await addLocalSecret(db, role, (added) => writeLocalFile(folder, file, added)))
      return { file, state: "written" };
    await rm(path.join(folder, file), { force: true });
    return { file, state: "missing" };
  };
  return [await stateOf("admin"), await stateOf("reporter")];
}
