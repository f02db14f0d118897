import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "../actor";
import { actorOfKey } from "../key-actor";
import { createKey } from "../keys/create-key";
import { listKeys } from "../keys/list-keys";
import { rotateKey } from "../keys/manage-keys";
import { actorOfPerson } from "../person";
import { issuePasswordReset, resetPassword } from "../sign-in/passwords";
import { addPerson } from "./add-person";
import { changePerson } from "./manage-people";

const t = testDatabase();
const password = "a-test-password";

const person = async (role, name = role) =>
  actorOfPerson(
    await addPerson(t.db, { name, email: `${name}@example.com`, password }, async () => ({
      role,
      owners: [],
      by: "test",
    })),
  );
const works = ({ key }) =>
  actorOfKey(t.db, key).then(
    () => true,
    () => false,
  );

/** A reporter, an author and a curator key, and a curator key made with the last. */
async function fourKeys(maker) {
  const made = [];
  for (const role of ["reporter", "author", "curator"] as const)
    made.push(await createKey(t.db, maker, { name: role, role }));
  return [
    ...made,
    await createKey(t.db, await actorOfKey(t.db, made[2].key), { name: "second hand", role: "curator" }),
  ];
}

test("disabling a person stops every key that they made or rotated, but for those that the admin keeps", async () => {
  const [admin, curator] = [await person("admin"), await person("curator")];
  const made = await fourKeys(curator);
  const others = await createKey(t.db, admin, { name: "untouched", role: "reporter" });
  const rotated = await rotateKey(t.db, curator, (await createKey(t.db, admin, { name: "r", role: "reporter" })).id);
  const inFlight = await actorOfKey(t.db, made[3].key);
  await changePerson(t.db, admin, { email: curator.label, disabled: true, keepKeys: [made[0].id] });
  expect(await Promise.all([...made, rotated, others].map(works))).toEqual([true, false, false, false, false, true]);
  for (const late of [curator, inFlight])
    await expect(createKey(t.db, late, { name: "late", role: "curator" })).rejects.toThrow("withdrawn");
  await changePerson(t.db, admin, { email: curator.label, role: "author" });
  expect((await listKeys(t.db, admin)).find(({ id }) => id === made[0].id)).toMatchObject({
    madeBy: admin.label,
    revoked: false,
  });
});

test("demoting a curator stops their curator keys, those stored before makers were too", async () => {
  const curator = await person("curator");
  const made = await fourKeys(curator);
  await t.db.execute(sql`update keys set maker_id = null`);
  const steps = readFileSync("db/migrations/0003_lasting_decisions.sql", "utf8").split("--> statement-breakpoint");
  await t.db.execute(sql.raw(steps.find((step) => step.includes("RECURSIVE"))));
  await changePerson(t.db, SYSTEM, { email: curator.label, role: "author" });
  expect(await Promise.all(made.map(works))).toEqual([true, true, false, false]);
});

test("a reset link dies with the next link, with its maker's access, and with its person's", async () => {
  const [admin, other, { label: email }] = [
    await person("admin"),
    await person("admin", "other"),
    await person("author"),
  ];
  const issue = async (by) =>
    new URL((await issuePasswordReset(t.db, by, "http://localhost", { email })).url).searchParams.get("token");
  const use = (token) => resetPassword(t.db, new Headers({ host: "localhost" }), { token, password });
  const [first, second] = [await issue(admin), await issue(admin)];
  await expect(use(first)).rejects.toThrow("used or has expired");
  expect(await use(second)).not.toEqual([]);
  for (const disabled of [other.label, email]) {
    const token = await issue(disabled === email ? admin : other);
    await changePerson(t.db, admin, { email: disabled, disabled: true });
    await changePerson(t.db, admin, { email: disabled, disabled: false });
    await expect(use(token)).rejects.toThrow("used or has expired");
  }
});
