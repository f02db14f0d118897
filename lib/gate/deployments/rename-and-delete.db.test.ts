import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM, visitor } from "@/lib/accounts/actor";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { revokeKey } from "@/lib/accounts/keys/manage-keys";
import { testActor } from "@/lib/accounts/testing/actors";
import { feedIndex } from "../feed/serve-feed";
import { retrieve } from "../retrieval/retrieve";
import { deploymentFor, findDeployment } from "./find-deployment";
import { deleteDeployment, renameDeployment } from "./rename-and-delete";
import { savePolicy } from "./save-policy";

const t = testDatabase();

test("after a rename, bound keys, the old name and the old feed address lead to the same deployment", async () => {
  const { id, feedToken } = await savePolicy(t.db, SYSTEM, "prod", { minQuality: 0.7 });
  const { secret } = await testActor(t.db, "curator", { deployment: "prod" });
  await expect(renameDeployment(t.db, SYSTEM, "prod", { to: "default" })).rejects.toThrow("exists already");
  await renameDeployment(t.db, SYSTEM, "prod", { to: "Live" });
  const bound = await actorOfKey(t.db, secret);
  for (const name of [undefined, "prod", "live"]) expect((await deploymentFor(t.db, bound, name)).id).toBe(id);
  expect((await feedIndex(t.db, visitor(false), `prod.${feedToken}`)).skills).toEqual([]);
  expect(await savePolicy(t.db, bound, "prod", { topK: 5 })).toMatchObject({ id, name: "live", revision: 2 });
  await expect(renameDeployment(t.db, bound, "live", { to: "mine" })).rejects.toMatchObject({ kind: "forbidden" });

  expect((await savePolicy(t.db, SYSTEM, "prod", { revision: 0 })).id).not.toBe(id);
  await expect(deploymentFor(t.db, bound, "prod")).rejects.toMatchObject({ kind: "forbidden" });
});

test("a deployment is deleted once no key is bound to it, and default never is", async () => {
  await savePolicy(t.db, SYSTEM, "team", {});
  const bound = await testActor(t.db, "reporter", { deployment: "team" });
  await retrieve(t.db, bound, { task: "renew a certificate" });
  await expect(deleteDeployment(t.db, SYSTEM, "team")).rejects.toThrow("test reporter");
  await revokeKey(t.db, SYSTEM, bound.key.id);
  await deleteDeployment(t.db, SYSTEM, "team");
  expect(await findDeployment(t.db, "team")).toBeNull();
  await expect(deleteDeployment(t.db, SYSTEM, "default")).rejects.toThrow("so it stays");
});
