import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { people } from "@/db/schema/accounts";
import { testDatabase } from "@/db/testing/database";
import { visitor } from "@/lib/accounts/actor";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { actorOfPerson } from "@/lib/accounts/person";
import { CODE_MINUTES, newConnectCode, redeemConnectCode } from "@/lib/machines/connect-code";
import { ownMachines } from "@/lib/machines/machine-status";
import { registerMachine } from "@/lib/machines/register";
import { takeSightings } from "../uses/take-sightings";

const t = testDatabase();

async function person(role) {
  const [row] = await t.db
    .insert(people)
    .values({ id: role, name: role, email: `${role}@example.com`, role })
    .returning();
  return actorOfPerson(row);
}
const keyFor = async (actor) =>
  actorOfKey(t.db, (await redeemConnectCode(t.db, { code: await newConnectCode(t.db, actor) })).key);

test("a code works once, for a while, and only as it was written", async () => {
  const curator = await person("curator");
  const redeem = (code) => redeemConnectCode(t.db, { code });
  const code = await newConnectCode(t.db, curator);
  await expect(redeem(code.replace(/curator$/, "admin"))).rejects.toThrow("not from this server");
  expect(await actorOfKey(t.db, (await redeem(code)).key)).toMatchObject({ role: "reporter", key: { trusted: true } });
  await expect(redeem(code)).rejects.toThrow("has been used");
  await expect(redeem(await newConnectCode(t.db, curator, Date.now() - (CODE_MINUTES + 1) * 60_000))).rejects.toThrow(
    "minutes old",
  );
  const unused = await newConnectCode(t.db, curator);
  await t.db.update(people).set({ disabled: true }).where(eq(people.id, "curator"));
  await expect(redeem(unused)).rejects.toThrow("disabled");
  expect(await newConnectCode(t.db, visitor(true))).toBeNull();
});

test("each person is told of their own machines, and why a run did not count", async () => {
  const [curator, author] = [await person("curator"), await person("author")];
  const keys = { first: await keyFor(curator), second: await keyFor(curator), third: await keyFor(author) };
  for (const [id, key] of Object.entries(keys)) await registerMachine(t.db, key, { id, agent: "codex" });
  const states = async (actor) =>
    Object.fromEntries((await ownMachines(t.db, actor)).map(({ id, state }) => [id, state]));
  const send = (machine, success) =>
    takeSightings(t.db, keys[machine], { uses: [{ id: "u", skill: "a/b", success, machine }] });
  await send("first", null);
  expect(await states(curator)).toEqual({ first: "no_outcome", second: "waiting" });
  await send("first", true);
  await send("third", true);
  expect([await states(curator), await states(author)]).toEqual([
    { first: "counted", second: "waiting" },
    { third: "untrusted" },
  ]);
});
