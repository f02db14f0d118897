import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { allowance, isCostly } from "./costly-reads";

const staying = new AbortController().signal;

test.each([
  ["GET", "/api/v1/deltas?version=x", true],
  ["HEAD", "/api/v1/trials", true],
  ["GET", "/api/v1/%64eltas", true],
  ["GET", "/skills/a/b?tab=files&_rsc=1", true],
  ["POST", "/skills/a/b?tab=evaluation", true],
  ["GET", "/?model=m", true],
  ["GET", "/?model=&sort=results", false],
  ["GET", "/skills/a/b", false],
  ["POST", "/api/v1/trials", false],
  ["POST", "/api/v1/retrieve", false],
  ["POST", "/sign-in", false],
  ["GET", "/%zz//", false],
])("%s %s is costly: %s", (method, url, costly) => expect(isCostly(method, url)).toBe(costly));

test("one caller's flood leaves a place for another, who also goes first when one comes free", async () => {
  const turns = allowance(3);
  const [started, ends] = [[], []];
  const ask = (caller) => turns(caller, staying).then((end) => started.push(caller) && ends.push(end));
  const all = ["flood", "flood", "flood", "flood", "b", "c"].map(ask);
  await nextTurn();
  expect(started).toEqual(["flood", "flood", "b"]);
  ends.shift()();
  await nextTurn();
  expect(started).toEqual(["flood", "flood", "b", "c"]);
  while (started.length < all.length) await nextTurn(ends.shift()());
});

test("a wait that is too long, or a queue that is full, is a 503 that says when to come back", async () => {
  const turns = allowance(1, 50);
  const end = await turns("a", staying);
  const left = new AbortController();
  setMaxListeners(0, left.signal);
  const waits = Array.from({ length: 100 }, () => turns("a", left.signal).catch((error) => error));
  const refusal = {
    kind: "unavailable",
    extra: { retryAfter: 10 },
    message: expect.stringContaining("SKILLGAUGE_MAX_COSTLY_READS"),
  };
  expect(await Promise.race([turns("a", staying).catch((error) => error), nextTurn()])).toMatchObject(refusal);
  left.abort();
  await Promise.all(waits);
  await expect(turns("b", staying)).rejects.toMatchObject(refusal);
  end();
  // Nobody who gave up has kept a place.
  expect(await turns("c", staying)).toBeTypeOf("function");
});
